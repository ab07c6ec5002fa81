//! Runs the unchanged runtime under loom.
//!
//! loom's own atomics cannot be in a `static`, in zeroed memory or in a structure that clang lays out. These have the
//! real layout. Inside [`concurrently`], each address is bound to a loom atomic when it is first used, and every write
//! also goes to the real word. Outside it they are ordinary atomics.

extern crate std;

use core::cell::{Cell, RefCell, UnsafeCell};
use core::sync::atomic::{self as real, Ordering, Ordering::Relaxed};
use std::{boxed::Box, vec::Vec};

type LoomWord = loom::sync::atomic::AtomicUsize;

/// How many words one execution may use.
const WORDS: usize = 96;

struct Binding {
    address: usize,
    /// What the real word held when it was bound. loom's word starts at zero, and holds the difference.
    base: usize,
    /// The last value written. If the real word differs, its memory has been reused.
    last: usize,
    is_freed: bool,
}

struct Execution {
    /// Made before the threads start, since loom wants an atomic's creation to happen before each use.
    words: Box<[UnsafeCell<LoomWord>]>,
    bindings: Vec<Binding>,
}

#[repr(align(64))]
struct Storage(UnsafeCell<[u8; 4096]>);

std::thread_local! {
    static EXECUTION: RefCell<Option<Execution>> = const { RefCell::new(None) };
    /// Which of the two modelled threads is running. They share one real thread.
    static RUNNING: Cell<Option<usize>> = const { Cell::new(None) };
    static STORAGE: [Storage; 2] = const { [const { Storage(UnsafeCell::new([0; 4096])) }; 2] };
}

/// Runs two modelled threads to their ends. Call it inside `loom::model`.
pub fn concurrently(first: impl FnOnce() + 'static, second: impl FnOnce() + 'static) {
    fn spawn(index: usize, work: impl FnOnce() + 'static) -> impl FnOnce() + 'static {
        move || {
            RUNNING.set(Some(index));
            work();
        }
    }
    let words = (0..WORDS).map(|_| UnsafeCell::new(LoomWord::new(0))).collect();
    // SAFETY: no modelled thread is running.
    STORAGE.with(|storage| storage.iter().for_each(|thread| unsafe { thread.0.get().write_bytes(0, 1) }));
    EXECUTION.set(Some(Execution { words, bindings: Vec::new() }));
    let threads = [loom::thread::spawn(spawn(0, first)), loom::thread::spawn(spawn(1, second))];
    threads.into_iter().for_each(|thread| thread.join().unwrap());
    RUNNING.set(None);
    EXECUTION.set(None);
}

/// The running modelled thread's own zeroed storage.
pub fn thread_storage() -> Option<*const u8> {
    RUNNING.get().map(|index| STORAGE.with(|storage| core::ptr::from_ref(&storage[index]).cast()))
}

/// Calls into loom, which may run the other thread meanwhile.
fn switching<R>(call: impl FnOnce() -> R) -> R {
    let running = RUNNING.get();
    let result = call();
    RUNNING.set(running);
    result
}

/// Lets the other thread run, for one that is waiting. Returns false outside a model.
pub fn yield_now() -> bool {
    RUNNING.get().map(|_| switching(loom::thread::yield_now)).is_some()
}

/// Fails the model unless every use of the word happened before this call.
pub fn free(word: &AtomicUsize) {
    if let Some(bound) = Bound::to(word.0.as_ptr().addr(), word.0.load(Relaxed)) {
        // SAFETY: this does not switch threads, and loom's atomic is only a handle.
        unsafe { (*bound.word).with_mut(|_| ()) };
        bound.update(|binding| binding.is_freed = true);
    }
}

struct Bound {
    word: *mut LoomWord,
    index: usize,
    base: usize,
}

impl Bound {
    fn to(address: usize, value: usize) -> Option<Self> {
        RUNNING.get()?;
        EXECUTION.with_borrow_mut(|execution| {
            let Execution { words, bindings } = execution.as_mut()?;
            let known = bindings.iter().rposition(|binding| binding.address == address);
            let index = known.filter(|&index| bindings[index].last == value).unwrap_or_else(|| {
                bindings.push(Binding { address, base: value, last: value, is_freed: false });
                bindings.len() - 1
            });
            Some(Self { word: words[index].get(), index, base: bindings[index].base })
        })
    }

    fn update(&self, change: impl FnOnce(&mut Binding)) {
        EXECUTION.with_borrow_mut(|execution| change(&mut execution.as_mut().unwrap().bindings[self.index]));
    }

    fn access<R>(&self, operation: impl FnOnce(&LoomWord) -> R) -> R {
        // SAFETY: the word lives as long as the execution.
        let result = switching(|| operation(unsafe { &*self.word }));
        self.update(|binding| assert!(!binding.is_freed, "a word was used after it was freed"));
        result
    }
}

macro_rules! modelled {
    ($name:ident $(<$generic:ident>)?, $value:ty, $to_word:expr, $from_word:expr) => {
        #[derive(Default)]
        #[repr(transparent)]
        pub struct $name$(<$generic>)?(real::$name$(<$generic>)?);

        /// Code that asks for a real atomic gets one, and is not modelled.
        impl$(<$generic>)? core::ops::Deref for $name$(<$generic>)? {
            type Target = real::$name$(<$generic>)?;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl$(<$generic>)? $name$(<$generic>)? {
            const TO_WORD: fn($value) -> usize = $to_word;
            const FROM_WORD: fn(usize) -> $value = $from_word;

            pub const fn new(value: $value) -> Self {
                Self(real::$name::new(value))
            }

            fn bound(&self) -> Option<Bound> {
                Bound::to(self.0.as_ptr().addr(), Self::TO_WORD(self.0.load(Relaxed)))
            }

            fn encode(bound: &Bound, value: $value) -> usize {
                Self::TO_WORD(value).wrapping_sub(bound.base)
            }

            fn decode(bound: &Bound, word: usize) -> $value {
                Self::FROM_WORD(word.wrapping_add(bound.base))
            }

            fn write_through(&self, bound: &Bound, value: $value) {
                self.0.store(value, Relaxed);
                bound.update(|binding| binding.last = Self::TO_WORD(value));
            }

            pub fn load(&self, order: Ordering) -> $value {
                let Some(bound) = self.bound() else { return self.0.load(order) };
                Self::decode(&bound, bound.access(|word| word.load(order)))
            }

            /// An exchange that acquires nothing. loom leaves a plain store unordered with another thread's exchange,
            /// and would let both survive.
            pub fn store(&self, value: $value, order: Ordering) {
                self.swap(value, order);
            }

            pub fn swap(&self, value: $value, order: Ordering) -> $value {
                let Some(bound) = self.bound() else { return self.0.swap(value, order) };
                let old = bound.access(|word| word.swap(Self::encode(&bound, value), order));
                self.write_through(&bound, value);
                Self::decode(&bound, old)
            }

            pub fn compare_exchange(&self, old: $value, new: $value, set: Ordering, fail: Ordering) -> Result<$value, $value> {
                let Some(bound) = self.bound() else { return self.0.compare_exchange(old, new, set, fail) };
                let (old_word, new_word) = (Self::encode(&bound, old), Self::encode(&bound, new));
                let outcome = bound.access(|word| word.compare_exchange(old_word, new_word, set, fail));
                outcome.map_err(|word| Self::decode(&bound, word))?;
                self.write_through(&bound, new);
                Ok(old)
            }

            pub fn compare_exchange_weak(&self, old: $value, new: $value, set: Ordering, fail: Ordering) -> Result<$value, $value> {
                self.compare_exchange(old, new, set, fail)
            }

            pub fn fetch_update(
                &self,
                set: Ordering,
                fetch: Ordering,
                mut change: impl FnMut($value) -> Option<$value>,
            ) -> Result<$value, $value> {
                let mut seen = self.load(fetch);
                loop {
                    match self.compare_exchange(seen, change(seen).ok_or(seen)?, set, fetch) {
                        Ok(old) => return Ok(old),
                        Err(now) => seen = now,
                    }
                }
            }
        }
    };
}

modelled!(AtomicBool, bool, usize::from, |word| word != 0);
modelled!(AtomicUsize, usize, |value| value, |word| word);
modelled!(AtomicPtr<T>, *mut T, |pointer| pointer.expose_provenance(), core::ptr::with_exposed_provenance_mut);

impl AtomicUsize {
    pub fn fetch_add(&self, amount: usize, order: Ordering) -> usize {
        let Some(bound) = self.bound() else { return self.0.fetch_add(amount, order) };
        let old = Self::decode(&bound, bound.access(|word| word.fetch_add(amount, order)));
        self.write_through(&bound, old.wrapping_add(amount));
        old
    }

    pub fn fetch_sub(&self, amount: usize, order: Ordering) -> usize {
        self.fetch_add(amount.wrapping_neg(), order)
    }

    pub fn fetch_or(&self, bits: usize, order: Ordering) -> usize {
        self.fetch_update(order, Relaxed, |word| Some(word | bits)).unwrap_or_else(|word| word)
    }
}
