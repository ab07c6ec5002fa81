//! `NSObject`. A class object inherits the instance methods of its root class, so many of them serve both.

use super::{OBJECT, zone};
use crate::objc::runtime;
use crate::prelude::*;
use objarc_abi::member::Imp;
use std::ptr;

class!(pub NSObject: Object, protocols = [OBJECT]);

methods!(
    impl Class<NSObject> {
        /// Tells the runtime to keep the count in the isa.
        fn _objarcPackedIsa(&self) {}

        /// Tells the runtime that it may skip this class's `+alloc`, `+allocWithZone:` and `-init`.
        fn _TrivialAllocInit(&self) {}

        fn load(&self) {}

        fn initialize(&self) {}

        fn alloc(&self) -> Option<Owned<NSObject>> {
            self.allocWithZone(ptr::null_mut())
        }

        fn allocWithZone(&self, _zone: Zone) -> Option<Owned<NSObject>> {
            Some(self.instantiate(0))
        }

        fn new(&self) -> Id {
            // SAFETY: `self` is a class. The runtime sends only the messages that a subclass overrides.
            unsafe { runtime::objc_alloc_init(self.raw()) }
        }

        fn dealloc(&self) {}

        fn class(&self) -> &Class {
            self
        }

        fn superclass(&self) -> Option<&Class> {
            self.ancestry().nth(1)
        }

        fn isSubclassOfClass(&self, other: Option<&Class>) -> bool {
            other.is_some_and(|other| self.inherits(other))
        }

        fn conformsToProtocol(&self, protocol: Option<&Protocol>) -> bool {
            protocol.is_some_and(|protocol| protocol.is_adopted_by(self))
        }

        fn instancesRespondToSelector(&self, selector: Option<Sel>) -> bool {
            selector.is_some_and(|selector| self.resolves(self, selector))
        }

        fn instanceMethodForSelector(&self, selector: Sel) -> Option<Imp> {
            self.implementation(self, selector)
        }

        fn respondsToSelector(&self, selector: Option<Sel>) -> bool {
            selector.is_some_and(|selector| self.resolves(self.isa(), selector))
        }

        fn methodForSelector(&self, selector: Sel) -> Option<Imp> {
            self.implementation(self.isa(), selector)
        }

        fn resolveInstanceMethod(&self, _selector: Option<Sel>) -> bool {
            false
        }

        fn resolveClassMethod(&self, _selector: Option<Sel>) -> bool {
            false
        }

        fn copyWithZone(&self, _zone: Zone) -> &Object {
            self
        }

        fn mutableCopyWithZone(&self, _zone: Zone) -> &Object {
            self
        }

        fn description(&self) -> Owned<NSString> {
            NSString::from_c_lossy(self.name())
        }
    }
);

// The runtime's root functions accept any live object: tagged pointers, classes, literals and blocks too.
methods!(
    impl NSObject {
        /// Tells the runtime that it keeps the count, unless a subclass overrides `-retain` or `-release`.
        fn _ARCCompliantRetainRelease(&self) {}

        fn retain(&self) -> Id {
            // SAFETY: the object is live.
            unsafe { runtime::_objc_rootRetain(self.id()) }
        }

        fn release(&self) {
            // SAFETY: the sender gives up a reference.
            unsafe { runtime::_objc_rootRelease(self.id()) }
        }

        fn autorelease(&self) -> Id {
            // SAFETY: the sender gives up a reference.
            unsafe { runtime::_objc_rootAutorelease(self.id()) }
        }

        fn retainCount(&self) -> usize {
            // SAFETY: the object is live.
            unsafe { runtime::_objc_rootRetainCount(self.id()) }
        }

        fn dealloc(&self) {
            // SAFETY: this message is the last use of the object.
            unsafe { runtime::_objc_rootDealloc(self.id()) }
        }

        fn allowsWeakReference(&self) -> bool {
            // SAFETY: the object's memory is still there.
            unsafe { runtime::_objc_rootIsDeallocating(self.id()) == 0 }
        }

        fn retainWeakReference(&self) -> bool {
            // SAFETY: the object's memory is still there.
            unsafe { runtime::_objc_rootTryRetain(self.id()) != 0 }
        }

        fn zone(&self) -> Zone {
            zone::NSDefaultMallocZone()
        }
    }
);

methods!(
    impl NSObject {
        fn init(&self) -> Option<&Self> {
            Some(self)
        }

        fn self_(&self) -> &Self {
            self
        }

        fn copy(&self) -> Option<Owned> {
            self.copyWithZone(ptr::null_mut())
        }

        fn mutableCopy(&self) -> Option<Owned> {
            self.mutableCopyWithZone(ptr::null_mut())
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.is_some_and(|other| self.is(other))
        }

        fn hash(&self) -> usize {
            self.address()
        }

        fn class(&self) -> &Class {
            // SAFETY: the object is live. Unlike the isa, this passes over a class that the runtime hides.
            unsafe { Class::from_raw(runtime::object_getClass(self.id())) }
        }

        fn superclass(&self) -> Option<&Class> {
            self.class().ancestry().nth(1)
        }

        fn isProxy(&self) -> bool {
            false
        }

        fn isKindOfClass(&self, class: Option<&Class>) -> bool {
            class.is_some_and(|class| self.isa().inherits(class))
        }

        fn isMemberOfClass(&self, class: Option<&Class>) -> bool {
            let is_class = self.isa().is_metaclass();
            class.is_some_and(|class| if is_class { self.isa().is(class) } else { self.class().is(class) })
        }

        fn conformsToProtocol(&self, protocol: Option<&Protocol>) -> bool {
            protocol.is_some_and(|protocol| protocol.is_adopted_by(self.isa()))
        }

        fn respondsToSelector(&self, selector: Option<Sel>) -> bool {
            selector.is_some_and(|selector| self.typed_isa().resolves(self.isa(), selector))
        }

        fn methodForSelector(&self, selector: Sel) -> Option<Imp> {
            self.typed_isa().implementation(self.isa(), selector)
        }

        fn performSelector(&self, selector: Sel) -> Id {
            // SAFETY: the caller vouches for the signature. The result may be no object, so it is left alone.
            unsafe { send::<Id>(self, selector, ()) }
        }

        fn performSelector_withObject(&self, selector: Sel, object: Id) -> Id {
            // SAFETY: as for `performSelector`.
            unsafe { send::<Id>(self, selector, (object,)) }
        }

        fn performSelector_withObject_withObject(&self, selector: Sel, first: Id, second: Id) -> Id {
            // SAFETY: as for `performSelector`.
            unsafe { send::<Id>(self, selector, (first, second)) }
        }

        fn doesNotRecognizeSelector(&self, selector: Sel) {
            self.raise_unrecognized(selector)
        }

        fn description(&self) -> Option<Owned<NSString>> {
            Some(NSString::from_utf8(&format!("<{}: {:p}>", self.class(), self)))
        }

        fn debugDescription(&self) -> Option<Owned<NSString>> {
            self.description()
        }
    }
);

impl NSObject {
    fn typed_isa(&self) -> &Class<Self> {
        // SAFETY: an instance's class inherits from this one.
        unsafe { Class::from_raw(self.isa().raw()) }
    }
}

impl Class<NSObject> {
    /// Whether `owner`, which is this class or its metaclass, has the method once it has had its chance to add it.
    pub fn resolves(&self, owner: &Class, selector: Sel) -> bool {
        let ask = if owner.is_metaclass() { Self::resolveClassMethod } else { Self::resolveInstanceMethod };
        owner.has_method(selector) || ask(self, Some(selector)) && owner.has_method(selector)
    }

    fn implementation(&self, owner: &Class, selector: Sel) -> Option<Imp> {
        self.resolves(owner, selector);
        // SAFETY: both are valid.
        unsafe { runtime::class_getMethodImplementation(owner.raw(), selector.raw()) }
    }
}
