//! The System V x86-64 calling convention.

use crate::objc::runtime::objc_msgSend;
use crate::objc::variadic::take_slot;
use objarc_abi::member::Imp;

/// How many words of arguments are sure to fit in registers.
pub const ARGUMENT_REGISTERS: usize = 6;

unsafe extern "C-unwind" {
    fn objc_msgSend_stret();
}

/// The function that sends a message which returns `R`.
#[inline(always)]
pub fn messenger<R>() -> Imp {
    if size_of::<R>() > 16 { objc_msgSend_stret } else { objc_msgSend }
}

/// A number that no other running thread has. In a shared library, a `thread_local!` would cost a call.
#[inline(always)]
pub fn this_thread() -> usize {
    let pointer;
    // SAFETY: this only reads the thread pointer, which never changes.
    unsafe {
        std::arch::asm!("mov {}, qword ptr fs:0", out(reg) pointer, options(pure, nomem, nostack, preserves_flags))
    };
    pointer
}

/// C's `va_list`. Cloning it is `va_copy`.
#[derive(Clone)]
#[repr(C)]
pub struct VaList {
    integer_offset: u32,
    float_offset: u32,
    stack: *const u8,
    registers: *const u8,
}

impl VaList {
    pub(crate) const ENCODING: &str = "[1{__va_list_tag=II^v^v}]";
    const INTEGERS_END: u32 = 48;
    const FLOATS_END: u32 = 176;

    #[inline]
    pub(crate) fn next_integer(&mut self) -> *const u8 {
        if self.integer_offset >= Self::INTEGERS_END {
            return take_slot(&mut self.stack, 8);
        }
        self.integer_offset += 8;
        self.registers.wrapping_add(self.integer_offset as usize - 8)
    }

    #[inline]
    pub(crate) fn next_double(&mut self) -> *const u8 {
        if self.float_offset >= Self::FLOATS_END {
            return take_slot(&mut self.stack, 8);
        }
        self.float_offset += 16;
        self.registers.wrapping_add(self.float_offset as usize - 16)
    }

    pub(crate) fn next_long_double(&mut self) -> *const u8 {
        take_slot(&mut self.stack, 16)
    }
}

/// The body of a naked function that calls `$body` with its own arguments, which must all be in registers, and
/// tail-calls `objc_autoreleaseReturnValue` with the result.
macro_rules! hand_off_thunk {
    ($body:path) => {
        std::arch::naked_asm!(
            ".cfi_startproc",
            "push rax",
            ".cfi_def_cfa_offset 16",
            "call {body}",
            "pop rcx",
            ".cfi_def_cfa_offset 8",
            "mov rdi, rax",
            "jmp qword ptr [rip + {hand_off}@GOTPCREL]",
            ".cfi_endproc",
            body = sym $body,
            hand_off = sym $crate::objc::runtime::objc_autoreleaseReturnValue,
        )
    };
}

/// The body of a naked function that calls `$body` with a `va_list` of all its arguments, named or not.
macro_rules! variadic_thunk {
    ($body:path, $hands_off:expr) => {
        std::arch::naked_asm!(
            ".cfi_startproc",
            // The list is at the top of the stack, and the saved registers start 32 bytes on.
            "sub rsp, 216",
            ".cfi_def_cfa_offset 224",
            "mov [rsp + 32], rdi",
            "mov [rsp + 40], rsi",
            "mov [rsp + 48], rdx",
            "mov [rsp + 56], rcx",
            "mov [rsp + 64], r8",
            "mov [rsp + 72], r9",
            ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
            r"movaps [rsp + 80 + 16 * \n], xmm\n",
            ".endr",
            "mov dword ptr [rsp], 0",
            "mov dword ptr [rsp + 4], 48",
            "lea rax, [rsp + 224]",
            "mov [rsp + 8], rax",
            "lea rax, [rsp + 32]",
            "mov [rsp + 16], rax",
            "mov rdi, rsp",
            "call {body}",
            "add rsp, 216",
            ".cfi_def_cfa_offset 8",
            ".if {hands_off}",
            "mov rdi, rax",
            "jmp qword ptr [rip + {hand_off}@GOTPCREL]",
            ".endif",
            "ret",
            ".cfi_endproc",
            body = sym $body,
            hands_off = const $hands_off as u8,
            hand_off = sym $crate::objc::runtime::objc_autoreleaseReturnValue,
        )
    };
}

/// The body of a naked function that jumps to the address in the first word of the static `$target`.
#[doc(hidden)]
#[macro_export]
macro_rules! jump_thunk {
    ($target:path) => {
        std::arch::naked_asm!(".cfi_startproc", "jmp qword ptr [rip + {}]", ".cfi_endproc", sym $target)
    };
}

pub(crate) use {hand_off_thunk, variadic_thunk};
