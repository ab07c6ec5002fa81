use std::arch::{asm, naked_asm};
use std::ffi::c_void;

/// The address of this thread's `objarc_thread`.
#[inline(always)]
pub fn thread_storage() -> *const u8 {
    let address;
    // SAFETY: the initial-exec sequence of the ELF TLS ABI, whose inputs never change for a thread.
    unsafe {
        asm!("adrp {1}, :gottprel:objarc_thread", "ldr {1}, [{1}, :gottprel_lo12:objarc_thread]",
            "mrs {0}, tpidr_el0", "add {0}, {0}, {1}",
            out(reg) address, out(reg) _, options(pure, nomem, nostack, preserves_flags));
    }
    address
}

#[inline(always)]
pub fn stack_pointer() -> usize {
    let address;
    // SAFETY: only reads a register.
    unsafe { asm!("mov {}, sp", out(reg) address, options(nomem, nostack, preserves_flags)) };
    address
}

/// Passes a request's number and arguments to valgrind. Without valgrind, the answer is zero.
#[inline]
pub fn ask_valgrind(request: [usize; 6]) -> usize {
    let mut answer = 0;
    // SAFETY: the rotations add up to none, so only valgrind gives this sequence a meaning.
    unsafe {
        asm!("ror x12, x12, #3", "ror x12, x12, #13", "ror x12, x12, #51", "ror x12, x12, #61", "orr x10, x10, x10",
            in("x4") &raw const request, inout("x3") answer, options(nostack));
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
        "stp x29, x30, [sp, #-16]!",
        "mov x29, sp",
        ".cfi_def_cfa x29, 16",
        ".cfi_offset x29, -16",
        ".cfi_offset x30, -8",
        "mov sp, x2",
        "blr x1",
        "mov sp, x29",
        "ldp x29, x30, [sp], #16",
        "ret",
        ".cfi_endproc",
    )
}

/// The body of a naked function that passes its arguments on to `$target`, followed by its own return address.
macro_rules! pass_return_address {
    (after 1 argument, $target:path) => { $crate::sys::arch::pass_return_address!("x1", $target) };
    (after 4 arguments, $target:path) => { $crate::sys::arch::pass_return_address!("x4", $target) };
    ($register:literal, $target:path) => {
        std::arch::naked_asm!(".cfi_startproc", concat!("mov ", $register, ", x30"), "b {}", ".cfi_endproc", sym $target)
    };
}
pub(crate) use pass_return_address;

/// `mov x29, x29`, which clang puts before each claim.
const MARKER: u32 = 0xaa1d_03fd;

/// Whether the call that returns to `second` is certainly the claim of the one that returned to `first`.
#[inline(always)]
pub fn is_adjacent_call(first: usize, second: usize) -> bool {
    // SAFETY: `first` is two instructions before a return address, so it is in mapped code.
    first + 8 == second && unsafe { *std::ptr::with_exposed_provenance::<u32>(first) } == MARKER
}

/// Whether the code at `first` only spills, reloads and jumps until it makes the marked call that returns to
/// `second`, as unoptimised code does inside a `@try`.
///
/// # Safety
/// `first` must be a return address in code that is still mapped.
pub unsafe fn leads_to_call(first: usize, second: usize) -> bool {
    let mut at = std::ptr::with_exposed_provenance::<u32>(first);
    let mut is_marked = false;
    for _ in 0..8 {
        // SAFETY: the instruction follows `first` in program order.
        let instruction = unsafe { *at };
        let is_load_or_store = instruction & 0xfe80_0000 == 0xf800_0000;
        let is_move = instruction & 0xffe0_ffe0 == 0xaa00_03e0;
        is_marked |= instruction == MARKER;
        at = match instruction >> 26 {
            0b100101 => return is_marked && at.addr() + 4 == second,
            0b000101 => at.wrapping_offset(((instruction << 6) as i32 >> 6) as isize),
            _ if is_load_or_store || is_move => at.wrapping_add(1),
            _ => return false,
        };
    }
    false
}

/// DWARF's numbers for the registers that a call preserves.
pub const PRESERVED_REGISTERS: [i32; 11] = [19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29];
