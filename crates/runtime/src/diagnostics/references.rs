//! The references that the built-in Foundation's objects hold. Finding them runs no user code and allocates nothing.

use crate::class::Class;
use crate::method::Method;
use crate::object::Object;
use crate::selector::{Sel, known};
use crate::sys::hash::hash_of;
use objarc_abi::member::Imp;
use std::ffi::{CStr, c_char};

/// The method with which one of the built-in Foundation's classes lists what its own state holds.
pub fn lister(class: Class) -> Option<Method> {
    class.own_methods().find(|method| method.selector().key() == known::VISIT_REFERENCES.key())
}

/// Remembers [`lister`]'s answers.
pub struct Listers([(usize, Option<Method>); 512]);

type Visit<'a> = &'a mut dyn FnMut(&CStr, Object);

impl Listers {
    pub fn new() -> Self {
        Self([(0, None); _])
    }

    pub fn for_each_content(&mut self, object: Object, mut visit: Visit) {
        type Callback = unsafe extern "C-unwind" fn(&mut Visit, *const c_char, Object);
        unsafe extern "C-unwind" fn callback(visit: &mut Visit, label: *const c_char, child: Object) {
            // SAFETY: a label is a C string.
            visit(unsafe { CStr::from_ptr(label) }, child);
        }
        for class in object.class().ancestry() {
            let known = &mut self.0[hash_of(class.address()) as usize % self.0.len()];
            if known.0 != class.address() {
                *known = (class.address(), lister(class));
            }
            if let Some(method) = known.1 {
                type Lister = unsafe extern "C-unwind" fn(Object, Sel, Callback, &mut Visit);
                // SAFETY: the method takes a callback and a context for it.
                unsafe {
                    std::mem::transmute::<Imp, Lister>(method.imp())(object, method.selector(), callback, &mut visit)
                };
            }
        }
    }
}
