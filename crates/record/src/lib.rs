//! What a program's runtime tells `objarc leaks` and `objarc run --trace`.
//!
//! The command listens on an abstract Unix socket. A process connects once for each thing that it has to say, sends
//! [`Message::Hello`], and goes on in one of three ways:
//!
//! - `Started`, when it begins to record, or `Forked`, when it is the new child of a process that does.
//! - `Traced`, and waits for a byte.
//! - `Pause`, and waits for a byte while the command stops its other threads. It forks, and the copy sends a snapshot
//!   that runs from `Stopped` to `End`. The threads go on as soon as that begins.
//!
//! Both ends are on one machine, so numbers are in its byte order. Writing allocates nothing, since the copy may have
//! been made while another thread held `malloc`'s lock.

mod field;
mod mapping;
mod message;

pub use field::Field;
pub use mapping::Mapping;
pub use message::{Cause, Message, Operation, Origin, Setter};

use std::io::{self, Write};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::SocketAddr;

/// Changes whenever a message does.
pub const VERSION: u32 = 1;

/// The variables by which the command instructs the runtime.
pub mod variable {
    use std::ffi::CStr;

    /// The token of the socket to which snapshots go.
    pub const CHECK: &CStr = c"OBJARC_CHECK";
    /// The class whose retains and releases to remember, or nothing for all.
    pub const HISTORY: &CStr = c"OBJARC_HISTORY";
    /// The token of the socket to which a trace goes.
    pub const TRACE: &CStr = c"OBJARC_TRACE";
    /// The class to trace, or nothing for all.
    pub const TRACE_CLASS: &CStr = c"OBJARC_TRACE_CLASS";
    /// Never reuse a dead object's memory.
    pub const KEEP_DEAD: &CStr = c"OBJARC_KEEP_DEAD";
}

/// The thread that takes a snapshot on [`REQUEST_SIGNAL`], for the socket whose token is the sender's process ID.
pub const SERVICE_THREAD: &std::ffi::CStr = c"objarc-leaks";
/// It is sent to that thread alone, which has it blocked, so the program's own use of it is unaffected.
pub const REQUEST_SIGNAL: i32 = 63;

pub fn socket_address(token: u64) -> io::Result<SocketAddr> {
    let mut name = [0; 23];
    write!(&mut name[..], "objarc-{token:016x}")?;
    SocketAddr::from_abstract_name(name)
}

/// The machine words in `bytes`.
pub fn words(bytes: &[u8]) -> impl Iterator<Item = u64> + Clone {
    bytes.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word))
}
