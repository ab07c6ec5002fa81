//! The `std::type_info` of Objective-C types, through which a C++ library matches an object to a handler.
//!
//! clang emits one for each class that Objective-C++ catches, with our vtable and the class's name. The vtable serves
//! both libraries, which agree on the place of the matching function and on its first three arguments.

#![allow(non_upper_case_globals, reason = "the names are the ABI's")]

use crate::class::{Class, table};
use crate::object::Object;
use crate::sys::text::Text;
use std::ffi::c_void;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// Whether an object that is thrown with a class as its static type is matched by its real class.
pub static MATCHES_BY_OBJECT: AtomicBool = AtomicBool::new(true);

/// What stands for `id`, in a `type_info` and in an exception table.
const ID: Text = Text::new(c"@id");

/// Whether a handler for the type that clang calls `caught` takes an instance of `class`, or nil for `None`.
#[inline]
pub fn catches(caught: Text, class: Option<Class>) -> bool {
    class.is_some_and(|class| class.ancestry().any(|class| Text::new(class.name()) == caught)) || caught == ID
}

#[repr(C)]
pub struct TypeInfo {
    /// Points to [`Vtable::methods`].
    methods: *const c_void,
    name: Text<'static>,
}

// SAFETY: a `type_info` is constant.
unsafe impl Sync for TypeInfo {}

#[repr(C)]
pub struct Vtable<Methods> {
    offset_to_top: isize,
    own_type: &'static TypeInfo,
    methods: Methods,
}

type Decline = extern "C" fn() -> bool;

#[repr(C)]
pub struct Methods {
    /// Two destructors, `__is_pointer_p` and `__is_function_p`. Since the type is no pointer, libstdc++ passes the
    /// address of the thrown value to `catch`, as libc++abi does.
    before: [Decline; 4],
    catch: unsafe extern "C" fn(&TypeInfo, &TypeInfo, &mut *mut c_void) -> bool,
    upcast: Decline,
}

#[unsafe(export_name = "_ZTVN7gnustep7libobjc22__objc_class_type_infoE")]
static VTABLE: Vtable<Methods> = Vtable {
    offset_to_top: 0,
    own_type: &OWN_TYPE,
    methods: Methods { before: [decline; 4], catch: catch_thrown, upcast: decline },
};

#[unsafe(no_mangle)]
pub static __objc_id_type_info: TypeInfo = TypeInfo { methods: (&raw const VTABLE.methods).cast(), name: ID };

/// The type of those `type_info`s themselves. libstdc++ reads its name, and libc++abi asks it for base classes.
static OWN_TYPE: TypeInfo = TypeInfo {
    methods: (&raw const OWN_VTABLE.methods).cast(),
    name: Text::new(c"N7gnustep7libobjc22__objc_class_type_infoE"),
};
static OWN_VTABLE: Vtable<[Decline; 10]> = Vtable { offset_to_top: 0, own_type: &OWN_TYPE, methods: [decline; 10] };

extern "C" fn decline() -> bool {
    false
}

impl TypeInfo {
    pub fn is_objc(&self) -> bool {
        // SAFETY: in every vtable the object's own type precedes the methods.
        std::ptr::eq(unsafe { *self.methods.cast::<*const Self>().sub(1) }, &OWN_TYPE)
    }
}

/// On a match, replaces the address of the thrown value with the object, which is what the handler expects.
unsafe extern "C" fn catch_thrown(caught: &TypeInfo, thrown: &TypeInfo, value: &mut *mut c_void) -> bool {
    if !thrown.is_objc() {
        return false;
    }
    // SAFETY: the thrown value is an `id`.
    let object = unsafe { *value.cast::<Option<Object>>() };
    let by_object = thrown.name == ID || MATCHES_BY_OBJECT.load(Relaxed);
    let is_match =
        catches(caught.name, if by_object { object.map(Object::class) } else { table::find(thrown.name.get()) });
    if is_match {
        *value = Object::id(object).cast();
    }
    is_match
}
