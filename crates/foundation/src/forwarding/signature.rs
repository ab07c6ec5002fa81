//! `NSMethodSignature`, and finding the one for a selector.

use super::shape::Shape;
use crate::objc::runtime;
use crate::prelude::*;
use std::ptr;

class!(pub NSMethodSignature: NSObject, state = Parsed);

#[derive(Default)]
pub struct Parsed(Option<&'static Shape>);

impl State for Parsed {}

impl NSMethodSignature {
    pub(super) fn of(shape: &'static Shape) -> Owned<Self> {
        Self::create(Parsed(Some(shape)))
    }

    pub(super) fn shape(&self) -> &'static Shape {
        let shape = self.downcast::<Self>().and_then(|signature| signature.state().0);
        shape.unwrap_or_else(|| raise!(NSInvalidArgumentException, "{self:p} is not a complete NSMethodSignature"))
    }

    /// That of `owner`'s method, or else of one that a protocol of the class declares.
    pub(super) fn in_class(owner: &Class, selector: Sel) -> Option<Owned<Self>> {
        let declared = || owner.ancestry().find_map(|class| declared_types(class, selector));
        Some(Self::of(Shape::of(owner.method_types(selector).or_else(declared)?)))
    }
}

fn declared_types(owner: &Class, selector: Sel) -> Option<&'static CStr> {
    let is_instances = !owner.is_metaclass();
    let class = if is_instances { owner } else { Class::named(owner.name())? };
    let mut count = 0;
    // SAFETY: the runtime returns that many protocols, in memory that is ours to free.
    unsafe {
        let protocols = runtime::class_copyProtocolList(class.raw(), &mut count);
        let places = c_array(protocols, count as usize).iter().flat_map(|protocol| [(*protocol, 1), (*protocol, 0)]);
        let found = places
            .map(|(protocol, is_required)| {
                runtime::protocol_getMethodDescription(protocol, selector.raw(), is_required, is_instances.into()).types
            })
            .find(|types| !types.is_null());
        libc::free(protocols.cast_mut().cast());
        found.map(|types| CStr::from_ptr(types))
    }
}

methods!(
    impl Class<NSMethodSignature> {
        fn signatureWithObjCTypes(&self, types: &CStr) -> Owned<NSMethodSignature> {
            NSMethodSignature::of(Shape::of(types))
        }
    }
);

methods!(
    impl NSMethodSignature {
        fn numberOfArguments(&self) -> usize {
            self.shape().arguments().len()
        }

        fn getArgumentTypeAtIndex(&self, index: usize) -> *const c_char {
            let arguments = self.shape().arguments();
            let Some(argument) = arguments.get(index) else {
                let (method, last) = ("-[NSMethodSignature getArgumentTypeAtIndex:]", arguments.len() as isize - 1);
                raise!(NSInvalidArgumentException, "{method}: index ({index}) out of bounds [0, {last}]")
            };
            argument.encoding.as_ptr()
        }

        fn methodReturnType(&self) -> *const c_char {
            self.shape().result().encoding.as_ptr()
        }

        fn methodReturnLength(&self) -> usize {
            self.shape().result().size
        }

        fn frameLength(&self) -> usize {
            self.shape().frame_size
        }

        fn isOneway(&self) -> bool {
            self.shape().is_oneway
        }

        fn hash(&self) -> usize {
            self.shape().frame_size
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            let other = other.and_then(Object::downcast::<Self>).map(Self::shape);
            other.is_some_and(|other| ptr::eq(other, self.shape()) || other.slots == self.shape().slots)
        }
    }
);

methods!(
    impl NSObject {
        fn methodSignatureForSelector(&self, selector: Option<Sel>) -> Option<Owned<NSMethodSignature>> {
            self.typed_isa().resolves(self.isa(), selector?);
            NSMethodSignature::in_class(self.isa(), selector?)
        }
    }
);

methods!(
    impl Class<NSObject> {
        fn methodSignatureForSelector(&self, selector: Option<Sel>) -> Option<Owned<NSMethodSignature>> {
            self.resolves(self.isa(), selector?);
            NSMethodSignature::in_class(self.isa(), selector?)
        }

        fn instanceMethodSignatureForSelector(&self, selector: Option<Sel>) -> Option<Owned<NSMethodSignature>> {
            self.resolves(self, selector?);
            NSMethodSignature::in_class(self, selector?)
        }
    }
);
