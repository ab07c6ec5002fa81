//! Reports an exception that nothing catches.

use super::{NSException, Stack};
use crate::objc::runtime;
use crate::prelude::*;
use crate::string::write_error;
use std::cell::Cell;

type Handler = Option<extern "C-unwind" fn(&NSException)>;

plain!(Handler = "^?");

static HANDLER: Locked<Handler> = Locked::new(None);

functions!(
    fn NSGetUncaughtExceptionHandler() -> Handler {
        *HANDLER.lock()
    }

    fn NSSetUncaughtExceptionHandler(handler: Handler) {
        *HANDLER.lock() = handler;
    }
);

on_load!(|| {
    // SAFETY: the handler has the right signature.
    unsafe { runtime::objc_setUncaughtExceptionHandler(report) };
});

unsafe extern "C-unwind" fn report(thrown: Id) {
    thread_local!(static IS_REPORTING: Cell<bool> = const { Cell::new(false) });
    // SAFETY: the runtime passes what was thrown.
    let thrown = unsafe { Object::from_id(thrown) };
    let exception = thrown.and_then(Object::downcast::<NSException>);
    // The program's handler may itself throw.
    let is_first = !IS_REPORTING.replace(true);
    if let (true, Some(handler), Some(exception)) = (is_first, NSGetUncaughtExceptionHandler(), exception) {
        handler(exception);
    }

    let what = match exception {
        Some(exception) => {
            let [name, reason] = [exception.name(), exception.reason()].map(|text| text.unwrap_or(ns!("").owned()));
            format!("'{name}', reason: '{reason}'")
        }
        None => format!("of class '{}'", thrown.map_or("nil".into(), |thrown| thrown.isa().to_string())),
    };
    // `@throw` records no stack. Nothing has unwound yet, unless a `@finally` ran, so this one is as good.
    let here = Stack::capture();
    let stack = exception.and_then(|exception| exception.state().stack.get()).unwrap_or(&here).lines().join("\n");
    let report =
        format!("*** Terminating app due to uncaught exception {what}\n*** First throw call stack:\n{stack}\n");
    // SAFETY: a null stream means every stream. The abort would lose what the program has printed.
    unsafe { libc::fflush(std::ptr::null_mut()) };
    write_error(&report);
    std::process::abort()
}
