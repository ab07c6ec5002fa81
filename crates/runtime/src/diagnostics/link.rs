//! One connection to the `objarc` command. It allocates nothing from a heap.

use crate::sys::pages::Pages;
use objarc_record::{Message, VERSION, socket_address};
use std::io::{ErrorKind, Read};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;

const BUFFER: usize = 256 << 10;

pub struct Link {
    stream: UnixStream,
    buffer: Pages,
    used: usize,
}

impl Link {
    /// `None` if nobody listens, or another user does.
    pub fn open(token: u64) -> Option<Self> {
        let stream = UnixStream::connect_addr(&socket_address(token).ok()?).ok()?;
        let mut peer = libc::ucred { pid: 0, uid: !0, gid: !0 };
        let mut size = size_of_val(&peer) as libc::socklen_t;
        // SAFETY: `peer` has that size.
        let own = unsafe {
            libc::getsockopt(
                stream.as_raw_fd(),
                libc::SOL_SOCKET,
                libc::SO_PEERCRED,
                (&raw mut peer).cast(),
                &mut size,
            );
            libc::geteuid()
        };
        [own, 0].contains(&peer.uid).then(|| {
            let mut link = Self { stream, buffer: Pages::map(BUFFER), used: 0 };
            link.send(Message::Hello { version: VERSION });
            link
        })
    }

    #[inline]
    pub fn send(&mut self, message: Message) {
        message.send(&mut |bytes| self.append(bytes));
    }

    #[inline]
    fn append(&mut self, bytes: &[u8]) {
        if bytes.len() > BUFFER - self.used {
            self.flush();
            return write(&self.stream, bytes);
        }
        self.buffer.bytes()[self.used..][..bytes.len()].copy_from_slice(bytes);
        self.used += bytes.len();
    }

    /// The buffer, which is full of objects' addresses.
    pub fn memory(&self) -> std::ops::Range<usize> {
        self.buffer.start().addr().get()..self.buffer.start().addr().get() + BUFFER
    }

    pub fn flush(&mut self) {
        let used = std::mem::take(&mut self.used);
        write(&self.stream, &self.buffer.bytes()[..used]);
    }

    /// Sends `message`, and waits for the command to act on it. Returns false if the command has gone.
    pub fn ask(&mut self, message: Message) -> bool {
        self.send(message);
        self.flush();
        self.stream.read_exact(&mut [0]).is_ok()
    }
}

/// If the command has gone, there is nobody to tell of that.
fn write(stream: &UnixStream, mut bytes: &[u8]) {
    while !bytes.is_empty() {
        // SAFETY: the kernel only reads the bytes.
        let sent = unsafe { libc::send(stream.as_raw_fd(), bytes.as_ptr().cast(), bytes.len(), libc::MSG_NOSIGNAL) };
        match usize::try_from(sent) {
            Ok(sent) => bytes = &bytes[sent..],
            Err(_) if std::io::Error::last_os_error().kind() == ErrorKind::Interrupted => {}
            Err(_) => return,
        }
    }
}

/// Puts what the program has printed before what the command is about to. Another thread may hold the stream for ever.
pub fn flush_standard_output() {
    unsafe extern "C" {
        static stdout: *mut libc::FILE;
        fn ftrylockfile(file: *mut libc::FILE) -> std::ffi::c_int;
        fn funlockfile(file: *mut libc::FILE);
    }
    // SAFETY: the stream is libc's own.
    unsafe {
        if ftrylockfile(stdout) == 0 {
            libc::fflush(stdout);
            funlockfile(stdout);
        }
    }
}

pub fn as_bytes(words: &[usize]) -> &[u8] {
    // SAFETY: every byte of a word is initialised.
    unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), size_of_val(words)) }
}

pub fn thread_id() -> u32 {
    // SAFETY: `gettid` has no preconditions.
    unsafe { libc::gettid() as u32 }
}
