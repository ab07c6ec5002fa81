//! Loads the Objective-C parts of an executable or a library, and calls their `+load` methods.

pub mod builtin;

use crate::class::table::{self, Registry};
use crate::class::{Class, flag};
use crate::method::Method;
use crate::protocol::Protocol;
use crate::selector::known;
use crate::sys::lock::{Lock, Rank, RawLock};
use crate::sys::text::Text;
use crate::sys::{fatal, library, warning};
use crate::{dispatch, hooks, selector};
use objarc_abi::class::RawCategory;
use objarc_abi::image::Image;
use objarc_abi::member::MethodList;
use objarc_abi::protocol::ProtocolList;
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

/// What cannot be finished until another library is loaded.
struct Waiting {
    /// Classes whose superclass has not had its `+load`, each with its own.
    classes: Vec<(Class, Option<Method>)>,
    /// Categories whose class is not loaded.
    categories: Vec<&'static RawCategory>,
    /// Categories that are attached to a class which has not had its `+load`.
    attached: Vec<(Class, &'static RawCategory)>,
}

static WAITING: Lock<Waiting, { Rank::Loader as u8 }> =
    Lock::new(Waiting { classes: Vec::new(), categories: Vec::new(), attached: Vec::new() });

pub fn raw_lock() -> &'static RawLock {
    WAITING.raw()
}

/// A class or a category that is ready, and its `+load`.
struct Arrival {
    class: Class,
    category: Option<&'static RawCategory>,
    load: Option<Method>,
}

fn find_load(mut methods: impl Iterator<Item = Method>) -> Option<Method> {
    methods.find(|method| method.name() == &known::LOAD)
}

impl Waiting {
    /// Attaches the categories that now can be, and returns what is ready for `+load`: classes first, each after its
    /// superclass, and then categories.
    fn advance(&mut self, registry: &mut Registry) -> Vec<Arrival> {
        for category in std::mem::take(&mut self.categories) {
            // SAFETY: a category names its class, is in a library that stays loaded, and leaves this list only once.
            unsafe {
                let Some(class) = Text::from_ptr(category.class_name).and_then(|name| registry.find(name.get())) else {
                    self.categories.push(category);
                    continue;
                };
                unify_protocols(registry, category.protocols);
                class.add_category(registry, category);
                self.attached.push((class, category));
            }
        }

        let mut ready = Vec::new();
        self.classes.sort_by_cached_key(|(class, _)| class.ancestry().count());
        self.classes.retain(|&(class, load)| {
            let can_load = class.superclass().is_none_or(|superclass| superclass.has(flag::LOAD_SENT));
            if can_load {
                class.set(flag::LOAD_SENT);
                ready.push(Arrival { class, category: None, load });
            }
            !can_load
        });
        self.classes.shrink_to_fit();
        for (class, category) in self.attached.extract_if(.., |(class, _)| class.has(flag::LOAD_SENT)) {
            // SAFETY: the field is null or a whole list.
            let methods =
                unsafe { category.class_methods.as_ref().map(|_| MethodList::entries(category.class_methods)) };
            ready.push(Arrival {
                class,
                category: Some(category),
                load: find_load(methods.into_iter().flatten().map(Method)),
            });
        }
        ready
    }
}

/// # Safety
/// `list` must be null or a whole list.
unsafe fn unify_protocols(registry: &mut Registry, list: *const ProtocolList) {
    if !list.is_null() {
        // SAFETY: the caller's promise.
        unsafe { ProtocolList::entries(list) }.for_each(|reference| Protocol::unify(registry, reference));
    }
}

/// # Safety
/// `image` must be what clang emits for a library that is loaded and relocated.
pub unsafe fn load(image: &'static Image) {
    let address = ptr::from_ref(image).addr();
    match image.version.swap(Image::LOADED, Relaxed) {
        0 => {}
        Image::LOADED => return,
        version => fatal!(
            "{} uses version {version} of the Objective-C ABI, which this runtime does not know; recompile it with -fobjc-runtime=gnustep-2.0",
            library::file_name_at(address)
        ),
    }
    // Classes, selectors and literals live in the library, and nothing can tell when the last use of one has passed.
    library::keep_loaded(address);

    let mut duplicates = Vec::new();
    let ready = {
        let mut waiting = WAITING.lock();
        let registry = &mut table::lock();
        // SAFETY: the caller's promise.
        unsafe { register(image, registry, &mut waiting, &mut duplicates) };
        waiting.advance(registry)
    };
    for (new, old) in duplicates {
        let (new_file, old_file) = (library::file_name_at(new.address()), library::file_name_at(old.address()));
        warning!(
            "the class {new} is defined in both {old_file} and {new_file}; look-ups by name find the first, so rename one"
        );
    }
    announce(ready);
}

unsafe fn register(
    image: &'static Image,
    registry: &mut Registry,
    waiting: &mut Waiting,
    duplicates: &mut Vec<(Class, Class)>,
) {
    // SAFETY: the image's sections are arrays of what their types say, in a library that stays loaded.
    unsafe {
        selector::register_all(image.selectors.entries());
        for protocol in image.protocols.entries().iter().filter(|protocol| !protocol.name.is_null()) {
            Protocol(protocol).register(registry);
            unify_protocols(registry, protocol.protocols.load(Relaxed));
        }
        image.protocol_references.entries().iter().for_each(|reference| Protocol::unify(registry, reference));

        registry.reserve(image.classes.entries().len());
        for class in image.classes.entries().iter().flatten().map(|&class| Class(class)) {
            // When two libraries define one class, the dynamic linker may give both the same structure.
            if class.has(flag::REGISTERED) {
                continue;
            }
            class.realize(registry);
            unify_protocols(registry, class.0.protocols.load(Relaxed));
            duplicates.extend(registry.register(class).err().map(|old| (class, old)));
            waiting.classes.push((class, find_load(class.meta().own_methods())));
        }
        waiting.categories.extend(image.categories.entries().iter().filter(|category| !category.class_name.is_null()));
        for alias in image.aliases.entries() {
            if let (Some(name), Some(&Some(class))) = (Text::from_ptr(alias.name), alias.class) {
                registry.add_alias(name.get(), Class(class));
            }
        }
        for class in image.strings.entries().iter().filter_map(|string| Class::from_ptr(string.isa)) {
            class.mark(registry, flag::IMMORTAL);
        }
    }
}

fn announce(ready: Vec<Arrival>) {
    for Arrival { class, category, load } in ready {
        // SAFETY: `+load` returns nothing, and the hook takes a class and a category or null.
        unsafe {
            if let Some(load) = load {
                dispatch::call::<()>(load.imp(), class.into(), &known::LOAD);
            }
            if let Some(hook) = hooks::_objc_load_callback.get() {
                hook(class.as_ptr(), category.map_or(ptr::null(), ptr::from_ref));
            }
        }
    }
}

/// Makes a class that was built at run time findable, and gives it any categories that were waiting for it.
pub fn register_class(class: Class) {
    let mut waiting = WAITING.lock();
    let mut registry = table::lock();
    let outcome = registry.register(class);
    let ready = if waiting.categories.is_empty() { Vec::new() } else { waiting.advance(&mut registry) };
    drop((registry, waiting));
    if outcome.is_err() {
        warning!("cannot register the class {class}: another class has that name");
    }
    announce(ready);
}
