//! A thread's call stack, as a program's author wants to read it.

use std::backtrace::Backtrace;

/// Capturing is quick. Symbols are looked up only when they are shown.
pub struct Stack(Backtrace);

impl Stack {
    pub fn capture() -> Self {
        Self(Backtrace::force_capture())
    }

    /// A numbered line for each frame, with its file and line where known. Those of objarc's Rust code are left out.
    pub fn lines(&self) -> Vec<String> {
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
        frames.retain(|frame| !is_rust(frame));
        frames.iter().enumerate().map(|(index, frame)| format!("{index:<3} {frame}")).collect()
    }
}
