//! On x86-64, `objc_msgSend` is the first of several identical copies of its fast path.
//!
//! A processor predicts a jump with one target sooner than a jump with many. So `objarc build` spreads a program's call
//! sites over the copies, and each copy's final jump sees few targets.

pub const COUNT: usize = 64;
/// An odd number of cache lines, so that the copies' first lines fall in different sets.
pub const SPACING: usize = 3 * 64;
