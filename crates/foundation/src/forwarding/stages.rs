//! The stages of forwarding that follow method resolution, which is the runtime's.
//!
//! The runtime first asks for another receiver, and if there is one, sends the message on with its arguments untouched.
//! Otherwise it asks for a function to call. That is an entry point for the receiver's signature, which gathers the
//! arguments into an invocation.

use super::NSInvocation;
use super::shape::Shape;
use super::signature::NSMethodSignature;
use crate::objc::runtime;
use crate::prelude::*;
use libffi_sys::ffi_cif;
use objarc_abi::member::Imp;
use std::cell::Cell;
use std::{iter, ptr};

messages!(
    impl Object {
        fn forwardingTargetForSelector(&self, selector: Sel) -> Id;
        fn methodSignatureForSelector(&self, selector: Option<Sel>) -> Option<Owned<NSMethodSignature>>;
        fn forwardInvocation(&self, invocation: &NSInvocation);
    }
);

methods!(
    impl NSObject {
        fn forwardingTargetForSelector(&self, _selector: Option<Sel>) -> Id {
            ptr::null_mut()
        }

        fn forwardInvocation(&self, invocation: &NSInvocation) {
            self.refuse(invocation.selector().unwrap_or(sel!(c"forwardInvocation:")))
        }
    }
);

unsafe extern "C" {
    static mut __objc_msg_forward2: Option<extern "C-unwind" fn(Option<&Object>, Sel) -> Imp>;
    static mut objc_proxy_lookup: Option<extern "C-unwind" fn(&Object, Sel) -> Id>;
}

on_load!(|| {
    // SAFETY: no other thread sends a message yet.
    unsafe {
        objc_proxy_lookup = Some(other_receiver);
        __objc_msg_forward2 = Some(missing_method);
    }
});

thread_local! {
    /// The receiver that has just named no other. A send to `super` skips that stage, and must make up for it.
    static DECLINED: Cell<Id> = const { Cell::new(ptr::null_mut()) };
}

extern "C-unwind" fn other_receiver(receiver: &Object, selector: Sel) -> Id {
    receiver.forwarding_target(selector).map(Object::id).unwrap_or_else(|| {
        DECLINED.set(receiver.id());
        ptr::null_mut()
    })
}

extern "C-unwind" fn missing_method(receiver: Option<&Object>, selector: Sel) -> Imp {
    let Some(receiver) = receiver else { return for_any_receiver(selector) };
    if DECLINED.replace(ptr::null_mut()) != receiver.id() {
        let mut targets =
            iter::successors(receiver.forwarding_target(selector), |target| target.forwarding_target(selector));
        if let Some(shape) = targets.find_map(|target| target.shape_for(selector)) {
            return shape.relay();
        }
    }
    receiver.shape_for(selector).unwrap_or_else(|| receiver.refuse(selector)).gatherer()
}

/// What `class_getMethodImplementation` gives for a missing method.
fn for_any_receiver(selector: Sel) -> Imp {
    // SAFETY: a selector's types are null or a C string.
    let types = unsafe { runtime::sel_getType_np(selector.raw()).as_ref().map(|types| CStr::from_ptr(types)) };
    let shape = types.and_then(|types| Shape::try_of(types).ok()).filter(|shape| shape.is_method());
    shape.map_or(runtime::objc_msgSend, Shape::relay)
}

impl Shape {
    /// A method that sends `-forwardInvocation:`.
    fn gatherer(&'static self) -> Imp {
        self.entry_point(0, gather)
    }

    /// A method that goes through both stages.
    fn relay(&'static self) -> Imp {
        self.entry_point(1, relay)
    }

    fn entry_point(&'static self, index: usize, handler: super::foreign::Handler<Self>) -> Imp {
        *self.entry_points[index].get_or_init(|| self.interface.entry_point(handler, self))
    }
}

/// # Safety
/// `arguments` must point to those of a method.
unsafe fn message<'a>(arguments: *mut *mut u8) -> (&'a Object, Sel) {
    // SAFETY: the caller's promise.
    unsafe { (*(*arguments).cast(), *(*arguments.add(1)).cast()) }
}

unsafe extern "C-unwind" fn gather(_: *mut ffi_cif, result: *mut u8, arguments: *mut *mut u8, shape: &'static Shape) {
    // SAFETY: libffi passes the arguments of a method of this shape, and room for its result.
    unsafe { carry(result, arguments, shape, |invocation| message(arguments).0.forwardInvocation(invocation)) }
}

unsafe extern "C-unwind" fn relay(_: *mut ffi_cif, result: *mut u8, arguments: *mut *mut u8, shape: &'static Shape) {
    // SAFETY: as for `gather`.
    unsafe {
        let (receiver, selector) = message(arguments);
        carry(result, arguments, shape, |invocation| receiver.forward_fully(selector, invocation))
    }
}

/// Has `handle` deal with a call as an invocation.
unsafe fn carry(result: *mut u8, arguments: *mut *mut u8, shape: &'static Shape, handle: impl FnOnce(&NSInvocation)) {
    let invocation = class::<NSInvocation>().blank(shape);
    for (index, slot) in shape.arguments().iter().enumerate() {
        // SAFETY: there is an argument for each slot.
        unsafe { invocation.place(slot).copy_from_nonoverlapping(*arguments.add(index), slot.size) };
    }
    handle(&invocation);
    // SAFETY: there is room for the result.
    unsafe { result.copy_from_nonoverlapping(invocation.place(shape.result()), shape.result().size) };
    if invocation.argumentsRetained() && shape.result().size != 0 {
        // It may be the result's only owner.
        invocation.into_pool();
    }
}

impl Object {
    fn forwarding_target(&self, selector: Sel) -> Option<&Object> {
        let target = self
            .isa()
            .has_method(sel!(c"forwardingTargetForSelector:"))
            .then(|| self.forwardingTargetForSelector(selector))?;
        // SAFETY: a method's result lives until the pool is drained.
        unsafe { Object::from_id(target) }.filter(|target| !target.is(self))
    }

    fn shape_for(&self, selector: Sel) -> Option<&'static Shape> {
        let can_forward = self.isa().has_method(sel!(c"methodSignatureForSelector:"));
        let shape = can_forward.then(|| self.methodSignatureForSelector(Some(selector)))??.shape();
        if !shape.is_method() {
            let method = self.method_name(selector);
            raise!(NSInvalidArgumentException, "{method}: its signature lacks the receiver and the selector, \"@:\"");
        }
        Some(shape)
    }

    /// Takes a message that is already an invocation through both stages.
    pub(super) fn forward_fully(&self, selector: Sel, invocation: &NSInvocation) {
        match self.forwarding_target(selector) {
            Some(target) => invocation.invokeWithTarget(target.id()),
            None if self.shape_for(selector).is_some() => self.forwardInvocation(invocation),
            None => self.refuse(selector),
        }
    }

    pub(super) fn refuse(&self, selector: Sel) -> ! {
        if self.isa().has_method(sel!(c"doesNotRecognizeSelector:")) {
            self.doesNotRecognizeSelector(selector);
        }
        self.raise_unrecognized(selector)
    }
}
