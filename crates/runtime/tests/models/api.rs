//! The part of the runtime's C interface that the models use.

use std::ffi::{CStr, CString, c_char, c_int};

/// Objects, classes, selectors and code are all addresses here.
pub type Id = usize;
pub type Weak = objarc_abi::atomic::AtomicUsize;

#[allow(improper_ctypes, reason = "a weak variable is one word")]
unsafe extern "C-unwind" {
    safe fn objc_allocateClassPair(superclass: Id, name: *const c_char, extra: usize) -> Id;
    safe fn class_addMethod(class: Id, selector: Id, code: *const (), types: *const c_char) -> bool;
    safe fn sel_registerName(name: *const c_char) -> Id;
    safe fn objc_msg_lookup(receiver: Id, selector: Id) -> Id;
    pub safe fn objc_disposeClassPair(class: Id);
    pub safe fn object_getClass(object: Id) -> Id;
    pub safe fn class_createInstance(class: Id, extra: usize) -> Id;
    pub safe fn objc_destructInstance(object: Id) -> Id;
    pub safe fn objc_retain(object: Id) -> Id;
    pub safe fn objc_release(object: Id);
    pub safe fn object_getRetainCount_np(object: Id) -> usize;
    pub safe fn objc_sync_enter(object: Id) -> c_int;
    pub safe fn objc_sync_exit(object: Id) -> c_int;
    pub safe fn objc_storeWeak(place: &Weak, object: Id) -> Id;
    pub safe fn objc_loadWeakRetained(place: &Weak) -> Id;
}

pub fn selector(name: &str) -> Id {
    sel_registerName(CString::new(name).unwrap().as_ptr())
}

pub fn new_class(superclass: Id) -> Id {
    objc_allocateClassPair(superclass, c"Modelled".as_ptr(), 0)
}

pub fn add_method(class: Id, name: &str, code: *const ()) {
    const TYPES: &CStr = c"v16@0:8";
    assert!(class_addMethod(class, selector(name), code, TYPES.as_ptr()));
}

pub fn add_class_method(class: Id, name: &str, code: *const ()) {
    add_method(object_getClass(class), name, code);
}

/// The code that a send would run.
pub fn look_up(receiver: Id, selector: Id) -> *const () {
    objc_msg_lookup(receiver, selector) as _
}

pub extern "C-unwind" fn answer_yes() -> bool {
    true
}
