//! Tells the compiler which way a branch goes. A hot path's cost is mostly the jumps that it takes.

/// Marks the path that calls it as rare.
#[cold]
#[inline(always)]
pub fn cold() {}

#[inline(always)]
pub fn unlikely(condition: bool) -> bool {
    if condition {
        cold();
    }
    condition
}

#[inline(always)]
pub fn likely(condition: bool) -> bool {
    !unlikely(!condition)
}

/// `condition`, which is most often `USUAL`.
#[inline(always)]
pub fn mostly<const USUAL: bool>(condition: bool) -> bool {
    if USUAL { likely(condition) } else { unlikely(condition) }
}

/// `option`, which is seldom `None`.
#[inline(always)]
pub fn usually<T>(option: Option<T>) -> Option<T> {
    if option.is_none() {
        cold();
    }
    option
}
