//! The system's unwinder, as the Itanium C++ ABI defines it.

use crate::sys::arch::PRESERVED_REGISTERS;
use std::ffi::{c_int, c_void};

pub type Reason = c_int;
pub const KEEP_GOING: Reason = 0;
pub const FATAL: Reason = 3;
pub const HANDLER_FOUND: Reason = 6;
pub const INSTALL_CONTEXT: Reason = 7;
pub const CONTINUE_UNWIND: Reason = 8;

pub type Actions = c_int;
pub const SEARCH_PHASE: Actions = 1;
pub const FORCE_UNWIND: Actions = 8;
pub const END_OF_STACK: Actions = 16;

/// `struct _Unwind_Exception`, which every language puts just before the thrown value.
#[repr(C, align(16))]
pub struct Header {
    /// Eight characters, the first in the top byte, that name the vendor and the language.
    pub class: u64,
    pub cleanup: Option<unsafe extern "C-unwind" fn(Reason, *mut Header)>,
    /// The unwinder's: the [`Stop`] function of a forced unwind, or zero.
    pub stop: usize,
    /// The unwinder's.
    pub handler_frame: usize,
}

/// The unwinder's view of one frame.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Frame(*mut c_void);

pub type Personality = unsafe extern "C-unwind" fn(c_int, Actions, u64, *mut Header, Frame) -> Reason;
pub type Stop = unsafe extern "C" fn(c_int, Actions, u64, *mut Header, Frame, *mut c_void) -> Reason;

unsafe extern "C-unwind" {
    pub fn _Unwind_RaiseException(exception: *mut Header) -> Reason;
    pub fn _Unwind_ForcedUnwind(exception: *mut Header, stop: Stop, argument: *mut c_void) -> Reason;
    pub fn _Unwind_DeleteException(exception: *mut Header);
}

// Only the unwinder makes a `Frame`, and lends it for one call.
#[allow(improper_ctypes, reason = "the unwinder does not look at a callback's argument")]
unsafe extern "C" {
    safe fn _Unwind_GetLanguageSpecificData(frame: Frame) -> *const u8;
    safe fn _Unwind_GetRegionStart(frame: Frame) -> usize;
    safe fn _Unwind_GetIPInfo(frame: Frame, is_exact: &mut c_int) -> usize;
    safe fn _Unwind_GetCFA(frame: Frame) -> usize;
    fn _Unwind_GetGR(frame: Frame, register: c_int) -> usize;
    fn _Unwind_Backtrace(visit: extern "C" fn(Frame, &mut Visit) -> Reason, argument: &mut Visit) -> Reason;
    fn _Unwind_SetGR(frame: Frame, register: c_int, value: usize);
    fn _Unwind_SetIP(frame: Frame, address: usize);
}

type Visit<'a> = &'a mut dyn FnMut(Frame) -> bool;

/// Calls `visit` with each frame of this thread, innermost first, for as long as it returns true.
pub fn backtrace(mut visit: Visit) {
    extern "C" fn step(frame: Frame, visit: &mut Visit) -> Reason {
        if visit(frame) { KEEP_GOING } else { FATAL }
    }
    // SAFETY: the unwinder only passes the argument back.
    unsafe { _Unwind_Backtrace(step, &mut visit) };
}

impl Frame {
    /// The stack pointer at the call that the frame stopped at.
    pub fn stack_pointer(self) -> usize {
        _Unwind_GetCFA(self)
    }

    /// The registers that a call preserves, as they were in this frame.
    pub fn preserved_registers(self) -> [usize; PRESERVED_REGISTERS.len()] {
        // SAFETY: the unwinder saves each of these on entry, so it knows where they are in every frame.
        PRESERVED_REGISTERS.map(|register| unsafe { _Unwind_GetGR(self, register) })
    }

    /// The function's exception table, or null.
    pub fn table(self) -> *const u8 {
        _Unwind_GetLanguageSpecificData(self)
    }

    pub fn function_start(self) -> usize {
        _Unwind_GetRegionStart(self)
    }

    /// An address inside the instruction that the frame stopped at.
    pub fn call_address(self) -> usize {
        let mut is_exact = 0;
        _Unwind_GetIPInfo(self, &mut is_exact).wrapping_sub(usize::from(is_exact == 0))
    }

    /// Makes the frame carry on at a landing pad.
    ///
    /// # Safety
    /// The pad and the selector must come from this frame's table.
    pub unsafe fn land(self, pad: usize, exception: *mut Header, selector: usize) -> Reason {
        // SAFETY: on both processors a landing pad takes its arguments in DWARF's registers 0 and 1.
        unsafe {
            _Unwind_SetGR(self, 0, exception.expose_provenance());
            _Unwind_SetGR(self, 1, selector);
            _Unwind_SetIP(self, pad);
        }
        INSTALL_CONTEXT
    }
}
