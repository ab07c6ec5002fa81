//! Classes as objects, and the Rust state in their instances.

use super::object::{Inherits, Object, ObjectType};
use super::owned::Owned;
use super::runtime;
use super::selector::{Family, Sel};
use super::send::send_in_family;
use objarc_abi::class::{RawClass, info};
use objarc_abi::protocol::RawProtocol;
use std::ffi::CStr;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::{fmt, iter, ptr};

/// The class `T` or one of its subclasses. Class methods are methods of this type.
#[repr(transparent)]
pub struct Class<T = Object>(Object, PhantomData<T>);

/// The class object of `T`.
#[inline(always)]
pub fn class<T: ClassType>() -> &'static Class<T> {
    // SAFETY: `RAW` is `T`'s class.
    unsafe { Class::from_raw(T::RAW) }
}

// SAFETY: it wraps `Object`.
unsafe impl<T> ObjectType for Class<T> {
    const ENCODING: &str = "#";
}
// SAFETY: a class is an object.
unsafe impl<T> Inherits<Object> for Class<T> {}

impl Deref for Class {
    type Target = Object;

    #[inline(always)]
    fn deref(&self) -> &Object {
        &self.0
    }
}

impl<T> Class<T> {
    /// # Safety
    /// `raw` must be `T` or a subclass, and never be disposed of.
    #[inline(always)]
    pub unsafe fn from_raw(raw: *const RawClass) -> &'static Self {
        // SAFETY: a class is an object.
        unsafe { &*raw.cast() }
    }

    #[inline(always)]
    pub fn raw(&self) -> &'static RawClass {
        // SAFETY: the reference is to a class.
        unsafe { &*self.0.id().cast() }
    }

    /// The same class, with its Rust type forgotten.
    #[inline(always)]
    pub fn any(&self) -> &'static Class {
        // SAFETY: every class inherits from `Object`.
        unsafe { Class::from_raw(self.raw()) }
    }

    pub fn name(&self) -> &'static CStr {
        // SAFETY: a class's name is a constant C string.
        unsafe { CStr::from_ptr(self.raw().name) }
    }

    pub fn is_metaclass(&self) -> bool {
        self.raw().info.load(Relaxed) & info::META != 0
    }

    /// This class and then each superclass.
    #[inline]
    pub fn ancestry(&self) -> impl Iterator<Item = &'static Class> {
        // SAFETY: a loaded class's superclass is null or a class.
        let chain = iter::successors(Some(self.raw()), |class| unsafe { class.superclass.load(Acquire).as_ref() });
        // SAFETY: as above.
        chain.map(|class| unsafe { Class::from_raw(class) })
    }

    /// Whether this is `other` or one of its subclasses.
    #[inline]
    pub fn inherits(&self, other: &Class) -> bool {
        self.ancestry().any(|class| class.is(other))
    }

    /// Whether Foundation defines this class. In a class cluster, any other is a user's subclass.
    #[inline]
    pub fn is_built_in(&self) -> bool {
        super::define::class::records().as_ptr_range().contains(&self.raw().isa.load(Relaxed).cast_const().cast())
    }

    /// Whether instances have a method for `selector`. This sends no message.
    pub fn has_method(&self, selector: Sel) -> bool {
        // SAFETY: both are valid.
        unsafe { runtime::class_respondsToSelector(self.raw(), selector.raw()) != 0 }
    }

    /// The type encoding of the method for `selector`.
    pub fn method_types(&self, selector: Sel) -> Option<&'static CStr> {
        // SAFETY: both are valid, and a method's types are null or a constant C string.
        unsafe {
            let types = runtime::method_getTypeEncoding(runtime::class_getInstanceMethod(self.raw(), selector.raw()));
            (!types.is_null()).then(|| CStr::from_ptr(types))
        }
    }

    /// Sends `+alloc`.
    pub fn allocate(&self) -> Owned<T>
    where
        T: ObjectType,
    {
        // SAFETY: that is the signature of `+alloc`.
        unsafe { send_in_family::<Owned<T>>(Family::Retained, &self.0, crate::sel!(c"alloc"), ()) }
    }
}

impl Class {
    pub fn named(name: &CStr) -> Option<&'static Self> {
        // SAFETY: the runtime returns null or a class.
        unsafe { runtime::objc_getClass(name.as_ptr()).as_ref().map(|class| Self::from_raw(class)) }
    }
}

impl<T> fmt::Display for Class<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.name().to_string_lossy().fmt(formatter)
    }
}

/// What `@protocol(P)` gives.
#[repr(transparent)]
pub struct Protocol(Object);

// SAFETY: it wraps `Object`.
unsafe impl ObjectType for Protocol {}

impl Protocol {
    pub fn named(name: &CStr) -> Option<&'static Self> {
        // SAFETY: the runtime returns null or a protocol, which is never freed.
        unsafe { runtime::objc_getProtocol(name.as_ptr()).cast::<Self>().as_ref() }
    }

    pub fn name(&self) -> &'static CStr {
        // SAFETY: a protocol's name is a constant C string.
        unsafe { CStr::from_ptr((*self.id().cast::<RawProtocol>()).name) }
    }

    /// Whether `class` or a superclass adopts this protocol.
    pub fn is_adopted_by(&self, class: &Class) -> bool {
        // SAFETY: both are valid.
        class.ancestry().any(|class| unsafe { runtime::class_conformsToProtocol(class.raw(), self.id().cast()) != 0 })
    }
}

/// The Rust value in each instance of a class. It starts as its default, and is dropped after `-dealloc`.
pub trait State: Default + 'static {
    /// Spares each allocation the call that writes the default.
    const STARTS_ZEROED: Option<Zeroed> = None;

    /// Calls `visit` with a label and the object for each strong reference held, as often as it is held.
    /// `objarc leaks` relies on it, so it must not send a message, block or change anything.
    fn references(&self, _visit: &mut dyn FnMut(&CStr, &Object)) {}

    /// Runs just before the drop. A container lets go of its members here, since a member's `-dealloc` may still use it.
    fn empty(&self) {}
}

/// A promise that a [`State`] may be all zero bytes.
pub struct Zeroed(());

impl Zeroed {
    /// # Safety
    /// Zero bytes must be a valid value of the state, and mean the same as its default.
    pub const unsafe fn promise() -> Option<Self> {
        Some(Self(()))
    }
}

impl State for () {
    const STARTS_ZEROED: Option<Zeroed> = Some(Zeroed(()));
}

/// What a class may inherit from: another class, or [`Object`] if it is a root.
pub trait Superclass {
    const CLASS: *const RawClass;
    /// Where a subclass's state starts.
    const END: usize;
}

impl Superclass for Object {
    const CLASS: *const RawClass = ptr::null();
    const END: usize = size_of::<usize>();
}

impl<T: ClassType> Superclass for T {
    const CLASS: *const RawClass = T::RAW;
    const END: usize = T::Super::END + size_of::<T::State>().next_multiple_of(8);
}

/// A class made by [`class!`](crate::class!).
///
/// # Safety
/// `RAW` must be a class that has the superclass, state and tag given here.
pub unsafe trait ClassType: ObjectType + 'static {
    type Super: Superclass;
    type State: State;
    const NAME: &str;
    const RAW: *const RawClass;
    /// The low bits of a tagged pointer of this class, or 0.
    const TAG: usize;

    /// This class's own state. For a superclass's, write `Superclass::state(self)`.
    #[inline(always)]
    fn state(&self) -> &Self::State {
        // SAFETY: an instance has its state there from allocation until destruction.
        unsafe { &*state_of::<Self>(self.id()) }
    }

    /// Makes an instance of exactly this class, and sends it no message.
    #[inline]
    fn create(state: Self::State) -> Owned<Self> {
        Self::create_with_tail(state, 0)
    }

    /// As [`Self::create`], with `size` zero bytes after the state.
    #[inline]
    fn create_with_tail(state: Self::State, size: usize) -> Owned<Self> {
        // SAFETY: the instance is new, so nothing else refers to its default state.
        unsafe {
            let object = class::<Self>().instantiate(size);
            *state_of::<Self>(object.id()) = state;
            object
        }
    }

    /// The bytes that [`Self::create_with_tail`] added. They are aligned to 8.
    #[inline(always)]
    fn tail(&self) -> *mut u8 {
        self.id().cast::<u8>().wrapping_add(<Self as Superclass>::END)
    }

    /// The tagged pointer with `payload`, whose low three bits are dropped.
    #[inline(always)]
    fn tagged(payload: usize) -> Owned<Self> {
        const { assert!(Self::TAG != 0 && size_of::<Self::State>() == 0) };
        let bits = payload & !objarc_abi::object::TAG_MASK | Self::TAG;
        // SAFETY: a tagged pointer is not null, and needs no owner.
        unsafe { Owned::from_id(ptr::without_provenance_mut(bits)).unwrap_unchecked() }
    }
}

impl<T: ObjectType> Class<T> {
    /// Makes an instance with default state and `extra` bytes after it, and sends no message.
    #[inline]
    pub fn instantiate(&self, extra: usize) -> Owned<T> {
        // SAFETY: the runtime returns nil or an owned instance of this class.
        let made = unsafe { Owned::from_id(runtime::class_createInstance(self.raw(), extra)) };
        made.unwrap_or_else(|| crate::raise!(NSMallocException, "no memory for an instance of {self}"))
    }
}

#[inline(always)]
pub(super) fn state_of<T: ClassType>(object: runtime::Id) -> *mut T::State {
    object.wrapping_byte_add(T::Super::END).cast()
}
