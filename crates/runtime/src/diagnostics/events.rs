//! The observer: passes each event to the parts that the settings have switched on.

use super::recorder::ledger::{self, Record};
use super::recorder::{class_at, history, is_selected, object_at, quarantine, threads};
use super::{misuse, settings, trace};
use crate::class::{Class, flag};
use crate::object::Object;
use crate::selector::Sel;
use crate::sys::heap::{self, NATURAL_ALIGNMENT};
use crate::sys::observer::Event;
use objarc_abi::block::RawBlock;
use objarc_record::{Operation, Origin};
use std::ffi::CStr;
use std::ptr::NonNull;

pub fn observe(event: &Event) {
    if let Some((token, filter)) = &settings::get().trace {
        trace::report(event, *token, filter);
    }
    match *event {
        Event::Made { address, size, class } => made(address, size, class_at(class)),
        Event::Freed { address, block } => freed(object_at(address), block),
        Event::Sending { object, selector } if quarantine::is_zombie(object_at(object)) => {
            // SAFETY: the event names a selector.
            let selector = Sel(unsafe { &*std::ptr::with_exposed_provenance(selector) });
            misuse::stop(object_at(object), Operation::Send, selector.name().text().get())
        }
        Event::Retaining { object } => used(object_at(object), Operation::Retain, c"retain"),
        Event::Releasing { object } => used(object_at(object), Operation::Release, c"release"),
        Event::Autoreleased { object, entry } => {
            used(object_at(object), Operation::Autorelease, c"autorelease");
            threads::with(|state| {
                let stack = state.here(0);
                state.pools.added(object_at(object), entry, Origin::Autorelease { stack });
            });
        }
        Event::Offered { object, entry, site } => {
            threads::with(|state| state.pools.added(object_at(object), entry, Origin::Return { site: site as u64 }));
            remember(object_at(object), Operation::Offer);
        }
        Event::Claimed { object } => remember(object_at(object), Operation::Claim),
        Event::Pushed { token } => threads::with(|state| state.pools.pushed(token)),
        Event::Popping { .. } => threads::with(|state| state.pools.popping()),
        Event::Popped => threads::with(|state| state.pools.popped()),
        Event::Draining { object, entry } => threads::with(|state| state.pools.draining(object_at(object), entry)),
        _ => {}
    }
}

#[inline(always)]
fn made(address: usize, size: usize, class: Option<Class>) {
    let (made, serial) = threads::with(|state| (state.here(0), state.next_serial()));
    // A snapshot's message has room for no more.
    let (offset, size) = ((address % NATURAL_ALIGNMENT) as u8, size.min(1 << 31) as u32);
    ledger::with(address, |record| *record = Record::Live { offset, is_variable: class.is_none(), size, made, serial });
    if let Some(wanted) = &settings::get().history {
        history::begin(address, class.is_some_and(|class| is_selected(class, wanted)));
    }
}

#[inline(always)]
fn freed(object: Object, block: NonNull<u8>) {
    let Some(class) = object.try_class().filter(|_| settings::get().quarantine > 0) else {
        ledger::with(object.address(), |record| *record = Record::None);
        // SAFETY: the event hands the block over.
        return unsafe { heap::free(block) };
    };
    threads::with(|state| {
        let freed = state.here(class.visible().address());
        let autoreleased = match state.pools.cause_of_release(object) {
            Origin::Unknown => 0,
            Origin::Autorelease { stack } => stack,
            Origin::Return { site } => state.recent.number(&[site as usize], 0),
        };
        let size = ledger::with(object.address(), |record| {
            let (size, made) = if let Record::Live { size, made, .. } = *record { (size, made) } else { (0, 0) };
            *record = Record::Dead { made, freed, autoreleased };
            size
        });
        // SAFETY: the event hands the block over, and an instance of that class is a block.
        unsafe {
            if class.has(flag::HEAP_BLOCK) {
                let invoke = &raw mut (*object.field::<RawBlock>(0)).invoke;
                invoke.cast::<extern "C-unwind" fn(usize, usize) -> !>().write(misuse::call_dead_block);
            }
            state.dead.bury(object, block, size as usize);
        }
    });
}

fn used(object: Object, operation: Operation, selector: &CStr) {
    if quarantine::is_zombie(object) {
        misuse::stop(object, operation, selector);
    }
    remember(object, operation);
}

#[inline(always)]
fn remember(object: Object, operation: Operation) {
    if let Some(class) = &settings::get().history
        && !object.is_immortal()
        && is_selected(object.class(), class)
    {
        // An autorelease stands for the release that its pool makes later.
        let (stack, is_by_pool) =
            threads::with(|state| (state.here(0), state.pools.cause_of_release(object) != Origin::Unknown));
        if !is_by_pool || operation != Operation::Release {
            history::note(object.address(), operation, stack);
        }
    }
}
