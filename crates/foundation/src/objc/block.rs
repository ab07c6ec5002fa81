//! Calls blocks.

use super::object::{Inherits, Object, ObjectType};
use super::send::Arguments;
use super::value::Return;
use objarc_abi::block::RawBlock;
use std::marker::PhantomData;
use std::ops::Deref;

/// A block that takes the tuple `A` and returns `R`. [`ObjectType::owned`] copies it to the heap.
///
/// A block accepts references of any lifetime, so a type alias may write them as `'static`.
#[repr(transparent)]
pub struct Block<A = (), R = ()>(Object, PhantomData<(A, R)>);

// SAFETY: it wraps `Object`.
unsafe impl<A, R> ObjectType for Block<A, R> {
    const ENCODING: &str = "@?";
    const IS_BLOCK: bool = true;
}
// SAFETY: a block is an object.
unsafe impl<A, R> Inherits<Object> for Block<A, R> {}

impl<A: Arguments, R: Return> Block<A, R> {
    #[inline(always)]
    pub fn call(&self, arguments: A) -> R::Received {
        // SAFETY: the block's type is its signature, and a block never returns a retained object.
        let received = unsafe {
            let invoke = (*self.id().cast::<RawBlock>()).invoke;
            R::receive(arguments.call_block(invoke, self.id()), false)
        };
        received.unwrap_or_else(|| crate::raise!(NSInvalidArgumentException, "a block returned nil"))
    }
}

impl<A, R> Deref for Block<A, R> {
    type Target = Object;

    #[inline(always)]
    fn deref(&self) -> &Object {
        &self.0
    }
}
