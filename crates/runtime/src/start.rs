//! Sets the runtime up, before any constructor that could use it.

use crate::lifetime::pool;
use crate::sys::{heap, recycle};
use crate::{diagnostics, fork, loader, selector};
use objarc_abi::image::Section;
use objarc_abi::member::RawSelector;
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

// `objarc run` and `objarc build` link a program to have one selector for each name, and give their bounds. In any other
// program these are null. `dlsym` would find nothing in a static one, and only assembly can make a reference weak.
std::arch::global_asm!(
    ".weak objarc_selectors_start, objarc_selectors_stop",
    ".pushsection .data.rel.ro.objarc_program_selectors,\"aw\",@progbits",
    ".p2align 3",
    ".globl objarc_program_selectors",
    ".hidden objarc_program_selectors",
    "objarc_program_selectors:",
    ".quad objarc_selectors_start, objarc_selectors_stop",
    ".popsection",
);

fn adopt_program_selectors() {
    unsafe extern "C" {
        static objarc_program_selectors: Section<RawSelector>;
    }
    // SAFETY: the bounds are both null, or those of the executable's selector section.
    selector::adopt(unsafe { objarc_program_selectors.entries() });
}
