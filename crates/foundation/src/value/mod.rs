//! Objects that stand for one small value: numbers, boxed C values, dates and null.

mod boxed;
mod date;
mod geometry;
mod null;
mod number;
mod scalar;
mod small_double;
mod stored_number;
mod uuid;

pub use self::uuid::NSUUID;
pub use boxed::NSValue;
pub use date::NSDate;
pub use null::NSNull;
pub use number::NSNumber;
pub use scalar::Scalar;
pub use stored_number::NSBoolean;
