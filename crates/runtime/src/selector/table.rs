//! The table that interns names.

use super::known::{self, Role};
use super::{Name, Sel, Variant};
use crate::sys::hash::{self, Set, hash_of};
use crate::sys::heap;
use crate::sys::lock::{Guard, Lock, Rank, RawLock};
use crate::sys::text::Text;
use hashbrown::HashTable;
use objarc_abi::member::RawSelector;
use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Relaxed, Release};

/// Hands out consecutive places for values that are never freed.
struct Arena<T: 'static>(&'static mut [MaybeUninit<T>]);

impl<T> Arena<T> {
    fn take(&mut self, count: usize) -> &'static mut [MaybeUninit<T>] {
        if self.0.len() < count {
            let count = count.max((8 << 10) / size_of::<T>());
            let start = heap::allocate_or_abort(count * size_of::<T>());
            // SAFETY: the block holds that many, and is never freed.
            self.0 = unsafe { std::slice::from_raw_parts_mut(start.as_ptr(), count) };
        }
        let (taken, rest) = std::mem::take(&mut self.0).split_at_mut(count);
        self.0 = rest;
        taken
    }

    fn put(&mut self, value: T) -> &'static T {
        self.take(1)[0].write(value)
    }
}

struct Table {
    by_text: HashTable<&'static Name>,
    /// Copies of the type encodings, and other strings, that were given at run time.
    strings: Set<&'static CStr>,
    names: Arena<Name>,
    variants: Arena<Variant>,
    selectors: Arena<RawSelector>,
    bytes: Arena<u8>,
}

// SAFETY: the arenas hold only unused places.
unsafe impl Send for Table {}

const RANK: u8 = Rank::Selectors as u8;

static TABLE: Lock<Table, RANK> = Lock::new(Table {
    by_text: HashTable::new(),
    strings: hash::set(),
    names: Arena(&mut []),
    variants: Arena(&mut []),
    selectors: Arena(&mut []),
    bytes: Arena(&mut []),
});

pub fn raw_lock() -> &'static RawLock {
    TABLE.raw()
}

fn short_hash(text: &CStr) -> u32 {
    hash_of(text.to_bytes()) as u32
}

/// Names keep their hash so that growing the table reads no text. The static ones have none.
fn table_hash(name: &&Name) -> u64 {
    hash_of(if name.hash == 0 { short_hash(name.text.get()) } else { name.hash })
}

fn lock() -> Guard<'static, Table, RANK> {
    let mut table = TABLE.lock();
    if table.by_text.is_empty() {
        for name in known::ALL {
            table.by_text.insert_unique(table_hash(name), name, table_hash);
        }
    }
    table
}

impl Table {
    fn find(&self, text: &CStr, hash: u32) -> Option<&'static Name> {
        self.by_text.find(hash_of(hash), |name| name.text == Text::new(text)).copied()
    }

    /// `keep` gives a lasting copy of the text, if the name is new.
    fn intern(&mut self, text: &CStr, keep: impl FnOnce(&mut Self) -> &'static CStr) -> &'static Name {
        let hash = short_hash(text);
        self.find(text, hash).unwrap_or_else(|| {
            let text = Text::new(keep(self));
            let place = &mut self.names.take(1)[0];
            let name = &*place.write(Name::new(place.as_ptr(), text, hash, Role::Ordinary));
            self.by_text.insert_unique(hash_of(hash), name, table_hash);
            name
        })
    }

    fn copy(&mut self, text: &CStr) -> &'static CStr {
        let bytes = text.to_bytes_with_nul();
        let copy = self.bytes.take(bytes.len()).as_mut_ptr().cast::<u8>();
        // SAFETY: the place has room for the string and its NUL, and is never freed.
        unsafe {
            copy.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            CStr::from_bytes_with_nul_unchecked(std::slice::from_raw_parts(copy, bytes.len()))
        }
    }

    fn keep(&mut self, text: &CStr) -> &'static CStr {
        self.strings.get(text).copied().unwrap_or_else(|| {
            let copy = self.copy(text);
            self.strings.insert(copy);
            copy
        })
    }

    fn add_variant(&mut self, name: &Name, selector: Sel) {
        // SAFETY: variants are never freed.
        let next = unsafe { name.variants.load(Relaxed).as_ref() };
        name.variants.store(ptr::from_ref(self.variants.put(Variant { selector, next })).cast_mut(), Release);
    }

    fn register(&mut self, selector: Sel) -> &'static Name {
        selector.registered_name().unwrap_or_else(|| {
            // SAFETY: an unregistered selector holds its text, in a library that stays loaded.
            let text = unsafe { CStr::from_ptr(selector.0.name.load(Relaxed).cast()) };
            let name = self.intern(text, |_| text);
            selector.0.name.store(ptr::from_ref(name).cast_mut().cast(), Release);
            if selector.types().is_some_and(|types| variant(name, types).is_none()) {
                self.add_variant(name, selector);
            }
            name
        })
    }
}

fn variant(name: &Name, types: Text) -> Option<Sel> {
    name.variants().find(|variant| variant.types() == Some(types))
}

fn in_section(section: &'static [RawSelector]) -> impl DoubleEndedIterator<Item = Sel> {
    section.iter().filter(|raw| !raw.name.load(Relaxed).is_null()).map(Sel)
}

#[cold]
pub(super) fn register(selector: Sel) -> &'static Name {
    lock().register(selector)
}

/// Registers the selectors of one library.
pub fn register_all(section: &'static [RawSelector]) {
    let mut table = lock();
    table.by_text.reserve(section.len() / 2, table_hash);
    for selector in in_section(section) {
        table.register(selector);
    }
}

/// Makes the first selector of each name in `section` the one that look-ups return, so that `==` works on selectors
/// in a program that was linked to use no other.
pub fn adopt(section: &'static [RawSelector]) {
    let mut table = lock();
    for selector in in_section(section).rev() {
        table.register(selector).canonical.store(ptr::from_ref(selector.0).cast_mut(), Release);
    }
}

pub fn find(text: &CStr) -> Option<&'static Name> {
    lock().find(text, short_hash(text))
}

pub fn intern(text: &CStr) -> &'static Name {
    lock().intern(text, |table| table.copy(text))
}

/// A copy of `text` that is never freed. Equal strings share one.
pub fn keep(text: &CStr) -> Text<'static> {
    Text::new(lock().keep(text))
}

/// The selector with this name and exactly these types.
pub fn typed(name: &'static Name, types: Text) -> Sel {
    let mut table = lock();
    variant(name, types).unwrap_or_else(|| {
        let types = table.keep(types.get()).as_ptr();
        let name_field = AtomicPtr::new(ptr::from_ref(name).cast_mut().cast());
        let selector = Sel(table.selectors.put(RawSelector { name: name_field, types }));
        table.add_variant(name, selector);
        selector
    })
}
