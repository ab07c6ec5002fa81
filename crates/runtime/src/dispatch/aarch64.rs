//! `objc_msgSend` for AArch64. It must leave every argument register as it found it, `x8` included, which only
//! assembly can promise. `cache` describes the table that it reads.

use crate::cache::offsets;
use crate::object::TAGGED_CLASSES;
use objarc_abi::class::RawClass;
use objarc_abi::header::CLASS_MASK;
use objarc_abi::object::TAG_MASK;
use std::arch::naked_asm;
use std::mem::offset_of;

#[unsafe(no_mangle)]
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn objc_msgSend() {
    naked_asm!(
        ".p2align 6",
        ".cfi_startproc",
        "ands x9, x0, #{tag_mask}",
        "b.ne 5f",
        "cbz x0, 6f",
        "ldr x9, [x0]",
        "and x9, x9, #{class_mask}",
        "2:", // x9 is the class. The loads from its table depend on this one, which orders them.
        "ldr x9, [x9, #{cache}]",
        "cbz x9, 7f",
        "ldr x10, [x1]",
        "ldr w11, [x9, #{mask}]",
        "and x11, x11, x10",
        "add x9, x9, x11",
        "add x9, x9, #{key}",
        "3:", // x9 is a bucket's key, which is acquired so that its method is loaded after it.
        "ldar x11, [x9]",
        "cmp x11, x10",
        "b.ne 4f",
        "ldr x9, [x9, #{method} - {key}]",
        "ldr x16, [x9]",
        "br x16",
        "4:",
        "add x9, x9, #{bucket_size}",
        "cbnz x11, 3b",
        "b 7f",
        "5:", // A tagged pointer.
        "adrp x10, :got:{tagged_classes}",
        "ldr x10, [x10, :got_lo12:{tagged_classes}]",
        "ldr x9, [x10, x9, lsl #3]",
        "cbnz x9, 2b",
        "b 7f",
        "6:",
        "b {return_zero}",
        "7:", // A miss.
        "stp x29, x30, [sp, #-224]!",
        ".cfi_def_cfa_offset 224",
        ".cfi_offset x29, -224",
        ".cfi_offset x30, -216",
        "mov x29, sp",
        "stp x0, x1, [sp, #16]",
        "stp x2, x3, [sp, #32]",
        "stp x4, x5, [sp, #48]",
        "stp x6, x7, [sp, #64]",
        "str x8, [sp, #80]",
        "stp q0, q1, [sp, #96]",
        "stp q2, q3, [sp, #128]",
        "stp q4, q5, [sp, #160]",
        "stp q6, q7, [sp, #192]",
        "add x0, sp, #16",
        "bl {look_up}",
        "mov x16, x0",
        "ldp x0, x1, [sp, #16]",
        "ldp x2, x3, [sp, #32]",
        "ldp x4, x5, [sp, #48]",
        "ldp x6, x7, [sp, #64]",
        "ldr x8, [sp, #80]",
        "ldp q0, q1, [sp, #96]",
        "ldp q2, q3, [sp, #128]",
        "ldp q4, q5, [sp, #160]",
        "ldp q6, q7, [sp, #192]",
        "ldp x29, x30, [sp], #224",
        "br x16",
        ".cfi_endproc",
        tag_mask = const TAG_MASK,
        class_mask = const CLASS_MASK,
        cache = const offset_of!(RawClass, cache),
        mask = const offsets::MASK,
        key = const offsets::KEY,
        method = const offsets::METHOD,
        bucket_size = const offsets::BUCKET_SIZE,
        tagged_classes = sym TAGGED_CLASSES,
        look_up = sym super::look_up_for_messenger,
        return_zero = sym return_zero,
    )
}

/// A structure's address travels in `x8`, so the other two forms are the same send.
macro_rules! same_send {
    ($($name:ident),*) => {$(
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(".cfi_startproc", "b {}", ".cfi_endproc", sym objc_msgSend)
        }
    )*};
}

same_send!(objc_msgSend_fpret, objc_msgSend_stret);

/// The method of nil: zeroes every register that a result can come back in.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn return_zero() {
    naked_asm!(
        ".cfi_startproc",
        "mov x0, #0",
        "mov x1, #0",
        ".irp n, 0, 1, 2, 3",
        "movi v\\n\\().2d, #0",
        ".endr",
        "ret",
        ".cfi_endproc",
    )
}

pub use return_zero as return_long_zero;
