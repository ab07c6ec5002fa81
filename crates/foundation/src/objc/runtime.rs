//! The runtime's C functions. Foundation reaches the runtime only through these symbols.

use objarc_abi::class::RawClass;
use objarc_abi::image::Image;
use objarc_abi::member::{Imp, RawIvar, RawMethod, RawSelector};
use objarc_abi::object::RawObject;
use objarc_abi::protocol::{Description, RawProtocol};
use std::ffi::{c_char, c_void};

/// An `id` that nothing retains, releases or checks.
pub type Id = *mut RawObject;
pub type RawSel = *const RawSelector;

#[repr(C)]
pub struct Super {
    pub receiver: Id,
    pub superclass: *const RawClass,
}

unsafe extern "C-unwind" {
    pub fn __objc_load(image: &'static Image);
    pub fn objarc_register_selector(selector: RawSel);
    pub fn objc_registerSmallObjectClass_np(class: *const RawClass, tag: usize) -> u8;
    pub fn objc_create_block_classes_as_subclasses_of(class: *const RawClass) -> u8;

    pub fn objarc_malloc(size: usize, align: usize) -> *mut u8;
    pub fn objarc_realloc(memory: *mut u8, size: usize, align: usize) -> *mut u8;
    pub fn objarc_free(memory: *mut u8);

    pub fn sel_registerName(name: *const c_char) -> &'static RawSelector;
    pub fn sel_getType_np(selector: RawSel) -> *const c_char;
    pub fn sel_getName(selector: RawSel) -> *const c_char;

    pub fn objc_msgSend();
    pub fn objc_msg_lookup2(receiver: &mut Id, selector: RawSel) -> Imp;
    pub fn objc_msg_lookup_super(target: &Super, selector: RawSel) -> Imp;

    pub fn objc_getClass(name: *const c_char) -> *const RawClass;
    pub fn objc_getProtocol(name: *const c_char) -> *const RawProtocol;
    pub fn object_getClass(object: Id) -> *const RawClass;
    pub fn class_addMethod(class: *const RawClass, selector: RawSel, imp: Imp, types: *const c_char) -> u8;
    pub fn class_conformsToProtocol(class: *const RawClass, protocol: *const RawProtocol) -> u8;
    pub fn class_createInstance(class: *const RawClass, extra: usize) -> Id;
    pub fn class_getMethodImplementation(class: *const RawClass, selector: RawSel) -> Option<Imp>;
    pub fn class_respondsToSelector(class: *const RawClass, selector: RawSel) -> u8;
    pub fn class_getInstanceMethod(class: *const RawClass, selector: RawSel) -> *const RawMethod;
    pub fn class_getInstanceVariable(class: *const RawClass, name: *const c_char) -> Option<&'static RawIvar>;
    pub fn object_getIvar(object: Id, ivar: &RawIvar) -> Id;
    pub fn object_setIvar(object: Id, ivar: &RawIvar, value: Id);
    pub fn class_getInstanceSize(class: *const RawClass) -> usize;
    pub fn class_copyProtocolList(class: *const RawClass, count: &mut u32) -> *const *const RawProtocol;
    pub fn method_getTypeEncoding(method: *const RawMethod) -> *const c_char;
    pub fn protocol_getMethodDescription(
        protocol: *const RawProtocol,
        selector: RawSel,
        is_required: u8,
        is_instances: u8,
    ) -> Description;
    pub fn object_dispose(object: Id) -> Id;
    pub fn objc_alloc_init(class: *const RawClass) -> Id;

    pub fn objc_retain(object: Id) -> Id;
    pub fn objc_retainBlock(block: Id) -> Id;
    pub fn objc_release(object: Id);
    pub fn objc_release_fast_no_destroy_np(object: Id) -> u8;
    pub fn objc_autorelease(object: Id) -> Id;
    pub fn objc_autoreleaseReturnValue(object: Id) -> Id;
    pub fn objc_retainAutoreleasedReturnValue(object: Id) -> Id;
    pub fn objc_autoreleasePoolPush() -> *mut c_void;
    pub fn objc_autoreleasePoolPop(token: *mut c_void);
    pub fn _objc_rootRetain(object: Id) -> Id;
    pub fn _objc_rootRelease(object: Id);
    pub fn _objc_rootAutorelease(object: Id) -> Id;
    pub fn _objc_rootDealloc(object: Id);
    pub fn _objc_rootRetainCount(object: Id) -> usize;
    pub fn _objc_rootTryRetain(object: Id) -> u8;
    pub fn _objc_rootIsDeallocating(object: Id) -> u8;

    pub fn objc_initWeak(slot: *mut Id, object: Id) -> Id;
    pub fn objc_loadWeakRetained(slot: *mut Id) -> Id;
    pub fn objc_destroyWeak(slot: *mut Id);

    pub fn objc_exception_throw(object: Id) -> !;
    pub fn objc_setUncaughtExceptionHandler(handler: unsafe extern "C-unwind" fn(Id)) -> *const c_void;
    pub fn objc_setEnumerationMutationHandler(handler: unsafe extern "C-unwind" fn(Id));
}
