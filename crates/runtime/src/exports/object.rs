//! Making, describing and freeing objects, and their associations.

use super::Id;
use crate::accessor;
use crate::class::Class;
use crate::lifetime::{association, instance, retain};
use crate::object::associations::Association;
use crate::sys::text::Text;
use objarc_abi::hint::usually;
use std::ffi::c_void;
use std::ptr::NonNull;

#[unsafe(no_mangle)]
extern "C-unwind" fn class_createInstance(class: Option<Class>, extra: usize) -> Id {
    instance::create(class?, extra)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_alloc(class: Option<Class>) -> Id {
    instance::alloc(class?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocWithZone(class: Option<Class>) -> Id {
    instance::alloc_with_zone(class?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_alloc_init(class: Option<Class>) -> Id {
    instance::alloc_init(class?)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_constructInstance(class: Option<Class>, block: Option<NonNull<u8>>) -> Id {
    // SAFETY: the caller passes zeroed memory for an instance.
    Some(unsafe { instance::create_in_place(class?, block?) })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_destructInstance(object: Id) -> Id {
    object.inspect(|&object| instance::destruct(object))
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_dispose(object: Id) -> Id {
    // SAFETY: the caller is done with the object.
    unsafe { instance::dispose(usually(object)?) };
    None
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootDealloc(object: Id) {
    if let Some(object) = object {
        // SAFETY: the caller is done with the object.
        unsafe { instance::dispose(object) };
    }
}

/// As in libobjc2, `size` is the whole size of the copy. Anything less than an instance's means an instance's.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_copy(object: Id, size: usize) -> Id {
    // SAFETY: the caller says that the object has that size.
    unsafe { instance::copy(object?, size) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getClass(object: Id) -> Option<Class> {
    object?.try_class().map(Class::visible)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getClassName(object: Id) -> Text<'static> {
    Text::new(object_getClass(object).map_or(c"nil", Class::name))
}

/// Returns an address rather than a class, since the object may have been garbage.
#[unsafe(no_mangle)]
extern "C-unwind" fn object_setClass(object: Id, class: Option<Class>) -> usize {
    match object.zip(class) {
        Some((object, class)) if !object.is_tagged() => object.set_class(class).unwrap_or(0),
        _ => object_getClass(object).map_or(0, Class::address),
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getIndexedIvars(object: Id) -> Option<NonNull<c_void>> {
    let object = object.filter(|object| !object.is_tagged())?;
    NonNull::new(object.field(object.class().instance_size() as isize))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setAssociatedObject(object: Id, key: *const c_void, value: Id, policy: usize) {
    const RETAINS: usize = 1;
    const COPIES: usize = 2;
    const ATOMIC: usize = !0xff;
    let Some(object) = object else { return };
    let value = match policy {
        _ if policy & COPIES != 0 => value.and_then(accessor::copy),
        _ if policy & RETAINS != 0 => value.map(retain),
        _ => value,
    };
    let (is_owned, is_atomic) = (policy & (RETAINS | COPIES) != 0, policy & ATOMIC != 0);
    association::set(object, key.addr(), value.map(|value| Association { value, is_owned, is_atomic }));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getAssociatedObject(object: Id, key: *const c_void) -> Id {
    association::get(object?, key.addr())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_removeAssociatedObjects(object: Id) {
    if let Some(object) = object {
        association::remove_all(object);
    }
}
