//! Runs a program, and listens to what the runtime in it, and in the processes that it starts, has to say.

use anyhow::{Context, Result, bail, ensure};
use objarc_record::{Message, VERSION, socket_address};
use rustix::event::{PollFd, PollFlags, Timespec};
use std::ffi::{CStr, OsStr, c_int, c_void};
use std::hash::{BuildHasher, RandomState};
use std::io::{BufReader, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Duration;

pub fn variable(name: &CStr) -> &OsStr {
    OsStr::from_bytes(name.to_bytes())
}

/// One connection from a process.
pub struct Call {
    pub pid: i32,
    pub input: BufReader<UnixStream>,
}

impl Call {
    /// The message after the greeting.
    pub fn opening<'a>(&mut self, buffer: &'a mut Vec<u8>) -> Result<Message<'a>> {
        let Message::Hello { version } = Message::receive(&mut self.input, buffer)? else {
            bail!("it sent no greeting")
        };
        ensure!(version == VERSION, "it uses another version of objarc's runtime; link it again with this objarc");
        Ok(Message::receive(&mut self.input, buffer)?)
    }

    /// Lets the process go on. If it has died, the next read says so.
    pub fn reply(&mut self) {
        let _ = self.input.get_mut().write_all(&[0]);
    }
}

pub struct Listener {
    socket: UnixListener,
    pub token: u64,
    /// Processes that may call even as another user, since they may have changed theirs.
    trusted: rustc_hash::FxHashSet<i32>,
}

impl Listener {
    pub fn new() -> Result<Self> {
        Self::with_token(RandomState::new().hash_one(std::process::id()))
    }

    pub fn with_token(token: u64) -> Result<Self> {
        let socket = UnixListener::bind_addr(&socket_address(token)?)
            .context("cannot open a socket for the program's runtime")?;
        Ok(Self { socket, token, trusted: Default::default() })
    }

    pub fn trust(&mut self, pid: i32) {
        self.trusted.insert(pid);
    }

    /// `None` if no call comes in time.
    pub fn accept(&mut self, patience: Duration) -> Result<Option<Call>> {
        let patience = Timespec::try_from(patience)?;
        while rustix::io::retry_on_intr(|| {
            rustix::event::poll(&mut [PollFd::new(&self.socket, PollFlags::IN)], Some(&patience))
        })? > 0
        {
            let (stream, _) = self.socket.accept()?;
            let peer = rustix::net::sockopt::socket_peercred(&stream)?;
            let pid = peer.pid.as_raw_pid();
            if peer.uid == rustix::process::geteuid() || self.trusted.contains(&pid) {
                self.trust(pid);
                return Ok(Some(Call { pid, input: BufReader::with_capacity(1 << 16, stream) }));
            }
        }
        Ok(None)
    }

    /// Runs `command` to its end, and passes `answer` each call.
    pub fn supervise(mut self, command: &mut Command, mut answer: impl FnMut(Call)) -> Result<(i32, ExitStatus)> {
        let mut child = command.spawn().with_context(|| crate::process::cannot_run(command))?;
        let pid = child.id() as i32;
        self.trust(pid);
        let _relay = SignalRelay::new(pid);
        loop {
            let status = child.try_wait()?;
            // Processes that outlive the program may call for ever, so only those already waiting are heard then.
            let (patience, calls) = if status.is_some() { (0, 4096) } else { (5, 1) };
            for _ in 0..calls {
                let Some(call) = self.accept(Duration::from_millis(patience))? else { break };
                answer(call);
            }
            if let Some(status) = status {
                return Ok((pid, status));
            }
        }
    }
}

/// While it lives, signals that would end objarc go to the program, so that objarc can report how that ended.
struct SignalRelay(Vec<(c_int, libc::sigaction)>);

static PROGRAM: AtomicI32 = AtomicI32::new(0);

impl SignalRelay {
    fn new(pid: i32) -> Self {
        extern "C" fn relay(signal: c_int, details: &libc::siginfo_t, _: *mut c_void) {
            // A terminal has signalled the program too.
            if details.si_code != libc::SI_KERNEL {
                // SAFETY: `kill` is safe in a signal handler.
                unsafe { libc::kill(PROGRAM.load(Relaxed), signal) };
            }
        }
        PROGRAM.store(pid, Relaxed);
        // SAFETY: zeros are a valid `sigaction`, and the handler takes what `SA_SIGINFO` gives it.
        let install = |signal| unsafe {
            let (mut new, mut old): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
            (new.sa_sigaction, new.sa_flags) = (relay as *const () as usize, libc::SA_SIGINFO | libc::SA_RESTART);
            libc::sigaction(signal, &new, &mut old);
            (signal, old)
        };
        Self(
            [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGUSR1, libc::SIGUSR2]
                .map(install)
                .into(),
        )
    }
}

impl Drop for SignalRelay {
    fn drop(&mut self) {
        for (signal, old) in &self.0 {
            // SAFETY: the action is the one that objarc had.
            unsafe { libc::sigaction(*signal, old, std::ptr::null_mut()) };
        }
    }
}
