//! Methods: finding, adding and swizzling them.

use super::{CountOut, Id, copy_out};
use crate::class::{Class, edit, table};
use crate::lifetime::instance;
use crate::method::Method;
use crate::selector::Sel;
use crate::sys::text::Text;
use objarc_abi::member::Imp;

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getInstanceMethod(class: Option<Class>, selector: Option<Sel>) -> Option<Method> {
    class?.method(selector?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getClassMethod(class: Option<Class>, selector: Option<Sel>) -> Option<Method> {
    class?.realized().instance_side().meta().method(selector?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyMethodList(class: Option<Class>, count: CountOut) -> *mut Method {
    copy_out(class.into_iter().flat_map(Class::own_methods), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_addMethod(
    class: Option<Class>,
    selector: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text>,
) -> bool {
    class.zip(selector).zip(imp).is_some_and(|((class, selector), imp)| class.add_method(selector, imp, types).is_ok())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_replaceMethod(
    class: Option<Class>,
    selector: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text>,
) -> Option<Imp> {
    class?.replace_method(selector?, imp?, types)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_addMethod_np(
    object: Id,
    selector: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text>,
) -> bool {
    class_addMethod(object.and_then(instance::private_class), selector, imp, types)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_replaceMethod_np(
    object: Id,
    selector: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text>,
) -> Option<Imp> {
    class_replaceMethod(object.and_then(instance::private_class), selector, imp, types)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getName(method: Option<Method>) -> Option<Sel> {
    Some(method?.name().adopted().unwrap_or(method?.selector()))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getTypedSelector_np(method: Option<Method>) -> Option<Sel> {
    method.map(Method::selector)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getTypeEncoding(method: Option<Method>) -> Option<Text<'static>> {
    method?.types()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getImplementation(method: Option<Method>) -> Option<Imp> {
    method.map(Method::imp)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_setImplementation(method: Option<Method>, imp: Option<Imp>) -> Option<Imp> {
    Some(edit::set_imp(&mut table::lock(), method?, imp?))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_exchangeImplementations(first: Option<Method>, second: Option<Method>) {
    if let Some((first, second)) = first.zip(second) {
        let registry = &mut table::lock();
        let old = edit::set_imp(registry, first, second.imp());
        edit::set_imp(registry, second, old);
    }
}
