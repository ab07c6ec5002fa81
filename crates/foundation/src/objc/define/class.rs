//! Classes, and the methods that make, drop and list their Rust state.

use super::entry::types;
use super::methods::{self, List};
use crate::objc::class::{ClassType, State, Superclass, state_of};
use crate::objc::object::{Object, ObjectType};
use crate::objc::runtime::{self, Id, RawSel};
use crate::objc::selector::{Sel, until_nul};
use objarc_abi::class::{RawClass, info};
use objarc_abi::list::WithEntries;
use objarc_abi::member::{Imp, MethodList, RawMethod, RawSelector};
use objarc_abi::protocol::{ProtocolList, RawProtocol};
use std::ffi::{CStr, c_char, c_void};
use std::sync::atomic::{AtomicI32, AtomicIsize, AtomicPtr};
use std::{mem, ptr};

/// Defines a class and its Rust type: `class!(pub NSFoo: NSObject, state = Foo, protocols = [COPYING], tag = 1)`.
///
/// All after the superclass is optional, in that order. A root class names [`Object`] as its superclass. The state is a
/// [`State`], and is no part of the headers. The tag makes this the class of tagged pointers with those low bits.
#[macro_export]
macro_rules! class {
    (
        $(#[$attribute:meta])* $visibility:vis $name:ident: $super:ty
        $(, state = $state:ty)? $(, protocols = [$($protocol:path),*])? $(, tag = $tag:expr)? $(,)?
    ) => {
        $(#[$attribute])*
        #[repr(transparent)]
        #[allow(clippy::upper_case_acronyms)]
        $visibility struct $name($super);

        #[allow(unused_parens)]
        const _: () = {
            use objarc_abi::class::RawClass;
            use $crate::objc::class::{Class, ClassType};
            use $crate::objc::define::class as define;
            use $crate::objc::object::{Inherits, ObjectType};

            // SAFETY: the type wraps its superclass's.
            unsafe impl ObjectType for $name {}
            // SAFETY: the two are the same.
            unsafe impl Inherits<$name> for $name {}
            // SAFETY: the class inherits from whatever its superclass does.
            unsafe impl<Ancestor> Inherits<Ancestor> for $name where $super: Inherits<Ancestor> {}
            // SAFETY: the class below is made from these items.
            unsafe impl ClassType for $name {
                type Super = $super;
                type State = ($($state)?);
                const NAME: &str = stringify!($name);
                const RAW: *const RawClass = &raw const CLASS;
                const TAG: usize = 0 $(| $tag)?;
            }

            impl std::ops::Deref for $name {
                type Target = $super;
                #[inline(always)]
                fn deref(&self) -> &$super {
                    &self.0
                }
            }

            impl std::ops::Deref for Class<$name> {
                type Target = Class<$super>;
                #[inline(always)]
                fn deref(&self) -> &Class<$super> {
                    // SAFETY: this class is a subclass of that one.
                    unsafe { Class::from_raw(self.raw()) }
                }
            }

            const NAME: &str = concat!(stringify!($name), "\0");
            static METHODS: $crate::objc::define::methods::List<3> = define::state_methods::<$name>();
            static PROTOCOLS: define::Protocols<{ <[&str]>::len(&[$($(stringify!($protocol)),*)?]) }> =
                define::protocols([$($(std::sync::atomic::AtomicPtr::new((&raw const $protocol).cast_mut())),*)?]);
            #[used]
            #[unsafe(link_section = "objarc_classes")]
            static RECORD: define::Record = define::Record::new(NAME, &CLASS, <$name as ClassType>::TAG);
            #[unsafe(export_name = concat!("._OBJC_CLASS_", stringify!($name)))]
            static CLASS: RawClass = define::class::<$name, _>(NAME, &raw const RECORD, &METHODS, &PROTOCOLS);
            #[unsafe(export_name = concat!("._OBJC_REF_CLASS_", stringify!($name)))]
            static REFERENCE: &RawClass = &CLASS;
        };
    };
}

/// A class's entry in the section. Holding the metaclass makes "is it built in?" a comparison of addresses.
#[repr(C)]
pub struct Record {
    metaclass: RawClass,
    pub class: &'static RawClass,
    pub tag: usize,
}

section!("objarc_classes": Record);

impl Record {
    pub const fn new(name: &'static str, class: &'static RawClass, tag: usize) -> Self {
        let metaclass = RawClass::new(until_nul(name.as_bytes()).as_ptr(), ptr::null(), ptr::null(), info::META);
        Self { metaclass, class, tag }
    }
}

pub const fn class<T: ClassType, const N: usize>(
    name: &'static str,
    record: *const Record,
    methods: &'static List<3>,
    protocols: &'static Protocols<N>,
) -> RawClass {
    assert!(align_of::<T::State>() <= 8, "an instance's state is aligned to 8");
    let inherited = if T::Super::CLASS.is_null() { 0 } else { T::Super::END };
    let mut class = RawClass::new(until_nul(name.as_bytes()).as_ptr(), record.cast(), T::Super::CLASS, 0);
    class.instance_size = AtomicIsize::new(-((<T as Superclass>::END - inherited) as isize));
    class.methods = AtomicPtr::new(ptr::from_ref(methods).cast::<MethodList>().cast_mut());
    class.protocols = AtomicPtr::new(ptr::from_ref(protocols).cast::<ProtocolList>().cast_mut());
    class
}

pub type Protocols<const N: usize> = WithEntries<ProtocolList, AtomicPtr<RawProtocol>, N>;

pub const fn protocols<const N: usize>(entries: [AtomicPtr<RawProtocol>; N]) -> Protocols<N> {
    WithEntries { list: ProtocolList { next: AtomicPtr::new(ptr::null_mut()), count: N, first: [] }, entries }
}

static CONSTRUCT: RawSelector = methods::selector(c".cxx_construct");
static DESTRUCT: RawSelector = methods::selector(c".cxx_destruct");
static VISIT: RawSelector = methods::selector(c"_objarcVisitReferences:context:");

/// Registers the selectors of [`state_methods`].
pub fn register_state_selectors() {
    for selector in [&CONSTRUCT, &DESTRUCT, &VISIT] {
        // SAFETY: the selector is static, and names a C string.
        unsafe { runtime::objarc_register_selector(selector) };
    }
}

/// Those of the three methods that `T`'s state needs. A class without them stays on the runtime's fast paths.
pub const fn state_methods<T: ClassType>() -> List<3> {
    type Own<'a> = (&'a Object, Sel);
    let construct = methods::method(&CONSTRUCT, (construct::<T> as _, types::<Own, Id>()));
    let destruct = methods::method(&DESTRUCT, (destruct::<T> as _, types::<Own, ()>()));
    let visit_types = types::<(&Object, Sel, Option<Imp>, *mut c_void), ()>();
    let visit = methods::method(&VISIT, (visit_references::<T> as _, visit_types));

    let drops = mem::needs_drop::<T::State>();
    let entries: [RawMethod; 3] = if drops { [destruct, visit, construct] } else { [construct, destruct, visit] };
    let mut list = methods::list(entries);
    list.list.count = AtomicI32::new(2 * drops as i32 + T::State::STARTS_ZEROED.is_none() as i32);
    list
}

unsafe extern "C-unwind" fn construct<T: ClassType>(object: Id, _: RawSel) -> Id {
    // SAFETY: the runtime calls this once, on a new instance of `T`.
    unsafe { state_of::<T>(object).write(T::State::default()) };
    object
}

unsafe extern "C-unwind" fn destruct<T: ClassType>(object: Id, _: RawSel) {
    // SAFETY: the runtime calls this once, after the last use of an instance of `T`.
    unsafe {
        (*state_of::<T>(object)).empty();
        state_of::<T>(object).drop_in_place()
    }
}

type Visitor = unsafe extern "C-unwind" fn(context: *mut c_void, label: *const c_char, child: Id);

/// Reports the references in `T`'s own state. A caller looks for this method in each class of an object's ancestry.
unsafe extern "C-unwind" fn visit_references<T: ClassType>(
    object: &T,
    _: RawSel,
    visit: Visitor,
    context: *mut c_void,
) {
    // SAFETY: the context is the visitor's own.
    object.state().references(&mut |label: &CStr, child| unsafe { visit(context, label.as_ptr(), child.id()) });
}
