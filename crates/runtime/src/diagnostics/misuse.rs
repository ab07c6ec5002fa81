//! Stops a program that uses a dead object.

use super::recorder::ledger::{self, Record};
use super::recorder::walk::Trace;
use super::recorder::{class_at, object_at, stacks, threads};
use super::snapshot::{Moment, triggers};
use crate::class::table;
use crate::object::Object;
use crate::sys::{arch, fatal, warning};
use objarc_record::{Cause, Message, Operation};
use std::ffi::CStr;

#[cold]
#[inline(never)]
pub fn stop(zombie: Object, operation: Operation, selector: &CStr) -> ! {
    let (made, freed, autoreleased) = match ledger::find(zombie.address()) {
        Some(Record::Dead { made, freed, autoreleased }) => (made, freed, autoreleased),
        _ => (0, 0, 0),
    };
    let mut class = 0;
    stacks::for_each(|stack| class = if stack.id == freed { stack.class } else { class });
    // The class may have been disposed of too.
    let class = table::lock().class_at(class).map_or(0, |class| class.address());
    let name = class_at(class).map_or(c"?", |class| class.name()).to_string_lossy();
    super::link::flush_standard_output();
    warning!(
        "*** -[{name} {}]: message sent to deallocated instance {:p}",
        selector.to_string_lossy(),
        zombie.as_ptr()
    );

    let (trace, pending) = threads::with(|state| (Trace::here(&state.stack), state.pools.cause_of_release(zombie)));
    let (address, selector) = (zombie.address() as u64, selector.to_bytes());
    let subject = Some(Message::Dead { class: class as u64, address, selector, made, freed, autoreleased, pending });
    let mut registers = None;
    crate::exception::unwind::backtrace(&mut |frame| {
        registers = Some(frame.preserved_registers());
        false
    });
    let (cause, registers) = (Cause::Misuse { operation }, registers.unwrap_or_default());
    triggers::take_last(&Moment {
        cause,
        frames: trace.frames(),
        stack_pointer: arch::stack_pointer(),
        registers: &registers,
        subject,
    });
    std::process::abort()
}

/// The code of a dead block. A block that returns a large struct is its second argument.
pub extern "C-unwind" fn call_dead_block(first: usize, second: usize) -> ! {
    match [first, second].into_iter().find(|&address| matches!(ledger::find(address), Some(Record::Dead { .. }))) {
        Some(block) => stop(object_at(block), Operation::Call, c"invoke"),
        None => fatal!("a block was called after it had been freed"),
    }
}
