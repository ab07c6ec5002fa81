//! Zeroing weak references. `object::weak_record` has the records that they go through.

use super::count::{self, root_try_retain};
use crate::class::flag;
use crate::object::weak_record::{Handle, Latched, Pinned};
use crate::object::{Object, side_table};
use crate::selector::known;
use crate::sys::fatal;
use crate::sys::thread::Thread;
use crate::{dispatch, hooks};
use objarc_abi::atomic::AtomicUsize;
use objarc_abi::header::{Bits, HAS_ASSOCIATIONS, HAS_ODD_SIZE, Header, Retain, WEAKLY_REFERENCED};
use objarc_abi::hint::{likely, unlikely, usually};
use std::cell::Cell;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// A `__weak` variable. It holds nil, an immortal object, or a [`Handle`], so its bytes may be moved or copied freely.
#[repr(transparent)]
pub struct Weak(AtomicUsize);

impl Weak {
    /// Returns `object`, or nil if that is deallocating.
    #[inline(always)]
    pub fn store(&self, object: Option<Object>) -> Option<Object> {
        let Some(object) = usually(object) else { return self.set(None, None) };
        match (!object.is_tagged()).then(|| object.header_if(flag::WEAK_INLINE)).flatten() {
            Some((_, seen)) if unlikely(seen.is_deallocating()) => self.set(None, None),
            Some((header, seen)) => match Handle::from_word(remembered(object).get()) {
                Some(handle) if likely(seen.has(WEAKLY_REFERENCED)) && likely(handle.leads_to(object)) => {
                    self.set(Some(object), Some(handle.word()))
                }
                _ => self.store_new(object, header),
            },
            None => self.store_unusual(object),
        }
    }

    #[inline(never)]
    fn store_new(&self, object: Object, header: &Header) -> Option<Object> {
        self.set(Some(object), handle_for(object, Some(header)).inspect(|&word| remembered(object).set(word)))
    }

    #[inline(never)]
    fn store_unusual(&self, object: Object) -> Option<Object> {
        self.set(Some(object), word_for_unusual(object))
    }

    #[inline(always)]
    fn set(&self, object: Option<Object>, word: Option<usize>) -> Option<Object> {
        // Release: a load on another thread sees the record, and the object as it is now.
        self.0.store(word.unwrap_or(0), Release);
        word.and(object)
    }

    #[inline(always)]
    pub fn copy_from(&self, other: &Self) {
        self.0.store(other.0.load(Acquire), Release);
    }

    #[inline(always)]
    pub fn load_retained(&self) -> Option<Object> {
        let word = self.0.load(Acquire);
        let Some(handle) = usually(Handle::from_word(word)) else {
            // SAFETY: any other word is nil or an immortal object.
            return unsafe { Object::from_ptr(std::ptr::with_exposed_provenance_mut(word)) };
        };
        match usually(handle.try_latch()) {
            Some(latched) => retain_latched(latched),
            None => self.load_slowly(handle),
        }
    }

    /// The object has died, or another thread is at its record.
    #[inline(never)]
    fn load_slowly(&self, handle: Handle) -> Option<Object> {
        let Some(latched) = handle.latch() else {
            // The variable becomes plainly nil, unless another thread has stored to it.
            let _ = self.0.compare_exchange(handle.word(), 0, Relaxed, Relaxed);
            return None;
        };
        retain_latched(latched)
    }
}

#[inline(always)]
fn retain_latched(latched: Latched) -> Option<Object> {
    let object = latched.object();
    let is_retained =
        object.header_if(flag::WEAK_INLINE).is_some_and(|(header, _)| header.try_retain() == Retain::Done);
    if likely(is_retained) { Some(object) } else { retain_pinned(latched) }
}

/// Tells whether an object has been destroyed, without its class having a say.
#[derive(Clone, Copy)]
pub struct Witness(usize);

impl Witness {
    /// `None` for an object that is immortal, has no header word, or is already deallocating.
    pub fn of(object: Object) -> Option<Self> {
        let header = (!object.is_immortal()).then(|| object.header())??;
        handle_for(object, Some(header)).map(Self)
    }

    pub fn survivor(self) -> Option<Object> {
        Some(Handle::from_word(self.0)?.latch()?.object())
    }
}

/// Where this thread keeps the handle that it last made for an address like this one, to save a lock the next time.
#[inline(always)]
fn remembered(object: Object) -> &'static Cell<usize> {
    let handles = &Thread::current().weak_handles;
    &handles[((object.address() >> 4) ^ (object.address() >> 7)) % handles.len()]
}

/// What a weak variable holds for `object`, unless that is deallocating.
fn word_for_unusual(object: Object) -> Option<usize> {
    if object.is_immortal() || object.class().realized().has(flag::IMMORTAL) {
        return Some(object.address());
    }
    let header = object.header();
    if header.is_some_and(|header| header.load().is_deallocating()) {
        return None;
    }
    let class = object.class();
    // SAFETY: `-allowsWeakReference` returns a `BOOL`.
    if class.has(flag::OWN_ALLOWS_WEAK) && unsafe { dispatch::send::<u8>(object, &known::ALLOWS_WEAK_REFERENCE) } == 0 {
        fatal!(
            "cannot form a weak reference to {:p}, an instance of {class}: it answers NO to -allowsWeakReference",
            object.as_ptr()
        );
    }
    handle_for(object, header)
}

/// An object in its maker's memory has one of the last two, and may find the record of one that was never destroyed.
const MAY_HAVE_RECORD: usize = WEAKLY_REFERENCED | HAS_ASSOCIATIONS | HAS_ODD_SIZE;

/// The caller need not own the object, so the count is read under the lock that [`zero`] takes.
#[inline(always)]
fn handle_for(object: Object, header: Option<&Header>) -> Option<usize> {
    side_table::with(
        object,
        #[inline(always)]
        |table| {
            let old = header.map(|header| header.set(WEAKLY_REFERENCED));
            if unlikely(old.is_some_and(Bits::is_deallocating)) {
                return None;
            }
            let found = unlikely(old.is_none_or(|old| old.has(MAY_HAVE_RECORD))).then(|| table.weak.find(object));
            Some(found.flatten().unwrap_or_else(|| table.weak.add(object)).word())
        },
    )
}

/// Loads an object whose class has a say. This is the one place where user code runs while the runtime holds anything
/// up: the pin makes the object's deallocation wait, since only its class can tell whether that has begun.
#[inline(never)]
fn retain_pinned(latched: Latched) -> Option<Object> {
    struct Release(Object);
    impl Drop for Release {
        fn drop(&mut self) {
            // Unlike the fast form, this checks that the object has a header word, as the retain did.
            count::root_release_slowly(self.0);
        }
    }

    let object = latched.object();
    // Declared first, so that if it is the last reference it goes after the pin.
    let _reference;
    let _pin = latched.into_pin();
    if !root_try_retain(object) {
        return None;
    }
    let class = object.class();
    if !class.has(flag::OWN_COUNT | flag::OWN_RETAIN_WEAK) {
        return Some(object);
    }
    _reference = Release(object);
    // SAFETY: `-retainWeakReference` returns a `BOOL`, and the hook an object or nil.
    unsafe {
        if class.has(flag::OWN_RETAIN_WEAK) {
            return (dispatch::send::<u8>(object, &known::RETAIN_WEAK_REFERENCE) != 0).then_some(object);
        }
        hooks::_objc_weak_load
            .get()
            .map_or(Some(object), |hook| Object::from_ptr(hook(object.as_ptr())))
            .map(count::retain)
    }
}

/// Makes every weak reference to `object` nil, and returns once no load is still touching it.
#[inline(always)]
pub fn zero(object: Object) {
    let pinned = side_table::with(
        object,
        #[inline(always)]
        |table| table.weak.remove(object),
    );
    if let Some(pinned) = pinned {
        free_once_unpinned(object, pinned);
    }
}

#[cold]
#[inline(never)]
fn free_once_unpinned(object: Object, pinned: Pinned) {
    pinned.wait();
    side_table::with(object, |table| table.weak.free(pinned));
}
