//! The entry points of clang's ARC specification, and those that a root class builds on.

use super::Id;
use crate::accessor::Field;
use crate::block;
use crate::lifetime::pool::Pools;
use crate::lifetime::weak::{self, Weak};
use crate::lifetime::{autorelease, count, handoff, instance, release, retain};
use crate::sys::arch::pass_return_address;
use objarc_abi::hint::usually;
use std::ffi::c_void;

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retain(object: Id) -> Id {
    usually(object).map(retain)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_release(object: Id) {
    if let Some(object) = usually(object) {
        release(object);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_autorelease(object: Id) -> Id {
    object.map(crate::lifetime::pool::autorelease_or_send)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retainAutorelease(object: Id) -> Id {
    object.map(retain).map(autorelease)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retainBlock(block: Id) -> Id {
    block.and_then(block::copy)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_storeStrong(place: &Field, object: Id) {
    count::store_strong(place, object);
}

/// Defines an entry point that needs its return address, which only assembly can read.
macro_rules! with_site {
    ($name:ident, $function:path) => {
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        extern "C-unwind" fn $name(object: Id) -> Id {
            extern "C-unwind" fn body(object: Id, site: usize) -> Id {
                usually(object).map(|object| $function(object, site))
            }
            pass_return_address!(after 1 argument, body)
        }
    };
}

with_site!(objc_autoreleaseReturnValue, handoff::offer);
with_site!(objc_retainAutoreleaseReturnValue, handoff::retain_and_offer);
with_site!(objc_retainAutoreleasedReturnValue, handoff::claim_retained);
with_site!(objc_unsafeClaimAutoreleasedReturnValue, handoff::claim_unretained);

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_autoreleasePoolPush() -> *mut c_void {
    Pools::current().push()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_autoreleasePoolPop(token: *mut c_void) {
    Pools::current().pop(token);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_autoreleasePoolPrint() {
    Pools::current().print();
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_arc_autorelease_count_np() -> usize {
    Pools::current().objects().count()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_arc_autorelease_count_for_object_np(object: Id) -> usize {
    Pools::current().objects().filter(|&entry| Some(entry) == object).count()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_initWeak(place: &Weak, object: Id) -> Id {
    objc_storeWeak(place, object)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_storeWeak(place: &Weak, object: Id) -> Id {
    place.store(object)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_loadWeakRetained(place: &Weak) -> Id {
    place.load_retained()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_loadWeak(place: &Weak) -> Id {
    place.load_retained().map(autorelease)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyWeak(to: &Weak, from: &Weak) {
    to.copy_from(from);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_moveWeak(to: &Weak, from: &Weak) {
    to.copy_from(from);
    from.store(None);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_destroyWeak(place: &Weak) {
    place.store(None);
}

/// Does nothing, and says so, while the runtime's count says that the object is alive.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_delete_weak_refs(object: Id) -> bool {
    object.filter(|&object| !count::is_alive_by_header(object)).map(weak::zero).is_some()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_clear_deallocating(object: Id) {
    object.filter(|object| !object.is_tagged()).map(instance::clear_side_table);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retain_fast_np(object: Id) -> Id {
    object.map(count::root_retain)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_release_fast_np(object: Id) {
    if let Some(object) = object {
        count::root_release(object);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_release_fast_no_destroy_np(object: Id) -> bool {
    object.is_some_and(count::root_release_was_last)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getRetainCount_np(object: Id) -> usize {
    object.map_or(0, count::root_count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootRetain(object: Id) -> Id {
    objc_retain_fast_np(object)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootRelease(object: Id) {
    objc_release_fast_np(object);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootAutorelease(object: Id) -> Id {
    object.map(autorelease)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootRetainCount(object: Id) -> usize {
    object_getRetainCount_np(object)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootTryRetain(object: Id) -> bool {
    object.is_some_and(count::root_try_retain)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootIsDeallocating(object: Id) -> bool {
    object.is_some_and(|object| count::root_count(object) == 0)
}
