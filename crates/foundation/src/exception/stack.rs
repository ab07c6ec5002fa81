//! A thread's call stack, as a program's author wants to read it.

use crate::sync::fork;
use std::backtrace::Backtrace;

/// Capturing is quick. Symbols are looked up only when they are shown. The standard library takes a lock for both.
pub struct Stack(Backtrace);

impl Stack {
    pub fn capture() -> Self {
        let _delay = fork::delay();
        Self(Backtrace::force_capture())
    }

    /// A numbered line for each frame, with its file and line where known. Those of objarc's Rust code are left out.
    pub fn lines(&self) -> Vec<String> {
        self.frames().iter().enumerate().map(|(index, (_, frame))| format!("{index:<3} {frame}")).collect()
    }

    /// The return address for each of [`Self::lines`].
    pub fn addresses(&self) -> Vec<usize> {
        self.frames().into_iter().map(|(address, _)| address).collect()
    }

    fn frames(&self) -> Vec<(usize, String)> {
        let _delay = fork::delay();
        // The standard library gives its frames only as text: "N: NAME", and then perhaps "at PLACE".
        let mut frames: Vec<String> = Vec::new();
        for line in self.0.to_string().lines().map(str::trim) {
            match (line.strip_prefix("at "), frames.last_mut()) {
                (Some(place), Some(frame)) => *frame += &format!(" ({place})"),
                _ => frames.push(line.split_once(": ").map_or(line, |(_, name)| name).to_owned()),
            }
        }
        let is_rust = |frame: &String| {
            let name = frame.trim_start_matches('<');
            frame.contains(".rs:")
                || ["objarc_", "std::sync::", "std::sys::", "core::"].iter().any(|start| name.starts_with(start))
        };
        // The full text has "N: ADDRESS - NAME" for the same frames, after some more of the library's own.
        let full = format!("{:#}", self.0);
        let address = |line: &str| usize::from_str_radix(line.split_once(" - ")?.0.split_once("0x")?.1, 16).ok();
        let addresses: Vec<usize> = full.lines().filter_map(address).filter(|&address| address != 0).collect();
        let shared = addresses[addresses.len().saturating_sub(frames.len())..].iter().copied();
        shared.zip(frames).filter(|(_, frame)| !is_rust(frame)).collect()
    }
}
