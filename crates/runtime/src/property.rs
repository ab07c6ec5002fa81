//! Declared properties and their attribute strings, such as `T@"NSString",C,N,V_title`.

use crate::chain::Chain;
use crate::selector;
use crate::sys::text::Text;
use objarc_abi::member::{PropertyList, RawProperty};
use std::ffi::{CStr, CString};
use std::ptr;

/// An `objc_property_t` that is not null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Property(pub &'static RawProperty);

/// `objc_property_attribute_t`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Attribute<'a> {
    pub name: Text<'a>,
    pub value: Option<Text<'a>>,
}

/// The order in which clang writes attributes.
const ORDER: &[u8] = b"TR&CWDNGSV";

fn keep(bytes: &[u8]) -> Text<'static> {
    selector::keep(&CString::new(bytes).unwrap_or_default())
}

impl Property {
    /// The properties in a chain, without those that a newer one of the same name replaces.
    pub fn all(chain: Chain<PropertyList>) -> Vec<Self> {
        let mut seen = crate::sys::hash::set();
        chain.entries().map(Self).filter(|property| seen.insert(property.name().get())).collect()
    }

    pub fn find(chain: Chain<PropertyList>, name: Text) -> Option<Self> {
        chain.entries().map(Self).find(|property| property.name() == name)
    }

    pub fn describe(name: &CStr, attributes: &[Attribute]) -> RawProperty {
        let mut attributes = attributes.to_vec();
        attributes
            .sort_by_key(|one| ORDER.iter().position(|&key| one.name.get().to_bytes() == [key]).unwrap_or(ORDER.len()));
        let spell =
            |one: &Attribute| [one.name.get().to_bytes(), one.value.map_or(b"", |text| text.get().to_bytes())].concat();
        let value = |key: &CStr| attributes.iter().find(|one| one.name.get() == key).and_then(|one| one.value);
        let accessor =
            |key| value(key).map_or(ptr::null(), |text| ptr::from_ref(selector::intern(text.get()).selector().0));
        RawProperty {
            name: selector::keep(name).as_ptr(),
            attributes: keep(&attributes.iter().map(spell).collect::<Vec<_>>().join(&b',')).as_ptr(),
            types: value(c"T").map_or(ptr::null(), |types| selector::keep(types.get()).as_ptr()),
            getter: accessor(c"G"),
            setter: accessor(c"S"),
        }
    }

    pub fn name(self) -> Text<'static> {
        // SAFETY: a property's name is a constant C string.
        unsafe { Text::from_ptr(self.0.name).unwrap_unchecked() }
    }

    pub fn attribute_string(self) -> Option<Text<'static>> {
        // SAFETY: the field is null or a constant C string.
        unsafe { Text::from_ptr(self.0.attributes) }
    }

    pub fn attributes(self) -> Vec<Attribute<'static>> {
        // A C++ type's name may hold commas, but only inside the braces of its encoding.
        let mut depth = 0;
        let ends_attribute = |byte: &u8| {
            depth += i32::from(b"{(".contains(byte)) - i32::from(b"})".contains(byte));
            *byte == b',' && depth == 0
        };
        let text = self.attribute_string().map_or(&[][..], |text| text.get().to_bytes());
        text.split(ends_attribute)
            .filter_map(|attribute| attribute.split_at_checked(1))
            .map(|(name, value)| Attribute { name: keep(name), value: Some(keep(value)) })
            .collect()
    }
}
