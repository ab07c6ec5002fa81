//! `NSProxy`, a root class that answers as little as it can, so that nearly every message is forwarded.

use super::NSInvocation;
use super::shape::Shape;
use super::signature::NSMethodSignature;
use crate::object::{OBJECT, root_methods};
use crate::prelude::*;
use std::ptr;

class!(pub NSProxy: Object, protocols = [OBJECT]);

root_methods!(NSProxy);

// A class inherits its root's instance methods, and these must not be forwarded.
methods!(
    impl Class<NSProxy> {
        fn isProxy(&self) -> bool {
            false
        }

        fn respondsToSelector(&self, selector: Option<Sel>) -> bool {
            selector.is_some_and(|selector| self.isa().has_method(selector))
        }

        fn isKindOfClass(&self, class: Option<&Class>) -> bool {
            class.is_some_and(|class| self.isa().inherits(class))
        }

        fn isMemberOfClass(&self, class: Option<&Class>) -> bool {
            class.is_some_and(|class| self.isa().is(class))
        }

        fn methodSignatureForSelector(&self, selector: Option<Sel>) -> Option<Owned<NSMethodSignature>> {
            NSMethodSignature::in_class(self.isa(), selector?)
        }

        fn forwardInvocation(&self, invocation: &NSInvocation) {
            self.refuse(invocation.selector().unwrap_or(sel!(c"forwardInvocation:")))
        }
    }
);

methods!(
    impl NSProxy {
        fn isProxy(&self) -> bool {
            true
        }

        fn methodSignatureForSelector(&self, _selector: Option<Sel>) -> Option<Owned<NSMethodSignature>> {
            self.abstract_method(c"methodSignatureForSelector:")
        }

        fn forwardInvocation(&self, _invocation: &NSInvocation) {
            self.abstract_method(c"forwardInvocation:")
        }

        fn respondsToSelector(&self, selector: Option<Sel>) -> bool {
            self.ask(sel!(c"respondsToSelector:"), c"C@::", selector.map_or(ptr::null(), Sel::raw).cast())
        }

        fn isKindOfClass(&self, class: Option<&Class>) -> bool {
            self.ask(sel!(c"isKindOfClass:"), c"C@:#", class.map_or(ptr::null_mut(), Class::id).cast())
        }

        fn isMemberOfClass(&self, class: Option<&Class>) -> bool {
            self.ask(sel!(c"isMemberOfClass:"), c"C@:#", class.map_or(ptr::null_mut(), Class::id).cast())
        }

        fn conformsToProtocol(&self, protocol: Option<&Protocol>) -> bool {
            self.ask(sel!(c"conformsToProtocol:"), c"C@:@", protocol.map_or(ptr::null_mut(), Protocol::id).cast())
        }
    }
);

impl NSProxy {
    /// Forwards a question about the object that this stands for.
    fn ask(&self, selector: Sel, types: &CStr, mut argument: *const c_void) -> bool {
        let invocation = class::<NSInvocation>().blank(Shape::of(types));
        invocation.setTarget(self.id());
        invocation.setSelector(Some(selector));
        invocation.setArgument_atIndex((&raw mut argument).cast(), 2);
        self.forward_fully(selector, &invocation);
        let mut answer = 0u8;
        invocation.getReturnValue((&raw mut answer).cast());
        answer != 0
    }
}
