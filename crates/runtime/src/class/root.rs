//! The root of the classes that the runtime itself defines. The loader gives it its few methods.

use super::flag;
use objarc_abi::class::RawClass;
use std::ptr::null;

static METACLASS: RawClass = RawClass::new(c"_ObjarcObject".as_ptr(), null(), null(), flag::META);
pub static OBJECT: RawClass = RawClass::new(c"_ObjarcObject".as_ptr(), &raw const METACLASS, null(), 0);
