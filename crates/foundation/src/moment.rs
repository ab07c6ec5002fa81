//! Deadlines. They are on the monotonic clock, so setting the date neither hurries nor delays them.

use crate::value::NSDate;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// In nanoseconds. Anything more than 292 years off is [`Self::NEVER`] or its opposite.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub i64);

impl Moment {
    pub const EARLIEST: Self = Self(i64::MIN);
    pub const NEVER: Self = Self(i64::MAX);

    pub fn now() -> Self {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the pointer is valid.
        unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
        Self(time.tv_sec * 1_000_000_000 + time.tv_nsec)
    }

    /// A nil date has already passed.
    pub fn of(date: Option<&NSDate>) -> Self {
        date.map_or(Self::EARLIEST, |date| Self::at(date.timeIntervalSinceReferenceDate()))
    }

    /// The moment that is `seconds` after the reference date.
    pub fn at(seconds: f64) -> Self {
        Self::reference_date().after(seconds)
    }

    /// Measured anew only when the date has been set, so that equal dates give equal moments.
    fn reference_date() -> Self {
        const TOLERANCE: u64 = 5_000_000;
        static KNOWN: AtomicI64 = AtomicI64::new(0);
        // Reading the date first makes any error a late one.
        let elapsed = NSDate::current_time();
        let measured = Self::now().after(-elapsed);
        let known = KNOWN.load(Relaxed);
        if known.abs_diff(measured.0) < TOLERANCE {
            return Self(known);
        }
        KNOWN.store(measured.0, Relaxed);
        measured
    }

    pub fn after(self, seconds: f64) -> Self {
        let sum = i128::from(self.0).saturating_add((seconds * 1e9).ceil() as i128);
        Self(sum.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    pub fn seconds_since(self, earlier: Self) -> f64 {
        self.0.saturating_sub(earlier.0) as f64 / 1e9
    }

    /// Zero once it has passed.
    pub fn remaining(self) -> Duration {
        Duration::from_nanos(self.0.saturating_sub(Self::now().0).max(0) as u64)
    }
}
