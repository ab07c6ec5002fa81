//! What happens to a message that the receiver has no method for.

use crate::objc::runtime::{self, RawSel};
use crate::prelude::*;
use objarc_abi::member::Imp;

on_load!(|| {
    // SAFETY: no other thread sends a message yet.
    unsafe { runtime::__objc_msg_forward2 = Some(missing_method) }
});

/// The runtime asks this for a function to call in the method's place.
unsafe extern "C-unwind" fn missing_method(receiver: Id, selector: RawSel) -> Imp {
    // SAFETY: the runtime passes a selector, and the receiver or nil. The result is called as a method.
    unsafe {
        // Raising here spares `refuse` the messages that return a struct, whose arguments are shifted.
        if let Some(receiver) = Object::from_id(receiver) {
            refuse(receiver, std::mem::transmute::<RawSel, Sel>(selector));
        }
        std::mem::transmute::<extern "C-unwind" fn(&Object, Sel), Imp>(refuse)
    }
}

extern "C-unwind" fn refuse(receiver: &Object, selector: Sel) {
    if receiver.isa().has_method(sel!(c"doesNotRecognizeSelector:")) {
        receiver.doesNotRecognizeSelector(selector);
    }
    receiver.raise_unrecognized(selector)
}

impl Object {
    pub fn raise_unrecognized(&self, selector: Sel) -> ! {
        let kind = if self.isa().is_metaclass() { "class" } else { "instance" };
        let method = self.method_name(selector);
        raise!(NSInvalidArgumentException, "{method}: unrecognized selector sent to {kind} {self:p}")
    }
}
