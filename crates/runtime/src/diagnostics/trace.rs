//! Sends each event to `objarc run --trace`, and waits until it is printed.

use super::link::{self, Link};
use super::recorder::walk::Trace;
use super::recorder::{class_at, is_selected, object_at, threads};
use crate::class::{Class, flag};
use crate::lifetime::count;
use crate::sys::observer::Event;
use objarc_record::{Message, Operation};
use std::ffi::CStr;

pub fn report(event: &Event, token: u64, filter: &CStr) {
    let send = |operation, address: usize, count: usize, class: Option<Class>| {
        let trace = threads::with(|state| Trace::here(&state.stack));
        let (class, frames) = (class.map_or(c"", Class::name).to_bytes(), link::as_bytes(trace.frames()));
        let (thread, address, count) = (link::thread_id(), address as u64, count as u64);
        exchange(token, Message::Traced { thread, operation, address, count, class, frames });
    };
    let about = |operation, address, change: isize, shown: Option<Class>| {
        let object = object_at(address);
        if !object.is_immortal() && is_selected(object.class(), filter) {
            let count = count::root_count(object);
            // Nothing changes the count of an object that is deallocating.
            let count = if count == 0 { 0 } else { count.saturating_add_signed(change) };
            send(operation, address, count, shown.or(Some(object.class().visible())));
        }
    };
    match *event {
        Event::Made { address, class, .. } => {
            if let Some(class) = class_at(class).filter(|&class| is_selected(class, filter)) {
                send(Operation::Alloc, address, 1, Some(class));
            }
        }
        Event::Freed { address, .. } if object_at(address).try_class().is_some() => {
            about(Operation::Free, address, 0, None)
        }
        Event::Pushed { token } => send(Operation::Push, token, 0, None),
        Event::Popping { token } => send(Operation::Pop, token, 0, None),
        Event::Autoreleased { object, .. } => about(Operation::Autorelease, object, 0, None),
        Event::Offered { object, .. } => about(Operation::Offer, object, 0, None),
        Event::Claimed { object } => about(Operation::Claim, object, 0, None),
        Event::Draining { object, .. } => about(Operation::Drain, object, 0, None),
        Event::Retaining { object } => about(Operation::Retain, object, 1, None),
        Event::Releasing { object } => about(Operation::Release, object, -1, None),
        Event::Dying { object, is_weakly_referenced } => {
            if is_weakly_referenced {
                about(Operation::ZeroWeak, object, 0, None);
            }
            about(Operation::Dealloc, object, 0, None);
        }
        Event::DestroyingIvars { object, class } => {
            about(Operation::DestroyIvars, object, 0, class_at(class).filter(|class| !class.has(flag::HIDDEN)));
        }
        Event::ReleasingAssociations { object } => about(Operation::ReleaseAssociations, object, 0, None),
        Event::Freed { .. } | Event::Sending { .. } | Event::Popped => {}
    }
}

fn exchange(token: u64, message: Message) {
    // SAFETY: this is the thread's own `errno`.
    let errno = unsafe { &*libc::__errno_location().cast::<std::cell::Cell<i32>>() };
    let saved = errno.get();
    link::flush_standard_output();
    Link::open(token).map(|mut link| link.ask(message));
    errno.set(saved);
}
