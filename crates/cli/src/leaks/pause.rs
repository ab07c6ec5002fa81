//! Stops a process's other threads for the instant of a snapshot, and reads their registers.
//!
//! A signal could do that from inside, but threads may block it, and it would cut short each `sleep`.

use super::tasks::{has_ended, threads};
use std::io;
use std::mem::{MaybeUninit, offset_of};
use std::time::{Duration, Instant};

#[cfg(target_arch = "x86_64")]
const STACK_POINTER: usize = offset_of!(libc::user_regs_struct, rsp);
#[cfg(target_arch = "aarch64")]
const STACK_POINTER: usize = offset_of!(libc::user_regs_struct, sp);

/// How long a thread may take to stop. One that waits for a disk, or for the child of a `vfork`, cannot.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Registers {
    pub stack_pointer: u64,
    pub all: Vec<u64>,
}

/// Calls `work` while every thread of `pid` but `caller` is stopped. Returns their registers, or why some are missing.
pub fn while_paused(pid: i32, caller: i32, work: impl FnOnce() + Send) -> (Vec<Registers>, Option<io::Error>) {
    // When the tracing thread ends, the kernel lets go of any thread that has not stopped yet.
    let trace = || {
        let (mut seen, mut stopped, mut problem) = (vec![caller], Vec::new(), None);
        while let new @ [_, ..] = &threads(pid).filter(|thread| !seen.contains(thread)).collect::<Vec<_>>()[..] {
            seen.extend(new);
            for &thread in new {
                match stop(pid, thread) {
                    Ok(signal) => stopped.push((thread, signal)),
                    Err(_) if has_ended(pid, thread) => {}
                    Err(error) => problem = Some(error),
                }
            }
        }
        let registers = stopped.iter().filter_map(|&(thread, _)| registers(thread)).collect();
        work();
        stopped.iter().for_each(|&(thread, signal)| _ = request(libc::PTRACE_DETACH as _, thread, 0, signal));
        (registers, problem)
    };
    std::thread::scope(|scope| scope.spawn(trace).join().expect("the tracing thread panicked"))
}

fn request(request: libc::c_long, thread: i32, address: usize, data: usize) -> io::Result<()> {
    // SAFETY: of the requests made here, only `registers` has the kernel write, to a buffer that it describes.
    match unsafe { libc::syscall(libc::SYS_ptrace, request, thread as libc::c_long, address, data) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Returns the signal that the thread was about to get, or zero.
fn stop(pid: i32, thread: i32) -> io::Result<usize> {
    request(libc::PTRACE_SEIZE as _, thread, 0, 0)?;
    request(libc::PTRACE_INTERRUPT as _, thread, 0, 0)?;
    let start = Instant::now();
    while start.elapsed() < PATIENCE && !has_ended(pid, thread) {
        let mut details = MaybeUninit::<libc::siginfo_t>::zeroed();
        // SAFETY: zeros are a valid `siginfo_t`. Asking only for stops leaves the program's exit status to its owner.
        let (stopped, status) = unsafe {
            libc::waitid(libc::P_PID, thread as _, details.as_mut_ptr(), libc::WSTOPPED | libc::WNOHANG | libc::__WALL);
            (details.assume_init_ref().si_pid(), details.assume_init_ref().si_status())
        };
        if stopped != 0 {
            return Ok(if status >> 8 == 0 { status as usize } else { 0 });
        }
        std::thread::sleep(Duration::from_micros(100));
    }
    Err(io::ErrorKind::TimedOut.into())
}

fn registers(thread: i32) -> Option<Registers> {
    let mut all = vec![0u64; size_of::<libc::user_regs_struct>() / 8];
    let mut buffer = libc::iovec { iov_base: all.as_mut_ptr().cast(), iov_len: size_of_val(&*all) };
    request(libc::PTRACE_GETREGSET as _, thread, libc::NT_PRSTATUS as usize, (&raw mut buffer).expose_provenance())
        .ok()?;
    Some(Registers { stack_pointer: all[STACK_POINTER / 8], all })
}
