//! What the unwinder asks of each Objective-C frame.

use super::record::Exception;
use super::table::{Clause, Layout, Reader, Site, Table};
use super::unwind::{self, Actions, Frame, Header, Reason};
use super::{handler, type_info};
use crate::class::Class;
use crate::hooks;
use crate::object::Object;
use crate::sys::text::Text;
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// The tables of recent frames that turned out to be Objective-C's, which the unwinder has no way to ask.
static OBJC_TABLES: [AtomicUsize; 251] = [const { AtomicUsize::new(0) }; 251];

thread_local! {
    /// What the shortcut found in the frame whose personality is called next.
    static EXAMINED: Cell<(usize, Outcome)> = const { Cell::new((0, Outcome::Pass)) };
}

fn place_of(table: *const u8) -> &'static AtomicUsize {
    &OBJC_TABLES[table.addr() % OBJC_TABLES.len()]
}

/// The frame's table, and its landing pad for the call that is throwing.
#[inline]
fn landing_site(frame: Frame) -> Option<(Table<'static>, Site)> {
    let start = frame.table();
    if start.is_null() {
        return None;
    }
    // SAFETY: a table starts with a whole header, and no more than that is read.
    let bytes = (0..).map(|index| unsafe { *start.add(index) });
    let layout = Layout::read(Reader { bytes, address: start.addr() })?;
    // SAFETY: the header gives the body's extent.
    let body = unsafe { std::slice::from_raw_parts(start.with_addr(layout.body_address), layout.body_length) };
    let table = Table { layout, body };
    let site = table.site(frame.function_start(), frame.call_address())?;
    Some((table, site))
}

/// What an Objective-C landing pad would do with an exception.
#[derive(Clone, Copy)]
enum Outcome {
    Pass,
    CleanUp,
    Catch(usize),
    /// The handler is for the class that boxes this foreign exception.
    CatchBoxed(usize, Class),
}

#[inline]
fn outcome(table: &Table, site: Site, exception: Exception) -> Outcome {
    let mut outcome = Outcome::Pass;
    for clause in table.clauses(site) {
        let Clause::Catch { selector, caught, is_indirect } = clause else {
            outcome = Outcome::CleanUp;
            continue;
        };
        let caught = std::ptr::with_exposed_provenance::<*const _>(caught);
        // SAFETY: in an Objective-C table, a type is null or a name.
        let Some(name) = (unsafe { Text::from_ptr(if is_indirect { *caught } else { caught.cast() }) }) else {
            // `@catch (...)` or `@finally`, which look alike.
            return Outcome::Catch(selector);
        };
        match exception.object() {
            Some(object) if type_info::catches(name, object.map(Object::class)) => return Outcome::Catch(selector),
            Some(_) => {}
            None => match boxing_class(exception) {
                Some(class) if class.name() == name.get() => return Outcome::CatchBoxed(selector, class),
                _ => {}
            },
        }
    }
    outcome
}

#[cold]
fn boxing_class(exception: Exception) -> Option<Class> {
    let hook = hooks::_objc_class_for_boxing_foreign_exception.get()?;
    // SAFETY: the hook returns a class or nil.
    unsafe { Class::from_ptr(hook(exception.class().cast_signed())) }
}

/// The frame's landing pad, and what it would do.
#[inline(never)]
fn examine(frame: Frame, exception: Exception) -> (usize, Outcome) {
    landing_site(frame).map_or((0, Outcome::Pass), |(table, site)| (site.pad, outcome(&table, site, exception)))
}

/// The personality of Objective-C.
pub fn personality(actions: Actions, exception: Exception, frame: Frame) -> Reason {
    let is_searching = actions & unwind::SEARCH_PHASE != 0;
    let is_forced = actions & unwind::FORCE_UNWIND != 0;
    let is_exiting = is_forced && !is_on_shortcut(exception);
    let (pad, outcome) = if is_forced && !is_exiting {
        EXAMINED.replace((0, Outcome::Pass))
    } else {
        let place = place_of(frame.table());
        if place.load(Relaxed) != frame.table().addr() {
            place.store(frame.table().addr(), Relaxed);
        }
        examine(frame, exception)
    };
    let selector = match outcome {
        Outcome::Pass => return unwind::CONTINUE_UNWIND,
        Outcome::CleanUp if is_searching => return unwind::CONTINUE_UNWIND,
        Outcome::CleanUp => 0,
        // A thread that is exiting enters no handler: glibc aborts if one does not throw it on.
        _ if is_exiting => return unwind::CONTINUE_UNWIND,
        _ if is_searching => return unwind::HANDLER_FOUND,
        Outcome::Catch(selector) => selector,
        Outcome::CatchBoxed(selector, class) => {
            handler::box_when_caught(exception, class);
            selector
        }
    };
    // SAFETY: the exception is in flight on this thread. The pad and the selector come from the frame's table.
    unsafe {
        if !is_exiting {
            // Whoever throws it on must not take it for a forced unwind.
            (*exception.header()).stop = 0;
        }
        frame.land(pad, exception.header(), selector)
    }
}

/// Lets a forced unwind go on only while it has nothing to undo, up to an Objective-C handler for the exception.
///
/// A throw normally walks the stack twice: to find a handler, and then to run the clean-ups on the way. Most have no
/// clean-up to run, and this reaches their handler in one walk. Otherwise it fails, having changed nothing.
pub unsafe extern "C" fn shortcut(
    _: c_int,
    actions: Actions,
    _: u64,
    header: *mut Header,
    frame: Frame,
    _: *mut c_void,
) -> Reason {
    if actions & unwind::END_OF_STACK != 0 {
        return unwind::FATAL;
    }
    if frame.table().is_null() {
        return unwind::KEEP_GOING;
    }
    // Another language's frame may forbid unwinding through a call that has no landing pad.
    if place_of(frame.table()).load(Relaxed) != frame.table().addr() {
        return unwind::FATAL;
    }
    // SAFETY: the unwinder passes the exception in flight.
    let exception = unsafe { Exception::from_header(std::ptr::NonNull::new_unchecked(header)) };
    match examine(frame, exception) {
        (_, Outcome::CleanUp) => unwind::FATAL,
        examined => {
            EXAMINED.set(examined);
            unwind::KEEP_GOING
        }
    }
}

fn is_on_shortcut(exception: Exception) -> bool {
    // SAFETY: the exception is in flight on this thread.
    unsafe { (*exception.header()).stop == shortcut as unwind::Stop as usize }
}
