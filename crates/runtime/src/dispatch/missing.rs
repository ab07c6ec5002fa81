//! What a send does when the receiver has no such method, or has one with other types.

use super::send_with;
use crate::class::Class;
use crate::hooks::{self, Slot};
use crate::method::Method;
use crate::object::Object;
use crate::selector::{Sel, known};
use crate::sys::fatal;
use objarc_abi::member::Imp;

/// Lets the class add the method, through `+resolveInstanceMethod:` or `+resolveClassMethod:`.
pub(super) fn resolve(class: Class, selector: Sel) -> Option<Method> {
    let resolver = if class.is_meta() { &known::RESOLVE_CLASS_METHOD } else { &known::RESOLVE_INSTANCE_METHOD };
    let target = class.instance_side().visible();
    target.meta().method(resolver.selector())?;
    // SAFETY: both methods take a selector and return a `BOOL`.
    unsafe { send_with::<Sel, u8>(target.into(), resolver, selector) };
    class.method(selector)
}

pub(super) fn other_receiver(receiver: Object, selector: Sel) -> Option<Object> {
    // SAFETY: the hook takes these and returns an object or nil.
    unsafe { Object::from_ptr(hooks::objc_proxy_lookup.get()?(receiver.as_ptr(), selector)) }
}

/// The program's forwarding code for this message. Without a receiver, the hook may have none to give.
pub fn try_forwarder(receiver: Option<Object>, selector: Sel) -> Option<Imp> {
    let receiver = Object::id(receiver);
    // SAFETY: the hooks take these, and return code or a slot.
    unsafe {
        match (hooks::__objc_msg_forward2.get(), hooks::__objc_msg_forward3.get()) {
            (Some(hook), _) => hook(receiver, selector),
            (None, Some(hook)) => hook(receiver, selector).as_ref()?.imp,
            (None, None) => Some(unrecognized_imp()),
        }
    }
}

pub fn forwarder(receiver: Object, selector: Sel) -> Imp {
    try_forwarder(Some(receiver), selector).unwrap_or(unrecognized_imp())
}

pub(super) extern "C-unwind" fn unrecognized(receiver: Object, selector: Sel) -> ! {
    let class = receiver.class();
    let (sign, kind) = if class.is_meta() { ('+', "class") } else { ('-', "instance") };
    fatal!("{sign}[{class} {selector}]: unrecognized selector sent to {kind} {:p}", receiver.as_ptr())
}

fn unrecognized_imp() -> Imp {
    // SAFETY: an `Imp` is cast to the method's signature before it is called.
    unsafe { std::mem::transmute::<extern "C-unwind" fn(Object, Sel) -> !, Imp>(unrecognized) }
}

pub(super) fn is_unrecognized(imp: Imp) -> bool {
    imp as usize == unrecognized_imp() as usize
}

/// Asks the program what to run for a send whose types are not the method's.
pub(super) fn mismatched(class: Class, selector: Sel, method: Method) -> Option<Imp> {
    // SAFETY: the hooks take these, and return code or a slot.
    unsafe {
        if let Some(hook) = hooks::_objc_selector_type_mismatch2.get() {
            return hook(class.as_ptr(), selector, method);
        }
        let mut slot = Slot::new(class.as_ptr(), selector, method.types(), method.imp());
        hooks::_objc_selector_type_mismatch.get()?(class.as_ptr(), selector, &raw mut slot).as_ref()?.imp
    }
}
