//! The methods that the two root classes share. Neither can inherit them.

macro_rules! root_methods {
    ($root:ident) => {
        methods!(
            impl Class<$root> {
                /// Tells the runtime to keep the count in the isa.
                fn _objarcPackedIsa(&self) {}

                fn load(&self) {}

                fn initialize(&self) {}

                fn alloc(&self) -> Option<Owned<$root>> {
                    self.allocWithZone(std::ptr::null_mut())
                }

                fn allocWithZone(&self, _zone: Zone) -> Option<Owned<$root>> {
                    Some(self.instantiate(0))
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

                fn description(&self) -> Owned<NSString> {
                    NSString::from_c_lossy(self.name())
                }
            }
        );

        // The runtime's root functions accept any live object: tagged pointers, classes, literals and blocks too.
        methods!(
            impl $root {
                /// Tells the runtime that it keeps the count, unless a subclass overrides `-retain` or `-release`.
                fn _ARCCompliantRetainRelease(&self) {}

                fn retain(&self) -> Id {
                    // SAFETY: the object is live.
                    unsafe { $crate::objc::runtime::_objc_rootRetain(self.id()) }
                }

                fn release(&self) {
                    // SAFETY: the sender gives up a reference.
                    unsafe { $crate::objc::runtime::_objc_rootRelease(self.id()) }
                }

                fn autorelease(&self) -> Id {
                    // SAFETY: the sender gives up a reference.
                    unsafe { $crate::objc::runtime::_objc_rootAutorelease(self.id()) }
                }

                fn retainCount(&self) -> usize {
                    // SAFETY: the object is live.
                    unsafe { $crate::objc::runtime::_objc_rootRetainCount(self.id()) }
                }

                fn dealloc(&self) {
                    // SAFETY: this message is the last use of the object.
                    unsafe { $crate::objc::runtime::_objc_rootDealloc(self.id()) }
                }

                fn allowsWeakReference(&self) -> bool {
                    // SAFETY: the object's memory is still there.
                    unsafe { $crate::objc::runtime::_objc_rootIsDeallocating(self.id()) == 0 }
                }

                fn retainWeakReference(&self) -> bool {
                    // SAFETY: the object's memory is still there.
                    unsafe { $crate::objc::runtime::_objc_rootTryRetain(self.id()) != 0 }
                }

                fn zone(&self) -> Zone {
                    $crate::object::NSDefaultMallocZone()
                }
            }
        );

        methods!(
            impl $root {
                fn self_(&self) -> &Self {
                    self
                }

                fn isEqual(&self, other: Option<&Object>) -> bool {
                    other.is_some_and(|other| self.is(other))
                }

                fn hash(&self) -> usize {
                    self.address()
                }

                fn class(&self) -> &Class {
                    // SAFETY: the object is live. Unlike the isa, this passes over a class that the runtime hides.
                    unsafe { Class::from_raw($crate::objc::runtime::object_getClass(self.id())) }
                }

                fn superclass(&self) -> Option<&Class> {
                    self.class().ancestry().nth(1)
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
    };
}
pub(crate) use root_methods;
