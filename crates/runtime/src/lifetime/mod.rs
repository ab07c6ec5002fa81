//! An object's life: its making, its count, its weak references and associations, pools, and its death.
//!
//! This is the first layer that runs user code on an object's behalf, and it does so with no lock held.

pub mod association;
pub mod count;
mod death;
pub mod handoff;
pub mod instance;
pub mod pool;
pub mod weak;

pub use count::{release, retain};
pub use pool::autorelease;
