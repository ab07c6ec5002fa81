//! `NSObject`. A class object inherits the instance methods of its root class, so many of them serve both.

use super::{OBJECT, root_methods};
use crate::objc::runtime;
use crate::prelude::*;
use objarc_abi::member::Imp;
use std::ptr;

class!(pub NSObject: Object, protocols = [OBJECT]);

root_methods!(NSObject);

methods!(
    impl Class<NSObject> {
        /// Tells the runtime that it may skip this class's `+alloc`, `+allocWithZone:` and `-init`.
        fn _TrivialAllocInit(&self) {}

        fn new(&self) -> Id {
            // SAFETY: `self` is a class. The runtime sends only the messages that a subclass overrides.
            unsafe { runtime::objc_alloc_init(self.raw()) }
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

    }
);

methods!(
    impl NSObject {
        fn init(&self) -> Option<&Self> {
            Some(self)
        }

        fn copy(&self) -> Option<Owned> {
            self.copyWithZone(ptr::null_mut())
        }

        fn mutableCopy(&self) -> Option<Owned> {
            self.mutableCopyWithZone(ptr::null_mut())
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

    }
);

impl NSObject {
    pub fn typed_isa(&self) -> &Class<Self> {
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
