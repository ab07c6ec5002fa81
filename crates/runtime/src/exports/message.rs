//! The ways to look a method up other than `objc_msgSend`.

use super::Id;
use crate::class::Class;
use crate::dispatch::messenger::{return_long_zero, return_zero};
use crate::dispatch::{self, Found, initialize, missing};
use crate::hooks::{Slot, objc_method_cache_version};
use crate::method::Method;
use crate::object::Object;
use crate::selector::Sel;
use crate::sys::thread::Thread;
use objarc_abi::member::{Imp, RawMethod};
use std::ptr;
use std::sync::atomic::Ordering::Acquire;

/// `struct objc_super`.
#[repr(C)]
struct Super {
    receiver: Id,
    class: Class,
}

#[cold]
fn for_nil(selector: Sel) -> Found {
    let result =
        selector.types().and_then(|types| objarc_abi::encoding::split_qualifiers(types.get().to_bytes()).1.first());
    Found::Code(if result == Some(&b'D') { return_long_zero } else { return_zero })
}

#[inline(always)]
fn find(receiver: &mut Id, selector: Sel) -> Found {
    let Some(receiver) = receiver else { return for_nil(selector) };
    dispatch::cached(receiver.class(), selector).map_or_else(|| dispatch::look_up(receiver, selector), Found::Method)
}

fn find_from(start: &Super, selector: Sel) -> Found {
    let Some(receiver) = start.receiver else { return for_nil(selector) };
    dispatch::cached(start.class, selector)
        .map_or_else(|| dispatch::look_up_from(receiver, start.class, selector), Found::Method)
}

/// Puts a value where it stays until this thread's next look-up that returns a slot.
fn keep<T>(value: T) -> *const T {
    const { assert!(size_of::<T>() <= size_of::<[usize; 6]>() && align_of::<T>() <= align_of::<usize>()) };
    let place = Thread::current().slot.as_ptr().cast::<T>();
    // SAFETY: the place is this thread's, and has room.
    unsafe { place.write(value) };
    place
}

fn old_slot(class: Option<Class>, selector: Sel, found: Found) -> *const Slot {
    let types = match found {
        Found::Method(method) => method.types(),
        Found::Code(_) => selector.types(),
    };
    keep(Slot::new(class.map_or(ptr::null(), |class| class.0), selector, types, found.imp()))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_msg_lookup(receiver: Id, selector: Sel) -> Imp {
    let mut redirected = receiver;
    let found = find(&mut redirected, selector);
    // The caller will pass the receiver that it has, so a redirection must go through forwarding instead.
    match receiver {
        Some(receiver) if redirected != Some(receiver) => missing::forwarder(receiver, selector),
        _ => found.imp(),
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_msg_lookup2(receiver: &mut Id, selector: Sel) -> Imp {
    find(receiver, selector).imp()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_msg_lookup_sender(receiver: &mut Id, selector: Sel, _: Id) -> *const Slot {
    let found = find(receiver, selector);
    old_slot(receiver.map(Object::class), selector, found)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_msg_lookup_super(start: &Super, selector: Sel) -> Imp {
    #[cold]
    #[inline(never)]
    fn slowly(start: &Super, selector: Sel) -> Imp {
        find_from(start, selector).imp()
    }
    start
        .receiver
        .and_then(|_| dispatch::cached(start.class, selector))
        .map_or_else(|| slowly(start, selector), Method::imp)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_slot_lookup_super(start: &Super, selector: Sel) -> *const Slot {
    old_slot(Some(start.class), selector, find_from(start, selector))
}

/// A version of zero says that the slot must not be cached.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_slot_lookup_version(
    receiver: &mut Id,
    selector: Sel,
    version: Option<&mut u64>,
) -> *const RawMethod {
    let (current, original) = (objc_method_cache_version.load(Acquire), *receiver);
    let (slot, valid_for) = match find(receiver, selector) {
        Found::Method(method) => (ptr::from_ref(method.0), if *receiver == original { current } else { 0 }),
        Found::Code(imp) => (
            keep(RawMethod {
                imp: (imp as *mut std::ffi::c_void).into(),
                selector: selector.0,
                types: selector.0.types,
            }),
            0,
        ),
    };
    if let Some(version) = version {
        *version = valid_for;
    }
    slot
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_get_slot2(
    class: Option<Class>,
    selector: Option<Sel>,
    version: Option<&mut u64>,
) -> Option<Method> {
    if let Some(version) = version {
        *version = objc_method_cache_version.load(Acquire);
    }
    class?.method(selector?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_get_slot(class: Option<Class>, selector: Option<Sel>) -> *const Slot {
    let found = objc_get_slot2(class, selector, None).zip(selector);
    found.map_or(ptr::null(), |(method, selector)| old_slot(class, selector, Found::Method(method)))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_respondsToSelector(class: Option<Class>, selector: Option<Sel>) -> bool {
    class.zip(selector).is_some_and(|(class, selector)| class.responds_to(selector))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getMethodImplementation(class: Option<Class>, selector: Option<Sel>) -> Option<Imp> {
    class?.method(selector?).map(Method::imp).or_else(|| missing::try_forwarder(None, selector?))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getMethodImplementation_stret(class: Option<Class>, selector: Option<Sel>) -> Option<Imp> {
    class_getMethodImplementation(class, selector)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_send_initialize(receiver: Id) {
    if let Some(receiver) = receiver {
        initialize::ensure_for(receiver);
    }
}
