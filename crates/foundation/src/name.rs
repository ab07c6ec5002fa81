//! The `name` property of threads, locks, queues and caches.

use crate::prelude::*;
use std::sync::Arc;

/// The `Arc` lets a reader retain the string outside the lock.
#[derive(Default)]
pub struct Name(Locked<Option<Arc<Owned<NSString>>>>);

impl Name {
    pub fn get(&self) -> Option<Owned<NSString>> {
        let name = self.0.lock().clone();
        name.as_deref().cloned()
    }

    pub fn set(&self, name: Option<&NSString>) {
        self.0.replace(name.map(|name| Arc::new(name.frozen())));
    }

    pub fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.0.peek(|name| name.iter().for_each(|name| visit(c"name", name)));
    }
}

/// Gives each class the property, from the field `name` of its state.
macro_rules! named {
    ($($class:ty),*) => {$(
        methods!(
            impl $class {
                fn name(&self) -> Option<Owned<NSString>> {
                    self.state().name.get()
                }

                fn setName(&self, name: Option<&NSString>) {
                    self.state().name.set(name)
                }
            }
        );
    )*};
}
pub(crate) use named;
