//! Borrowed objects. A `&NSString` is an `NSString *` that is not nil, and it derefs to each superclass in turn.

use super::class::{Class, ClassType, class};
use super::owned::{Owned, Unowned};
use super::runtime::{self, Id};
use objarc_abi::object::{class_in, is_in_memory};
use std::cell::UnsafeCell;
use std::ptr;

/// Any object. It has no size and no alignment, so a reference to it may be a tagged pointer.
#[repr(transparent)]
pub struct Object(UnsafeCell<[u8; 0]>);

// SAFETY: there is nothing in it to share. Each class has its own rules for threads.
unsafe impl Sync for Object {}

/// A type whose references are object pointers.
///
/// # Safety
/// The type must be a transparent wrapper of [`Object`].
pub unsafe trait ObjectType: Sized {
    const ENCODING: &str = "@";
    /// Owning a block means copying it, since it may be on the stack.
    const IS_BLOCK: bool = false;

    #[inline(always)]
    fn id(&self) -> Id {
        ptr::from_ref(self).cast_mut().cast()
    }

    #[inline(always)]
    fn as_object(&self) -> &Object {
        // SAFETY: the trait's promise.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    /// Retains the object.
    #[inline]
    fn owned(&self) -> Owned<Self> {
        Owned::retain(self)
    }

    /// The object, for a method to return with no retain and no autorelease.
    #[inline]
    fn unowned(&self) -> Unowned<Self> {
        Unowned::new(self)
    }
}

/// Says that `Self` is `Ancestor` or one of its subclasses.
///
/// # Safety
/// That must be so.
pub unsafe trait Inherits<Ancestor>: ObjectType {}

// SAFETY: it is `Object`.
unsafe impl ObjectType for Object {}
// SAFETY: the two are the same.
unsafe impl Inherits<Object> for Object {}

/// None of these sends a message.
impl Object {
    /// # Safety
    /// `id` must be nil, tagged, or an object that lives for `'a`.
    #[inline(always)]
    pub unsafe fn from_id<'a>(id: Id) -> Option<&'a Self> {
        // SAFETY: any pointer but null is a valid reference to a type with no size or alignment.
        unsafe { id.cast::<Self>().as_ref() }
    }

    /// The object's address, or the bits of a tagged pointer.
    #[inline(always)]
    pub fn address(&self) -> usize {
        self.id().addr()
    }

    /// Whether the two are one object.
    #[inline(always)]
    pub fn is(&self, other: &Object) -> bool {
        ptr::eq(self, other)
    }

    /// The class that the object's messages go to: for a class, its metaclass.
    #[inline]
    pub fn isa(&self) -> &'static Class {
        let id = self.id();
        // SAFETY: a live object in memory starts with its isa, and the runtime knows the class of every tag in use.
        unsafe {
            Class::from_raw(if is_in_memory(id) { class_in((*id).isa.load()) } else { runtime::object_getClass(id) })
        }
    }

    /// The object as a `T`, if its class is exactly `T`. This is the test for a fast path.
    #[inline]
    pub fn exactly<T: ClassType>(&self) -> Option<&T> {
        let matches = match T::TAG {
            0 => is_in_memory(self.id()) && self.isa().is(class::<T>().any()),
            tag => self.address() & objarc_abi::object::TAG_MASK == tag,
        };
        // SAFETY: the class has been checked.
        matches.then(|| unsafe { self.assume() })
    }

    /// The object as a `T`, if its class is `T` or a subclass.
    #[inline]
    pub fn downcast<T: ClassType>(&self) -> Option<&T> {
        // SAFETY: the class has been checked.
        self.isa().inherits(class::<T>().any()).then(|| unsafe { self.assume() })
    }

    /// The object as a `T`, unchecked, as an Objective-C cast gives it.
    ///
    /// # Safety
    /// The object must be a `T` if Rust code reads its state. Otherwise it need only answer `T`'s messages, or raise.
    #[inline(always)]
    pub unsafe fn assume<T: ObjectType>(&self) -> &T {
        // SAFETY: `T` wraps `Object`.
        unsafe { &*ptr::from_ref(self).cast() }
    }
}
