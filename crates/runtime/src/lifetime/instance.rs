//! Making instances, and taking them apart.

use super::{release, retain, weak};
use crate::class::{Class, flag};
use crate::dispatch::{self, initialize};
use crate::method::Method;
use crate::object::home::FAVOURS_PACKED;
use crate::object::{Object, side_table};
use crate::selector::known;
use crate::sys::heap::SmallBlock;
use crate::sys::observer::{self, Event, watch};
use objarc_abi::WORD;
use objarc_abi::header::{HAS_ASSOCIATIONS, Header, WEAKLY_REFERENCED};
use objarc_abi::hint::{likely, unlikely, usually};
use objarc_abi::member::Ownership;
use std::ptr::NonNull;

/// A zeroed instance with a count of one, followed by `extra` bytes. `None` if memory has run out.
#[inline(always)]
pub fn create(class: Class, extra: usize) -> Option<Object> {
    #[inline(never)]
    fn in_new_block(class: Class) -> Option<Object> {
        usually(Object::in_small_block(class, SmallBlock::new)).or_else(|| of_any_size(class, 0))
    }
    #[inline(never)]
    fn of_any_size(class: Class, extra: usize) -> Option<Object> {
        let flags = class.flags();
        if unlikely(flags & flag::PLAIN_INSTANCES == 0) {
            return create_with_care(class, extra);
        }
        Object::allocate(class, flags, extra, WORD)
    }
    if unlikely(extra != 0) {
        return of_any_size(class, extra);
    }
    usually(Object::in_small_block(class, SmallBlock::reused)).or_else(|| in_new_block(class))
}

#[inline(never)]
fn create_with_care(class: Class, extra: usize) -> Option<Object> {
    struct Free(Object);
    impl Drop for Free {
        fn drop(&mut self) {
            // SAFETY: a constructor has thrown, so nobody will get the object.
            unsafe { free_with_care(self.0) }
        }
    }

    let flags = class.realized().flags();
    let unfinished = Free(Object::allocate(class, flags, extra, class.instance_alignment())?);
    construct(unfinished.0, class);
    Some(std::mem::ManuallyDrop::new(unfinished).0)
}

/// # Safety
/// `block` must be zeroed memory for an instance of `class`.
pub unsafe fn create_in_place(class: Class, block: NonNull<u8>) -> Object {
    // SAFETY: the caller's promise.
    let object = unsafe { Object::new_guest(block, class.realized()) };
    construct(object, class);
    object
}

/// Copies `size` bytes of an object, or all of its ivars, and retains what its ARC ivars own.
///
/// # Safety
/// The object must have `size` bytes.
pub unsafe fn copy(object: Object, size: usize) -> Option<Object> {
    if object.is_tagged() {
        return Some(object);
    }
    let class = object.class().visible();
    let size = size.max(class.instance_size());
    let copy = create(class, size - class.instance_size())?;
    // SAFETY: both have that size, and the class describes the ivars. A weak variable may be copied as it is.
    unsafe {
        copy.field::<u8>(WORD as isize).copy_from_nonoverlapping(object.field(WORD as isize), size - WORD);
        for ivar in class.ancestry().flat_map(Class::ivars).filter(|ivar| ivar.0.ownership() == Ownership::Strong) {
            let values =
                std::slice::from_raw_parts(copy.field::<Option<Object>>(ivar.offset()), ivar.0.size as usize / WORD);
            values.iter().flatten().for_each(|&value| _ = retain(value));
        }
    }
    Some(copy)
}

/// Runs the C++ constructors of the ivars, the root's first. If one throws, the superclasses' ivars are destroyed.
fn construct(object: Object, class: Class) {
    struct Undo(Object, Option<Class>);
    impl Drop for Undo {
        fn drop(&mut self) {
            self.1.inspect(|&class| destroy_ivars(self.0, class));
        }
    }

    if !class.has(flag::HAS_CONSTRUCTOR) {
        return;
    }
    if let Some(superclass) = class.superclass() {
        construct(object, superclass);
    }
    if let Some(constructor) = class.constructor() {
        let undo = Undo(object, class.superclass());
        // SAFETY: `.cxx_construct` returns the object.
        unsafe { dispatch::call::<Option<Object>>(constructor.imp(), object, &known::CONSTRUCT) };
        std::mem::forget(undo);
    }
}

/// Whether `class` is initialized, and `+_TrivialAllocInit` vouches for the methods in `own_methods`.
#[inline(always)]
fn can_skip(class: Class, own_methods: usize) -> bool {
    const READY: usize = flag::INITIALIZED | flag::MAY_SKIP_ALLOC;
    likely(class.flags() & (READY | own_methods) == READY)
}

const OWN_ALLOCATION: usize = flag::OWN_ALLOC | flag::OWN_ALLOC_WITH_ZONE;

/// `[class alloc]`.
#[inline(always)]
pub fn alloc(class: Class) -> Option<Object> {
    // SAFETY: `+alloc` returns an object.
    alloc_or(class, || unsafe { dispatch::send(class.into(), &known::ALLOC) })
}

/// `[class allocWithZone:NULL]`.
#[inline(always)]
pub fn alloc_with_zone(class: Class) -> Option<Object> {
    // SAFETY: `+allocWithZone:` takes a pointer and returns an object.
    alloc_or(class, || unsafe { dispatch::send_with(class.into(), &known::ALLOC_WITH_ZONE, 0usize) })
}

#[inline(always)]
fn alloc_or(class: Class, send: impl FnOnce() -> Option<Object>) -> Option<Object> {
    if can_skip(class, OWN_ALLOCATION) || !class.has(flag::INITIALIZED) && can_skip_once_initialized(class) {
        create(class, 0)
    } else {
        send()
    }
}

#[cold]
fn can_skip_once_initialized(class: Class) -> bool {
    initialize::ensure(class.realized());
    class.flags() & (flag::MAY_SKIP_ALLOC | OWN_ALLOCATION) == flag::MAY_SKIP_ALLOC
}

/// `[[class alloc] init]`.
#[inline(always)]
pub fn alloc_init(class: Class) -> Option<Object> {
    #[inline(never)]
    fn in_two_steps(class: Class) -> Option<Object> {
        let object = alloc(class)?;
        if can_skip(object.class(), flag::OWN_INIT) {
            Some(object)
        } else {
            // SAFETY: `-init` returns an object.
            unsafe { dispatch::send(object, &known::INIT) }
        }
    }
    if can_skip(class, OWN_ALLOCATION | flag::OWN_INIT) { create(class, 0) } else { in_two_steps(class) }
}

/// Runs `.cxx_destruct` for `class` and then each superclass.
#[inline(always)]
fn destroy_ivars(object: Object, class: Class) {
    match usually(class.destructor()) {
        Some(destructor) => {
            call_destructor(object, destructor);
            if let Some(superclass) = usually(class.superclass())
                && unlikely(superclass.has(flag::HAS_DESTRUCTOR))
            {
                destroy_ivars_in_turn(object, superclass);
            }
        }
        None if unlikely(class.has(flag::HAS_DESTRUCTOR)) => destroy_ivars_in_turn(object, class),
        None => {}
    }
}

#[inline(never)]
fn destroy_ivars_in_turn(object: Object, class: Class) {
    for class in class.ancestry().take_while(|class| class.has(flag::HAS_DESTRUCTOR)) {
        let watched = || observer::watches(watch::COUNTS).then(|| watched_destructor(object, class))?;
        if let Some(destructor) = class.destructor().or_else(watched) {
            call_destructor(object, destructor);
        }
    }
}

#[inline(always)]
fn call_destructor(object: Object, destructor: Method) {
    // SAFETY: `.cxx_destruct` returns nothing.
    unsafe { dispatch::call::<()>(destructor.imp(), object, &known::DESTRUCT) }
}

#[cold]
#[inline(never)]
fn watched_destructor(object: Object, class: Class) -> Option<Method> {
    let destructor = class.own_methods().find(|method| method.selector().key() == known::DESTRUCT.key())?;
    observer::tell(Event::DestroyingIvars { object: object.address(), class: class.address() });
    Some(destructor)
}

/// Destroys the object's ivars, lets go of what the side table has for it, and frees it.
///
/// # Safety
/// The object is not used again.
#[inline(always)]
pub unsafe fn dispose(object: Object) {
    if !object.is_tagged() {
        destroy_ivars(object, object.class_in_memory());
        // SAFETY: the caller's promise.
        unsafe { free::<FAVOURS_PACKED>(object) }
    }
}

/// The rest of [`dispose`], for an object whose ivars are destroyed.
///
/// # Safety
/// The object is not tagged, and is not used again.
#[inline(always)]
pub unsafe fn free<const FAVOURS_PACKED: bool>(object: Object) {
    // SAFETY: the caller's promise.
    unsafe {
        if !object.try_free::<FAVOURS_PACKED>() {
            free_with_care(object);
        }
    }
}

#[inline(never)]
unsafe fn free_with_care(object: Object) {
    let is_guest = clear_side_table(object);
    // SAFETY: the caller's promise. As on Apple's runtime, a guest that is disposed of must be in memory from `malloc`.
    unsafe { if is_guest { libc::free(object.as_ptr().cast()) } else { object.free() } }
}

/// Like [`dispose`], but leaves the memory to its owner.
pub fn destruct(object: Object) {
    if !object.is_tagged() {
        destroy_ivars(object, object.class());
        clear_side_table(object);
    }
}

/// Releases the object's associations, zeroes its weak references, and drops its side-table entry. Returns whether it
/// was constructed in place.
#[inline(never)]
pub fn clear_side_table(object: Object) -> bool {
    let mut header = object.header();
    zero_if_weakly_referenced(object, header);
    let mut is_guest = false;
    // A value's `-dealloc` may associate more with the object, which sets the flag again.
    loop {
        header.inspect(|header| header.clear_unshared(HAS_ASSOCIATIONS));
        let Some(extras) = side_table::with(object, |table| table.take_extras(object)) else { return is_guest };
        is_guest |= extras.guest_word.is_some();
        header = header.filter(|_| !is_guest);
        let mut has_released = false;
        extras.associations.owned().for_each(|value| {
            if !std::mem::replace(&mut has_released, true) {
                observer::tell(Event::ReleasingAssociations { object: object.address() });
            }
            release(value);
        });
        if has_released {
            // An object that counts for itself does not look dead to a weak store in a value's `-dealloc`.
            zero_if_weakly_referenced(object, header);
        }
        if let Some(hidden) = extras.hidden_class {
            if object.class() == hidden {
                object.set_class(hidden.visible());
            }
            // SAFETY: its only instance has left it.
            unsafe { hidden.dispose() };
        }
        if header.is_some_and(|header| !header.load().has(HAS_ASSOCIATIONS)) {
            return is_guest;
        }
    }
}

#[inline(always)]
fn zero_if_weakly_referenced(object: Object, header: Option<&Header>) {
    if unlikely(header.is_none_or(|header| header.load().has(WEAKLY_REFERENCED))) {
        weak::zero(object);
    }
}

/// The class to which the object's own methods are added: a private subclass, or a class's metaclass.
pub fn private_class(object: Object) -> Option<Class> {
    if object.is_tagged() {
        return None;
    }
    let class = object.class().realized();
    if class.has(flag::HIDDEN | flag::META) {
        return Some(class);
    }
    if let Some(header) = object.header() {
        header.set(HAS_ASSOCIATIONS);
    }
    let new = class.allocate_hidden();
    let kept = side_table::with(object, |table| *table.extras(object).hidden_class.get_or_insert(new));
    if kept != new {
        // Another thread was first, or the object's class has been changed since it got one.
        // SAFETY: nothing has seen the new class.
        unsafe { new.dispose() };
        if kept.visible() != class {
            kept.set_superclass(class);
        }
    }
    object.set_class(kept);
    Some(kept)
}
