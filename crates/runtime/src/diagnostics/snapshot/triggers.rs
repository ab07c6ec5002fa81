//! When snapshots are taken: at exit, on a fatal signal, and when `objarc leaks --pid` asks.

use super::{BlockedSignals, FIRST_SERIAL, Moment};
use crate::diagnostics::link::{self, Link};
use crate::diagnostics::recorder::threads;
use crate::diagnostics::recorder::walk::Trace;
use crate::diagnostics::settings;
use crate::exception::unwind;
use crate::sys::arch;
use objarc_record::{Cause, Message, REQUEST_SIGNAL, SERVICE_THREAD};
use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

const FATAL_SIGNALS: [c_int; 12] = {
    use libc::*;
    [SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGPIPE]
};

/// Tells the command that this process will report, and arranges for it to.
pub fn install(token: u64) {
    unsafe extern "C" {
        fn on_exit(function: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
        fn __cxa_thread_atexit_impl(
            function: extern "C" fn(*mut c_void),
            argument: *mut c_void,
            library: *const c_void,
        ) -> c_int;
    }
    announce(token, Message::Started);
    // SAFETY: the library is never unloaded, and zeros are a valid `sigaction`. `exit` runs the calling thread's
    // destructors, and then its handlers, the first registered last.
    unsafe {
        __cxa_thread_atexit_impl(before_exit_handlers, null_mut(), (&raw const IS_EXITING).cast());
        on_exit(after_exit_handlers, null_mut());
        for signal in FATAL_SIGNALS {
            let mut action: libc::sigaction = std::mem::zeroed();
            if libc::sigaction(signal, null_mut(), &mut action) == 0 && action.sa_sigaction == libc::SIG_DFL {
                action.sa_sigaction = on_signal as *const () as usize;
                action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
                libc::sigaction(signal, &action, null_mut());
            }
        }
    }
}

fn announce(token: u64, message: Message) {
    if let Some(mut link) = Link::open(token) {
        link.send(message);
        link.flush();
    }
}

/// The thread that has taken the last snapshot, or is taking it.
static ENDING: AtomicU32 = AtomicU32::new(0);

/// Takes the snapshot with which the process ends. Another thread that wants to end it then waits for the first to.
pub fn take_last(moment: &Moment) {
    let Some(token) = settings::get().check else { return };
    match ENDING.compare_exchange(0, link::thread_id(), Relaxed, Relaxed) {
        Ok(_) => super::take(token, moment),
        Err(thread) if thread == link::thread_id() => {}
        Err(_) => loop {
            std::thread::sleep(std::time::Duration::from_secs(1));
        },
    }
}

/// Whether the process has been checked at the start of `exit`.
static IS_EXITING: AtomicBool = AtomicBool::new(false);

/// Runs before the program's exit handlers, since the destructor of a C++ global would make its contents look leaked.
extern "C" fn before_exit_handlers(_: *mut c_void) {
    at_caller_of_exit(|moment, is_in_exit| {
        if let Some(token) = settings::get().check.filter(|_| is_in_exit) {
            super::take(token, moment);
            FIRST_SERIAL.store(threads::new_epoch(), Relaxed);
            IS_EXITING.store(true, Relaxed);
        }
    });
}

/// Checks what the exit handlers have made, or everything if a thread other than the first called `exit`.
extern "C" fn after_exit_handlers(_: c_int, _: *mut c_void) {
    if !IS_EXITING.load(Relaxed) || threads::new_epoch() != FIRST_SERIAL.load(Relaxed) {
        at_caller_of_exit(|moment, _| take_last(moment));
    }
}

/// The frames of `exit` itself are full of stale pointers, so the program's stack starts at its caller. `then` also
/// hears whether that was found.
fn at_caller_of_exit(then: impl FnOnce(&Moment, bool)) {
    let (mut stack_pointer, mut registers, mut is_in_exit) = (arch::stack_pointer(), Default::default(), false);
    unwind::backtrace(&mut |frame| {
        if is_in_exit {
            (stack_pointer, registers) = (frame.stack_pointer(), frame.preserved_registers());
            return false;
        }
        is_in_exit = frame.function_start() == libc::exit as *const () as usize;
        true
    });
    let trace = Trace::here(&(0..0));
    then(
        &Moment { cause: Cause::Exit, frames: trace.frames(), stack_pointer, registers: &registers, subject: None },
        is_in_exit,
    );
}

extern "C" fn on_signal(signal: c_int, _: *mut libc::siginfo_t, context: *mut libc::ucontext_t) {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: this only asks. If the program has its own handler and that calls this one, the signal is not fatal.
    if unsafe {
        libc::sigaction(signal, null_mut(), action.as_mut_ptr());
        action.assume_init().sa_sigaction != on_signal as *const () as usize
    } {
        return;
    }
    let (cause, trace) = (Cause::Signal { number: signal as u32 }, Trace::here(&(0..0)));
    // The kernel has saved the registers in the context, which lies below the program's frames.
    take_last(&Moment { cause, frames: trace.frames(), stack_pointer: context.addr(), registers: &[], subject: None });
    // SAFETY: the signal arrives again once this returns, and ends the process as it would have.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

pub fn reset_after_fork() {
    ENDING.store(0, Relaxed);
    FIRST_SERIAL.store(threads::new_epoch(), Relaxed);
    if let Some(token) = settings::get().check {
        announce(token, Message::Forked);
    }
}

/// Starts the thread that answers `objarc leaks --pid`.
pub fn start_service() {
    let _quiet = BlockedSignals::new();
    let mut thread = 0;
    // SAFETY: the thread takes no argument, and is named and detached only if it exists.
    unsafe {
        if libc::pthread_create(&mut thread, null_mut(), serve, null_mut()) == 0 {
            libc::pthread_setname_np(thread, SERVICE_THREAD.as_ptr());
            libc::pthread_detach(thread);
        }
    }
}

extern "C" fn serve(_: *mut c_void) -> *mut c_void {
    let patience = libc::timespec { tv_sec: 0, tv_nsec: 200_000_000 };
    while !is_last_thread() {
        // SAFETY: zeros are an empty set and a valid `siginfo_t`.
        let sender = unsafe {
            let (mut wanted, mut details) = std::mem::zeroed();
            libc::sigaddset(&mut wanted, REQUEST_SIGNAL);
            (libc::sigtimedwait(&wanted, &mut details, &patience) > 0).then(|| details.si_pid())
        };
        if let Some(sender) = sender {
            let stack_pointer = arch::stack_pointer();
            super::take(
                sender as u64,
                &Moment { cause: Cause::Request, frames: &[], stack_pointer, registers: &[], subject: None },
            );
        }
    }
    null_mut()
}

/// Whether `main` has called `pthread_exit` and the other threads have finished, so that this one keeps the process
/// from ending.
fn is_last_thread() -> bool {
    use std::os::unix::fs::MetadataExt;
    // Neither question opens a file, which would change the descriptors that the program gets. The folder has two
    // links of its own and one for each thread, and a finished main thread has no executable.
    std::fs::metadata("/proc/self/task").is_ok_and(|folder| folder.nlink() == 4)
        && std::fs::metadata("/proc/self/exe").is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound)
}
