//! What /proc says of a process's threads.

use std::fs;

/// Their IDs.
pub fn threads(pid: i32) -> impl Iterator<Item = i32> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

pub fn is_named(pid: i32, thread: i32, name: &[u8]) -> bool {
    fs::read(format!("/proc/{pid}/task/{thread}/comm")).is_ok_and(|own| own.trim_ascii_end() == name)
}

pub fn has_ended(pid: i32, thread: i32) -> bool {
    const STATE: usize = 3;
    stat_field(pid, thread, STATE).is_none_or(|state| state == "Z" || state == "X")
}

/// Whether a child of `fork` has yet to `exec`.
pub fn is_plain_fork(pid: i32) -> bool {
    const FLAGS: usize = 9;
    const PF_FORKNOEXEC: u64 = 0x40;
    stat_field(pid, pid, FLAGS)
        .and_then(|flags| flags.parse::<u64>().ok())
        .is_some_and(|flags| flags & PF_FORKNOEXEC != 0)
}

/// Fields are numbered as in proc(5). The second is a name in parentheses, which may hold any byte.
fn stat_field(pid: i32, thread: i32, number: usize) -> Option<String> {
    let stat = fs::read(format!("/proc/{pid}/task/{thread}/stat")).ok()?;
    String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(number - 3).map(String::from)
}
