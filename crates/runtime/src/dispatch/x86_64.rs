//! `objc_msgSend` for x86-64. It must leave every argument register as it found it, `al` included, which only
//! assembly can promise. That leaves it `r10` and `r11`. `cache` describes the table that it reads.

use crate::cache::offsets;
use crate::object::TAGGED_CLASSES;
use objarc_abi::class::RawClass;
use objarc_abi::header::CLASS_MASK;
use objarc_abi::object::TAG_MASK;
use objarc_abi::send_copies;
use std::arch::naked_asm;
use std::mem::offset_of;

macro_rules! return_zero {
    () => {
        "xor eax, eax; xor edx, edx; xorps xmm0, xmm0; xorps xmm1, xmm1; ret"
    };
}

/// Jumps to the method of the class in `r10`, or else to label 7.
#[rustfmt::skip]
macro_rules! probe {
    ($selector:literal) => { concat!(
        "mov r10, [r10 + {cache}];",
        "test r10, r10;",
        "jz 9f;",
        "mov r11d, [r10 + {mask}];",
        "and r11d, [", $selector, "];",
        "add r10, r11;",
        "mov r11, [", $selector, "];",
        "3:", // r10 leads to a bucket, and r11 is the key.
        "cmp r11, [r10 + {key}];",
        "jne 4f;",
        "mov r10, [r10 + {method}];",
        "jmp [r10];",
        "4:",
        "cmp qword ptr [r10 + {key}], 0;",
        "lea r10, [r10 + {bucket_size}];",
        "jne 3b;",
        "9:",
        "jmp 7f",
    ) };
}

macro_rules! messenger {
    ($name:ident, receiver: $receiver:literal $low_byte:literal at $saved:literal, selector: $selector:literal, nil: $nil:literal, copies: $copies:expr) => {
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".p2align 6",
                ".cfi_startproc",
                ".rept {copies}",
                "8:",
                concat!("test ", $low_byte, ", {tag_mask}"),
                "jnz 5f",
                concat!("test ", $receiver, ", ", $receiver),
                "jz 6f",
                "movabs r10, {class_mask}",
                concat!("and r10, [", $receiver, "]"),
                probe!($selector),
                "6:", // nil.
                $nil,
                return_zero!(),
                "5:", // A tagged pointer. Its own probe saves a jump back, and its targets are predicted apart.
                concat!("mov r11, ", $receiver),
                "and r11d, {tag_mask}",
                "mov r10, [rip + {tagged_classes}@GOTPCREL]",
                "mov r10, [r10 + 8 * r11]",
                "test r10, r10",
                "jz 9f",
                probe!($selector),
                ".org 8b + {spacing}, 0xcc",
                ".endr",
                "7:", // A miss.
                "sub rsp, 184",
                ".cfi_adjust_cfa_offset 184",
                ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
                "movups [rsp + 56 + 16 * \\n], xmm\\n",
                ".endr",
                "mov [rsp], rdi",
                "mov [rsp + 8], rsi",
                "mov [rsp + 16], rdx",
                "mov [rsp + 24], rcx",
                "mov [rsp + 32], r8",
                "mov [rsp + 40], r9",
                "mov [rsp + 48], rax",
                concat!("lea rdi, [rsp + ", $saved, "]"),
                concat!("mov rsi, ", $selector),
                "call {look_up}",
                "mov r10, rax",
                ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
                "movups xmm\\n, [rsp + 56 + 16 * \\n]",
                ".endr",
                "mov rdi, [rsp]",
                "mov rsi, [rsp + 8]",
                "mov rdx, [rsp + 16]",
                "mov rcx, [rsp + 24]",
                "mov r8, [rsp + 32]",
                "mov r9, [rsp + 40]",
                "mov rax, [rsp + 48]",
                "add rsp, 184",
                ".cfi_adjust_cfa_offset -184",
                "jmp r10",
                ".cfi_endproc",
                copies = const $copies,
                spacing = const send_copies::SPACING,
                tag_mask = const TAG_MASK,
                class_mask = const CLASS_MASK,
                cache = const offset_of!(RawClass, cache),
                mask = const offsets::MASK,
                key = const offsets::KEY,
                method = const offsets::METHOD,
                bucket_size = const offsets::BUCKET_SIZE,
                tagged_classes = sym TAGGED_CLASSES,
                look_up = sym super::look_up_for_messenger,
            )
        }
    };
}

messenger!(objc_msgSend, receiver: "rdi" "dil" at 0, selector: "rsi", nil: "", copies: send_copies::COUNT);
messenger!(objc_msgSend_fpret, receiver: "rdi" "dil" at 0, selector: "rsi", nil: "fldz", copies: 1);
// The caller zeroes a structure that it expects from nil.
messenger!(objc_msgSend_stret, receiver: "rsi" "sil" at 8, selector: "rdx", nil: "mov rax, rdi; ret", copies: 1);

/// The method of nil: zeroes every register that a result can come back in, except the x87 stack.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn return_zero() {
    naked_asm!(".cfi_startproc", return_zero!(), ".cfi_endproc")
}

/// The method of nil for a `long double` result.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn return_long_zero() {
    naked_asm!(".cfi_startproc", "fldz", "ret", ".cfi_endproc")
}
