//! `+initialize`: once for each class, superclass first, with other threads held back until it ends.
//!
//! A class is uninitialized, then claimed by one thread, then initialized. Only an initialized class has ready methods
//! in its cache, so every earlier send comes here. The claiming thread may message the class; others wait. A class
//! whose `+initialize` ends inside its superclass's stays claimed until that one ends too.
//!
//! Two threads can each claim a class whose `+initialize` messages the other's. The thread that would close such a
//! loop goes on without waiting, and sees what it would have seen had one thread done both.

use super::call;
use crate::class::{Class, flag};
use crate::object::Object;
use crate::selector::known;
use crate::sys::fatal;
use crate::sys::futex::Signal;
use crate::sys::lock::{Lock, Rank, RawLock};
use crate::sys::thread::Thread;

struct Claim {
    class: Class,
    /// `None` if the thread was lost in a `fork`.
    thread: Option<usize>,
    has_returned: bool,
}

struct State {
    claims: Vec<Claim>,
    /// Each waiting thread, and the class that it waits for.
    waiting: Vec<(usize, Class)>,
}

static STATE: Lock<State, { Rank::Initialize as u8 }> = Lock::new(State { claims: Vec::new(), waiting: Vec::new() });
static FINISHED: Signal = Signal::new();

pub fn raw_lock() -> &'static RawLock {
    STATE.raw()
}

impl State {
    fn claim(&self, class: Class) -> Option<&Claim> {
        self.claims.iter().find(|claim| claim.class == class)
    }

    /// Whether `class` is claimed by `thread`, or by a thread that is waiting for it through any number of others.
    fn depends_on(&self, class: Class, thread: usize) -> bool {
        let awaited_by =
            |owner: &usize| self.waiting.iter().find(|(waiter, _)| waiter == owner).map(|&(_, class)| class);
        let owners = std::iter::successors(self.claim(class).and_then(|claim| claim.thread), |owner| {
            self.claim(awaited_by(owner)?)?.thread
        });
        owners.take(self.claims.len()).any(|owner| owner == thread)
    }
}

/// Returns once the current thread may message `class`, which must be realized and not a metaclass.
#[inline]
pub fn ensure(class: Class) {
    if !class.has(flag::INITIALIZED) {
        initialize(class);
    }
}

/// Like [`ensure`], for the class that `receiver` is, or else is an instance of.
pub fn ensure_for(receiver: Object) {
    ensure(receiver.as_class().unwrap_or(receiver.class()).realized().instance_side());
}

#[cold]
fn initialize(class: Class) {
    if let Some(superclass) = class.superclass() {
        ensure(superclass);
    }
    if !claim(class) {
        return;
    }
    // An exception from `+initialize` ends it too.
    let _finish = Finish(class);
    if let Some(method) = class.meta().method(known::INITIALIZE.selector()).filter(|_| !class.has(flag::HIDDEN)) {
        // SAFETY: `+initialize` returns nothing.
        unsafe { call::<()>(method.imp(), class.into(), &known::INITIALIZE) };
    }
}

/// Waits while another thread has the class. Returns whether this thread is to call `+initialize`.
fn claim(class: Class) -> bool {
    let thread = Thread::current().id();
    loop {
        let mut state = STATE.lock();
        state.waiting.retain(|&(waiter, _)| waiter != thread);
        if class.has(flag::INITIALIZED) || state.depends_on(class, thread) {
            return false;
        }
        match state.claim(class) {
            None => {
                state.claims.push(Claim { class, thread: Some(thread), has_returned: false });
                return true;
            }
            Some(Claim { thread: None, .. }) => {
                fatal!(
                    "cannot use {class} in this child process: another thread was in its +initialize during the fork"
                )
            }
            Some(_) => state.waiting.push((thread, class)),
        }
        let ticket = FINISHED.ticket();
        drop(state);
        FINISHED.wait(ticket);
    }
}

struct Finish(Class);

impl Drop for Finish {
    fn drop(&mut self) {
        let mut state = STATE.lock();
        // Claims are in the order that they were made, so a superclass is finished before its subclasses.
        state.claims.retain_mut(|claim| {
            claim.has_returned |= claim.class == self.0;
            let is_done =
                claim.has_returned && claim.class.superclass().is_none_or(|above| above.has(flag::INITIALIZED));
            if is_done {
                claim.class.meta().set(flag::INITIALIZED);
                claim.class.set(flag::INITIALIZED);
            }
            !is_done
        });
        // A class that is held back now waits for whichever thread has its superclass.
        for index in 0..state.claims.len() {
            let Claim { class, has_returned, .. } = state.claims[index];
            if has_returned && let Some(above) = class.superclass().and_then(|above| state.claim(above)) {
                state.claims[index].thread = above.thread;
            }
        }
        if !state.waiting.is_empty() {
            FINISHED.wake_all();
        }
    }
}

/// Notes that other threads' `+initialize` calls will never end.
pub fn reset_after_fork() {
    let mut state = STATE.lock();
    state.waiting.clear();
    for claim in &mut state.claims {
        claim.thread.take_if(|thread| *thread != Thread::current().id());
    }
}
