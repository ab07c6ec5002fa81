//! The Objective-C handlers that are running on this thread. Objective-C++ handlers are the C++ library's.

use super::cxx::Library;
use super::record::Exception;
use super::unwind;
use crate::class::Class;
use crate::dispatch;
use crate::object::Object;
use crate::selector::known;
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::NonNull;

struct Handler {
    exception: Exception,
    /// What the handler was given.
    value: *mut c_void,
    /// Has the exception on its own stack, and frees it.
    library: Option<&'static Library>,
    /// The exception is freed when this handler ends.
    owns: Cell<bool>,
    outer: Option<NonNull<Handler>>,
}

thread_local! {
    static INNERMOST: Cell<Option<NonNull<Handler>>> = const { Cell::new(None) };
    static TO_BOX: Cell<Option<(Exception, Class)>> = const { Cell::new(None) };
}

/// Innermost first. Do not keep one past a call that may end a handler.
fn handlers<'a>() -> impl Iterator<Item = &'a Handler> {
    // SAFETY: the list holds this thread's live handlers.
    std::iter::successors(INNERMOST.get(), |handler| unsafe { handler.as_ref() }.outer)
        .map(|handler| unsafe { handler.as_ref() })
}

/// Notes that the handler about to run wants a foreign exception as an instance of `class`.
pub fn box_when_caught(exception: Exception, class: Class) {
    TO_BOX.set(Some((exception, class)));
}

/// Starts a handler, and returns its variable.
pub fn begin(exception: Exception) -> *mut c_void {
    let mut handler =
        Handler { exception, value: exception.header().cast(), library: None, owns: Cell::new(false), outer: None };
    if let Some((_, class)) = TO_BOX.get().filter(|&(wanted, _)| wanted == exception) {
        TO_BOX.set(None);
        // SAFETY: the hook's contract. The box now owns the exception.
        handler.value = unsafe { dispatch::send_with(class.into(), &known::BOX_FOREIGN_EXCEPTION, exception) };
    } else {
        let object = exception.object();
        handler.value = object.map_or(handler.value, |object| Object::id(object).cast());
        handler.library = exception.library();
        match handler.library {
            // SAFETY: the exception is the library's.
            Some(library) => _ = unsafe { (library.begin_catch)(exception.header()) },
            None if object.is_some() => handler.owns.set(true),
            // A foreign exception may be caught again inside the handler that threw it on, which outlives this one.
            None => handlers().filter(|outer| outer.exception == exception).last().unwrap_or(&handler).owns.set(true),
        }
    }
    let value = handler.value;
    handler.outer = INNERMOST.get();
    INNERMOST.set(Some(Box::leak(Box::new(handler)).into()));
    value
}

/// Ends the innermost handler.
pub fn end() {
    let Some(handler) = INNERMOST.get() else { crate::sys::fatal!("objc_end_catch was called outside a handler") };
    // SAFETY: `begin` made the box.
    let Handler { exception, library, owns, outer, .. } = *unsafe { Box::from_raw(handler.as_ptr()) };
    INNERMOST.set(outer);
    // SAFETY: this matches what `begin` did.
    unsafe {
        if let Some(library) = library {
            (library.end_catch)();
        } else if owns.get() {
            unwind::_Unwind_DeleteException(exception.header());
        }
    }
}

/// Keeps the handlers of an exception that is thrown on from freeing it.
pub fn let_go(exception: Exception) {
    let is_foreign = exception.object().is_none();
    let candidates = handlers().take(if is_foreign { usize::MAX } else { 1 });
    candidates.filter(|handler| handler.exception == exception).for_each(|handler| handler.owns.set(false));
}

/// The exception that `value` stands for, if it is no object but what a `@catch (...)` was given.
///
/// clang compiles `@throw;` as a throw of that value.
#[inline]
pub fn exception_behind(value: *mut c_void) -> Option<Exception> {
    let is_stand_in = |handler: &&Handler| handler.value == value && value == handler.exception.header().cast();
    handlers().find(is_stand_in).map(|handler| handler.exception).or_else(|| {
        // SAFETY: the exception lives while its handler runs.
        let caught = unsafe { Exception::from_header(Library::get()?.innermost_caught()?) };
        let is_object = caught.object().is_some_and(|object| Object::id(object).cast() == value);
        (caught.caught_value() == value && !is_object).then_some(caught)
    })
}
