//! `NSObject`, and the classes and functions of the memory model.

mod block;
mod names;
mod pool;
mod protocols;
mod root;
mod root_methods;
mod zone;

pub use pool::bytes_in_pool;
pub use protocols::{COPYING, MUTABLE_COPYING, OBJECT};
pub use root::NSObject;
pub(crate) use root_methods::root_methods;
pub use zone::{NSDefaultMallocZone, Zone};
