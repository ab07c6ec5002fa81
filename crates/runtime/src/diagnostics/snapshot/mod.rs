//! Takes a snapshot: a copy of the process, made at one instant, describes itself to the command.
//!
//! The program is held up only for the `clone`. That runs none of its `fork` handlers and raises no `SIGCHLD`, and
//! whatever the copy does to its memory is lost with it.

mod memory;
mod objects;
pub mod triggers;

use super::link::{self, Link};
use super::recorder;
use super::recorder::stacks::StackId;
use crate::fork;
use crate::sys::lock::RawLock;
use crate::sys::thread::Thread;
use objarc_record::{Cause, Message};
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Older objects have been checked already, or belong to the parent of a `fork`.
static FIRST_SERIAL: AtomicU32 = AtomicU32::new(0);

/// What the thread that takes a snapshot was doing.
pub struct Moment<'a> {
    pub cause: Cause,
    /// Return addresses, innermost first.
    pub frames: &'a [usize],
    /// The program's own frames lie above this.
    pub stack_pointer: usize,
    pub registers: &'a [usize],
    /// A `Dead` message, for a misuse.
    pub subject: Option<Message<'a>>,
}

fn for_each_lock(mut visit: impl FnMut(&RawLock)) {
    recorder::raw_locks().for_each(&mut visit);
    fork::for_each_lock(visit);
}

fn release_locks() {
    // SAFETY: `take` acquired each, or the process is about to end.
    for_each_lock(|lock| unsafe { lock.release() });
}

/// Returns when the command has the whole snapshot. It is safe in a signal handler.
pub fn take(token: u64, moment: &Moment) {
    let _quiet = BlockedSignals::new();
    let Some(mut link) = Link::open(token) else { return };
    // A signal may have interrupted this very thread inside a lock.
    let deadline = matches!(moment.cause, Cause::Signal { .. }).then(|| Instant::now() + Duration::from_millis(500));
    for_each_lock(|lock| {
        while !lock.try_acquire() && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            std::thread::yield_now();
        }
    });
    if !link.ask(Message::Pause { thread: link::thread_id() }) {
        return release_locks();
    }
    // SAFETY: with no flags this is `fork` without its handlers, and the copy only runs `describe`.
    let copy = unsafe { libc::syscall(libc::SYS_clone, 0usize, 0usize, 0usize, 0usize, 0usize) };
    let errno = std::io::Error::last_os_error().raw_os_error().unwrap_or(0) as u32;
    if copy == 0 || deadline.is_none() {
        release_locks();
    }
    if copy < 0 {
        link.send(Message::CannotFork { errno });
        return link.flush();
    }
    if copy == 0 {
        describe(link, moment);
    }
    drop(link);
    // SAFETY: the child is ours. Unlike libc's wrapper, this is no cancellation point.
    unsafe { libc::syscall(libc::SYS_wait4, copy, 0usize, libc::__WALL, 0usize) };
}

fn describe(mut link: Link, moment: &Moment) -> ! {
    const MOMENT: StackId = StackId::MAX;
    Thread::current().ranks_held.set(0);
    // SAFETY: if racing data makes the copy crash, it should leave no core file.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
    link.send(Message::Stopped {
        cause: moment.cause,
        stack: MOMENT,
        stack_pointer: moment.stack_pointer as u64,
        registers: link::as_bytes(moment.registers),
        first_serial: FIRST_SERIAL.load(Relaxed),
    });
    link.flush();
    link.send(Message::Stack { id: MOMENT, frames: link::as_bytes(moment.frames) });
    moment.subject.into_iter().for_each(|subject| link.send(subject));
    objects::describe(&mut link);
    if memory::describe(&mut link).is_ok() {
        link.send(Message::End);
    }
    link.flush();
    // SAFETY: the copy must run none of the program's exit handlers.
    unsafe { libc::_exit(0) }
}

/// Keeps the program's signal handlers from running on this thread, or on what it starts.
struct BlockedSignals(libc::sigset_t);

impl BlockedSignals {
    fn new() -> Self {
        let (mut all, mut old) = (MaybeUninit::uninit(), MaybeUninit::zeroed());
        // SAFETY: each set is filled in before it is read.
        unsafe {
            libc::sigfillset(all.as_mut_ptr());
            libc::pthread_sigmask(libc::SIG_SETMASK, all.as_ptr(), old.as_mut_ptr());
            Self(old.assume_init())
        }
    }
}

impl Drop for BlockedSignals {
    fn drop(&mut self) {
        // SAFETY: the set is the one that the thread had.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, std::ptr::null_mut()) };
    }
}
