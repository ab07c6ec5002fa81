//! Classes that are made and disposed of at run time.

use super::table::{self, Registry};
use super::{Class, flag};
use crate::sys::out_of_memory;
use crate::sys::{heap, warning};
use objarc_abi::class::RawClass;
use std::ffi::CStr;
use std::ptr::{self, NonNull};

impl Class {
    /// Makes a class and its metaclass, with `extra` zeroed bytes after each, that cannot yet be found by name.
    pub fn allocate(registry: &mut Registry, superclass: Option<Class>, name: &CStr, extra: usize) -> Option<Self> {
        let half = size_of::<RawClass>().checked_add(extra)?.checked_next_multiple_of(align_of::<RawClass>())?;
        let name = name.to_bytes_with_nul();
        let block = heap::allocate_zeroed(half.checked_mul(2)?.checked_add(name.len())?, align_of::<RawClass>())?;
        let superclass = superclass.map_or(ptr::null_mut(), Self::as_ptr);
        // SAFETY: the block has room for the class, the metaclass and the name, and lives until `dispose`.
        let class = unsafe {
            let (class, meta, text) =
                (block.cast::<RawClass>(), block.add(half).cast::<RawClass>(), block.add(2 * half).as_ptr());
            text.copy_from_nonoverlapping(name.as_ptr(), name.len());
            meta.write(RawClass::new(text.cast(), ptr::null(), ptr::null(), flag::META));
            class.write(RawClass::new(text.cast(), meta.as_ptr(), superclass, flag::RUNTIME_MADE | flag::LOAD_SENT));
            Self(class.as_ref())
        };
        class.realize(registry);
        Some(class)
    }

    /// Makes a subclass for one object's own methods.
    pub fn allocate_hidden(self) -> Self {
        let registry = &mut table::lock();
        let hidden = Self::allocate(registry, Some(self), self.name(), 0)
            .unwrap_or_else(|| out_of_memory(size_of::<RawClass>()));
        hidden.set(flag::HIDDEN | flag::REGISTERED | self.flags() & (flag::IMMORTAL | flag::HEAP_BLOCK));
        hidden.derive_traits(registry);
        hidden
    }

    /// Removes a class, and frees it if the runtime made all of it.
    ///
    /// # Safety
    /// The class must have no instances, and is not used again.
    pub unsafe fn dispose(self) {
        let registry = &mut table::lock();
        if self.is_meta() {
            return warning!("cannot dispose of the metaclass {self}: pass its class");
        }
        if let Some(subclass) = self.first_subclass() {
            return warning!("cannot dispose of the class {self} while it has the subclass {subclass}");
        }
        registry.forget(self);
        if !self.has(flag::RUNTIME_MADE) {
            return;
        }
        self.detach(registry);
        crate::hooks::objc_method_cache_version.fetch_add(1, std::sync::atomic::Ordering::Release);
        for side in [self.meta(), self] {
            side.own_methods().for_each(|method| _ = registry.vouched.remove(&method.as_ptr().addr()));
            side.drop_index(registry);
            // SAFETY: the runtime made each of these, and the caller says that nothing uses them.
            unsafe {
                side.cache().free();
                side.method_lists().free();
                side.properties().free();
                side.protocols().free();
                side.free_ivars();
            }
        }
        // SAFETY: the class starts the block that `allocate` made.
        unsafe { heap::free(NonNull::from(self.0).cast()) };
    }
}
