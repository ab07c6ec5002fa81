//! Declared properties.

use super::{CountOut, copy_out};
use crate::class::{Class, table};
use crate::property::{Attribute, Property};
use crate::sys::text::Text;
use std::ffi::{c_char, c_uint};

/// # Safety
/// `attributes` must be null or point to `count`.
pub(super) unsafe fn attribute_slice<'a>(attributes: *const Attribute<'a>, count: c_uint) -> &'a [Attribute<'a>] {
    // SAFETY: the caller's promise.
    if attributes.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(attributes, count as usize) } }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getProperty(class: Option<Class>, name: Option<Text>) -> Option<Property> {
    class?.ancestry().find_map(|class| Property::find(class.properties(), name?))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyPropertyList(class: Option<Class>, count: CountOut) -> *mut Property {
    copy_out(class.into_iter().flat_map(|class| Property::all(class.properties())), count)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_addProperty(
    class: Option<Class>,
    name: Option<Text>,
    attributes: *const Attribute,
    count: c_uint,
) -> bool {
    let is_new = class.zip(name).is_some_and(|(class, name)| Property::find(class.properties(), name).is_none());
    if is_new {
        // SAFETY: the caller passes that many attributes.
        unsafe { class_replaceProperty(class, name, attributes, count) };
    }
    is_new
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_replaceProperty(
    class: Option<Class>,
    name: Option<Text>,
    attributes: *const Attribute,
    count: c_uint,
) {
    if let Some((class, name)) = class.zip(name) {
        // SAFETY: the caller passes that many attributes.
        let property = Property::describe(name.get(), unsafe { attribute_slice(attributes, count) });
        class.properties().push(&mut table::lock(), property, 1);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn property_getName(property: Option<Property>) -> Option<Text<'static>> {
    property.map(Property::name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn property_getAttributes(property: Option<Property>) -> Option<Text<'static>> {
    property?.attribute_string()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn property_copyAttributeList(
    property: Option<Property>,
    count: CountOut,
) -> *mut Attribute<'static> {
    copy_out(property.into_iter().flat_map(Property::attributes), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn property_copyAttributeValue(property: Option<Property>, name: Option<Text>) -> *mut c_char {
    let value = property
        .into_iter()
        .flat_map(Property::attributes)
        .find(|one| Some(one.name) == name)
        .and_then(|one| one.value);
    // SAFETY: the value is a C string.
    value.map_or(std::ptr::null_mut(), |value| unsafe { libc::strdup(value.as_ptr()) })
}
