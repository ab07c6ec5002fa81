//! The protocols of every object, and of those that can be copied.

use crate::prelude::*;
use objarc_abi::member::Imp;
use std::fmt;

protocol!(pub OBJECT = c"NSObject" {
    fn isEqual(&self, other: Option<&Object>) -> bool;
    fn hash(&self) -> usize;
    fn superclass(&self) -> Option<&Class>;
    fn class(&self) -> &Class;
    fn self_(&self) -> Id;
    fn performSelector(&self, selector: Sel) -> Id;
    fn performSelector_withObject(&self, selector: Sel, object: Id) -> Id;
    fn performSelector_withObject_withObject(&self, selector: Sel, first: Id, second: Id) -> Id;
    fn isProxy(&self) -> bool;
    fn isKindOfClass(&self, class: Option<&Class>) -> bool;
    fn isMemberOfClass(&self, class: Option<&Class>) -> bool;
    fn conformsToProtocol(&self, protocol: Option<&Protocol>) -> bool;
    fn respondsToSelector(&self, selector: Option<Sel>) -> bool;
    fn retain(&self) -> Id;
    fn release(&self);
    fn autorelease(&self) -> Id;
    fn retainCount(&self) -> usize;
    fn zone(&self) -> Zone;
    fn description(&self) -> Option<Owned<NSString>>;
    fn debugDescription(&self) -> Option<Owned<NSString>>;
});

protocol!(pub COPYING = c"NSCopying" {
    fn copyWithZone(&self, zone: Zone) -> Option<Owned>;
});

protocol!(pub MUTABLE_COPYING = c"NSMutableCopying" {
    fn mutableCopyWithZone(&self, zone: Zone) -> Option<Owned>;
});

messages!(
    impl Object {
        fn copy(&self) -> Option<Owned>;
        fn mutableCopy(&self) -> Option<Owned>;
        fn doesNotRecognizeSelector(&self, selector: Sel);
        fn methodForSelector(&self, selector: Sel) -> Option<Imp>;
    }
);

impl Object {
    /// Whether the two are one object, or `-isEqual:` says so. Collections compare in this way.
    #[inline]
    pub fn equals(&self, other: &Object) -> bool {
        self.is(other) || self.isEqual(Some(other))
    }

    /// Its `-description`, with a stand-in for nil.
    pub fn shown(&self) -> Owned<NSString> {
        self.description().unwrap_or_else(|| ns!("(null)").owned())
    }

    pub fn raise_unrecognized(&self, selector: Sel) -> ! {
        let kind = if self.isa().is_metaclass() { "class" } else { "instance" };
        let method = self.method_name(selector);
        raise!(NSInvalidArgumentException, "{method}: unrecognized selector sent to {kind} {self:p}")
    }

    /// Raises, for a primitive method that a subclass of a class cluster did not override.
    #[cold]
    pub fn abstract_method(&self, selector: &CStr) -> ! {
        raise!(NSInvalidArgumentException, "{} is abstract: define it", self.method_name(Sel::named(selector)))
    }
}

/// Shows the object's `-description`.
impl fmt::Display for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.shown().fmt(formatter)
    }
}
