//! `NSLock`, `NSRecursiveLock` and `NSCondition`. They are pthread objects, which sanitizers understand.

use crate::moment::Moment;
use crate::name::{Name, named};
use crate::prelude::*;
use crate::value::NSDate;
use std::cell::UnsafeCell;
use std::time::{SystemTime, UNIX_EPOCH};

protocol!(pub LOCKING = c"NSLocking" {
    fn lock(&self);
    fn unlock(&self);
});

class!(NSLock: NSObject, state = Lock<false>, protocols = [LOCKING]);
class!(NSRecursiveLock: NSObject, state = Lock<true>, protocols = [LOCKING]);
class!(NSCondition: NSObject, state = Lock<false, Condition>, protocols = [LOCKING]);

/// glibc's objects own nothing, so they need no destroying, and may move until their first use.
struct Lock<const IS_RECURSIVE: bool, Extra = ()> {
    mutex: UnsafeCell<libc::pthread_mutex_t>,
    name: Name,
    extra: Extra,
}

struct Condition(UnsafeCell<libc::pthread_cond_t>);

impl Default for Condition {
    fn default() -> Self {
        Self(libc::PTHREAD_COND_INITIALIZER.into())
    }
}

impl<const IS_RECURSIVE: bool, Extra: Default> Default for Lock<IS_RECURSIVE, Extra> {
    fn default() -> Self {
        let mutex =
            if IS_RECURSIVE { libc::PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP } else { libc::PTHREAD_MUTEX_INITIALIZER };
        Self { mutex: mutex.into(), name: Name::default(), extra: Extra::default() }
    }
}

impl<const IS_RECURSIVE: bool, Extra: Default + 'static> State for Lock<IS_RECURSIVE, Extra> {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.name.references(visit);
    }
}

fn deadline(date: Option<&NSDate>) -> libc::timespec {
    let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default() + Moment::of(date).remaining();
    libc::timespec { tv_sec: time.as_secs() as i64, tv_nsec: time.subsec_nanos().into() }
}

macro_rules! locking {
    ($($class:ty),*) => {$(
        methods!(
            impl $class {
                fn lock(&self) {
                    // SAFETY: the mutex is initialised.
                    unsafe { libc::pthread_mutex_lock(self.state().mutex.get()) };
                }

                fn unlock(&self) {
                    // SAFETY: the mutex is initialised, and the caller holds it.
                    unsafe { libc::pthread_mutex_unlock(self.state().mutex.get()) };
                }

                fn tryLock(&self) -> bool {
                    // SAFETY: the mutex is initialised.
                    unsafe { libc::pthread_mutex_trylock(self.state().mutex.get()) == 0 }
                }

                fn lockBeforeDate(&self, limit: Option<&NSDate>) -> bool {
                    // SAFETY: the mutex is initialised.
                    unsafe { libc::pthread_mutex_timedlock(self.state().mutex.get(), &deadline(limit)) == 0 }
                }
            }
        );
    )*};
}

locking!(NSLock, NSRecursiveLock, NSCondition);
named!(NSLock, NSRecursiveLock, NSCondition);

methods!(
    impl NSCondition {
        fn wait(&self) {
            // SAFETY: both are initialised, and the caller holds the mutex.
            unsafe { libc::pthread_cond_wait(self.state().extra.0.get(), self.state().mutex.get()) };
        }

        fn waitUntilDate(&self, limit: Option<&NSDate>) -> bool {
            let Lock { mutex, extra, .. } = self.state();
            // SAFETY: as for `wait`.
            unsafe { libc::pthread_cond_timedwait(extra.0.get(), mutex.get(), &deadline(limit)) == 0 }
        }

        fn signal(&self) {
            // SAFETY: the condition is initialised.
            unsafe { libc::pthread_cond_signal(self.state().extra.0.get()) };
        }

        fn broadcast(&self) {
            // SAFETY: the condition is initialised.
            unsafe { libc::pthread_cond_broadcast(self.state().extra.0.get()) };
        }
    }
);
