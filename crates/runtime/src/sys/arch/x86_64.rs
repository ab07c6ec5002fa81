use std::arch::{asm, naked_asm};
use std::ffi::c_void;

/// The address of this thread's `objarc_thread`.
#[inline(always)]
pub fn thread_storage() -> *const u8 {
    let address;
    // SAFETY: the initial-exec sequence of the ELF TLS ABI, whose inputs never change for a thread.
    unsafe {
        asm!("mov {0}, qword ptr fs:0", "add {0}, qword ptr [rip + objarc_thread@GOTTPOFF]",
            out(reg) address, options(pure, nomem, nostack));
    }
    address
}

#[inline(always)]
pub fn stack_pointer() -> usize {
    let address;
    // SAFETY: only reads a register.
    unsafe { asm!("mov {}, rsp", out(reg) address, options(nomem, nostack, preserves_flags)) };
    address
}

/// Passes a request's number and arguments to valgrind. Without valgrind, the answer is zero.
#[inline]
pub fn ask_valgrind(request: [usize; 6]) -> usize {
    let mut answer = 0;
    // SAFETY: the rotations add up to none, so only valgrind gives this sequence a meaning.
    unsafe {
        asm!("rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &raw const request, inout("rdx") answer, options(nostack));
    }
    answer
}

/// Calls `function(argument)` on the stack that ends at `top`. Exceptions and backtraces pass through.
///
/// # Safety
/// `top` must be the 16-aligned end of unused memory that is enough for the call.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn call_on_stack(
    argument: *mut c_void,
    function: unsafe extern "C-unwind" fn(*mut c_void),
    top: *mut u8,
) {
    naked_asm!(
        ".cfi_startproc",
        "push rbp",
        ".cfi_def_cfa_offset 16",
        ".cfi_offset rbp, -16",
        "mov rbp, rsp",
        ".cfi_def_cfa_register rbp",
        "mov rsp, rdx",
        "call rsi",
        "leave",
        ".cfi_def_cfa rsp, 8",
        "ret",
        ".cfi_endproc",
    )
}

/// The body of a naked function that passes its arguments on to `$target`, followed by its own return address.
macro_rules! pass_return_address {
    (after 1 argument, $target:path) => { $crate::sys::arch::pass_return_address!("rsi", $target) };
    (after 4 arguments, $target:path) => { $crate::sys::arch::pass_return_address!("r8", $target) };
    ($register:literal, $target:path) => {
        std::arch::naked_asm!(
            ".p2align 4",
            ".cfi_startproc",
            concat!("mov ", $register, ", [rsp]"),
            "jmp {}",
            ".cfi_endproc",
            sym $target,
        )
    };
}
pub(crate) use pass_return_address;

/// Whether the call that returns to `second` is certainly the next call after the one that returned to `first`,
/// judging by the distance alone: nine bytes hold `mov rdi, rax` and one call, but no other call or return besides.
#[inline(always)]
pub fn is_adjacent_call(first: usize, second: usize) -> bool {
    second.wrapping_sub(first).wrapping_sub(1) < 9
}

/// Whether the code at `first` only moves registers and jumps until it makes the call that returns to `second`, as
/// unoptimised code does inside a `@try`.
///
/// # Safety
/// `first` must be a return address in code that is still mapped.
pub unsafe fn leads_to_call(first: usize, second: usize) -> bool {
    let mut at = std::ptr::with_exposed_provenance::<u8>(first);
    for _ in 0..8 {
        // SAFETY: each byte read belongs to an instruction that follows `first` in program order.
        unsafe {
            at = match (*at, || *at.add(1)) {
                (0xe8, _) => return at.addr() + 5 == second,
                (0xff | 0x67, next) => return matches!(next(), 0x15 | 0xe8) && at.addr() + 6 == second,
                (0xe9, _) => at.add(5).offset(at.add(1).cast::<i32>().read_unaligned() as isize),
                (0xeb, next) => at.add(2).offset(next() as i8 as isize),
                (0x48 | 0x49 | 0x4c | 0x4d, next) if matches!(next(), 0x89 | 0x8b) => {
                    let operands = *at.add(2);
                    let index_byte = usize::from(operands & 7 == 4);
                    match operands >> 6 {
                        1 => at.add(4 + index_byte),
                        2 => at.add(7 + index_byte),
                        3 => at.add(3),
                        _ => return false,
                    }
                }
                _ => return false,
            };
        }
    }
    false
}

/// DWARF's numbers for the registers that a call preserves.
pub const PRESERVED_REGISTERS: [i32; 6] = [3, 6, 12, 13, 14, 15];
