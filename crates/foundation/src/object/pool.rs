//! `NSAutoreleasePool`, a handle on one of the runtime's pools, and memory that lives as long as a pool.

use crate::objc::runtime;
use crate::prelude::*;
use std::cell::Cell;

class!(NSAutoreleasePool: NSObject, state = Token);

/// What pops the pool, or null before `-init`.
#[derive(Default)]
struct Token(Cell<*mut c_void>);

impl State for Token {}

class!(
    /// The first entry in a pool, and the real owner of its handle. So a handle dies with its pool, even when an outer
    /// pool is what gets drained.
    NSAutoreleasePoolOwner: NSObject, state = Handle
);

#[derive(Default)]
struct Handle(Option<std::mem::ManuallyDrop<Owned<NSAutoreleasePool>>>);

impl State for Handle {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.0.iter().for_each(|pool| visit(c"pool", pool));
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if let Some(pool) = &self.0 {
            // SAFETY: this owns a reference. Sending `-release` would drain the pool again.
            unsafe { runtime::_objc_rootRelease(pool.id()) }
        }
    }
}

methods!(
    impl Class<NSAutoreleasePool> {
        fn addObject(&self, object: Id) {
            // SAFETY: the caller gives up a reference.
            unsafe { runtime::objc_autorelease(object) };
        }
    }
);

methods!(
    impl NSAutoreleasePool {
        /// Tells the runtime that these pools are its own.
        fn _ARCCompatibleAutoreleasePool(&self) {}

        fn init(&self) -> &Self {
            // SAFETY: the owner takes over the creator's reference, which `-release` never gives up.
            let handle = unsafe {
                self.state().0.set(runtime::objc_autoreleasePoolPush());
                Owned::from_id(self.id()).map(std::mem::ManuallyDrop::new)
            };
            NSAutoreleasePoolOwner::create(Handle(handle)).into_pool();
            self
        }

        fn addObject(&self, object: Id) {
            class::<Self>().addObject(object)
        }

        fn drain(&self) {
            self.release()
        }

        fn release(&self) {
            // SAFETY: the token is this thread's. Either call ends the object's life.
            unsafe {
                match self.state().0.get() {
                    token if token.is_null() => runtime::_objc_rootRelease(self.id()),
                    token => runtime::objc_autoreleasePoolPop(token),
                }
            }
        }

        fn retain(&self) -> Id {
            raise!(NSInvalidArgumentException, "-[NSAutoreleasePool retain]: a pool cannot be retained")
        }

        fn autorelease(&self) -> Id {
            raise!(NSInvalidArgumentException, "-[NSAutoreleasePool autorelease]: a pool cannot be autoreleased")
        }
    }
);

class!(NSAutoreleasedBytes: NSObject);

/// A copy of `bytes`, aligned to 8 and followed by four zeros, that lives until the current pool is drained.
pub fn bytes_in_pool(bytes: &[u8]) -> *const u8 {
    let holder = NSAutoreleasedBytes::create_with_tail((), bytes.len() + 4);
    let copy = holder.tail();
    // SAFETY: the tail is large enough, and new.
    unsafe { copy.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    holder.into_pool();
    copy
}
