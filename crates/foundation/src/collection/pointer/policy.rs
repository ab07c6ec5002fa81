//! How a collection holds, hashes, compares and describes its members.

use crate::prelude::*;
use std::hash::BuildHasher;

/// `NSPointerFunctionsOptions`.
pub const STRONG: usize = 0;
pub const WEAK: usize = 5;
const ZEROING_WEAK: usize = 1;
const OPAQUE_MEMORY: usize = 2;
const OBJECT: usize = 0;
const OPAQUE: usize = 1 << 8;
const OBJECT_POINTER: usize = 2 << 8;
const C_STRING: usize = 3 << 8;
const INTEGER: usize = 5 << 8;
const COPY_IN: usize = 1 << 16;

/// The functions of a Core Foundation collection. The first argument of `retain` and `release` is the allocator.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Callbacks {
    pub version: isize,
    pub retain: Option<extern "C-unwind" fn(Id, Id) -> Id>,
    pub release: Option<extern "C-unwind" fn(Id, Id)>,
    pub describe: Option<extern "C-unwind" fn(Id) -> Option<Owned<NSString>>>,
    pub equal: Option<extern "C-unwind" fn(Id, Id) -> u8>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Memory {
    #[default]
    Strong,
    Copy,
    Weak,
    /// Only the callbacks hold a member.
    Plain,
}

/// With no callback to say otherwise, a member is hashed, compared and described as an address.
#[derive(Clone, Copy)]
pub struct Policy {
    pub memory: Memory,
    pub callbacks: Callbacks,
    pub hash: Option<extern "C-unwind" fn(Id) -> usize>,
}

/// A member that a policy says is an object.
fn object<'a>(pointer: Id) -> Option<&'a Object> {
    // SAFETY: the program chose that policy, and whoever passed the pointer holds the object.
    unsafe { Object::from_id(pointer) }
}

/// A member that a policy says is a C string.
fn c_string<'a>(pointer: Id) -> Option<&'a CStr> {
    // SAFETY: as for `object`.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer.cast()) })
}

extern "C-unwind" fn retain_object(_allocator: Id, pointer: Id) -> Id {
    object(pointer).map_or(pointer, |object| object.owned().into_id())
}

extern "C-unwind" fn copy_object(_allocator: Id, pointer: Id) -> Id {
    object(pointer).map_or(pointer, |object| object.copied().into_id())
}

extern "C-unwind" fn release_object(_allocator: Id, pointer: Id) {
    // SAFETY: the caller gives up a reference.
    drop(unsafe { Owned::<Object>::from_id(pointer) })
}

extern "C-unwind" fn describe_object(pointer: Id) -> Option<Owned<NSString>> {
    object(pointer)?.description()
}

extern "C-unwind" fn objects_are_equal(first: Id, second: Id) -> u8 {
    object(first).zip(object(second)).map_or(first == second, |(first, second)| first.equals(second)).into()
}

extern "C-unwind" fn hash_object(pointer: Id) -> usize {
    object(pointer).map_or(0, Object::hash)
}

extern "C-unwind" fn describe_integer(pointer: Id) -> Option<Owned<NSString>> {
    Some(NSString::from_utf8(&(pointer as isize).to_string()))
}

extern "C-unwind" fn describe_c_string(pointer: Id) -> Option<Owned<NSString>> {
    c_string(pointer).map(NSString::from_c_lossy)
}

extern "C-unwind" fn c_strings_are_equal(first: Id, second: Id) -> u8 {
    (c_string(first) == c_string(second)).into()
}

extern "C-unwind" fn hash_c_string(pointer: Id) -> usize {
    foldhash::fast::FixedState::default().hash_one(c_string(pointer)) as usize
}

impl Callbacks {
    pub const OBJECTS: Self = Self {
        version: 0,
        retain: Some(retain_object),
        release: Some(release_object),
        describe: Some(describe_object),
        equal: Some(objects_are_equal),
    };
    pub const COPIES: Self = Self { retain: Some(copy_object), ..Self::OBJECTS };
}

impl Default for Policy {
    fn default() -> Self {
        Self::OBJECTS
    }
}

impl Policy {
    pub const OBJECTS: Self = Self { memory: Memory::Strong, callbacks: Callbacks::OBJECTS, hash: Some(hash_object) };

    /// Reads `NSPointerFunctionsOptions`.
    pub fn from_options(options: usize) -> Self {
        let unsupported =
            || -> ! { raise!(NSInvalidArgumentException, "pointer options {options:#x} are not supported") };
        let mut policy = Self::OBJECTS;
        let Self { callbacks: Callbacks { describe, equal, retain, release, .. }, hash, .. } = &mut policy;
        (*retain, *release) = (None, None);
        let personality = options & 0xff00;
        match personality {
            OBJECT => {}
            OPAQUE => (*describe, *equal, *hash) = (None, None, None),
            OBJECT_POINTER => (*equal, *hash) = (None, None),
            C_STRING => {
                *describe = Some(describe_c_string);
                *equal = Some(c_strings_are_equal);
                *hash = Some(hash_c_string);
            }
            INTEGER => {
                *describe = Some(describe_integer);
                (*equal, *hash) = (None, None);
            }
            _ => unsupported(),
        }
        policy.memory = match (options & 0xff, options & COPY_IN != 0, personality < C_STRING) {
            (OPAQUE_MEMORY, false, _) | (STRONG, false, false) => Memory::Plain,
            (STRONG, false, true) => Memory::Strong,
            (STRONG, true, true) => Memory::Copy,
            (WEAK | ZEROING_WEAK, false, true) => Memory::Weak,
            _ => unsupported(),
        };
        policy
    }

    #[inline]
    pub fn hold(&self, pointer: Id) -> Slot {
        match self.memory {
            Memory::Plain => {
                let pointer = self.callbacks.retain.map_or(pointer, |retain| retain(Id::default(), pointer));
                self.callbacks.release.map_or(Slot::Plain(pointer), |it| Slot::Custom(Box::new(Custom(pointer, it))))
            }
            memory => match object(pointer) {
                None => Slot::Plain(pointer),
                Some(object) if memory == Memory::Weak => Slot::Weak(Weak::new(object)),
                Some(object) => Slot::Strong(object.copied_if(memory == Memory::Copy)),
            },
        }
    }

    /// Another hold on a member. It is not copied again.
    pub fn share(&self, slot: &Slot) -> Slot {
        match slot {
            Slot::Strong(object) => Slot::Strong(object.clone()),
            _ => slot.load().map_or(Slot::NULL, |member| self.hold(member.pointer)),
        }
    }

    #[inline]
    pub fn hash_of(&self, pointer: Id) -> usize {
        self.hash.map_or(pointer.addr(), |hash| hash(pointer))
    }

    #[inline]
    pub fn are_equal(&self, first: Id, second: Id) -> bool {
        first == second || self.callbacks.equal.is_some_and(|equal| equal(first, second) != 0)
    }

    #[inline]
    pub fn matches(&self, pointer: Id, slot: &Slot) -> bool {
        slot.load().is_some_and(|member| self.are_equal(pointer, member.pointer))
    }

    pub fn describe(&self, pointer: Id) -> String {
        let described = self.callbacks.describe.and_then(|describe| describe(pointer));
        described.map_or_else(|| format!("{pointer:p}"), |text| text.to_string())
    }
}

/// A member, and the hold on it.
pub enum Slot {
    Strong(Owned),
    Weak(Weak),
    Plain(Id),
    Custom(Box<Custom>),
}

/// A pointer, and the callback that releases it.
pub struct Custom(Id, extern "C-unwind" fn(Id, Id));

impl Drop for Custom {
    fn drop(&mut self) {
        self.1(Id::default(), self.0)
    }
}

impl Slot {
    pub const NULL: Self = Self::Plain(std::ptr::null_mut());

    /// `None` if it was weak, and has died.
    #[inline]
    pub fn load(&self) -> Option<Member> {
        let (pointer, alive) = match self {
            Self::Strong(object) => (object.id(), None),
            Self::Plain(pointer) => (*pointer, None),
            Self::Custom(custom) => (custom.0, None),
            Self::Weak(weak) => weak.load().map(|object| (object.id(), Some(object)))?,
        };
        Some(Member { pointer, alive })
    }

    pub fn visit(&self, label: &CStr, visit: &mut dyn FnMut(&CStr, &Object)) {
        if let Self::Strong(object) = self {
            visit(label, object)
        }
    }
}

/// A member that lives while both this and its slot do.
pub struct Member {
    pub pointer: Id,
    alive: Option<Owned>,
}

impl Member {
    /// The pointer, for a method to return. The pool keeps a weak member alive.
    #[inline]
    pub fn returned(self) -> Id {
        self.alive.map_or(self.pointer, |object| object.into_pool().into_id())
    }

    /// For a method that takes the members to be objects.
    pub fn into_object(self) -> Option<Owned> {
        self.alive.or_else(|| object(self.pointer).map(Object::owned))
    }
}
