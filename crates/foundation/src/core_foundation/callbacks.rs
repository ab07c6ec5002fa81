//! The callbacks of `CFArray` and `CFDictionary`.

use crate::collection::pointer::{Callbacks, Memory, Policy};
use crate::objc::encoding::{Encode, Encoding};
use crate::prelude::*;

/// A member of a collection, which is an object only if the callbacks say so.
pub type Value = *const c_void;

pub fn id(value: Value) -> Id {
    value.cast_mut().cast()
}

/// The value as a method's argument. Only a collection of objects will look at it.
pub fn argument<'a>(value: Value) -> Option<&'a Object> {
    // SAFETY: the caller passes what the collection's callbacks call for.
    unsafe { Object::from_id(id(value)) }
}

pub fn required<F>(function: Option<F>) -> F {
    function.unwrap_or_else(|| raise!(NSInvalidArgumentException, "the function to call is NULL"))
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct KeyCallbacks {
    common: Callbacks,
    hash: Option<extern "C-unwind" fn(Id) -> usize>,
}

impl Encode for Callbacks {
    const ENCODING: Encoding = Encoding::new("{?=q^?^?^?^?}");
}

impl Encode for KeyCallbacks {
    const ENCODING: Encoding = Encoding::new("{?=q^?^?^?^?^?}");
}

#[unsafe(no_mangle)]
static kCFTypeArrayCallBacks: Callbacks = OBJECTS.common;
#[unsafe(no_mangle)]
static kCFTypeDictionaryValueCallBacks: Callbacks = OBJECTS.common;
#[unsafe(no_mangle)]
static kCFTypeDictionaryKeyCallBacks: KeyCallbacks = OBJECTS;
#[unsafe(no_mangle)]
static kCFCopyStringDictionaryKeyCallBacks: KeyCallbacks =
    KeyCallbacks { common: Callbacks { retain: Callbacks::COPIES.retain, ..OBJECTS.common }, ..OBJECTS };

/// A static, so that each of its functions has one address to compare with.
static OBJECTS: KeyCallbacks = KeyCallbacks { common: Callbacks::OBJECTS, hash: Policy::OBJECTS.hash };

macro_rules! is_standard {
    ($callbacks:expr, $($field:ident).+) => {
        $callbacks.$($field).+.map(|it| it as usize) == OBJECTS.$($field).+.map(|it| it as usize)
    };
}

impl KeyCallbacks {
    /// Copies the callbacks that a caller passed. Null means none.
    pub fn of_keys(callbacks: *const Self) -> Self {
        // SAFETY: the caller passes null or its callbacks.
        unsafe { callbacks.as_ref() }.copied().unwrap_or_default()
    }

    /// As [`Self::of_keys`], for members that are never hashed.
    pub fn of_values(callbacks: *const Callbacks) -> Self {
        // SAFETY: the caller passes null or its callbacks.
        Self { common: unsafe { callbacks.as_ref() }.copied().unwrap_or_default(), ..OBJECTS }
    }

    fn owns_objects(&self) -> bool {
        is_standard!(self, common.retain) && is_standard!(self, common.release)
    }

    /// Whether an ordinary Foundation collection does what these ask.
    pub fn are_standard(&self) -> bool {
        self.owns_objects() && is_standard!(self, common.equal) && is_standard!(self, hash)
    }

    pub fn policy(&self) -> Policy {
        let memory = if self.owns_objects() { Memory::Strong } else { Memory::Plain };
        Policy { memory, callbacks: self.common, hash: self.hash }
    }
}
