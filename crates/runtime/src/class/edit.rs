//! Changes to a class that is in use, and what its caches and fast paths must learn of them.

use super::table::{self, Registry};
use super::{Class, flag};
use crate::hooks;
use crate::method::Method;
use crate::selector::known::Role;
use crate::selector::{self, Name, Sel};
use crate::sys::text::Text;
use objarc_abi::class::RawCategory;
use objarc_abi::member::{Imp, MethodList, RawMethod};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Relaxed, Release};

/// The methods in a list that the runtime makes. Seven fill a size class of the heap exactly.
const LIST_CAPACITY: usize = 7;

impl Class {
    /// Brings everything up to date with methods that were just added to this class, those that override others last.
    fn note_methods(self, registry: &mut Registry, methods: impl Iterator<Item = Method> + Clone) {
        let mut has_role = false;
        for method in methods.clone() {
            has_role |= method.name().role != Role::Ordinary;
            self.add_to_index(registry, method);
        }
        for heir in self.heirs(registry) {
            for name in methods.clone().map(Method::name).filter(|name| heir.cache().get(name.key()).is_some()) {
                heir.refresh(registry, name);
            }
        }
        if has_role {
            self.rederive_traits(registry);
        }
        hooks::objc_method_cache_version.fetch_add(1, Release);
    }

    fn append_method(self, registry: &mut Registry, method: RawMethod) -> Method {
        let list = self.0.methods.load(Relaxed);
        if self.has(flag::CAN_APPEND_METHODS) {
            // SAFETY: the flag says that the first list was made below, with room for `LIST_CAPACITY` entries.
            unsafe {
                let count = (*list).count.load(Relaxed);
                if (count as usize) < LIST_CAPACITY {
                    let entry = list.add(1).cast::<RawMethod>().add(count as usize);
                    entry.write(method);
                    (*list).count.store(count + 1, Release);
                    return Method(&*entry);
                }
            }
        }
        self.set(flag::CAN_APPEND_METHODS);
        Method(self.method_lists().push(registry, method, LIST_CAPACITY))
    }

    /// Adds a method, or fails with the one that this class itself already has.
    pub fn add_method(self, selector: Sel, imp: Imp, types: Option<Text>) -> Result<(), Method> {
        let name = selector.name();
        let selector = types.map_or(name.selector(), |types| selector::typed(name, types));
        let registry = &mut table::lock();
        self.realize(registry);
        if let Some(existing) = self.own_method(registry, name) {
            return Err(existing);
        }
        let types = selector.types().unwrap_or(Text::new(c"")).as_ptr();
        let method =
            self.append_method(registry, RawMethod { imp: AtomicPtr::new(imp as _), selector: selector.0, types });
        self.note_methods(registry, std::iter::once(method));
        Ok(())
    }

    /// Returns the old code, if this class itself had such a method.
    pub fn replace_method(self, selector: Sel, imp: Imp, types: Option<Text>) -> Option<Imp> {
        self.add_method(selector, imp, types).err().map(|method| set_imp(&mut table::lock(), method, imp))
    }

    /// # Safety
    /// `list` must be null, or a whole list that is never freed and is in no other class.
    unsafe fn add_method_list(self, registry: &mut Registry, list: *mut MethodList) {
        if !list.is_null() {
            self.replace_flags(flag::CAN_APPEND_METHODS, 0);
            // SAFETY: the caller's promise.
            let methods = unsafe { MethodList::entries(list) }.rev().map(Method);
            // A search compares keys, so the selectors must be registered before it can see them.
            methods.clone().for_each(|method| _ = method.name());
            // SAFETY: the caller's promise.
            unsafe { self.method_lists().prepend(registry, list) };
            self.note_methods(registry, methods);
        }
    }

    /// # Safety
    /// The category must be one that clang emitted, in a library that stays loaded, and is added only once.
    pub unsafe fn add_category(self, registry: &mut Registry, category: &RawCategory) {
        // The class now has lists that cannot be freed.
        self.replace_flags(flag::RUNTIME_MADE, 0);
        // SAFETY: the caller's promise.
        unsafe {
            self.protocols().prepend(registry, category.protocols);
            self.properties().prepend(registry, category.properties);
            self.meta().properties().prepend(registry, category.class_properties);
            self.add_method_list(registry, category.instance_methods);
            self.meta().add_method_list(registry, category.class_methods);
        }
    }

    /// Moves a class below another, without moving its ivars. Returns false if that would make a loop.
    pub fn set_superclass(self, superclass: Class) -> bool {
        let registry = &mut table::lock();
        self.realize(registry);
        superclass.realize(registry);
        let (class, superclass) = (self.instance_side(), superclass.instance_side());
        if superclass.is_subclass_of(class) {
            return false;
        }
        class.detach(registry);
        class.attach(registry, Some(superclass));
        for below in class.subtree(registry) {
            Self::link(&below.meta().0.isa, Some(superclass.meta().meta()));
            for side in [below, below.meta()] {
                for key in side.cache().keys() {
                    // SAFETY: caches are keyed on names.
                    side.refresh(registry, unsafe { Name::from_key(key) });
                }
            }
        }
        class.rederive_traits(registry);
        hooks::objc_method_cache_version.fetch_add(1, Release);
        true
    }
}

/// Swizzles a method, and returns its old code.
pub fn set_imp(registry: &mut Registry, method: Method, imp: Imp) -> Imp {
    let old = method.swap_imp(imp);
    if let Some(&(class, _)) = registry.vouched.get(&method.as_ptr().addr()) {
        class.rederive_traits(registry);
    }
    old
}
