//! What follows the last release: zeroing weak references, and calling `-dealloc` without overflowing the stack.
//!
//! Freeing a list recurses once for each node. When the thread's stack runs low, the recursion moves to a spare stack,
//! so its order is unchanged wherever the first would have sufficed. When the spare runs low too, further objects wait
//! in a queue until the recursion has unwound.

use super::{instance, weak};
use crate::class::flag;
use crate::dispatch;
use crate::object::Object;
use crate::selector::known;
use crate::sys::stack;
use crate::sys::thread::Thread;
use objarc_abi::header::{Bits, WEAKLY_REFERENCED};
use objarc_abi::hint::unlikely;
use std::cell::RefCell;
use std::collections::VecDeque;

/// Zeroes the weak references to an object whose count has just reached zero, with these `bits`.
#[inline(always)]
pub(super) fn begin(object: Object, bits: Bits) {
    if bits.has(WEAKLY_REFERENCED) {
        weak::zero(object);
        // This saves freeing the object from looking in its side table again.
        object.header_if(flag::HEADER_AT_HOME).inspect(|(header, _)| header.clear_unshared(WEAKLY_REFERENCED));
    }
}

#[inline(never)]
pub(super) fn deallocate(object: Object, bits: Bits) {
    if unlikely(bits.has(WEAKLY_REFERENCED)) || unlikely(stack::may_be_low(Thread::current())) {
        return deallocate_with_care(object, bits);
    }
    call_dealloc(object);
}

#[inline(never)]
fn deallocate_with_care(object: Object, bits: Bits) {
    begin(object, bits);
    with_room(object, call_dealloc);
}

/// An object that counts for itself may deallocate inside its `-release`.
pub(super) fn send_release(object: Object) {
    // SAFETY: `-release` returns nothing.
    with_room(object, |object| unsafe { dispatch::send(object, &known::RELEASE) });
}

#[inline(always)]
fn call_dealloc(object: Object) {
    let class = object.class_in_memory();
    match class.dealloc() {
        // SAFETY: `-dealloc` returns nothing.
        Some(method) if class.has(flag::INITIALIZED | flag::HEAP_BLOCK) => unsafe {
            dispatch::call(method.imp(), object, &known::DEALLOC)
        },
        _ => send_dealloc(object),
    }
}

#[cold]
fn send_dealloc(object: Object) {
    // SAFETY: `-dealloc` returns nothing; and without one, nothing else will free an object whose count is zero.
    unsafe {
        if object.class().dealloc().is_some() {
            dispatch::send(object, &known::DEALLOC)
        } else {
            instance::dispose(object)
        }
    }
}

type Step = fn(Object);
type Queue = RefCell<VecDeque<(Step, Object)>>;

#[inline(always)]
fn with_room(object: Object, step: Step) {
    let thread = Thread::current();
    if stack::may_be_low(thread) { find_room(thread, object, step) } else { step(object) }
}

#[cold]
#[inline(never)]
fn find_room(thread: &Thread, object: Object, step: Step) {
    struct Detach<'a>(&'a Thread);
    impl Drop for Detach<'_> {
        fn drop(&mut self) {
            self.0.deferred.set(std::ptr::null_mut());
        }
    }

    if !stack::is_low(thread) {
        return step(object);
    }
    // SAFETY: the field holds null or the queue below, in an outer call on this thread.
    if let Some(queue) = unsafe { thread.deferred.get().cast::<Queue>().as_ref() } {
        return queue.borrow_mut().push_back((step, object));
    }
    let queue = Queue::new(VecDeque::from([(step, object)]));
    thread.deferred.set((&raw const queue).cast_mut().cast());
    let _detach = Detach(thread);
    let next = || queue.borrow_mut().pop_front();
    stack::on_spare_stack(thread, &mut || std::iter::from_fn(next).for_each(|(step, object)| step(object)));
}
