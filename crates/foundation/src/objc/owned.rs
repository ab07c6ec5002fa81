//! Pointers that say how they hold an object: strongly, weakly or not at all.

use super::class::ClassType;
use super::object::{Inherits, Object, ObjectType};
use super::runtime::{self, Id};
use objarc_abi::object::{is_in_memory, retain_inline};
use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::{fmt, slice};

/// A strong reference. It and its `Option` have the layout of an `id`. Dropping it may run any `-dealloc`.
#[repr(transparent)]
pub struct Owned<T = Object>(NonNull<T>);

// SAFETY: counts are atomic, and each class has its own rules for threads.
unsafe impl<T> Send for Owned<T> {}
// SAFETY: as for `Send`.
unsafe impl<T> Sync for Owned<T> {}

impl<T: ObjectType> Owned<T> {
    /// Takes over the caller's reference.
    ///
    /// # Safety
    /// `id` must be nil, or a `T` that the caller owns.
    #[inline(always)]
    pub unsafe fn from_id(id: Id) -> Option<Self> {
        NonNull::new(id.cast()).map(Self)
    }

    #[inline]
    pub(super) fn retain(object: &T) -> Self {
        // SAFETY: the object is live. A retain or a block's copy returns an object, never nil.
        unsafe {
            let id = match object.id() {
                id if T::IS_BLOCK => runtime::objc_retainBlock(id),
                id if retain_inline::<true>(id) => id,
                id => runtime::objc_retain(id),
            };
            Self(NonNull::new_unchecked(id.cast()))
        }
    }

    /// Hands the reference to the caller.
    #[inline(always)]
    pub fn into_id(self) -> Id {
        ManuallyDrop::new(self).0.as_ptr().cast()
    }

    /// Hands the reference to the current pool.
    #[inline]
    pub fn into_pool(self) -> Unowned<T> {
        let unowned = T::unowned(&self);
        // SAFETY: the reference is ours to give.
        unsafe { runtime::objc_autorelease(self.into_id()) };
        unowned
    }

    #[inline(always)]
    pub fn upcast<Ancestor>(self) -> Owned<Ancestor>
    where
        T: Inherits<Ancestor>,
    {
        Owned(ManuallyDrop::new(self).0.cast())
    }

    /// The object as a `U`, if its class is `U` or a subclass.
    #[inline]
    pub fn into_kind<U: ClassType>(self) -> Result<Owned<U>, Self> {
        match self.as_object().downcast::<U>() {
            Some(_) => Ok(Owned(ManuallyDrop::new(self).0.cast())),
            None => Err(self),
        }
    }

    /// Views strong references as borrowed ones, which is also a C array of `id`.
    #[inline(always)]
    pub fn borrow_all(objects: &[Self]) -> &[&T] {
        // SAFETY: the layouts are the same, and the owners outlive the borrow.
        unsafe { slice::from_raw_parts(objects.as_ptr().cast(), objects.len()) }
    }
}

impl<T> Deref for Owned<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: this reference keeps the object alive.
        unsafe { self.0.as_ref() }
    }
}

impl<T: ObjectType> Clone for Owned<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self::retain(self)
    }
}

impl<T> Drop for Owned<T> {
    #[inline]
    fn drop(&mut self) {
        let id = self.0.as_ptr().cast();
        if is_in_memory(id) {
            // SAFETY: the reference is ours to give up.
            unsafe { runtime::objc_release(id) }
        }
    }
}

impl<T: fmt::Display> fmt::Display for Owned<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        T::fmt(self, formatter)
    }
}

/// An object that something else keeps alive, such as the collection that returns it. Rust can only pass it on.
#[repr(transparent)]
pub struct Unowned<T = Object>(NonNull<T>);

impl<T: ObjectType> Unowned<T> {
    #[inline(always)]
    pub(super) fn new(object: &T) -> Self {
        Self(NonNull::from(object))
    }

    #[inline(always)]
    pub fn into_id(self) -> Id {
        self.0.as_ptr().cast()
    }
}

/// A zeroing weak reference. The runtime lets a slot move, so it needs no pinning.
#[repr(transparent)]
pub struct Weak<T = Object>(UnsafeCell<Id>, PhantomData<Owned<T>>);

// SAFETY: the runtime synchronises access to the slot.
unsafe impl<T> Send for Weak<T> {}
// SAFETY: as for `Send`.
unsafe impl<T> Sync for Weak<T> {}

impl<T: ObjectType> Weak<T> {
    pub fn new(object: &T) -> Self {
        let weak = Self::default();
        // SAFETY: the slot is empty, and the object is live.
        unsafe { runtime::objc_initWeak(weak.0.get(), object.id()) };
        weak
    }

    #[inline]
    pub fn load(&self) -> Option<Owned<T>> {
        // SAFETY: the slot is a weak reference to a `T`, and the result is retained.
        unsafe { Owned::from_id(runtime::objc_loadWeakRetained(self.0.get())) }
    }
}

impl<T> Default for Weak<T> {
    fn default() -> Self {
        Self(UnsafeCell::new(ptr::null_mut()), PhantomData)
    }
}

impl<T> Drop for Weak<T> {
    fn drop(&mut self) {
        // SAFETY: the slot is a weak reference.
        unsafe { runtime::objc_destroyWeak(self.0.get()) }
    }
}

/// Runs `work` in a pool of its own. As with `@autoreleasepool`, an exception leaves the pool to the one outside.
#[inline]
pub fn autoreleasepool<R>(work: impl FnOnce() -> R) -> R {
    // SAFETY: Rust code retains what it receives, so it borrows nothing from a pool.
    let token = unsafe { runtime::objc_autoreleasePoolPush() };
    let result = work();
    // SAFETY: the token is this thread's.
    unsafe { runtime::objc_autoreleasePoolPop(token) };
    result
}
