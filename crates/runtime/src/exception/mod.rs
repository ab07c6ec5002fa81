//! Exceptions, and their passage through C++ and other languages. `record` says how the two languages share one.

mod cxx;
pub mod handler;
pub mod objc;
pub mod objcxx;
pub mod record;
mod table;
pub mod throw;
pub mod type_info;
pub mod unwind;
