//! Sending a message later, or on another thread.

use super::NSRunLoop;
use super::schedule::{Mode, Request};
use super::timer::{Job, NSTimer};
use crate::call::Call;
use crate::collection::NSArray;
use crate::prelude::*;
use crate::thread::NSThread;
use std::sync::mpsc::sync_channel;

fn delay(call: Call, seconds: f64, modes: &[Mode]) {
    let (timer, run_loop) = (NSTimer::after(seconds, false, Job::Delayed(call)), NSRunLoop::current());
    modes.iter().for_each(|mode| timer.schedule(&run_loop, *mode));
}

/// Cancels this thread's delayed messages to `target` whose selector and argument match.
fn cancel(target: Option<&Object>, matches: impl Fn(Sel, Option<&Object>) -> bool) {
    let Some(target) = target.map(Object::address) else { return };
    let timers: Vec<_> = NSRunLoop::current().read(|schedule| {
        schedule.delayed.range((target, 0)..=(target, u64::MAX)).map(|(_, timer)| timer.clone()).collect()
    });
    for timer in timers {
        if let Some(Job::Delayed(Call::Message { selector, argument, .. })) = timer.job().as_deref()
            && matches(*selector, argument.as_deref())
        {
            timer.invalidate();
        }
    }
}

fn perform_on(thread: &NSThread, call: Call, waits: bool, modes: Vec<Mode>) {
    if !waits {
        return thread.run_loop().request(Request { call, modes, done: None });
    } else if thread.is(&NSThread::current()) {
        return call.make();
    }
    let (done, outcome) = sync_channel(1);
    thread.run_loop().request(Request { call, modes, done: Some(done) });
    if outcome.recv().is_err() {
        raise!(NSDestinationInvalidException, "target thread exited while waiting for the perform");
    }
}

methods!(
    impl NSObject {
        fn performSelector_withObject_afterDelay(&self, selector: Sel, argument: Option<&Object>, seconds: f64) {
            delay(Call::message(self, selector, argument), seconds, &[Mode::DEFAULT])
        }

        fn performSelector_withObject_afterDelay_inModes(
            &self,
            selector: Sel,
            argument: Option<&Object>,
            seconds: f64,
            modes: &NSArray,
        ) {
            delay(Call::message(self, selector, argument), seconds, &Mode::all_named(modes))
        }

        fn performSelectorOnMainThread_withObject_waitUntilDone(
            &self,
            selector: Sel,
            argument: Option<&Object>,
            waits: bool,
        ) {
            self.performSelector_onThread_withObject_waitUntilDone(selector, NSThread::main_thread(), argument, waits)
        }

        fn performSelectorOnMainThread_withObject_waitUntilDone_modes(
            &self,
            selector: Sel,
            argument: Option<&Object>,
            waits: bool,
            modes: Option<&NSArray>,
        ) {
            self.performSelector_onThread_withObject_waitUntilDone_modes(
                selector,
                NSThread::main_thread(),
                argument,
                waits,
                modes,
            )
        }

        fn performSelector_onThread_withObject_waitUntilDone(
            &self,
            selector: Sel,
            thread: &NSThread,
            argument: Option<&Object>,
            waits: bool,
        ) {
            perform_on(thread, Call::message(self, selector, argument), waits, vec![Mode::DEFAULT])
        }

        fn performSelector_onThread_withObject_waitUntilDone_modes(
            &self,
            selector: Sel,
            thread: &NSThread,
            argument: Option<&Object>,
            waits: bool,
            modes: Option<&NSArray>,
        ) {
            if let Some(modes) = modes.map(Mode::all_named).filter(|modes| !modes.is_empty()) {
                perform_on(thread, Call::message(self, selector, argument), waits, modes)
            }
        }

        fn performSelectorInBackground_withObject(&self, selector: Sel, argument: Option<&Object>) {
            class::<NSThread>().detachNewThreadSelector_toTarget_withObject(selector, self, argument)
        }
    }
);

methods!(
    impl Class<NSObject> {
        fn cancelPreviousPerformRequestsWithTarget(&self, target: Option<&Object>) {
            cancel(target, |_, _| true)
        }

        fn cancelPreviousPerformRequestsWithTarget_selector_object(
            &self,
            target: Option<&Object>,
            selector: Sel,
            argument: Option<&Object>,
        ) {
            cancel(target, |its_selector, its_argument| {
                its_selector == selector
                    && argument
                        .map_or(its_argument.is_none(), |argument| its_argument.is_some_and(|its| argument.equals(its)))
            })
        }
    }
);
