//! `<objarc/leaks.h>`.

use crate::diagnostics::scope;
use objarc_abi::block::RawBlock;
use objarc_abi::member::Imp;
use std::ffi::c_void;

#[unsafe(no_mangle)]
extern "C-unwind" fn objarc_count_leaks_f(
    context: *mut c_void,
    body: Option<extern "C-unwind" fn(*mut c_void)>,
) -> usize {
    body.map_or(0, |body| scope::count_leaks(|| body(context)))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objarc_count_leaks(body: Option<&RawBlock>) -> usize {
    // SAFETY: the block takes no arguments but itself.
    let call =
        |body: &RawBlock| unsafe { std::mem::transmute::<Imp, extern "C-unwind" fn(&RawBlock)>(body.invoke)(body) };
    body.map_or(0, |body| scope::count_leaks(|| call(body)))
}
