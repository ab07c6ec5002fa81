//! Finds the method or ivar that a key names, in Apple's order, and reads or writes through it.

use super::boxing::{boxed, is_object, is_supported, unboxed};
use crate::forwarding::NSInvocation;
use crate::objc::runtime;
use crate::prelude::*;
use objarc_abi::encoding::{Kind, Signature, Type};
use objarc_abi::member::{Ownership, RawIvar};
use std::ffi::CString;

/// The first argument after the receiver and the selector.
const VALUE: usize = 2;

/// A key as it is, and with its first letter in upper case.
struct Spellings(String, String);

impl Spellings {
    fn of(key: &NSString) -> Self {
        let plain = key.to_string();
        let mut capital = plain.clone();
        capital.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        Self(plain, capital)
    }

    fn getter(&self, object: &Object) -> Option<(Sel, Type<'static>)> {
        let Self(key, capital) = self;
        let names = [["get", capital], ["", key], ["is", capital], ["_", key]];
        names.iter().filter(|_| !key.contains(':')).find_map(|name| {
            let (selector, signature) = method(object, name)?;
            is_supported(&signature.result).then_some((selector, signature.result))
        })
    }

    fn setter(&self, object: &Object) -> Option<(Sel, Type<'static>)> {
        ["set", "_set"].into_iter().filter(|_| !self.0.contains(':')).find_map(|prefix| {
            let (selector, signature) = method(object, &[prefix, &self.1, ":"])?;
            Some((selector, signature.arguments().nth(VALUE).filter(is_supported)?))
        })
    }

    fn ivar<'a>(&self, object: &'a NSObject) -> Option<Ivar<'a>> {
        let Self(key, capital) = self;
        let names = [["_", key], ["_is", capital], ["", key], ["is", capital]];
        let is_allowed = !object.isa().is_metaclass() && object.typed_isa().accessInstanceVariablesDirectly();
        names.iter().filter(|_| is_allowed).find_map(|name| Ivar::named(object, &CString::new(name.concat()).ok()?))
    }
}

fn method(object: &Object, name: &[&str]) -> Option<(Sel, Signature<'static>)> {
    let selector = Sel::named(&CString::new(name.concat()).ok()?);
    Some((selector, Signature::parse(object.isa().method_types(selector)?.to_bytes()).ok()?))
}

struct Ivar<'a> {
    owner: &'a Object,
    raw: &'static RawIvar,
    of_type: Type<'static>,
}

impl<'a> Ivar<'a> {
    fn named(owner: &'a Object, name: &CStr) -> Option<Self> {
        // SAFETY: both arguments are valid, and an ivar's types are null or a constant C string.
        let (raw, types) = unsafe {
            let raw = runtime::class_getInstanceVariable(owner.isa().raw(), name.as_ptr())?;
            (raw, CStr::from_ptr(raw.types.as_ref()?))
        };
        let (of_type, _) = Type::parse(types.to_bytes()).ok()?;
        (is_supported(&of_type) && of_type.size == raw.size as usize).then_some(Self { owner, raw, of_type })
    }

    fn place(&self) -> *mut u8 {
        // SAFETY: the class is loaded, so the offset is final.
        self.owner.id().cast::<u8>().wrapping_offset(unsafe { *self.raw.offset } as isize)
    }

    fn get(&self) -> Option<Owned> {
        // SAFETY: the owner has this ivar, which holds a value of its type.
        unsafe {
            match is_object(&self.of_type) {
                true => Object::from_id(runtime::object_getIvar(self.owner.id(), self.raw)).map(Object::owned),
                false => Some(boxed(&self.of_type, c_array(self.place().cast_const(), self.of_type.size))),
            }
        }
    }

    fn set_object(&self, value: Option<&Object>) {
        let value = value.map(|value| match self.of_type.kind {
            // SAFETY: the caller passes a block for a block.
            Kind::Block { .. } => unsafe { value.assume::<Block>() }.owned().upcast(),
            _ => value.owned(),
        });
        let id = value.as_deref().map_or(std::ptr::null_mut(), Object::id);
        // SAFETY: the owner has this ivar. Without ARC its ownership is unknown, and Cocoa takes it to be strong.
        unsafe {
            if self.raw.ownership() == Ownership::Unknown {
                runtime::objc_autorelease(runtime::object_getIvar(self.owner.id(), self.raw));
                runtime::objc_retain(id);
            }
            runtime::object_setIvar(self.owner.id(), self.raw, id)
        }
    }
}

pub fn get(object: &NSObject, key: &NSString) -> Option<Owned> {
    let spellings = Spellings::of(key);
    match spellings.getter(object) {
        // SAFETY: the method takes nothing, and returns an object.
        Some((selector, of_type)) if is_object(&of_type) => unsafe { send::<Option<Owned>>(object, selector, ()) },
        Some((selector, of_type)) => {
            let (invocation, mut bytes) = (NSInvocation::of_method(object, selector), vec![0u8; of_type.size]);
            invocation.invoke();
            invocation.getReturnValue(bytes.as_mut_ptr().cast());
            Some(boxed(&of_type, &bytes))
        }
        None => spellings.ivar(object).map_or_else(|| object.valueForUndefinedKey(key), |ivar| ivar.get()),
    }
}

pub fn set(object: &NSObject, value: Option<&Object>, key: &NSString) {
    let spellings = Spellings::of(key);
    if let Some((selector, of_type)) = spellings.setter(object) {
        match value {
            // SAFETY: the method takes one object, and its result is ignored.
            _ if is_object(&of_type) => unsafe { send::<()>(object, selector, (value,)) },
            None => object.setNilValueForKey(key),
            Some(value) => {
                let invocation = NSInvocation::of_method(object, selector);
                invocation.setArgument_atIndex(unboxed(&of_type, value).as_mut_ptr().cast(), VALUE as isize);
                invocation.invoke()
            }
        }
    } else if let Some(ivar) = spellings.ivar(object) {
        match value {
            _ if is_object(&ivar.of_type) => ivar.set_object(value),
            None => object.setNilValueForKey(key),
            // SAFETY: the bytes are as many as the ivar has.
            Some(value) => unsafe { fill(ivar.place(), &unboxed(&ivar.of_type, value)) },
        }
    } else {
        object.setValue_forUndefinedKey(value, key)
    }
}
