//! Method lists, and the typed Rust methods that send their messages.

use crate::objc::class::{Class, ClassType};
use objarc_abi::class::RawClass;
use objarc_abi::list::WithEntries;
use objarc_abi::member::{MethodList, RawMethod, RawSelector};
use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicPtr};

/// Adds methods to a class, with `impl NSFoo`, or to its metaclass, with `impl Class<NSFoo>`. Use it any number of
/// times, in any file: each use is a category that costs nothing.
///
/// A method's name spells its selector: `setObject_forKey` is `setObject:forKey:`. Underscores at the end are dropped,
/// as in `self_`. Its type encoding comes from its signature.
///
/// Each method also becomes a Rust method that *sends the message*, so `self.length()` reaches a subclass's override.
/// Code that should be called directly belongs in an ordinary `impl`.
///
/// Write the macro with parentheses, and rustfmt formats its contents.
#[macro_export]
macro_rules! methods {
    (impl $receiver:ty {
        $($(#[$attribute:meta])* fn $name:ident(&$self:ident $(, $parameter:ident: $type:ty)* $(,)?) $(-> $result:ty)? $body:block)*
    }) => {
        $crate::messages!(impl $receiver { $($(#[$attribute])* fn $name(&self $(, $parameter: $type)*) $(-> $result)?;)* });

        #[allow(non_snake_case, clippy::too_many_arguments, clippy::wrong_self_convention, clippy::new_ret_no_self)]
        const _: () = {
            use $crate::objc::define::{entry, methods};

            trait Bodies: Sized {
                $(fn $name(&self, _: Option<$crate::objc::selector::Sel> $(, $parameter: $type)*) $(-> $result)?;)*
            }

            impl Bodies for $receiver {
                $(
                    $(#[$attribute])*
                    #[inline]
                    fn $name(&$self, _: Option<$crate::objc::selector::Sel> $(, $parameter: $type)*) $(-> $result)? $body
                )*
            }

            static LIST: methods::List<{ [$(stringify!($name)),*].len() }> = methods::list([$({
                struct Site;
                impl entry::Site for Site {
                    const OWNER: Option<(char, &str)> = Some(<$receiver as methods::Receiver>::OWNER);
                    const NAME: &std::ffi::CStr = $crate::selector_name!($name $($parameter)*);
                }
                static SELECTOR: objarc_abi::member::RawSelector = methods::selector(<Site as entry::Site>::NAME);
                methods::method(&SELECTOR, entry::entry::<Site, _, _>(<$receiver as Bodies>::$name))
            }),*]);

            #[used]
            #[unsafe(link_section = "objarc_methods")]
            static RECORD: methods::Record = methods::Record::new::<$receiver, _>(&LIST);
        };
    };
}

/// Declares messages that Foundation sends and does not implement, such as a delegate's. The syntax is that of
/// [`methods!`](crate::methods!), with a semicolon for each body.
#[macro_export]
macro_rules! messages {
    (impl $receiver:ty {
        $($(#[$attribute:meta])* fn $name:ident(&self $(, $parameter:ident: $type:ty)* $(,)?) $(-> $result:ty)?;)*
    }) => {
        #[allow(non_snake_case, dead_code, unused_parens, private_interfaces)]
        #[allow(clippy::too_many_arguments, clippy::wrong_self_convention, clippy::new_ret_no_self)]
        #[allow(clippy::not_unsafe_ptr_arg_deref, clippy::double_parens)]
        impl $receiver {$(
            $(#[$attribute])*
            #[inline]
            pub fn $name(&self $(, $parameter: $type)*) -> <($($result)?) as $crate::objc::value::Return>::Received {
                use $crate::objc::{object::ObjectType, selector::Family, send::send_in_family};
                const NAME: &std::ffi::CStr = $crate::selector_name!($name $($parameter)*);
                const FAMILY: Family = Family::of_method(NAME);
                let (receiver, selector) = (ObjectType::as_object(self), $crate::sel!(NAME));
                // SAFETY: this is the declared signature, which overrides must keep to.
                unsafe { send_in_family::<($($result)?)>(FAMILY, receiver, selector, ($($parameter,)*)) }
            }
        )*}
    };
}

/// A type that [`methods!`](crate::methods!) can add to.
pub trait Receiver {
    const CLASS: *const RawClass;
    const OWNER: (char, &str);
}

impl<T: ClassType> Receiver for T {
    const CLASS: *const RawClass = T::RAW;
    const OWNER: (char, &str) = ('-', T::NAME);
}

impl<T: ClassType> Receiver for Class<T> {
    const CLASS: *const RawClass = T::RAW;
    const OWNER: (char, &str) = ('+', T::NAME);
}

pub type List<const N: usize> = WithEntries<MethodList, RawMethod, N>;

pub const fn selector(name: &'static CStr) -> RawSelector {
    RawSelector { name: AtomicPtr::new(name.as_ptr().cast_mut().cast()), types: ptr::null() }
}

pub const fn method(selector: &'static RawSelector, (code, types): (*const c_void, *const c_char)) -> RawMethod {
    RawMethod { imp: AtomicPtr::new(code.cast_mut()), selector, types }
}

pub const fn list<const N: usize>(entries: [RawMethod; N]) -> List<N> {
    let (next, count) = (AtomicPtr::new(ptr::null_mut()), AtomicI32::new(N as i32));
    WithEntries { list: MethodList { next, count, stride: size_of::<RawMethod>(), first: [] }, entries }
}

/// A list of methods, and the class that it is for.
pub struct Record {
    class: *const RawClass,
    on_metaclass: bool,
    list: *const MethodList,
}

// SAFETY: it points to statics, which are `Sync`.
unsafe impl Sync for Record {}

section!("objarc_methods": Record);

impl Record {
    pub const fn new<R: Receiver, const N: usize>(list: &'static List<N>) -> Self {
        Self { class: R::CLASS, on_metaclass: R::OWNER.0 == '+', list: ptr::from_ref(list).cast() }
    }

    /// Registers the list's selectors, and links it into its class.
    ///
    /// # Safety
    /// Call this once, before the class is loaded.
    pub unsafe fn attach(&self) {
        // SAFETY: the pointers are to statics that nothing else uses yet.
        unsafe {
            for method in MethodList::entries(self.list) {
                crate::objc::runtime::objarc_register_selector(method.selector);
            }
            let owner = if self.on_metaclass { &*(*self.class).isa.load(Relaxed) } else { &*self.class };
            (*self.list).next.store(owner.methods.load(Relaxed), Relaxed);
            owner.methods.store(self.list.cast_mut(), Relaxed);
        }
    }
}
