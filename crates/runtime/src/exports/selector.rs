//! Selectors.

use super::fill;
use crate::selector::{self, Sel};
use crate::sys::text::Text;
use std::ffi::c_uint;

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_registerName(name: Option<Text>) -> Option<Sel> {
    Some(selector::intern(name?.get()).selector())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_getUid(name: Option<Text>) -> Option<Sel> {
    sel_registerName(name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_registerTypedName_np(name: Option<Text>, types: Option<Text>) -> Option<Sel> {
    let name = selector::intern(name?.get());
    Some(types.map_or(name.selector(), |types| selector::typed(name, types)))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_getName(selector: Option<Sel>) -> Text<'static> {
    selector.map_or(Text::new(c"<null selector>"), |selector| selector.name().text())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_getType_np(selector: Option<Sel>) -> Option<Text<'static>> {
    selector?.types()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_isEqual(first: Option<Sel>, second: Option<Sel>) -> bool {
    first.map(Sel::name) == second.map(Sel::name)
}

/// One selector for each distinct signature that the name has.
fn distinct_variants(name: Option<Text>) -> Vec<Sel> {
    let mut distinct: Vec<Sel> = Vec::new();
    for variant in name.and_then(|name| selector::find(name.get())).into_iter().flat_map(|name| name.variants()) {
        if distinct.iter().all(|&seen| seen.disagrees_with(variant)) {
            distinct.push(variant);
        }
    }
    distinct
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn sel_copyTypedSelectors_np(
    name: Option<Text>,
    buffer: *mut Sel,
    capacity: c_uint,
) -> c_uint {
    // SAFETY: the buffer has that capacity.
    unsafe { fill(buffer, capacity as usize, distinct_variants(name)) as c_uint }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn sel_copyTypes_np(
    name: Option<Text>,
    buffer: *mut Option<Text<'static>>,
    capacity: c_uint,
) -> c_uint {
    // SAFETY: the buffer has that capacity.
    unsafe { fill(buffer, capacity as usize, distinct_variants(name).into_iter().map(Sel::types)) as c_uint }
}
