//! Hands Foundation's classes to the runtime, before any constructor or `+load` of the program runs.

use crate::objc::define::{class, hook, methods, protocol};
use crate::objc::runtime;
use crate::string::constant::EMPTY;
use objarc_abi::image::{Image, Section};
use std::slice;
use std::sync::Once;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

#[used]
#[unsafe(link_section = ".init_array.00100")]
static CONSTRUCTOR: extern "C-unwind" fn() = ensure_loaded;

/// In a program with Foundation linked in, a library that needs the shared Foundation makes that one's constructor call
/// the program's copy of this function. That is before the program's own constructors, the runtime's among them.
#[unsafe(export_name = "objarc_start_foundation")]
extern "C-unwind" fn ensure_loaded() {
    unsafe extern "C" {
        safe fn objarc_start_runtime();
    }
    static LOAD: Once = Once::new();
    objarc_start_runtime();
    LOAD.call_once(load);
}

fn load() {
    // `@catch (...)` would swallow a panic, and go on with Foundation's state half changed.
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("objarc: a fault in Foundation: {panic}");
        std::process::abort()
    }));

    crate::sync::fork::install_handlers();
    class::register_state_selectors();
    protocol::register_selectors();
    for record in methods::records() {
        // SAFETY: this runs once, and the classes are not loaded yet.
        unsafe { record.attach() };
    }

    let classes = class::records().iter().map(|record| Some(record.class)).collect::<Vec<_>>().leak();
    let image = Image {
        version: 0.into(),
        selectors: Section::EMPTY,
        classes: section(classes),
        class_references: Section::EMPTY,
        categories: Section::EMPTY,
        protocols: section(protocol::records()),
        protocol_references: Section::EMPTY,
        aliases: Section::EMPTY,
        // One literal tells the runtime that the class of them all is immortal.
        strings: section(slice::from_ref(EMPTY.as_abi())),
    };
    // Held here, so that no leak checker reports it.
    #[used]
    static IMAGE: AtomicPtr<Image> = AtomicPtr::new(std::ptr::null_mut());
    IMAGE.store(Box::into_raw(Box::new(image)), Relaxed);
    // SAFETY: the image describes static data in clang's form, and is never freed.
    unsafe { runtime::__objc_load(&*IMAGE.load(Relaxed)) };

    for record in class::records().iter().filter(|record| record.tag != 0) {
        // SAFETY: the class is loaded, and a class with a tag has no state.
        let is_registered = unsafe { runtime::objc_registerSmallObjectClass_np(record.class, record.tag) } != 0;
        assert!(is_registered, "another class has tag {}; is GNUstep Base loaded too?", record.tag);
    }
    hook::records().iter().for_each(|hook| hook());
}

fn section<T>(entries: &'static [T]) -> Section<T> {
    let bounds = entries.as_ptr_range();
    Section { start: bounds.start, stop: bounds.end }
}
