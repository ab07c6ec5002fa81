//! Instance variables.

use super::{CountOut, Id, copy_out};
use crate::class::ivar::Ivar;
use crate::class::{Class, table};
use crate::lifetime::weak::Weak;
use crate::lifetime::{autorelease, count};
use crate::object::Object;
use crate::sys::text::Text;
use objarc_abi::member::Ownership;
use std::ffi::c_void;

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getInstanceVariable(class: Option<Class>, name: Option<Text>) -> Option<Ivar> {
    class?.find_ivar(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getClassVariable(class: Option<Class>, name: Option<Text>) -> Option<Ivar> {
    class?.realized().meta().find_ivar(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyIvarList(class: Option<Class>, count: CountOut) -> *mut Ivar {
    copy_out(class.into_iter().flat_map(|class| class.realized().ivars()), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_addIvar(
    class: Option<Class>,
    name: Option<Text>,
    size: usize,
    log_alignment: u8,
    types: Option<Text>,
) -> bool {
    let types = types.map_or(c"", Text::get);
    log_alignment < 31
        && class
            .zip(name)
            .is_some_and(|(class, name)| class.add_ivar(&mut table::lock(), name, size, 1 << log_alignment, types))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getIvarLayout(class: Option<Class>) -> Option<Text<'static>> {
    class?.ivar_layout(Ownership::Strong)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getWeakIvarLayout(class: Option<Class>) -> Option<Text<'static>> {
    class?.ivar_layout(Ownership::Weak)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_setIvarLayout(class: Option<Class>, layout: Option<Text>) {
    class
        .zip(layout)
        .inspect(|(class, layout)| class.set_ivar_layout(&mut table::lock(), Ownership::Strong, layout.get()));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_setWeakIvarLayout(class: Option<Class>, layout: Option<Text>) {
    class
        .zip(layout)
        .inspect(|(class, layout)| class.set_ivar_layout(&mut table::lock(), Ownership::Weak, layout.get()));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn ivar_getName(ivar: Option<Ivar>) -> Option<Text<'static>> {
    ivar?.name()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn ivar_getTypeEncoding(ivar: Option<Ivar>) -> Option<Text<'static>> {
    ivar?.types()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn ivar_getOffset(ivar: Option<Ivar>) -> isize {
    ivar.map_or(0, Ivar::offset)
}

fn place<T>(object: Id, ivar: Option<Ivar>) -> Option<(*mut T, Ownership)> {
    Some((object.filter(|object| !object.is_tagged())?.field(ivar?.offset()), ivar?.0.ownership()))
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_getIvar(object: Id, ivar: Option<Ivar>) -> Id {
    // SAFETY: the caller says that the object has this ivar, and that it holds an object.
    unsafe {
        match place::<Id>(object, ivar)? {
            (place, Ownership::Weak) => (*place.cast::<Weak>()).load_retained().map(autorelease),
            (place, _) => *place,
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_setIvar(object: Id, ivar: Option<Ivar>, value: Id) {
    // SAFETY: the caller says that the object has this ivar, and that it holds an object.
    unsafe {
        match place::<Id>(object, ivar) {
            Some((place, Ownership::Weak)) => _ = (*place.cast::<Weak>()).store(value),
            Some((place, Ownership::Strong)) => count::store_strong(&*place.cast(), value),
            Some((place, _)) => *place = value,
            None => {}
        }
    }
}

// As in libobjc2, and unlike Apple's runtime, these two deal in the address of a value of any type.

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getInstanceVariable(
    object: Id,
    name: Option<Text>,
    address: Option<&mut *mut c_void>,
) -> Option<Ivar> {
    let ivar = class_getInstanceVariable(object.map(Object::class), name);
    if let Some(address) = address {
        *address = place(object, ivar).map_or(std::ptr::null_mut(), |(place, _)| place);
    }
    ivar
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_setInstanceVariable(
    object: Id,
    name: Option<Text>,
    value: *const u8,
) -> Option<Ivar> {
    let ivar = class_getInstanceVariable(object.map(Object::class), name)?;
    let (place, ownership) = place::<u8>(object, Some(ivar))?;
    // SAFETY: the caller passes the address of a value of the ivar's type.
    unsafe {
        match ownership {
            Ownership::Strong | Ownership::Weak if ivar.0.size as usize == size_of::<Id>() => {
                object_setIvar(object, Some(ivar), *value.cast())
            }
            _ => place.copy_from(value, ivar.0.size as usize),
        }
    }
    Some(ivar)
}
