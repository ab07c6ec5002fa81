//! Works out, from the methods that a class defines, which messages the runtime may skip.
//!
//! A marker method vouches that its class's counting or allocation methods do only what the runtime would do. It stops
//! vouching for a method that a category overrides or that is swizzled.

use super::table::Registry;
use super::{Class, flag};
use crate::method::Method;
use crate::selector::known::Role;
use crate::sys::observer::{self, watch};
use crate::sys::size_class::SizeClass;
use objarc_abi::WORD;

const INHERITED: usize = flag::PACKED_ISA
    | flag::HAS_CONSTRUCTOR
    | flag::HAS_DESTRUCTOR
    | flag::MAY_SKIP_ALLOC
    | flag::OWN_COUNT
    | flag::OWN_ALLOWS_WEAK
    | flag::OWN_RETAIN_WEAK
    | flag::OWN_ALLOC
    | flag::OWN_ALLOC_WITH_ZONE
    | flag::OWN_INIT;
const DERIVED: usize = INHERITED
    | flag::HEADER_AT_HOME
    | flag::COUNTS_INLINE
    | flag::WEAK_INLINE
    | flag::PLAIN_INSTANCES
    | SizeClass::MASK << flag::SIZE_CLASS_SHIFT;

/// A class's own method for each role, and whether that overrides another in the same class.
struct Roles([Option<(Method, bool)>; Role::COUNT]);

impl Roles {
    fn of(class: Class) -> Self {
        let mut roles = [None; Role::COUNT];
        for method in class.own_methods() {
            let role = &mut roles[method.name().role as usize];
            *role = Some(role.map_or((method, false), |(first, _)| (first, true)));
        }
        Self(roles)
    }

    fn method(&self, role: Role) -> Option<Method> {
        self.0[role as usize].map(|(method, _)| method)
    }

    fn has(&self, role: Role) -> bool {
        self.method(role).is_some()
    }
}

fn when(condition: bool, flags: usize) -> usize {
    if condition { flags } else { 0 }
}

impl Class {
    /// Derives the flags and cached methods of a class whose superclass has them.
    pub(super) fn derive_traits(self, registry: &mut Registry) {
        let (own, meta) = (Roles::of(self), Roles::of(self.meta()));
        let superclass = self.superclass();
        let mut flags =
            superclass.map_or(when(meta.has(Role::PackedMarker), flag::PACKED_ISA), |above| above.flags() & INHERITED);

        let (counting_is_vouched, alloc_is_vouched) = (own.has(Role::CountMarker), meta.has(Role::AllocMarker));
        for (roles, role, is_vouched, must_call) in [
            (&own, Role::Retain, counting_is_vouched, flag::OWN_RETAIN),
            (&own, Role::Release, counting_is_vouched, flag::OWN_RELEASE),
            (&own, Role::AllowsWeakReference, counting_is_vouched, flag::OWN_ALLOWS_WEAK),
            (&own, Role::RetainWeakReference, counting_is_vouched, flag::OWN_RETAIN_WEAK),
            (&own, Role::Init, alloc_is_vouched, flag::OWN_INIT),
            (&meta, Role::Alloc, alloc_is_vouched, flag::OWN_ALLOC),
            (&meta, Role::AllocWithZone, alloc_is_vouched, flag::OWN_ALLOC_WITH_ZONE),
        ] {
            if let Some((method, overrides_another)) = roles.0[role as usize] {
                let can_skip = is_vouched && !overrides_another && self.is_as_vouched(registry, method);
                flags = flags & !must_call | when(!can_skip, must_call);
            }
        }
        if superclass.is_none() && self.name() == c"NSZombie" {
            // GNUstep Base's zombies have no counting methods, and report the messages that they must forward.
            flags |= flag::OWN_COUNT;
        }
        if self.has(flag::HEAP_BLOCK) {
            // Whatever a Foundation library adds to the block classes, the runtime counts blocks.
            flags &= !(flag::OWN_COUNT | flag::OWN_ALLOWS_WEAK | flag::OWN_RETAIN_WEAK);
        }
        flags |= when(alloc_is_vouched, flag::MAY_SKIP_ALLOC)
            | when(own.has(Role::Construct), flag::HAS_CONSTRUCTOR)
            | when(own.has(Role::Destruct), flag::HAS_DESTRUCTOR);

        // An observer hears only of what takes a slow path.
        let is_watched = observer::watches(watch::COUNTS);
        let is_at_home = !self.has(flag::IMMORTAL | flag::HAS_GUESTS) && !is_watched;
        let counts_inline = is_at_home && flags & flag::OWN_COUNT == 0;
        flags |= when(is_at_home, flag::HEADER_AT_HOME)
            | when(counts_inline, flag::COUNTS_INLINE)
            | when(counts_inline && flags & (flag::OWN_ALLOWS_WEAK | flag::OWN_RETAIN_WEAK) == 0, flag::WEAK_INLINE);
        if flags & flag::HAS_CONSTRUCTOR == 0 && self.instance_alignment() == WORD {
            let size = self.instance_size() + when(flags & flag::PACKED_ISA == 0, WORD);
            flags |= flag::PLAIN_INSTANCES | SizeClass::of(size, WORD).bits() << flag::SIZE_CLASS_SHIFT;
        }

        Method::store(own.method(Role::Dealloc).or_else(|| superclass?.dealloc()), &self.0.dealloc);
        Method::store(own.method(Role::Construct), &self.0.constructor);
        Method::store(own.method(Role::Destruct).filter(|_| !is_watched), &self.0.destructor);
        self.replace_flags(DERIVED, flags);
    }

    fn is_as_vouched(self, registry: &mut Registry, method: Method) -> bool {
        let code = method.imp() as usize;
        registry.vouched.entry(method.as_ptr().addr()).or_insert((self, code)).1 == code
    }

    /// Derives the traits again for a class, or a metaclass's class, and all below it.
    pub fn rederive_traits(self, registry: &mut Registry) {
        self.instance_side().subtree(registry).for_each(|class| class.derive_traits(registry));
    }

    /// Sets a flag that describes this class's instances, and not those of its subclasses.
    pub fn mark(self, registry: &mut Registry, kind: usize) {
        if !self.has(kind) {
            self.realize(registry);
            self.set(kind);
            self.derive_traits(registry);
        }
    }
}
