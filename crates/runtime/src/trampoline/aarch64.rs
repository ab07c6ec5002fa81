//! One entry's code. It puts the receiver where `_cmd` was, and the block where the receiver was.

/// A result that is returned in memory has a register of its own, so the same code serves.
pub const MEMORY_RESULT_OFFSET: usize = 0;

std::arch::global_asm!(
    ".pushsection .rodata.objarc_trampoline, \"a\"",
    ".p2align 5",
    ".globl objarc_trampoline",
    ".hidden objarc_trampoline",
    "objarc_trampoline:",
    "2:",
    "mov x1, x0",
    "ldr x0, 2b - {distance}",
    "ldr x16, [x0, #{invoke}]",
    "br x16",
    ".p2align 5, 0",
    ".popsection",
    distance = const super::GRANULE,
    invoke = const std::mem::offset_of!(objarc_abi::block::RawBlock, invoke),
);
