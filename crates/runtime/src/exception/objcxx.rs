//! What the unwinder asks of each Objective-C++ frame.

use super::cxx::{Library, Vendor};
use super::record::Exception;
use super::throw;
use super::unwind::{Actions, Frame, Reason};
use crate::sys::{fatal, library};
use std::ffi::c_int;

/// The personality of Objective-C++, whose tables and handlers are C++'s.
///
/// # Safety
/// Only the unwinder may call this.
pub unsafe fn personality(version: c_int, actions: Actions, exception: Exception, frame: Frame) -> Reason {
    let Some(library) = Library::used_at(frame.function_start()) else {
        let file = library::file_name_at(frame.function_start());
        fatal!("an exception reached Objective-C++ code in {file}, which has no C++ library; link it with clang++")
    };
    exception.share_with(library);
    // For `@finally`, clang throws the exception on without telling the C++ library, which would then free it.
    if Vendor::of(exception.class()) != Some(library.vendor) {
        library.forget_foreign(exception.header());
    } else if exception.is_held_by_cxx() {
        // Starting again from here also reports an uncaught exception, where clang's call would just return.
        throw::rethrow(exception);
    }
    // SAFETY: these are the unwinder's arguments, with the class up to date.
    unsafe { (library.personality)(version, actions, exception.class(), exception.header(), frame) }
}
