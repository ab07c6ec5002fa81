//! `objc/objc-exception.h`, and the personality routines that clang names.

use crate::exception::record::Exception;
use crate::exception::unwind::{self, Actions, Frame, Reason};
use crate::exception::{handler, objc, objcxx, throw, type_info};
use crate::hooks;
use objarc_abi::object::RawObject;
use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering::Relaxed;

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_exception_throw(object: *mut c_void) -> ! {
    // SAFETY: clang passes an object, or for `@throw;` what the handler was given.
    unsafe { throw::throw(object) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_exception_rethrow(exception: Exception) -> ! {
    throw::rethrow(exception)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_begin_catch(exception: Exception) -> *mut c_void {
    handler::begin(exception)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_end_catch() {
    handler::end();
}

type UncaughtHandler = Option<unsafe extern "C-unwind" fn(*mut RawObject)>;

#[unsafe(no_mangle)]
extern "C" fn objc_setUncaughtExceptionHandler(handler: UncaughtHandler) -> UncaughtHandler {
    hooks::_objc_unexpected_exception.replace(handler)
}

#[unsafe(no_mangle)]
extern "C" fn objc_set_apple_compatible_objcxx_exceptions(enabled: c_int) -> c_int {
    type_info::MATCHES_BY_OBJECT.swap(enabled != 0, Relaxed).into()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn __gnustep_objc_personality_v0(
    version: c_int,
    actions: Actions,
    _: u64,
    exception: Exception,
    frame: Frame,
) -> Reason {
    if version == 1 { objc::personality(actions, exception, frame) } else { unwind::FATAL }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn __gnustep_objcxx_personality_v0(
    version: c_int,
    actions: Actions,
    _: u64,
    exception: Exception,
    frame: Frame,
) -> Reason {
    // SAFETY: the caller is the unwinder.
    unsafe { objcxx::personality(version, actions, exception, frame) }
}
