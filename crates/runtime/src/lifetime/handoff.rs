//! The return-value hand-off, which keeps a returned object out of the pool when its caller wants to own it.
//!
//! The callee really does autorelease the object, and notes the address that it is returning to. The caller's claim
//! takes the entry back, but only if the code from that address leads straight to the claim. So no other pool entry is
//! ever taken, and a miss costs only time.

use super::count::{release, retain, retain_without_calls};
use super::pool::{CLAIM_SLOWLY, Pools};
use crate::object::Object;
use crate::sys::arch;
use crate::sys::observer::{self, Event};
use objarc_abi::hint::{cold, likely};

/// Autoreleases an object that is being returned to `site`.
#[inline(always)]
pub fn offer(object: Object, site: usize) -> Object {
    if object.is_tagged() {
        return object;
    }
    Pools::current().add_returned(object, site)
}

#[inline(always)]
pub fn retain_and_offer(object: Object, site: usize) -> Object {
    #[inline(never)]
    fn slowly(object: Object, site: usize) -> Object {
        offer(retain(object), site)
    }
    if likely(retain_without_calls(object)) { offer(object, site) } else { slowly(object, site) }
}

/// Takes over the pool's reference, if the object was just offered to the claim that returns to `site`.
fn claim(object: Object, site: usize) -> bool {
    let pools = Pools::current();
    let noted = pools.0.handoff_site.replace(0);
    let offered_to = noted & !CLAIM_SLOWLY;
    // SAFETY: a site that is not zero is a return address in Objective-C code, which is never unloaded.
    let is_ours = || arch::is_adjacent_call(offered_to, site) || unsafe { arch::leads_to_call(offered_to, site) };
    let is_claimed = offered_to != 0 && is_ours() && pools.take_back(object);
    if is_claimed && noted != offered_to {
        observer::tell(Event::Claimed { object: object.address() });
    }
    is_claimed
}

/// Returns the object, owned by the caller.
#[inline(always)]
pub fn claim_retained(object: Object, site: usize) -> Object {
    #[inline(never)]
    fn slowly(object: Object, site: usize) -> Object {
        if claim(object, site) { object } else { retain(object) }
    }
    let pools = Pools::current();
    match pools.0.handoff_site.get() {
        0 => retain(object),
        offered_to if arch::is_adjacent_call(offered_to, site) && pools.take_back(object) => {
            pools.0.handoff_site.set(0);
            object
        }
        _ => {
            cold();
            slowly(object, site)
        }
    }
}

/// Returns the object, which the caller will not own, and releases it now if it was just offered.
pub fn claim_unretained(object: Object, site: usize) -> Object {
    if claim(object, site) {
        release(object);
    }
    object
}
