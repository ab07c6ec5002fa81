//! An object that fails the model if it is used after its death, or dies twice.

use crate::api::*;
use objarc_abi::atomic::{AtomicUsize, model};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Packed,
    Prefixed,
    /// Its class has `-retainWeakReference`, so a load pins it.
    Asked,
}

pub const HOMES: [Kind; 2] = [Kind::Packed, Kind::Prefixed];

/// The memory of an object. Every execution uses the same, so that each takes the same path through the side tables.
#[derive(Clone, Copy)]
pub struct Body {
    pub object: Id,
    header: usize,
    header_at_birth: usize,
}

pub struct Subject {
    pub object: Id,
    pub body: Body,
    /// One for each thread to write while it owns the object.
    ivars: [loom::cell::Cell<bool>; 2],
    is_dead: loom::cell::Cell<bool>,
    /// Runs first in `-dealloc`.
    pub farewell: RefCell<Option<Box<dyn FnOnce()>>>,
}

thread_local! {
    static LIVING: RefCell<Vec<Rc<Subject>>> = const { RefCell::new(Vec::new()) };
}

extern "C-unwind" fn dealloc(object: Id) {
    let found = LIVING.with_borrow_mut(|living| living.extract_if(.., |subject| subject.object == object).next());
    let subject = found.expect("an object died twice");
    if let Some(farewell) = subject.farewell.take() {
        farewell();
    }
    subject.ivars.iter().for_each(|ivar| ivar.set(false));
    subject.is_dead.set(true);
    objc_destructInstance(object);
    // SAFETY: the memory is never really freed.
    model::free(unsafe { &*(subject.body.header as *const AtomicUsize) });
}

impl Body {
    pub fn new(kind: Kind) -> Self {
        let root = new_class(0);
        if kind == Kind::Packed {
            add_class_method(root, "_objarcPackedIsa", answer_yes as _);
        }
        let class = new_class(root);
        if kind == Kind::Asked {
            add_method(class, "retainWeakReference", retain_weak_reference as _);
        }
        add_method(class, "dealloc", dealloc as _);
        let object = class_createInstance(class, 0);
        // Fills what is made on first use: method caches, the side table and its records.
        look_up(object, selector(if kind == Kind::Asked { "retainWeakReference" } else { "dealloc" }));
        let header = if kind == Kind::Packed { object } else { object - size_of::<usize>() };
        // SAFETY: the header word is there.
        let header_at_birth = unsafe { *(header as *const usize) };
        assert_eq!(header_at_birth & objarc_abi::header::PACKED != 0, kind == Kind::Packed);
        objc_storeWeak(&Weak::new(0), object);
        objc_destructInstance(object);
        Self { object, header, header_at_birth }
    }

    /// Makes the object anew, with this many owners.
    pub fn revive(self, owners: usize) -> Rc<Subject> {
        // SAFETY: the last execution is over.
        unsafe { *(self.header as *mut usize) = self.header_at_birth };
        (1..owners).for_each(|_| _ = objc_retain(self.object));
        let flag = || loom::cell::Cell::new(false);
        let (object, farewell) = (self.object, RefCell::default());
        let subject = Rc::new(Subject { object, body: self, ivars: [flag(), flag()], is_dead: flag(), farewell });
        LIVING.with_borrow_mut(|living| living.push(subject.clone()));
        subject
    }
}

extern "C-unwind" fn retain_weak_reference(object: Id) -> bool {
    objc_retain(object) != 0
}

impl Subject {
    /// Writes to the object as its owner on `thread`, and releases it.
    pub fn use_and_release(&self, thread: usize) {
        assert!(!self.is_dead.get(), "an owner found its object dead");
        self.ivars[thread].set(true);
        objc_release(self.object);
    }

    /// Loads a weak variable that holds this object or nil, and uses what it gets.
    pub fn load_and_use(&self, weak: &Weak, thread: usize) {
        let loaded = objc_loadWeakRetained(weak);
        if loaded != 0 {
            assert_eq!(loaded, self.object, "a weak load gave another object");
            self.use_and_release(thread);
        }
    }

    pub fn assert_dead(&self) {
        assert!(self.is_dead.get(), "an object outlived its owners");
    }
}

/// Runs two threads that share `state`.
pub fn race<S: 'static>(state: &Rc<S>, first: fn(&S), second: fn(&S)) {
    let (one, other) = (state.clone(), state.clone());
    model::concurrently(move || first(&one), move || second(&other));
}
