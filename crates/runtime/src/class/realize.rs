//! Turns a class as clang emitted it into one that the runtime can use.
//!
//! The loader realizes each class in a library. A class that is needed sooner, as a superclass or by a constructor, is
//! realized then.

use super::table::{self, Registry};
use super::{Class, flag};
use objarc_abi::class::RawClass;

impl Class {
    #[inline]
    pub fn realized(self) -> Self {
        if !self.has(flag::REALIZED) {
            self.realize(&mut table::lock());
        }
        self
    }

    #[cold]
    pub fn realize(self, registry: &mut Registry) {
        // A metaclass has no link to its class until that is realized.
        if self.has(flag::REALIZED | flag::META) {
            return;
        }
        let superclass = self.superclass();
        if superclass.is_some_and(|superclass| !superclass.has(flag::REALIZED)) {
            let waiting: Vec<_> = self.ancestry().skip(1).take_while(|class| !class.has(flag::REALIZED)).collect();
            waiting.into_iter().rev().for_each(|class| class.realize(registry));
        }
        self.attach(registry, superclass);
        self.place_ivars();
        self.meta().set_layout(size_of::<RawClass>(), align_of::<RawClass>());
        self.meta().set(flag::IMMORTAL);
        if self.name() == c"NSConstantString" {
            // A literal may be retained before the loader has seen any.
            self.set(flag::IMMORTAL);
        }
        self.derive_traits(registry);
        registry.addresses.insert(self.address());
        self.meta().set(flag::REALIZED);
        self.set(flag::REALIZED);
    }
}
