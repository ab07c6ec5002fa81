//! Protocols, and the table that picks one copy of each.

use crate::chain::Chain;
use crate::class::table::Registry;
use crate::class::{Class, flag};
use crate::selector::{self, Name, Sel};
use crate::sys::heap;
use crate::sys::out_of_memory;
use crate::sys::text::Text;
use objarc_abi::class::RawClass;
use objarc_abi::member::PropertyList;
use objarc_abi::protocol::{Description, DescriptionList, ProtocolList, RawProtocol};
use std::ffi::CStr;
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

static METACLASS: RawClass = RawClass::new(c"Protocol".as_ptr(), ptr::null(), ptr::null(), flag::META);

/// The class of every protocol.
#[unsafe(export_name = "._OBJC_CLASS_Protocol")]
pub static CLASS: RawClass =
    RawClass::new(c"Protocol".as_ptr(), &raw const METACLASS, &raw const crate::class::root::OBJECT, flag::IMMORTAL);

#[unsafe(export_name = "._OBJC_REF_CLASS_Protocol")]
static CLASS_REFERENCE: &RawClass = &CLASS;

/// A `Protocol *` that is not nil.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Protocol(pub &'static RawProtocol);

/// Which of a protocol's four lists of methods, or of properties.
#[derive(Clone, Copy)]
pub struct Part {
    pub is_required: bool,
    pub is_instance: bool,
}

impl Protocol {
    /// A protocol that cannot yet be found by name. It is never freed.
    pub fn allocate(name: &CStr) -> Self {
        Self(Box::leak(Box::new(RawProtocol {
            isa: AtomicPtr::new(Class(&CLASS).as_ptr()),
            name: selector::keep(name).as_ptr(),
            protocols: AtomicPtr::default(),
            methods: Default::default(),
            properties: Default::default(),
        })))
    }

    pub fn name(self) -> Text<'static> {
        // SAFETY: a protocol's name is a constant C string.
        unsafe { Text::from_ptr(self.0.name).unwrap_unchecked() }
    }

    pub fn as_ptr(self) -> *mut RawProtocol {
        ptr::from_ref(self.0).cast_mut()
    }

    /// Reads an entry of a protocol list.
    pub fn load(reference: &AtomicPtr<RawProtocol>) -> Option<Self> {
        // SAFETY: such an entry holds null or a protocol, and protocols are never freed.
        unsafe { reference.load(Acquire).as_ref() }.map(Self)
    }

    pub fn all(chain: Chain<ProtocolList>) -> impl Iterator<Item = Self> + use<> {
        chain.entries().filter_map(Self::load)
    }

    pub fn adopted(self) -> Chain<'static, ProtocolList> {
        Chain(&self.0.protocols)
    }

    pub fn conforms_to(self, other: Self) -> bool {
        self.name() == other.name() || Self::all(self.adopted()).any(|adopted| adopted.conforms_to(other))
    }

    /// The first answer that `find` gives for this protocol or one that it adopts.
    pub fn search<T>(self, find: &impl Fn(Self) -> Option<T>) -> Option<T> {
        find(self).or_else(|| Self::all(self.adopted()).find_map(|adopted| adopted.search(find)))
    }

    pub fn properties(self, part: Part) -> Chain<'static, PropertyList> {
        Chain(&self.0.properties[usize::from(!part.is_required) + 2 * usize::from(!part.is_instance)])
    }

    fn method_list(self, part: Part) -> &'static AtomicPtr<DescriptionList> {
        &self.0.methods[usize::from(!part.is_instance) + 2 * usize::from(!part.is_required)]
    }

    /// Each method's selector and extended type encoding.
    pub fn methods(self, part: Part) -> impl Iterator<Item = (Sel, Option<Text<'static>>)> {
        let list = NonNull::new(self.method_list(part).load(Acquire));
        // SAFETY: the field holds null or a whole list, whose selectors and strings are never freed.
        list.into_iter().flat_map(|list| unsafe {
            DescriptionList::entries(list.as_ptr()).map(|method| (Sel(&*method.selector), Text::from_ptr(method.types)))
        })
    }

    pub fn method(self, part: Part, name: &Name) -> Option<(Sel, Option<Text<'static>>)> {
        self.search(&|protocol| protocol.methods(part).find(|(selector, _)| selector.name() == name))
    }

    /// # Safety
    /// The protocol must be from [`Self::allocate`] and not yet registered, so that no other thread reads it.
    pub unsafe fn add_method(self, part: Part, selector: Sel) {
        let count = self.methods(part).count();
        let size = size_of::<DescriptionList>() + (count + 1) * size_of::<Description>();
        let field = self.method_list(part);
        // SAFETY: any old list was made here, and the new one has room for one more entry.
        unsafe {
            let list = match NonNull::new(field.load(Relaxed)) {
                Some(old) => heap::reallocate(old.cast(), size, align_of::<Description>()),
                None => heap::allocate(size, align_of::<Description>()),
            };
            let list = list.unwrap_or_else(|| out_of_memory(size)).cast::<DescriptionList>();
            list.write(DescriptionList { count: count as i32 + 1, stride: size_of::<Description>() as i32, first: [] });
            list.add(1)
                .cast::<Description>()
                .add(count)
                .write(Description { selector: selector.0, types: selector.0.types });
            field.store(list.as_ptr(), Release);
        }
    }

    /// Whether this could stand for a protocol that its library only declared.
    fn is_empty(self) -> bool {
        let parts = [(true, true), (true, false), (false, true), (false, false)];
        let is_empty = |part| self.methods(part).next().is_none() && self.properties(part).entries().next().is_none();
        self.adopted().entries().next().is_none()
            && parts.into_iter().all(|(is_required, is_instance)| is_empty(Part { is_required, is_instance }))
    }

    /// Returns the copy that stands for this protocol's name: the first one registered.
    pub fn register(self, registry: &mut Registry) -> Self {
        self.0.isa.store(Class(&CLASS).as_ptr(), Relaxed);
        let first = *registry.protocols.entry(self.name().get()).or_insert(self.0);
        if !ptr::eq(first, self.0) && Self(first).is_empty() {
            fn share<T>((to, from): (&AtomicPtr<T>, &AtomicPtr<T>)) {
                to.store(from.load(Relaxed), Release);
            }
            share((&first.protocols, &self.0.protocols));
            first.methods.iter().zip(&self.0.methods).for_each(share);
            first.properties.iter().zip(&self.0.properties).for_each(share);
        }
        Self(first)
    }

    /// Points a reference at the copy that stands for its protocol.
    pub fn unify(registry: &mut Registry, reference: &AtomicPtr<RawProtocol>) {
        if let Some(protocol) = Self::load(reference) {
            reference.store(protocol.register(registry).as_ptr(), Release);
        }
    }
}

impl Class {
    /// Whether this class or a superclass adopts `protocol`, directly or not.
    pub fn conforms_to(self, protocol: Protocol) -> bool {
        self.ancestry().flat_map(|class| Protocol::all(class.protocols())).any(|adopted| adopted.conforms_to(protocol))
    }
}
