//! Finding, describing and making classes.

use super::{CountOut, copy_out, fill};
use crate::class::{Class, table};
use crate::loader::{self, builtin};
use crate::sys::fatal;
use crate::sys::text::Text;
use crate::{object, selector};
use std::ffi::c_int;
use std::sync::atomic::Ordering::Relaxed;

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getClass(name: Option<Text>) -> Option<Class> {
    table::find_or_ask(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_lookUpClass(name: Option<Text>) -> Option<Class> {
    table::find(name?.get())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getMetaClass(name: Option<Text>) -> Option<Class> {
    objc_getClass(name).map(Class::meta)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getRequiredClass(name: Option<Text>) -> Class {
    objc_getClass(name)
        .unwrap_or_else(|| fatal!("the class {} is required, but is not loaded", name.unwrap_or(Text::new(c"(null)"))))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_get_class(name: Option<Text>) -> Option<Class> {
    objc_getClass(name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_lookup_class(name: Option<Text>) -> Option<Class> {
    objc_getClass(name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_get_meta_class(name: Option<Text>) -> Option<Class> {
    objc_getMetaClass(name)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_getClassList(buffer: *mut Class, capacity: c_int) -> c_int {
    let capacity = usize::try_from(capacity).unwrap_or(0);
    // SAFETY: the buffer has that capacity.
    let total = unsafe { fill(buffer, capacity, table::lock().classes()) };
    (if buffer.is_null() || capacity == 0 { total } else { total.min(capacity) }) as c_int
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyClassList(count: CountOut) -> *mut Class {
    copy_out(table::lock().classes(), count)
}

/// The state is the classes that remain, from the first call until the last.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_next_class(state: &mut Option<Box<std::vec::IntoIter<Class>>>) -> Option<Class> {
    let next = state.get_or_insert_with(|| Box::new(table::lock().classes().collect::<Vec<_>>().into_iter())).next();
    state.take_if(|_| next.is_none());
    next
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_registerAlias_np(class: Option<Class>, alias: Option<Text>) -> bool {
    class
        .zip(alias.map(|alias| selector::keep(alias.get())))
        .is_some_and(|(class, alias)| table::lock().add_alias(alias.get(), class))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_registerSmallObjectClass_np(class: Option<Class>, tag: usize) -> bool {
    class.is_some_and(|class| object::register_tagged_class(tag, class.realized()))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getName(class: Option<Class>) -> Text<'static> {
    Text::new(class.map_or(c"nil", Class::name))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getSuperclass(class: Option<Class>) -> Option<Class> {
    class?.superclass()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_setSuperclass(class: Option<Class>, superclass: Option<Class>) -> Option<Class> {
    let old = class?.superclass();
    if builtin::reparent(class?, superclass?) { old } else { None }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_isMetaClass(class: Option<Class>) -> bool {
    class.is_some_and(Class::is_meta)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getInstanceSize(class: Option<Class>) -> usize {
    class.map_or(0, |class| class.realized().instance_size())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getVersion(class: Option<Class>) -> c_int {
    class.map_or(0, |class| class.0.version.load(Relaxed) as c_int)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_setVersion(class: Option<Class>, version: c_int) {
    class.inspect(|class| class.0.version.store(version as isize, Relaxed));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocateClassPair(
    superclass: Option<Class>,
    name: Option<Text>,
    extra: usize,
) -> Option<Class> {
    let name = name?.get();
    let registry = &mut table::lock();
    if registry.find(name).is_some() || superclass.is_some_and(Class::is_meta) {
        return None;
    }
    Class::allocate(registry, superclass, name, extra)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_registerClassPair(class: Option<Class>) {
    if let Some(class) = class {
        loader::register_class(class);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_disposeClassPair(class: Option<Class>) {
    // SAFETY: the caller is done with the class.
    class.inspect(|class| unsafe { class.dispose() });
}

/// libobjc2 exports this without declaring it.
#[unsafe(no_mangle)]
extern "C-unwind" fn alias_getClass(alias: Option<Text>) -> Option<Class> {
    let alias = alias?.get();
    table::find(alias).filter(|class| class.name() != alias)
}
