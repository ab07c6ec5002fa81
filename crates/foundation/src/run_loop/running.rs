//! `NSRunLoop`. Each pass fires one timer or makes one call, in a pool of its own.

use super::main_queue::MainQueue;
use super::schedule::{Mode, NSDefaultRunLoopMode, NSRunLoopCommonModes, Request, Schedule};
use super::timer::NSTimer;
use super::waker::Waker;
use crate::call::Call;
use crate::collection::NSArray;
use crate::moment::Moment;
use crate::prelude::*;
use crate::thread::NSThread;
use crate::value::NSDate;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

class!(pub NSRunLoop: NSObject, state = RunLoop);

#[derive(Default)]
pub struct RunLoop {
    schedule: Locked<Schedule>,
    waker: Once<Waker>,
    /// The innermost run.
    run: Locked<Option<Arc<Run>>>,
    is_main: bool,
}

impl State for RunLoop {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.schedule.peek(|schedule| schedule.references(visit));
    }
}

struct Run {
    mode: Owned<NSString>,
    is_stopped: AtomicBool,
}

/// Puts back the run that a nested one interrupted.
struct Outer<'a>(&'a RunLoop, Option<Arc<Run>>);

impl Drop for Outer<'_> {
    fn drop(&mut self) {
        self.0.run.replace(self.1.take());
    }
}

/// Why a run ended. The numbers are Core Foundation's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Empty = 1,
    Stopped,
    TimedOut,
    HandledSource,
}

impl NSRunLoop {
    pub fn new(is_main: bool) -> Owned<Self> {
        Self::create(RunLoop { is_main, ..RunLoop::default() })
    }

    pub fn current() -> Owned<Self> {
        NSThread::current().run_loop().owned()
    }

    pub(super) fn read<R>(&self, read: impl FnOnce(&Schedule) -> R) -> R {
        read(&self.state().schedule.lock())
    }

    /// Changes the schedule, and has a sleeping loop look at it again.
    pub(super) fn edit<R>(&self, change: impl FnOnce(&mut Schedule) -> R) -> R {
        let mut schedule = self.state().schedule.lock();
        let result = change(&mut schedule);
        let was_asleep = mem::take(&mut schedule.is_asleep);
        drop(schedule);
        self.state().waker.get().filter(|_| was_asleep).inspect(|waker| waker.wake());
        result
    }

    /// Drops the request if the loop's thread has exited.
    pub(super) fn request(&self, request: Request) {
        let mut refused = Some(request);
        self.edit(|schedule| schedule.requests.extend(refused.take_if(|_| !schedule.is_closed)));
    }

    /// Lets go of everything, as the thread exits.
    pub fn close(&self) {
        let held = self.state().schedule.replace(Schedule { is_closed: true, ..Schedule::default() });
        held.timers.values().for_each(|timer| timer.invalidate());
    }

    pub fn stop(&self) {
        self.state().run.lock().iter().for_each(|run| run.is_stopped.store(true, Relaxed));
        self.edit(|_| ());
    }

    /// As on a Mac, a timer is not a source.
    pub fn run_in(&self, name: &NSString, limit: Moment, ends_after_source: bool) -> Ending {
        if name.equals(NSRunLoopCommonModes) {
            return Ending::Empty;
        }
        let run = Arc::new(Run { mode: name.frozen(), is_stopped: false.into() });
        let _outer = Outer(self.state(), self.state().run.replace(Some(run.clone())));
        let mode = Mode::named(name);
        let is_mains = self.state().is_main && mode == Mode::DEFAULT;
        let queue = is_mains.then(MainQueue::to_serve).flatten();
        // The main loop waits for other threads. If there can be none, it does not wait for ever.
        let has_work = |schedule: &Schedule| {
            schedule.next_work(mode).or((is_mains && (queue.is_some() || has_had_threads())).then_some(Moment::NEVER))
        };
        let mut is_first = true;
        loop {
            if self.read(has_work).is_none() {
                if is_mains && limit != Moment::NEVER {
                    std::thread::sleep(limit.remaining());
                }
                return Ending::Empty;
            }
            if !mem::take(&mut is_first) && limit <= Moment::now() {
                return Ending::TimedOut;
            }
            let wake_at = |schedule: &Schedule| has_work(schedule).filter(|_| !run.is_stopped.load(Relaxed));
            let drained = self.wait(|schedule| wake_at(schedule).map_or(Moment::EARLIEST, |at| at.min(limit)), queue);
            let made_calls = self.make_calls(mode);
            self.fire_timers(mode);
            if run.is_stopped.load(Relaxed) {
                return Ending::Stopped;
            } else if ends_after_source && (drained || made_calls) {
                return Ending::HandledSource;
            }
        }
    }

    /// Sleeps until there may be work. Returns whether it served the main queue.
    fn wait(&self, until: impl FnOnce(&Schedule) -> Moment, queue: Option<&MainQueue>) -> bool {
        let RunLoop { schedule, waker, .. } = self.state();
        let waker = waker.get_or_init(Waker::new);
        waker.leave_parent();
        let until = {
            let mut schedule = schedule.lock();
            let until = until(&schedule);
            schedule.is_asleep = until > Moment::now();
            if !schedule.is_asleep && queue.is_none() {
                return false;
            }
            until
        };
        let is_signalled = waker.sleep(until, queue.map(|queue| queue.event));
        schedule.lock().is_asleep = false;
        queue.filter(|_| is_signalled).inspect(|queue| autoreleasepool(|| queue.drain())).is_some()
    }

    /// Leaves the calls that these ask for until next time, so that timers get their turn.
    fn make_calls(&self, mode: Mode) -> bool {
        let waiting = self.read(|schedule| schedule.requests.len());
        let mut made_any = false;
        for Request { call, done, .. } in (0..waiting).map_while(|_| self.edit(|schedule| schedule.take_request(mode)))
        {
            autoreleasepool(move || call.make());
            done.inspect(|done| _ = done.send(()));
            made_any = true;
        }
        made_any
    }

    fn fire_timers(&self, mode: Mode) {
        let now = Moment::now();
        let due: Vec<_> =
            self.read(|schedule| schedule.timers_due(mode, now).map(|(_, timer)| timer.clone()).collect());
        for timer in due {
            autoreleasepool(move || timer.fire_if_due(now));
        }
    }

    fn run_until(&self, limit: Moment) {
        while self.run_in(NSDefaultRunLoopMode, limit, false) == Ending::Stopped && Moment::now() < limit {}
    }
}

fn has_had_threads() -> bool {
    unsafe extern "C" {
        safe static __libc_single_threaded: AtomicU8;
    }
    __libc_single_threaded.load(Relaxed) == 0
}

methods!(
    impl Class<NSRunLoop> {
        fn currentRunLoop(&self) -> Unowned<NSRunLoop> {
            NSThread::current().run_loop().unowned()
        }

        fn mainRunLoop(&self) -> &NSRunLoop {
            NSThread::main_thread().run_loop()
        }
    }
);

methods!(
    impl NSRunLoop {
        fn currentMode(&self) -> Option<Owned<NSString>> {
            let run = self.state().run.lock().clone();
            Some(run?.mode.clone())
        }

        fn run(&self) {
            self.run_until(Moment::NEVER)
        }

        fn runUntilDate(&self, limit: Option<&NSDate>) {
            self.run_until(Moment::of(limit))
        }

        fn runMode_beforeDate(&self, mode: &NSString, limit: Option<&NSDate>) -> bool {
            let had_work = self.read({
                let mode = Mode::named(mode);
                move |schedule| schedule.next_work(mode).is_some()
            });
            self.run_in(mode, Moment::of(limit), true) != Ending::Empty
                || had_work && !mode.equals(NSRunLoopCommonModes)
        }

        fn acceptInputForMode_beforeDate(&self, mode: &NSString, limit: Option<&NSDate>) {
            self.run_in(mode, Moment::of(limit), true);
        }

        fn limitDateForMode(&self, name: &NSString) -> Option<Owned<NSDate>> {
            self.run_in(name, Moment::EARLIEST, true);
            let mode = Mode::named(name);
            let (next, first) = self.read(|schedule| {
                (
                    schedule.next_work(mode),
                    schedule.timers_due(mode, Moment::NEVER).next().map(|(_, timer)| timer.clone()),
                )
            });
            next.map(|_| first.map_or_else(|| class::<NSDate>().distantFuture(), |timer| timer.fireDate()))
        }

        fn addTimer_forMode(&self, timer: &NSTimer, mode: &NSString) {
            timer.schedule(self, Mode::named(mode))
        }

        fn performBlock(&self, block: &Block) {
            self.request(Request { call: Call::Block(block.owned()), modes: vec![Mode::DEFAULT], done: None })
        }

        fn performInModes_block(&self, modes: &NSArray, block: &Block) {
            self.request(Request { call: Call::Block(block.owned()), modes: Mode::all_named(modes), done: None })
        }
    }
);
