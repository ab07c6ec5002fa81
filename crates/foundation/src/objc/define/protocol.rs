//! Protocols.

use objarc_abi::list::WithEntries;
use objarc_abi::protocol::{Description, DescriptionList, RawProtocol};
use std::ffi::CStr;
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

/// Defines a protocol for [`class!`](crate::class!) to name, and lets any `Object` be sent its messages.
///
/// ```text
/// protocol!(pub COPYING = c"NSCopying" {
///     fn copyWithZone(&self, zone: Zone) -> Owned;
/// });
/// ```
#[macro_export]
macro_rules! protocol {
    ($(#[$about:meta])* $visibility:vis $static:ident = $protocol:literal {
        $($(#[$attribute:meta])* fn $name:ident(&self $(, $parameter:ident: $type:ty)* $(,)?) $(-> $result:ty)?;)*
    }) => {
        $crate::messages!(impl $crate::objc::object::Object {
            $($(#[$attribute])* fn $name(&self $(, $parameter: $type)*) $(-> $result)?;)*
        });

        $(#[$about])*
        #[used]
        #[unsafe(link_section = "objarc_protocols")]
        #[allow(unused_parens)]
        $visibility static $static: objarc_abi::protocol::RawProtocol = {
            use $crate::objc::define::{entry, methods, protocol};
            use $crate::objc::{object::Object, selector::Sel};
            static REQUIRED: protocol::Descriptions<{ [$(stringify!($name)),*].len() }> = protocol::descriptions([$({
                static SELECTOR: objarc_abi::member::RawSelector =
                    methods::selector($crate::selector_name!($name $($parameter)*));
                let types = entry::types::<(&Object, Sel, $($type,)*), ($($result)?)>();
                objarc_abi::protocol::Description { selector: &SELECTOR, types }
            }),*]);
            protocol::protocol($protocol, &REQUIRED)
        };
    };
}

section!("objarc_protocols": RawProtocol);

pub type Descriptions<const N: usize> = WithEntries<DescriptionList, Description, N>;

pub const fn descriptions<const N: usize>(entries: [Description; N]) -> Descriptions<N> {
    WithEntries {
        list: DescriptionList { count: N as i32, stride: size_of::<Description>() as i32, first: [] },
        entries,
    }
}

pub const fn protocol<const N: usize>(name: &'static CStr, required: &'static Descriptions<N>) -> RawProtocol {
    const LAYOUT_VERSION: usize = 4;
    let mut methods = [const { AtomicPtr::new(ptr::null_mut()) }; 4];
    methods[0] = AtomicPtr::new(ptr::from_ref(required).cast::<DescriptionList>().cast_mut());
    RawProtocol {
        isa: AtomicPtr::new(ptr::without_provenance_mut(LAYOUT_VERSION)),
        name: name.as_ptr(),
        protocols: AtomicPtr::new(ptr::null_mut()),
        methods,
        properties: [const { AtomicPtr::new(ptr::null_mut()) }; 4],
    }
}

/// Registers the selectors that Foundation's protocols name.
pub fn register_selectors() {
    for protocol in records() {
        // SAFETY: every protocol in the section has this list, of static selectors.
        unsafe {
            for description in DescriptionList::entries(protocol.methods[0].load(Relaxed)) {
                crate::objc::runtime::objarc_register_selector(description.selector);
            }
        }
    }
}
