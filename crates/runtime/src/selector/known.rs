//! The names that the runtime itself sends or looks for.

use super::Name;
use crate::sys::text::Text;

/// What defining a method of some name does to a class's fast paths.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    Retain,
    Release,
    AllowsWeakReference,
    RetainWeakReference,
    Init,
    Alloc,
    AllocWithZone,
    Dealloc,
    Construct,
    Destruct,
    CountMarker,
    AllocMarker,
    PackedMarker,
}

impl Role {
    pub const COUNT: usize = Self::PackedMarker as usize + 1;
}

macro_rules! known_names {
    ($($name:ident = $text:literal, $role:ident;)*) => {
        $(pub static $name: Name = Name::new(&raw const $name, Text::new($text), 0, Role::$role);)*
        pub(super) static ALL: &[&Name] = &[$(&$name),*];
    };
}

known_names! {
    RETAIN = c"retain", Retain;
    RELEASE = c"release", Release;
    ALLOWS_WEAK_REFERENCE = c"allowsWeakReference", AllowsWeakReference;
    RETAIN_WEAK_REFERENCE = c"retainWeakReference", RetainWeakReference;
    INIT = c"init", Init;
    ALLOC = c"alloc", Alloc;
    ALLOC_WITH_ZONE = c"allocWithZone:", AllocWithZone;
    DEALLOC = c"dealloc", Dealloc;
    CONSTRUCT = c".cxx_construct", Construct;
    DESTRUCT = c".cxx_destruct", Destruct;
    COUNT_MARKER = c"_ARCCompliantRetainRelease", CountMarker;
    ALLOC_MARKER = c"_TrivialAllocInit", AllocMarker;
    PACKED_MARKER = c"_objarcPackedIsa", PackedMarker;
    AUTORELEASE = c"autorelease", Ordinary;
    COPY = c"copy", Ordinary;
    COPY_WITH_ZONE = c"copyWithZone:", Ordinary;
    VISIT_REFERENCES = c"_objarcVisitReferences:context:", Ordinary;
    LOAD = c"load", Ordinary;
    INITIALIZE = c"initialize", Ordinary;
    RETHROW = c"rethrow", Ordinary;
    BOX_FOREIGN_EXCEPTION = c"exceptionWithForeignException:", Ordinary;
    RESOLVE_INSTANCE_METHOD = c"resolveInstanceMethod:", Ordinary;
    RESOLVE_CLASS_METHOD = c"resolveClassMethod:", Ordinary;
}
