//! Noticing that the stack is nearly used up, and borrowing another.

use super::pages::{GRANULE, Pages};
use super::thread::{StackKnowledge, Thread};
use super::{arch, valgrind};
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// The room that one `-dealloc` can count on, on a thread's own stack.
const RESERVE: usize = 128 << 10;
/// How much more of a stack is taken to be there, until it has been measured. Measuring it would take as much.
const FIRST_STRETCH: usize = 1 << 10;
/// How much more again on the main thread, where measuring means reading /proc.
const MAIN_STRETCH: usize = 16 << 10;
/// The least size of a spare stack, and the room that one `-dealloc` can count on there.
const SPARE_SIZE: usize = 2 << 20;
const SPARE_RESERVE: usize = 1 << 20;

/// Whether the stack may be nearly used up. A stack that is not the thread's own, such as a coroutine's, never is.
#[inline(always)]
pub fn may_be_low(thread: &Thread) -> bool {
    arch::stack_pointer().wrapping_sub(thread.stack_bottom.get()) < !thread.stack_reserve_complement.get()
}

/// The exact form of [`may_be_low`].
pub fn is_low(thread: &Thread) -> bool {
    // SAFETY: neither call has preconditions.
    let is_main = || unsafe { libc::gettid() == libc::getpid() };
    // Measuring takes system calls, which a brief thread or program need never make.
    thread.stack_knowledge.set(match thread.stack_knowledge.get() {
        StackKnowledge::None => {
            trust_nearby(thread, FIRST_STRETCH);
            StackKnowledge::FirstStretch
        }
        StackKnowledge::FirstStretch if is_main() => {
            trust_nearby(thread, MAIN_STRETCH);
            StackKnowledge::MainStretch
        }
        StackKnowledge::FirstStretch | StackKnowledge::MainStretch => {
            let (bottom, size) = own_stack().unwrap_or((0, 0));
            thread.stack_bottom.set(bottom);
            thread.stack_reserve_complement.set(!RESERVE.min(size / 4));
            StackKnowledge::Measured
        }
        StackKnowledge::Measured => StackKnowledge::Measured,
    });
    may_be_low(thread)
}

/// Makes every place seem low but those near here, which may be on a coroutine's stack.
fn trust_nearby(thread: &Thread, below: usize) {
    thread.stack_bottom.set(arch::stack_pointer() + MAIN_STRETCH);
    thread.stack_reserve_complement.set(MAIN_STRETCH + below);
}

/// The lowest address and the size of the thread's stack.
pub fn own_stack() -> Option<(usize, usize)> {
    let mut attributes = MaybeUninit::uninit();
    let (mut bottom, mut size) = (std::ptr::null_mut(), 0);
    // SAFETY: the attributes are read only once they are filled in, and are then destroyed.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) != 0 {
            return None;
        }
        libc::pthread_attr_getstack(attributes.as_ptr(), &raw mut bottom, &raw mut size);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
    }
    Some((bottom.addr(), size))
}

/// Runs `work` on a new stack, to which [`may_be_low`] then refers.
pub fn on_spare_stack(thread: &Thread, mut work: &mut dyn FnMut()) {
    struct Restore<'a>(&'a Thread, usize, usize);
    impl Drop for Restore<'_> {
        fn drop(&mut self) {
            self.0.stack_bottom.set(self.1);
            self.0.stack_reserve_complement.set(self.2);
        }
    }
    unsafe extern "C-unwind" fn call(work: *mut c_void) {
        // SAFETY: the argument is the closure below.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() }
    }

    let mut stack = Pages::map(GRANULE + SPARE_SIZE);
    stack.guard_start();
    let bottom = stack.start().as_ptr().wrapping_add(GRANULE);
    let _known = valgrind::Stack::register(bottom.addr()..bottom.addr() + SPARE_SIZE);
    let _restore = Restore(
        thread,
        thread.stack_bottom.replace(bottom.addr()),
        thread.stack_reserve_complement.replace(!SPARE_RESERVE),
    );
    // SAFETY: the stack is new, aligned, and mapped until the call ends.
    unsafe { arch::call_on_stack((&raw mut work).cast(), call, bottom.add(SPARE_SIZE)) }
}
