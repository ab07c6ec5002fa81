//! Makes blocks into `NSObject`s that can be copied.

use crate::objc::define::entry::types;
use crate::objc::runtime::{self, RawSel};
use crate::prelude::*;
use objarc_abi::member::Imp;

on_load!(|| {
    let methods = [(c"copy", types::<(&Object, Sel), Id>()), (c"copyWithZone:", types::<(&Object, Sel, Zone), Id>())];
    // SAFETY: the runtime makes the block classes before they are looked up, and `copy` may ignore the zone.
    unsafe {
        runtime::objc_create_block_classes_as_subclasses_of(NSObject::RAW);
        let blocks = runtime::objc_getClass(c"_NSBlock".as_ptr());
        let copy = std::mem::transmute::<unsafe extern "C-unwind" fn(Id, RawSel) -> Id, Imp>(copy);
        for (name, types) in methods {
            runtime::class_addMethod(blocks, Sel::named(name).raw(), copy, types);
        }
    }
});

unsafe extern "C-unwind" fn copy(block: Id, _: RawSel) -> Id {
    // SAFETY: the receiver is a block.
    unsafe { runtime::objc_retainBlock(block) }
}
