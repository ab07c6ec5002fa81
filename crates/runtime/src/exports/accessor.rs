//! What synthesized accessors, `@synchronized` and `for`…`in` call.

use super::{Bool, Id};
use crate::accessor::{self, Field};
use crate::hooks::Hook;
use crate::lifetime::handoff;
use crate::object::Object;
use crate::selector::Sel;
use crate::synchronized;
use crate::sys::arch::pass_return_address;
use crate::sys::{fatal, library};
use std::ffi::{c_int, c_void};

/// # Safety
/// The object must have an ivar at `offset` that owns its value.
#[inline(always)]
unsafe fn field<'a>(object: Id, offset: isize) -> Option<&'a Field> {
    // SAFETY: the caller's promise.
    object.map(|object| unsafe { &*object.field(offset) })
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_getProperty(object: Id, selector: Option<Sel>, offset: isize, is_atomic: Bool) -> Id {
    unsafe extern "C-unwind" fn body(object: Id, _: Option<Sel>, offset: isize, is_atomic: Bool, site: usize) -> Id {
        // SAFETY: clang passes the ivar's offset.
        let field = unsafe { field(object, offset) }?;
        Some(match is_atomic {
            0 => handoff::retain_and_offer(field.get()?, site),
            _ => handoff::offer(accessor::get_atomic(field)?, site),
        })
    }
    pass_return_address!(after 4 arguments, body)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_setProperty(
    object: Id,
    _: Option<Sel>,
    offset: isize,
    value: Id,
    is_atomic: Bool,
    copies: Bool,
) {
    // SAFETY: clang passes the ivar's offset.
    if let Some(field) = unsafe { field(object, offset) } {
        accessor::set(field, value, is_atomic != 0, copies != 0);
    }
}

macro_rules! setters {
    ($($name:ident: atomic $is_atomic:literal, copies $copies:literal;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name(object: Id, _: Option<Sel>, value: Id, offset: isize) {
            // SAFETY: clang passes the ivar's offset.
            if let Some(field) = unsafe { field(object, offset) } {
                accessor::set(field, value, $is_atomic, $copies);
            }
        }
    )*};
}

setters! {
    objc_setProperty_atomic: atomic true, copies false;
    objc_setProperty_atomic_copy: atomic true, copies true;
    objc_setProperty_nonatomic: atomic false, copies false;
    objc_setProperty_nonatomic_copy: atomic false, copies true;
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_getPropertyStruct(
    to: *mut u8,
    ivar: *const u8,
    size: usize,
    is_atomic: Bool,
    _: Bool,
) {
    // SAFETY: both ends have that size.
    unsafe { if is_atomic == 0 { to.copy_from(ivar, size) } else { accessor::copy_atomic(ivar, to, ivar, size) } }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_setPropertyStruct(
    ivar: *mut u8,
    from: *const u8,
    size: usize,
    is_atomic: Bool,
    _: Bool,
) {
    // SAFETY: both ends have that size.
    unsafe { if is_atomic == 0 { ivar.copy_from(from, size) } else { accessor::copy_atomic(ivar, ivar, from, size) } }
}

/// Either end may be the ivar, so the bytes go through a buffer under each end's lock in turn.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_copyPropertyStruct(
    to: *mut u8,
    from: *const u8,
    size: usize,
    is_atomic: Bool,
    is_strong: Bool,
) {
    let mut buffer = Vec::<u8>::with_capacity(size);
    // SAFETY: both ends and the buffer have that size.
    unsafe {
        objc_getPropertyStruct(buffer.as_mut_ptr(), from, size, is_atomic, is_strong);
        objc_setPropertyStruct(to, buffer.as_ptr(), size, is_atomic, is_strong);
    }
}

type CopyHelper = unsafe extern "C-unwind" fn(to: *mut c_void, from: *const c_void);

// A C++ copy is user code, so these use a monitor rather than a runtime lock.

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_getCppObjectAtomic(to: *mut c_void, ivar: *const c_void, copy: CopyHelper) {
    // SAFETY: the helper is for these two.
    synchronized::within(ivar.addr(), || unsafe { copy(to, ivar) });
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_setCppObjectAtomic(ivar: *mut c_void, from: *const c_void, copy: CopyHelper) {
    // SAFETY: the helper is for these two.
    synchronized::within(ivar.addr(), || unsafe { copy(ivar, from) });
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_copyCppObjectAtomic(to: *mut c_void, from: *const c_void, copy: CopyHelper) {
    let (first, second) = (to.addr().min(from.addr()), to.addr().max(from.addr()));
    // SAFETY: the helper is for these two.
    synchronized::within(first, || synchronized::within(second, || unsafe { copy(to, from) }));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_sync_enter(object: Id) -> c_int {
    if let Some(object) = object {
        synchronized::enter(object.address());
    }
    0
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_sync_exit(object: Id) -> c_int {
    const NOT_OWNING_THREAD: c_int = -1;
    if object.is_none_or(|object| synchronized::exit(object.address())) { 0 } else { NOT_OWNING_THREAD }
}

type MutationHandler = unsafe extern "C-unwind" fn(Object);

static MUTATION_HANDLER: Hook<MutationHandler> = Hook::unset();

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setEnumerationMutationHandler(handler: Option<MutationHandler>) {
    MUTATION_HANDLER.replace(handler);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_enumerationMutation(collection: Object) {
    // GNUstep Base defines this function again, and may come after us in the link.
    // SAFETY: a function of this name has this type.
    let next = || library::next_symbol(c"objc_enumerationMutation").map(|code| unsafe { std::mem::transmute(code) });
    match MUTATION_HANDLER.get().or_else(next) {
        // SAFETY: the handler takes the collection.
        Some(handler) => unsafe { handler(collection) },
        None => fatal!("the {} at {:p} was mutated while being enumerated", collection.class(), collection.as_ptr()),
    }
}
