//! The classes that the runtime itself defines: protocols, blocks, and their root.

use crate::class::root::OBJECT;
use crate::class::{Class, flag, table};
use crate::dispatch::initialize;
use crate::lifetime::{self, count};
use crate::object::Object;
use crate::selector::{Name, known};
use crate::sys::text::Text;
use crate::{block, protocol};
use objarc_abi::member::Imp;
use std::ffi::CStr;

extern "C-unwind" fn retain(object: Object) -> Object {
    count::root_retain(object)
}

extern "C-unwind" fn release(object: Object) {
    count::root_release(object);
}

extern "C-unwind" fn autorelease(object: Object) -> Object {
    lifetime::autorelease(object)
}

extern "C-unwind" fn copy_block(block: Object) -> Option<Object> {
    block::copy(block)
}

pub fn register() {
    for class in [&OBJECT, &protocol::CLASS].iter().chain(block::CLASSES).map(|&class| Class(class)) {
        let registry = &mut table::lock();
        class.realize(registry);
        class.set(flag::LOAD_SENT);
        let _ = registry.register(class);
    }
    let (root, any_block, heap_block) =
        (Class(&OBJECT), Class(&block::_NSBlock), Class(&block::_NSConcreteMallocBlock));
    let methods: [(Class, &Name, *const (), &CStr); 6] = [
        (root, &known::RETAIN, retain as _, c"@16@0:8"),
        (root, &known::RELEASE, release as _, c"Vv16@0:8"),
        (root, &known::AUTORELEASE, autorelease as _, c"@16@0:8"),
        (any_block, &known::COPY, copy_block as _, c"@16@0:8"),
        (any_block, &known::COPY_WITH_ZONE, copy_block as _, c"@24@0:8^{_NSZone=}16"),
        (heap_block, &known::DEALLOC, block::dealloc as _, c"v16@0:8"),
    ];
    for (class, name, code, types) in methods {
        // SAFETY: each is a function, which ignores the arguments that it does not declare.
        let imp = unsafe { std::mem::transmute::<*const (), Imp>(code) };
        let _ = class.add_method(name.selector(), imp, Some(Text::new(types)));
    }
}

/// Moves a class below another, which is initialized first if the class already is.
pub fn reparent(class: Class, superclass: Class) -> bool {
    if class.has(flag::INITIALIZED) {
        initialize::ensure(superclass.realized().instance_side());
    }
    class.set_superclass(superclass)
}

/// Makes blocks instances of a Foundation library's root class. Only the first call does so.
pub fn adopt_blocks(superclass: Class) -> bool {
    let any_block = Class(&block::_NSBlock);
    any_block.superclass() == Some(Class(&OBJECT)) && reparent(any_block, superclass)
}
