//! Blocks as method implementations.

use super::Id;
use crate::object::Object;
use crate::{block, lifetime, trampoline};
use objarc_abi::member::Imp;

#[unsafe(no_mangle)]
extern "C-unwind" fn imp_implementationWithBlock(block: Id) -> Option<Imp> {
    let copy = block::copy(block?)?;
    // SAFETY: the caller passes a block, and the trampoline owns the copy.
    Some(trampoline::create(unsafe { &*copy.field(0) }))
}

#[unsafe(no_mangle)]
extern "C" fn imp_getBlock(imp: usize) -> Id {
    // SAFETY: the trampoline owns the block.
    unsafe { Object::from_ptr(trampoline::block(imp)?.as_ptr().cast()) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn imp_removeBlock(imp: usize) -> bool {
    // SAFETY: the trampoline's reference is now ours.
    let block = trampoline::remove(imp).and_then(|block| unsafe { Object::from_ptr(block.as_ptr().cast()) });
    block.map(lifetime::count::root_release).is_some()
}
