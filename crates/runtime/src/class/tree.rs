//! The links from a class down to its subclasses.
//!
//! Only classes are linked, since metaclasses form the same tree. That frees a metaclass's two link fields to hold its
//! class and that class's previous sibling.

use super::Class;
use super::table::Registry;

impl Class {
    /// The class of which this realized metaclass is the metaclass, or else this class itself.
    pub fn instance_side(self) -> Self {
        if self.is_meta() { Self::follow(&self.0.first_subclass).unwrap_or(self) } else { self }
    }

    pub(super) fn first_subclass(self) -> Option<Self> {
        Self::follow(&self.0.first_subclass)
    }

    fn next_sibling(self) -> Option<Self> {
        Self::follow(&self.0.next_sibling)
    }

    /// Links a class and its metaclass below `superclass`.
    pub(super) fn attach(self, _: &mut Registry, superclass: Option<Self>) {
        let meta = self.meta();
        Self::link(&meta.0.first_subclass, Some(self));
        Self::link(&meta.0.isa, Some(superclass.map_or(meta, |superclass| superclass.meta().meta())));
        Self::link(&meta.0.superclass, Some(superclass.map_or(self, Self::meta)));
        Self::link(&self.0.superclass, superclass);

        let next = superclass.and_then(Self::first_subclass);
        Self::link(&self.0.next_sibling, next);
        Self::link(&meta.0.next_sibling, None);
        if let Some(next) = next {
            Self::link(&next.meta().0.next_sibling, Some(self));
        }
        if let Some(superclass) = superclass {
            Self::link(&superclass.0.first_subclass, Some(self));
        }
    }

    pub(super) fn detach(self, _: &mut Registry) {
        let Some(superclass) = self.superclass() else { return };
        let (previous, next) = (self.meta().next_sibling(), self.next_sibling());
        Self::link(previous.map_or(&superclass.0.first_subclass, |previous| &previous.0.next_sibling), next);
        if let Some(next) = next {
            Self::link(&next.meta().0.next_sibling, previous);
        }
    }

    /// This class and all below it, each before its subclasses.
    pub(super) fn subtree(self, _: &Registry) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self), move |class| {
            class
                .first_subclass()
                .or_else(|| class.ancestry().take_while(|&above| above != self).find_map(Self::next_sibling))
        })
    }

    /// Every class and metaclass that inherits this one's methods, itself included.
    pub(super) fn heirs(self, registry: &Registry) -> impl Iterator<Item = Self> + use<> {
        let includes_metaclasses = self.is_meta() || self.superclass().is_none();
        let both_sides =
            move |class: Self| [(!self.is_meta()).then_some(class), includes_metaclasses.then(|| class.meta())];
        self.instance_side().subtree(registry).flat_map(both_sides).flatten()
    }
}
