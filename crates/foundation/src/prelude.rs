//! What nearly every class needs.

pub use crate::objc::block::Block;
pub use crate::objc::class::{Class, ClassType, Protocol, State, Zeroed, class};
pub use crate::objc::guarded::Guarded;
pub use crate::objc::object::{Object, ObjectType};
pub use crate::objc::owned::{Owned, Unowned, Weak, autoreleasepool};
pub use crate::objc::pointer::{Out, Stop, c_array, c_buffer, fill};
pub use crate::objc::runtime::Id;
pub use crate::objc::selector::Sel;
pub use crate::objc::send::{send, send_super};
pub(crate) use crate::objc::value::plain;
pub use crate::objc::variadic::{ObjectList, VaList, Variadic};
pub use crate::object::{COPYING, MUTABLE_COPYING, NSObject, Zone};
pub use crate::range::{NOT_FOUND, NSRange};
pub use crate::string::{Format, NSString};
pub use crate::sync::{Lazy, Locked, Once, Signal};
pub use crate::{class, constants, functions, messages, methods, ns, on_load, protocol, raise, sel};
pub use std::cmp::Ordering;
pub use std::ffi::{CStr, c_char, c_void};
