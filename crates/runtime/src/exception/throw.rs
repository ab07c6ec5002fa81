//! Sending an exception on its way.

use super::cxx::Library;
use super::record::Exception;
use super::{handler, objc, unwind};
use crate::object::Object;
use crate::selector::known;
use crate::sys::fatal;
use crate::{dispatch, hooks};
use std::cell::Cell;
use std::ffi::c_void;

/// How many throws go the long way after the shortcut has failed, so that it costs little where it never works.
const PAUSE: u8 = 15;

thread_local! {
    static THROWS_UNTIL_SHORTCUT: Cell<u8> = const { Cell::new(1) };
}

/// `@throw`. Inlined, like all that leads to the unwinder, since each frame makes a throw slower.
///
/// # Safety
/// `value` must be nil, an object, or what a running handler was given.
#[inline(always)]
pub unsafe fn throw(value: *mut c_void) -> ! {
    // SAFETY: the caller's promise.
    raise(unsafe { exception_for(value) })
}

/// Throws on the exception of a running handler.
#[inline(always)]
pub fn rethrow(exception: Exception) -> ! {
    raise(release_from_handlers(exception))
}

#[inline(never)]
unsafe fn exception_for(value: *mut c_void) -> Exception {
    if let Some(exception) = handler::exception_behind(value) {
        return release_from_handlers(exception);
    }
    // SAFETY: the caller's promise, and the value is not a stand-in.
    let object = unsafe { Object::from_ptr(value.cast()) };
    if let Some(object) = object
        && hooks::_objc_class_for_boxing_foreign_exception.get().is_some()
        && object.class().method(known::RETHROW.selector()).is_some()
    {
        // SAFETY: the hook's contract. A box throws what it holds, and does not return.
        unsafe { dispatch::send::<()>(object, &known::RETHROW) };
    }
    Exception::new(object)
}

#[inline(never)]
fn release_from_handlers(exception: Exception) -> Exception {
    match exception.library() {
        Some(library) => exception.mark_rethrown(library),
        None => {
            handler::let_go(exception);
            if let Some(library) = Library::get() {
                library.forget_foreign(exception.header());
            }
        }
    }
    exception
}

#[inline(always)]
fn raise(exception: Exception) -> ! {
    // SAFETY: the exception is ready to fly, and these frames hold nothing to drop.
    unsafe {
        if should_try_shortcut(exception) {
            unwind::_Unwind_ForcedUnwind(exception.header(), objc::shortcut, std::ptr::null_mut());
            pause_shortcut();
        }
        unwind::_Unwind_RaiseException(exception.header());
    }
    uncaught(exception)
}

#[inline(never)]
fn should_try_shortcut(exception: Exception) -> bool {
    THROWS_UNTIL_SHORTCUT.replace(THROWS_UNTIL_SHORTCUT.get().saturating_sub(1)) == 0 && exception.object().is_some()
}

#[inline(never)]
fn pause_shortcut() {
    THROWS_UNTIL_SHORTCUT.set(PAUSE);
}

#[cold]
#[inline(never)]
fn uncaught(exception: Exception) -> ! {
    let Some(object) = exception.object() else {
        if let Some(library) = exception.library() {
            // SAFETY: the exception is the library's. Its handler describes the one that is caught.
            unsafe { (library.begin_catch)(exception.header()) };
            (library.terminate_handler)()();
        }
        fatal!("uncaught foreign exception of class \"{}\"", exception.class().to_be_bytes().escape_ascii())
    };
    if let Some(hook) = hooks::_objc_unexpected_exception.get() {
        // SAFETY: the hook takes the thrown object.
        unsafe { hook(Object::id(object)) };
    }
    match object {
        Some(object) => fatal!("uncaught exception {:p} of class {}", object.as_ptr(), object.class().visible()),
        None => fatal!("uncaught exception: nil was thrown"),
    }
}
