//! Finding the method that a class has for a name.

use super::table::{self, Registry};
use super::{Class, flag};
use crate::cache::Answer;
use crate::hooks;
use crate::method::Method;
use crate::selector::{Name, Sel};
use crate::sys::hash::{self, Map};
use std::sync::atomic::Ordering::Relaxed;

/// A search that passes this many of one class's methods makes an index of them.
const INDEX_FROM: usize = 48;

type Index = Map<usize, Method>;

impl Class {
    fn index(self, _: &mut Registry) -> Option<&mut Index> {
        // SAFETY: the field holds null or a boxed index, which the class lock guards.
        unsafe { self.0.extras.load(Relaxed).cast::<Index>().as_mut() }
    }

    /// Notes a method that now overrides any other of its name in this class.
    pub(super) fn add_to_index(self, registry: &mut Registry, method: Method) {
        if let Some(index) = self.index(registry) {
            index.insert(method.name().key(), method);
        }
    }

    pub(super) fn drop_index(self, _: &mut Registry) {
        let index = self.0.extras.swap(std::ptr::null_mut(), Relaxed).cast::<Index>();
        if !index.is_null() {
            // SAFETY: the field held a boxed index.
            drop(unsafe { Box::from_raw(index) });
        }
    }

    /// The method in this realized class or its categories, ignoring superclasses.
    pub(super) fn own_method(self, registry: &mut Registry, name: &Name) -> Option<Method> {
        if let Some(index) = self.index(registry) {
            return index.get(&name.key()).copied();
        }
        let mut passed = 0;
        let found = self.own_methods().inspect(|_| passed += 1).find(|method| method.selector().key() == name.key());
        if passed > INDEX_FROM {
            let mut index = Box::new(hash::map());
            index.reserve(passed);
            for method in self.own_methods() {
                index.entry(method.selector().key()).or_insert(method);
            }
            self.0.extras.store(Box::<Index>::into_raw(index).cast(), Relaxed);
        }
        found
    }

    /// Searches the method lists, and caches the answer.
    pub(super) fn refresh(self, registry: &mut Registry, name: &Name) -> Answer {
        let answer = match self.ancestry().find_map(|class| class.own_method(registry, name)) {
            None => Answer::Absent,
            Some(method) if self.has(flag::INITIALIZED) && !is_type_checked(method) => Answer::Ready(method),
            Some(method) => Answer::Withheld(method),
        };
        self.cache().put(registry, name.key(), answer);
        answer
    }

    /// Searches again, for a cache miss or an answer that may no longer need withholding.
    #[cold]
    #[inline(never)]
    pub fn search(self, selector: Sel) -> Option<Method> {
        let name = selector.name();
        self.realized().refresh(&mut table::lock(), name).method()
    }

    #[inline(always)]
    pub fn responds_to(self, selector: Sel) -> bool {
        #[cold]
        #[inline(never)]
        fn slowly(class: Class, selector: Sel) -> bool {
            class.search(selector).is_some()
        }
        self.cache().has_method(selector.key()).unwrap_or_else(|| slowly(self, selector))
    }

    /// The nearest method of that name. This runs no user code.
    #[inline(always)]
    pub fn method(self, selector: Sel) -> Option<Method> {
        match self.cache().get(selector.key()) {
            Some(answer) => answer.method(),
            None => self.search(selector),
        }
    }
}

/// Whether the program wants to hear of sends with the wrong types, and this method could get one.
fn is_type_checked(method: Method) -> bool {
    hooks::is_watching_types() && method.name().variants().any(|variant| variant.disagrees_with(method.selector()))
}
