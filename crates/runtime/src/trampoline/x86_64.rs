//! One entry's code. It puts the receiver where `_cmd` was, and the block where the receiver was.

/// Where the code for a result that is returned in memory starts. Its address takes the first register.
pub const MEMORY_RESULT_OFFSET: usize = 16;

std::arch::global_asm!(
    ".pushsection .rodata.objarc_trampoline, \"a\"",
    ".p2align 5",
    ".globl objarc_trampoline",
    ".hidden objarc_trampoline",
    "objarc_trampoline:",
    "2:",
    "mov rsi, rdi",
    "mov rdi, qword ptr [rip + 2b - {distance}]",
    "jmp qword ptr [rdi + {invoke}]",
    ".p2align 4, 0xcc",
    "mov rdx, rsi",
    "mov rsi, qword ptr [rip + 2b - {distance}]",
    "jmp qword ptr [rsi + {invoke}]",
    ".p2align 5, 0xcc",
    ".popsection",
    distance = const super::GRANULE,
    invoke = const std::mem::offset_of!(objarc_abi::block::RawBlock, invoke),
);
