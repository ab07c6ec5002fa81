//! Message sends: the look-up behind `objc_msgSend`, `+initialize`, and what happens when a method is missing.

pub mod initialize;
#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
pub mod messenger;
pub mod missing;

use crate::cache::Answer;
use crate::class::{Class, flag};
use crate::method::Method;
use crate::object::Object;
use crate::selector::{Name, Sel};
use crate::sys::lock;
use crate::sys::observer::{self, Event};
use objarc_abi::member::Imp;

/// What a look-up found.
#[derive(Clone, Copy)]
pub enum Found {
    Method(Method),
    /// Code from a hook, which may differ for the next send.
    Code(Imp),
}

impl Found {
    #[inline(always)]
    pub fn imp(self) -> Imp {
        match self {
            Self::Method(method) => method.imp(),
            Self::Code(imp) => imp,
        }
    }
}

/// The method to call at once, if the cache has it.
#[inline(always)]
pub fn cached(class: Class, selector: Sel) -> Option<Method> {
    class.cache().ready(selector.key())
}

/// Finds a method of `class` for `receiver`, after `+initialize` and method resolution.
fn find_method(receiver: Object, class: Class, selector: Sel) -> Option<Found> {
    lock::assert_none_held();
    observer::tell(Event::Sending {
        object: receiver.address(),
        selector: std::ptr::from_ref(selector.0).expose_provenance(),
    });
    initialize::ensure_for(receiver);
    let method = match class.cache().get(selector.key()) {
        Some(Answer::Absent) => None,
        Some(Answer::Withheld(method)) if !class.has(flag::INITIALIZED) => Some(method),
        _ => class.search(selector),
    };
    let method = method.or_else(|| missing::resolve(class, selector))?;
    let replacement = crate::hooks::is_watching_types() && selector.disagrees_with(method.selector());
    Some(
        replacement
            .then(|| missing::mismatched(class, selector, method))
            .flatten()
            .map_or(Found::Method(method), Found::Code),
    )
}

/// The whole look-up. A hook may redirect the message, by changing `receiver`.
#[cold]
#[inline(never)]
pub fn look_up(receiver: &mut Object, selector: Sel) -> Found {
    loop {
        if let Some(found) = find_method(*receiver, receiver.class(), selector) {
            return found;
        }
        match missing::other_receiver(*receiver, selector) {
            Some(other) if other != *receiver => *receiver = other,
            // The hook answers with the same receiver when it has added the method.
            Some(_) if receiver.class().method(selector).is_some() => {}
            _ => return Found::Code(missing::forwarder(*receiver, selector)),
        }
    }
}

/// The look-up for a caller that cannot change the receiver, starting at `class`.
#[cold]
#[inline(never)]
pub fn look_up_from(receiver: Object, class: Class, selector: Sel) -> Found {
    find_method(receiver, class, selector).unwrap_or_else(|| Found::Code(missing::forwarder(receiver, selector)))
}

/// The slow path of `objc_msgSend`, which passes the place where it saved the receiver.
extern "C-unwind" fn look_up_for_messenger(receiver: &mut Object, selector: Sel) -> Imp {
    let imp = look_up(receiver, selector).imp();
    if missing::is_unrecognized(imp) {
        // Here the receiver is known, whichever register the caller put it in.
        missing::unrecognized(*receiver, selector);
    }
    imp
}

/// Calls a method that takes no arguments.
///
/// # Safety
/// The method must return an `R`.
#[inline(always)]
pub unsafe fn call<R>(imp: Imp, receiver: Object, name: &Name) -> R {
    lock::assert_none_held();
    // SAFETY: the caller's promise.
    unsafe { std::mem::transmute::<Imp, unsafe extern "C-unwind" fn(Object, Sel) -> R>(imp)(receiver, name.selector()) }
}

/// Sends a message that takes no arguments.
///
/// # Safety
/// The method must return an `R`, in a register.
#[inline(always)]
pub unsafe fn send<R>(receiver: Object, name: &Name) -> R {
    // SAFETY: the caller's promise.
    unsafe { call(messenger::objc_msgSend, receiver, name) }
}

/// Sends a message that takes one argument.
///
/// # Safety
/// The method must take an `A` and return an `R`, in a register.
#[inline(always)]
pub unsafe fn send_with<A, R>(receiver: Object, name: &Name, argument: A) -> R {
    lock::assert_none_held();
    // SAFETY: the caller's promise.
    unsafe {
        let send =
            std::mem::transmute::<Imp, unsafe extern "C-unwind" fn(Object, Sel, A) -> R>(messenger::objc_msgSend);
        send(receiver, name.selector(), argument)
    }
}
