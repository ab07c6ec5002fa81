//! `NSLog`.

use crate::prelude::*;
use crate::sync::fork;
use std::time::{SystemTime, UNIX_EPOCH};

unsafe extern "C" {
    static program_invocation_short_name: *const c_char;
    static stderr: *mut libc::FILE;
}

/// Writes through C's stream, whose lock keeps threads' lines apart and, unlike Rust's, survives a `fork`.
pub fn write_error(text: &str) {
    // SAFETY: the text has that length, and the stream is libc's. A closed one is no reason to stop.
    unsafe {
        libc::fwrite(text.as_ptr().cast(), 1, text.len(), stderr);
        libc::fflush(stderr);
    }
}

pub fn log(message: &str) {
    write_error(&format!("{} {}\n", prefix(), message.strip_suffix('\n').unwrap_or(message)))
}

functions!(
    fn NSLog(format: Format) {
        log(&format.render().units().to_utf8())
    }

    fn NSLogv(format: &NSString, arguments: &mut VaList) {
        NSLog(Format { last: format, rest: arguments })
    }
);

/// Such as `2027-01-31 09:05:00.250 program[4102:4102]`.
fn prefix() -> String {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let mut date = [0; 32];
    // libc's time zone has a lock.
    let _delay = fork::delay();
    // SAFETY: a zeroed `tm` is valid, the buffer has room for the date and its end, and libc sets the name at start-up.
    let (date, program, thread) = unsafe {
        let mut local = std::mem::zeroed();
        libc::localtime_r(&(now.as_secs() as libc::time_t), &mut local);
        libc::strftime(date.as_mut_ptr(), date.len(), c"%F %T".as_ptr(), &local);
        (CStr::from_ptr(date.as_ptr()), CStr::from_ptr(program_invocation_short_name), libc::gettid())
    };
    let (date, program) = (date.to_string_lossy(), program.to_string_lossy());
    format!("{date}.{:03} {program}[{}:{thread}]", now.subsec_millis(), std::process::id())
}
