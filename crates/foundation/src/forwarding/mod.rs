//! Messages as objects, and what happens to a message that its receiver has no method for.

mod foreign;
mod invocation;
mod passing;
mod proxy;
mod shape;
mod signature;
mod stages;

pub use invocation::NSInvocation;
