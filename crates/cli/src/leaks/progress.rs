//! Shows that a long analysis is moving.

use std::cell::Cell;
use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

/// Fewer objects than this take no time worth a word.
const STRIDE: usize = 1 << 19;

#[derive(Default)]
pub struct Progress {
    /// The stage, how many strides it had made, and when that was shown.
    shown: Cell<Option<(&'static str, usize, Instant)>>,
}

impl Progress {
    /// `total` is zero if unknown. This is cheap enough to call for each object.
    #[inline]
    pub fn show(&self, stage: &'static str, done: usize, total: usize) {
        if done >= STRIDE
            && self.shown.get().is_none_or(|shown| shown.1 != done / STRIDE || !std::ptr::eq(shown.0, stage))
        {
            self.write(stage, done, total);
        }
    }

    fn write(&self, stage: &'static str, done: usize, total: usize) {
        let is_terminal = stderr().is_terminal();
        // A log gets a line for each stage, and then one now and again.
        let recent = self
            .shown
            .get()
            .filter(|shown| !is_terminal && shown.0 == stage && shown.2.elapsed() < Duration::from_secs(5));
        self.shown.set(Some((stage, done / STRIDE, recent.map_or_else(Instant::now, |shown| shown.2))));
        if recent.is_none() {
            let amount = (100 * done)
                .checked_div(total)
                .map_or_else(|| format!("{done} objects"), |percent| format!("{percent}%"));
            let (start, end) = if is_terminal { ("\r\x1b[K", "") } else { ("", "\n") };
            let _ = write!(stderr(), "{start}objarc leaks: {stage}: {amount}{end}");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown.get().is_some() && stderr().is_terminal() {
            let _ = write!(stderr(), "\r\x1b[K");
        }
    }
}
