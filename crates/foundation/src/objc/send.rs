//! Sends messages. Most code calls the typed methods that [`methods!`](crate::methods!) and
//! [`messages!`](crate::messages!) make, which come here.

use super::arch;
use super::class::{ClassType, Superclass};
use super::encoding::Encoding;
use super::object::{Object, ObjectType};
use super::runtime::{self, Id, RawSel};
use super::selector::{Family, Sel};
use super::value::{Argument, Holding, Return};
use objarc_abi::member::Imp;
use std::mem::transmute;

/// A tuple of arguments.
pub trait Arguments {
    /// The encoding and size of each.
    const PARTS: &[(Encoding, usize)];

    /// # Safety
    /// `method` must take a receiver, a selector and these arguments, and return `R`.
    unsafe fn call_method<R>(self, method: Imp, receiver: Id, selector: RawSel) -> R;

    /// # Safety
    /// `invoke` must take `block` and these arguments, and return `R`.
    unsafe fn call_block<R>(self, invoke: Imp, block: Id) -> R;
}

macro_rules! arguments {
    ($($value:ident $type:ident),*) => {
        impl<$($type: Argument),*> Arguments for ($($type,)*) {
            const PARTS: &[(Encoding, usize)] = &[$(($type::ENCODING, size_of::<$type::Raw>())),*];

            #[inline(always)]
            unsafe fn call_method<R>(self, method: Imp, receiver: Id, selector: RawSel) -> R {
                let ($($value,)*) = self;
                // SAFETY: the caller vouches for the signature.
                unsafe {
                    let method = transmute::<Imp, unsafe extern "C-unwind" fn(Id, RawSel, $($type::Raw),*) -> R>(method);
                    method(receiver, selector, $($value.into_raw()),*)
                }
            }

            #[inline(always)]
            unsafe fn call_block<R>(self, invoke: Imp, block: Id) -> R {
                let ($($value,)*) = self;
                // SAFETY: the caller vouches for the signature.
                unsafe {
                    let invoke = transmute::<Imp, unsafe extern "C-unwind" fn(Id, $($type::Raw),*) -> R>(invoke);
                    invoke(block, $($value.into_raw()),*)
                }
            }
        }
    };
}
for_each_arity!(arguments);

/// Sends a message whose selector is known only at run time, and is in no ownership family.
///
/// # Safety
/// The method must have this signature. With [`Id`] for `R`, the result is passed on untouched.
#[inline(always)]
pub unsafe fn send<R: Return>(receiver: &Object, selector: Sel, arguments: impl Arguments) -> R::Received {
    // SAFETY: the caller's promise.
    unsafe { send_in_family::<R>(Family::Ordinary, receiver, selector, arguments) }
}

/// # Safety
/// The method must have this signature and family.
#[inline(always)]
pub unsafe fn send_in_family<R: Return>(
    family: Family,
    receiver: &Object,
    selector: Sel,
    arguments: impl Arguments,
) -> R::Received {
    // SAFETY: the messenger jumps to the method with the arguments intact.
    unsafe { call::<R>(arch::messenger::<R::Raw>(), family, receiver, selector, arguments) }
}

/// `[super ...]` in an instance method of `T`.
///
/// # Safety
/// The method must have this signature.
pub unsafe fn send_super<T: ClassType, R: Return>(
    receiver: &T,
    selector: Sel,
    arguments: impl Arguments,
) -> R::Received {
    let target = runtime::Super { receiver: receiver.id(), superclass: T::Super::CLASS };
    // SAFETY: the caller vouches for the signature, and the name gives the family.
    unsafe {
        let method = runtime::objc_msg_lookup_super(&target, selector.raw());
        call::<R>(method, Family::of_method(selector.name()), receiver.as_object(), selector, arguments)
    }
}

#[inline(always)]
unsafe fn call<R: Return>(
    method: Imp,
    family: Family,
    receiver: &Object,
    selector: Sel,
    arguments: impl Arguments,
) -> R::Received {
    let is_consumed = family == Family::Init && R::HOLDING != Holding::Value;
    let id = if is_consumed { receiver.owned().into_id() } else { receiver.id() };
    // SAFETY: the caller vouches for the signature and family.
    let received = unsafe { R::receive(arguments.call_method(method, id, selector.raw()), family != Family::Ordinary) };
    received.unwrap_or_else(|| returned_nil(receiver, selector))
}

#[cold]
fn returned_nil(receiver: &Object, selector: Sel) -> ! {
    crate::raise!(NSInternalInconsistencyException, "{} returned nil", receiver.method_name(selector))
}

impl Object {
    /// Such as `-[NSObject hash]`, for an exception's reason.
    pub fn method_name(&self, selector: Sel) -> String {
        format!("{}[{} {selector}]", if self.isa().is_metaclass() { '+' } else { '-' }, self.isa())
    }
}
