//! Sets the runtime up, before any constructor that could use it.

use crate::lifetime::pool;
use crate::sys::{heap, library, recycle};
use crate::{diagnostics, fork, loader, selector};
use objarc_abi::image::Section;
use std::sync::Once;

/// In a shared library this runs before the constructors of whatever links to it. When linked in, its priority does
/// the same.
#[used]
#[unsafe(link_section = ".init_array.00050")]
static CONSTRUCTOR: extern "C" fn() = ensure_started;

/// Exported, so that Foundation can call it.
#[unsafe(export_name = "objarc_start_runtime")]
pub extern "C" fn ensure_started() {
    static START: Once = Once::new();
    START.call_once(|| {
        // Before mimalloc starts, so that an exiting thread frees its memory while the pages are still its own.
        pool::DRAIN_AT_EXIT.reserve();
        recycle::EMPTY_AT_EXIT.reserve();
        heap::choose();
        adopt_program_selectors();
        loader::builtin::register();
        fork::install_handlers();
        diagnostics::start();
    });
}

/// `objarc run` and `objarc build` link a program to have one selector for each name, and export their bounds.
fn adopt_program_selectors() {
    if let Some(start) = library::symbol(c"objarc_selectors_start")
        && let Some(stop) = library::symbol(c"objarc_selectors_stop")
    {
        // SAFETY: the symbols bound the executable's selector section.
        selector::adopt(unsafe { Section { start: start.as_ptr().cast(), stop: stop.as_ptr().cast() }.entries() });
    }
}
