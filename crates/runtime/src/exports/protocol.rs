//! Protocols.

use super::property::attribute_slice;
use super::{Bool, CountOut, copy_out};
use crate::class::{Class, table};
use crate::property::{Attribute, Property};
use crate::protocol::{Part, Protocol};
use crate::selector::{self, Sel};
use crate::sys::text::Text;
use std::ffi::c_uint;

fn part(is_required: Bool, is_instance: Bool) -> Part {
    Part { is_required: is_required != 0, is_instance: is_instance != 0 }
}

/// `struct objc_method_description`.
#[derive(Default)]
#[repr(C)]
struct MethodDescription {
    selector: Option<Sel>,
    types: Option<Text<'static>>,
}

fn describe((selector, extended_types): (Sel, Option<Text<'static>>)) -> MethodDescription {
    MethodDescription {
        selector: Some(selector.name().adopted().unwrap_or(selector)),
        types: selector.types().or(extended_types),
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getProtocol(name: Option<Text>) -> Option<Protocol> {
    table::lock().protocols.get(name?.get()).copied().map(Protocol)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyProtocolList(count: CountOut) -> *mut Protocol {
    copy_out(table::lock().protocols.values().copied().map(Protocol), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_conformsToProtocol(class: Option<Class>, protocol: Option<Protocol>) -> bool {
    class.zip(protocol).is_some_and(|(class, protocol)| class.conforms_to(protocol))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyProtocolList(class: Option<Class>, count: CountOut) -> *mut Protocol {
    copy_out(class.into_iter().flat_map(|class| Protocol::all(class.protocols())), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_addProtocol(class: Option<Class>, protocol: Option<Protocol>) -> bool {
    let registry = &mut table::lock();
    let new = class.zip(protocol).filter(|&(class, protocol)| !class.conforms_to(protocol));
    new.inspect(|(class, protocol)| _ = class.protocols().push(registry, protocol.as_ptr().into(), 1)).is_some()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getName(protocol: Option<Protocol>) -> Option<Text<'static>> {
    protocol.map(Protocol::name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_isEqual(first: Option<Protocol>, second: Option<Protocol>) -> bool {
    first.zip(second).is_some_and(|(first, second)| first.name() == second.name())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_conformsToProtocol(protocol: Option<Protocol>, other: Option<Protocol>) -> bool {
    protocol.zip(other).is_some_and(|(protocol, other)| protocol.conforms_to(other))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyProtocolList(protocol: Option<Protocol>, count: CountOut) -> *mut Protocol {
    copy_out(protocol.into_iter().flat_map(|protocol| Protocol::all(protocol.adopted())), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyMethodDescriptionList(
    protocol: Option<Protocol>,
    is_required: Bool,
    is_instance: Bool,
    count: CountOut,
) -> *mut MethodDescription {
    copy_out(
        protocol.into_iter().flat_map(|protocol| protocol.methods(part(is_required, is_instance))).map(describe),
        count,
    )
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getMethodDescription(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    is_required: Bool,
    is_instance: Bool,
) -> MethodDescription {
    protocol
        .and_then(|protocol| protocol.method(part(is_required, is_instance), selector?.name()))
        .map(describe)
        .unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _protocol_getMethodTypeEncoding(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    is_required: Bool,
    is_instance: Bool,
) -> Option<Text<'static>> {
    protocol?.method(part(is_required, is_instance), selector?.name())?.1
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getProperty(
    protocol: Option<Protocol>,
    name: Option<Text>,
    is_required: Bool,
    is_instance: Bool,
) -> Option<Property> {
    protocol?.search(&|protocol| Property::find(protocol.properties(part(is_required, is_instance)), name?))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyPropertyList2(
    protocol: Option<Protocol>,
    count: CountOut,
    is_required: Bool,
    is_instance: Bool,
) -> *mut Property {
    copy_out(
        protocol.into_iter().flat_map(|protocol| Property::all(protocol.properties(part(is_required, is_instance)))),
        count,
    )
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyPropertyList(protocol: Option<Protocol>, count: CountOut) -> *mut Property {
    protocol_copyPropertyList2(protocol, count, 1, 1)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocateProtocol(name: Option<Text>) -> Option<Protocol> {
    name.filter(|_| objc_getProtocol(name).is_none()).map(|name| Protocol::allocate(name.get()))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_registerProtocol(protocol: Option<Protocol>) {
    under_construction(protocol).map(|protocol| protocol.register(&mut table::lock()));
}

/// Only a protocol whose name is not yet registered may change.
fn under_construction(protocol: Option<Protocol>) -> Option<Protocol> {
    protocol.filter(|protocol| objc_getProtocol(Some(protocol.name())).is_none())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_addMethodDescription(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    types: Option<Text>,
    is_required: Bool,
    is_instance: Bool,
) {
    if let Some((protocol, (selector, types))) = under_construction(protocol).zip(selector.zip(types)) {
        // SAFETY: a protocol that is not registered is from `objc_allocateProtocol`.
        unsafe { protocol.add_method(part(is_required, is_instance), selector::typed(selector.name(), types)) };
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_addProtocol(protocol: Option<Protocol>, adopted: Option<Protocol>) {
    if let Some((protocol, adopted)) =
        under_construction(protocol).zip(adopted).filter(|&(protocol, adopted)| !adopted.conforms_to(protocol))
    {
        protocol.adopted().push(&mut table::lock(), adopted.as_ptr().into(), 1);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn protocol_addProperty(
    protocol: Option<Protocol>,
    name: Option<Text>,
    attributes: *const Attribute,
    count: c_uint,
    is_required: Bool,
    is_instance: Bool,
) {
    if let Some((protocol, name)) = under_construction(protocol).zip(name) {
        // SAFETY: the caller passes that many attributes.
        let property = Property::describe(name.get(), unsafe { attribute_slice(attributes, count) });
        protocol.properties(part(is_required, is_instance)).push(&mut table::lock(), property, 1);
    }
}
