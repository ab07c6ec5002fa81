//! `NSInvocation`.

use super::shape::{Content, FrameUnit, Shape, Slot};
use super::signature::NSMethodSignature;
use crate::objc::runtime::{self, RawSel};
use crate::prelude::*;
use objarc_abi::block::RawBlock;
use objarc_abi::object::RawObject;
use std::cell::{Cell, OnceCell};
use std::ffi::CString;
use std::ptr;

const RESULT: isize = -1;
const TARGET: isize = 0;
const SELECTOR: isize = 1;

class!(
    /// Its frame follows it, at the first address that is aligned for one.
    pub NSInvocation: NSObject, state = Invocation
);

#[derive(Default)]
pub struct Invocation {
    shape: Cell<Option<&'static Shape>>,
    frame: Cell<*mut u8>,
    /// What each slot owns, after `-retainArguments`.
    kept: OnceCell<Guarded<Vec<Kept>>>,
}

enum Kept {
    Nothing,
    Object(Owned),
    Text(#[expect(dead_code, reason = "the frame points to it")] CString),
}

impl State for Invocation {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        let Some(kept) = self.kept.get().and_then(Guarded::try_read) else { return };
        for (index, kept) in kept.iter().enumerate() {
            if let Kept::Object(object) = kept {
                visit([c"returnValue", c"target"].get(index).unwrap_or(&c"argument"), object);
            }
        }
    }
}

impl Class<NSInvocation> {
    pub(super) fn blank(&self, shape: &'static Shape) -> Owned<NSInvocation> {
        let invocation = self.instantiate(shape.frame_size + align_of::<FrameUnit>());
        // SAFETY: it is a class.
        let end = invocation.id().cast::<u8>().wrapping_add(unsafe { runtime::class_getInstanceSize(self.raw()) });
        invocation.state().frame.set(end.map_addr(|end| end.next_multiple_of(align_of::<FrameUnit>())));
        invocation.state().shape.set(Some(shape));
        invocation
    }
}

impl NSInvocation {
    /// A call of a method that `target` has, with its arguments still to be set.
    pub fn of_method(target: &Object, selector: Sel) -> Owned<Self> {
        let invocation = class::<Self>().blank(Shape::of(target.isa().method_types(selector).unwrap_or_default()));
        invocation.setTarget(target.id());
        invocation.setSelector(Some(selector));
        invocation
    }

    fn shape(&self) -> &'static Shape {
        let shape = self.state().shape.get();
        shape.unwrap_or_else(|| {
            raise!(NSInvalidArgumentException, "use +invocationWithMethodSignature: to make an NSInvocation")
        })
    }

    pub(super) fn place(&self, slot: &Slot) -> *mut u8 {
        self.state().frame.get().wrapping_add(slot.offset)
    }

    fn slot(&self, index: isize) -> &'static Slot {
        let slots = &self.shape().slots;
        slots.get(index.wrapping_add(1) as usize).unwrap_or_else(|| {
            let last = slots.len() as isize - 2;
            raise!(NSInvalidArgumentException, "NSInvocation: index ({index}) out of bounds [-1, {last}]")
        })
    }

    /// The place of an argument that is one pointer.
    fn word<T>(&self, index: isize) -> &Cell<*const T> {
        // SAFETY: every slot has room for a pointer, and is aligned for one.
        unsafe { &*self.place(self.slot(index)).cast() }
    }

    /// Owns what the slot now holds, if the invocation retains its arguments.
    fn keep(&self, index: isize) {
        let Some(kept) = self.state().kept.get() else { return };
        let word = self.word::<c_void>(index);
        // SAFETY: the slot holds null, or what its type says.
        let new = unsafe {
            match (self.slot(index).content, Object::from_id(word.get().cast_mut().cast())) {
                (Content::Object, Some(object)) => Kept::Object(object.owned()),
                (Content::Block, Some(block)) => Kept::Object(block.assume::<Block>().owned().upcast()),
                (Content::CString, Some(_)) => {
                    let text = CStr::from_ptr(word.get().cast()).to_owned();
                    word.set(text.as_ptr().cast());
                    Kept::Text(text)
                }
                _ => Kept::Nothing,
            }
        };
        if let Kept::Object(object) = &new {
            word.set(object.id().cast());
        }
        let old = std::mem::replace(&mut kept.write()[(index + 1) as usize], new);
        // A caller may still be using what it read from the slot.
        if let Kept::Object(old) = old {
            old.into_pool();
        }
    }

    fn buffer(&self, buffer: *mut c_void, slot: &Slot) -> *mut u8 {
        // SAFETY: the caller of the method passes room for a value of the slot's type.
        unsafe { c_buffer(buffer.cast::<u8>(), slot.size) }.as_mut_ptr().cast()
    }
}

methods!(
    impl Class<NSInvocation> {
        fn invocationWithMethodSignature(&self, signature: &NSMethodSignature) -> Owned<NSInvocation> {
            self.blank(signature.shape())
        }
    }
);

methods!(
    impl NSInvocation {
        fn methodSignature(&self) -> Owned<NSMethodSignature> {
            NSMethodSignature::of(self.shape())
        }

        fn target(&self) -> Id {
            self.word::<RawObject>(TARGET).get().cast_mut()
        }

        fn setTarget(&self, target: Id) {
            self.word(TARGET).set(target);
            self.keep(TARGET)
        }

        fn selector(&self) -> Option<Sel> {
            let word = self.word(SELECTOR).get();
            // SAFETY: a method's second argument is null or a selector.
            self.shape().is_method().then(|| unsafe { std::mem::transmute::<RawSel, Option<Sel>>(word) })?
        }

        fn setSelector(&self, selector: Option<Sel>) {
            self.word(SELECTOR).set(selector.map_or(ptr::null(), Sel::raw))
        }

        fn getArgument_atIndex(&self, buffer: *mut c_void, index: isize) {
            let slot = self.slot(index);
            // SAFETY: both have the slot's size.
            unsafe { self.buffer(buffer, slot).copy_from(self.place(slot), slot.size) }
        }

        fn setArgument_atIndex(&self, buffer: *mut c_void, index: isize) {
            let slot = self.slot(index);
            // SAFETY: both have the slot's size.
            unsafe { self.buffer(buffer, slot).copy_to(self.place(slot), slot.size) };
            self.keep(index)
        }

        fn getReturnValue(&self, buffer: *mut c_void) {
            self.getArgument_atIndex(buffer, RESULT)
        }

        fn setReturnValue(&self, buffer: *mut c_void) {
            self.setArgument_atIndex(buffer, RESULT)
        }

        fn argumentsRetained(&self) -> bool {
            self.state().kept.get().is_some()
        }

        fn retainArguments(&self) {
            let slots = &self.shape().slots;
            if self.state().kept.set(Guarded::new(slots.iter().map(|_| Kept::Nothing).collect())).is_ok() {
                (RESULT..slots.len() as isize - 1).for_each(|index| self.keep(index));
            }
        }

        fn invokeWithTarget(&self, target: Id) {
            self.setTarget(target);
            self.invoke()
        }

        fn invoke(&self) {
            let (shape, mut target) = (self.shape(), self.target());
            let result = self.place(shape.result());
            // The method may release the invocation, as by invalidating its timer.
            let _alive = self.owned();
            // SAFETY: the frame holds arguments of the signature, and the caller vouches that the method has that.
            unsafe {
                if target.is_null() {
                    result.write_bytes(0, shape.result().size);
                } else {
                    let code = match self.slot(TARGET).content {
                        Content::Block => (*target.cast::<RawBlock>()).invoke,
                        _ => match self.selector() {
                            Some(selector) => runtime::objc_msg_lookup2(&mut target, selector.raw()),
                            None => raise!(NSInvalidArgumentException, "-[NSInvocation invoke]: it has no selector"),
                        },
                    };
                    let mut arguments: Vec<_> = shape.arguments().iter().map(|slot| self.place(slot)).collect();
                    arguments[0] = (&raw mut target).cast();
                    shape.interface.call(code, result, arguments.as_mut_ptr());
                }
            }
            self.keep(RESULT)
        }
    }
);
