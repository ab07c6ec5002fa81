//! The AAPCS64 calling convention. Each item has the contract that `x86_64.rs` gives it.

use crate::objc::runtime::objc_msgSend;
use crate::objc::variadic::take_slot;
use objarc_abi::member::Imp;

pub const ARGUMENT_REGISTERS: usize = 8;

/// A large result's address has a register of its own, so one messenger serves every type.
#[inline(always)]
#[expect(clippy::extra_unused_type_parameters)]
pub fn messenger<R>() -> Imp {
    objc_msgSend
}

/// A number that no other running thread has. In a shared library, a `thread_local!` would cost a call.
#[inline(always)]
pub fn this_thread() -> usize {
    let pointer;
    // SAFETY: this only reads the thread pointer, which never changes.
    unsafe { std::arch::asm!("mrs {}, tpidr_el0", out(reg) pointer, options(pure, nomem, nostack, preserves_flags)) };
    pointer
}

/// C's `va_list`. Cloning it is `va_copy`.
#[derive(Clone)]
#[repr(C)]
pub struct VaList {
    stack: *const u8,
    integers_end: *const u8,
    floats_end: *const u8,
    /// From the end, and so negative while registers remain.
    integer_offset: i32,
    float_offset: i32,
}

impl VaList {
    pub(crate) const ENCODING: &str = "{__va_list=^v^v^vii}";

    #[inline]
    pub(crate) fn next_integer(&mut self) -> *const u8 {
        if self.integer_offset >= 0 {
            return take_slot(&mut self.stack, 8);
        }
        self.integer_offset += 8;
        self.integers_end.wrapping_offset(self.integer_offset as isize - 8)
    }

    #[inline]
    pub(crate) fn next_double(&mut self) -> *const u8 {
        self.next_float(8)
    }

    pub(crate) fn next_long_double(&mut self) -> *const u8 {
        self.next_float(16)
    }

    #[inline]
    fn next_float(&mut self, size: usize) -> *const u8 {
        if self.float_offset >= 0 {
            return take_slot(&mut self.stack, size);
        }
        self.float_offset += 16;
        self.floats_end.wrapping_offset(self.float_offset as isize - 16)
    }
}

macro_rules! hand_off_thunk {
    ($body:path) => {
        std::arch::naked_asm!(
            ".cfi_startproc",
            "stp x29, x30, [sp, #-16]!",
            ".cfi_def_cfa_offset 16",
            ".cfi_offset x29, -16",
            ".cfi_offset x30, -8",
            "mov x29, sp",
            "bl {body}",
            "ldp x29, x30, [sp], #16",
            ".cfi_def_cfa_offset 0",
            ".cfi_restore x29",
            ".cfi_restore x30",
            "b {hand_off}",
            ".cfi_endproc",
            body = sym $body,
            hand_off = sym $crate::objc::runtime::objc_autoreleaseReturnValue,
        )
    };
}

macro_rules! variadic_thunk {
    ($body:path, $hands_off:expr) => {
        std::arch::naked_asm!(
            ".cfi_startproc",
            // The list is at 16, the integer registers at 48 and the vector registers at 112.
            "stp x29, x30, [sp, #-240]!",
            ".cfi_def_cfa_offset 240",
            ".cfi_offset x29, -240",
            ".cfi_offset x30, -232",
            "mov x29, sp",
            "stp x0, x1, [sp, #48]",
            "stp x2, x3, [sp, #64]",
            "stp x4, x5, [sp, #80]",
            "stp x6, x7, [sp, #96]",
            "stp q0, q1, [sp, #112]",
            "stp q2, q3, [sp, #144]",
            "stp q4, q5, [sp, #176]",
            "stp q6, q7, [sp, #208]",
            "add x9, sp, #240",
            "add x10, sp, #112",
            "stp x9, x10, [sp, #16]",
            "str x9, [sp, #32]",
            "mov w9, #-64",
            "mov w10, #-128",
            "stp w9, w10, [sp, #40]",
            "add x0, sp, #16",
            "bl {body}",
            "ldp x29, x30, [sp], #240",
            ".cfi_def_cfa_offset 0",
            ".cfi_restore x29",
            ".cfi_restore x30",
            ".if {hands_off}",
            "b {hand_off}",
            ".endif",
            "ret",
            ".cfi_endproc",
            body = sym $body,
            hands_off = const $hands_off as u8,
            hand_off = sym $crate::objc::runtime::objc_autoreleaseReturnValue,
        )
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! jump_thunk {
    ($target:path) => {
        std::arch::naked_asm!(
            ".cfi_startproc",
            "adrp x16, {target}",
            "ldr x16, [x16, :lo12:{target}]",
            "br x16",
            ".cfi_endproc",
            target = sym $target,
        )
    };
}

pub(crate) use {hand_off_thunk, variadic_thunk};
