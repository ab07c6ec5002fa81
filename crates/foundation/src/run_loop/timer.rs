//! `NSTimer`.

use super::NSRunLoop;
use super::schedule::Mode;
use crate::call::Call;
use crate::forwarding::NSInvocation;
use crate::moment::Moment;
use crate::prelude::*;
use crate::value::NSDate;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// What stands in for an interval of zero or less.
const SHORTEST_INTERVAL: f64 = 0.0001;

type TimerBlock = Block<(&'static NSTimer,)>;

class!(pub NSTimer: NSObject, state = Locked<Timer>);

#[derive(Default)]
pub struct Timer {
    /// `None` once the timer is invalid. A firing shares it, so the target outlives its own `-invalidate`.
    job: Option<Arc<Job>>,
    /// Zero unless the timer repeats.
    interval: f64,
    tolerance: f64,
    /// In seconds after the reference date.
    fire_date: f64,
    due: Moment,
    /// What intervals are counted from: the date that was last set, or if that had passed, when it was set.
    origin: Moment,
    is_firing: bool,
    serial: u64,
    run_loop: Weak<NSRunLoop>,
    modes: Vec<Mode>,
}

pub(super) enum Job {
    Target { target: Option<Owned>, selector: Sel, user_info: Option<Owned> },
    Block(Owned<TimerBlock>),
    Invocation(Owned<NSInvocation>),
    Delayed(Call),
}

impl Job {
    fn target(target: Option<&Object>, selector: Sel, user_info: Option<&Object>) -> Self {
        Self::Target { target: target.map(Object::owned), selector, user_info: user_info.map(Object::owned) }
    }

    fn delayed_target(&self) -> Option<usize> {
        match self {
            Self::Delayed(Call::Message { target, .. }) => Some(target.address()),
            _ => None,
        }
    }

    fn run(&self, timer: &NSTimer) {
        match self {
            Self::Target { target: None, .. } => {}
            // SAFETY: the method takes at most the timer, and its result is ignored.
            Self::Target { target: Some(target), selector, .. } => unsafe { send::<()>(target, *selector, (timer,)) },
            Self::Block(block) => Block::call(block, (timer,)),
            Self::Invocation(invocation) => invocation.invoke(),
            Self::Delayed(call) => call.make(),
        }
    }
}

impl State for Locked<Timer> {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        // `objarc leaks` takes "pending" to mean that the reference goes once the timer has fired.
        let label = |timer: &Timer, repeating, once| if timer.interval == 0.0 { once } else { repeating };
        self.peek(|timer| match timer.job.as_deref() {
            Some(Job::Target { target, user_info, .. }) => {
                target.iter().for_each(|target| visit(label(timer, c"target", c"pending target"), target));
                user_info.iter().for_each(|user_info| visit(label(timer, c"userInfo", c"pending userInfo"), user_info));
            }
            Some(Job::Block(block)) => visit(label(timer, c"block", c"pending block"), block),
            Some(Job::Invocation(invocation)) => visit(label(timer, c"invocation", c"pending invocation"), invocation),
            Some(Job::Delayed(call)) => call.references(visit),
            None => {}
        });
    }
}

impl Timer {
    /// Its place in the schedule. A nested run of the loop must not fire it again.
    fn key(&self, mode: Mode) -> (Mode, Moment, u64) {
        (mode, if self.is_firing { Moment::NEVER } else { self.due }, self.serial)
    }

    /// Leaves the run loop, and returns all that the two held.
    fn withdraw(&mut self) -> Option<impl Sized + use<>> {
        let (job, home) = (self.job.take()?, mem::take(&mut self.run_loop).load());
        let entries = home.as_ref().map(|run_loop| {
            run_loop.edit(|schedule| {
                let timers: Vec<_> = self.modes.iter().map(|mode| schedule.timers.remove(&self.key(*mode))).collect();
                (timers, job.delayed_target().map(|target| schedule.delayed.remove(&(target, self.serial))))
            })
        });
        Some((job, entries, home))
    }

    /// Moves on to the first multiple of the interval that is still to come. Missed firings are not made up.
    fn skip_to_future(&mut self) {
        let now = Moment::now();
        let ahead = self.interval - now.seconds_since(self.origin) % self.interval;
        (self.due, self.fire_date) = (now.after(ahead), NSDate::current_time() + ahead);
    }

    fn set_due(&mut self, fire_date: f64, due: Moment) {
        (self.fire_date, self.due, self.origin) = (fire_date, due, due.max(Moment::now()));
    }
}

/// Ends a firing, even one that throws.
struct Firing<'a> {
    timer: &'a NSTimer,
    /// That of a timer that repeats. It changes if the firing sets the date.
    origin: Option<Moment>,
}

impl Drop for Firing<'_> {
    fn drop(&mut self) {
        if self.origin.is_none() {
            return self.timer.invalidate();
        }
        self.timer.reschedule(|timer| {
            timer.is_firing = false;
            if self.origin == Some(timer.origin) {
                timer.skip_to_future();
            }
        });
    }
}

impl NSTimer {
    /// The first firing is on `date`, or else after `interval`.
    fn arm(&self, date: Option<&NSDate>, interval: f64, repeats: bool, job: Job) -> &Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let period = if interval > 0.0 { interval } else { SHORTEST_INTERVAL };
        let (fire_date, due) = match date.map(NSDate::timeIntervalSinceReferenceDate) {
            Some(date) => (date, Moment::at(date)),
            None => (NSDate::current_time() + interval.max(0.0), Moment::now().after(interval.max(0.0))),
        };
        let (job, serial) = (Some(Arc::new(job)), SERIAL.fetch_add(1, Relaxed));
        let interval = if repeats { period } else { 0.0 };
        self.invalidate();
        let mut timer = Timer { job, interval, serial, ..Timer::default() };
        timer.set_due(fire_date, due);
        self.state().replace(timer);
        self
    }

    pub(super) fn after(interval: f64, repeats: bool, job: Job) -> Owned<Self> {
        let timer = Self::create(Locked::default());
        timer.arm(None, interval, repeats, job);
        timer
    }

    pub(super) fn job(&self) -> Option<Arc<Job>> {
        self.state().lock().job.clone()
    }

    /// A timer belongs to the first run loop that it is added to.
    pub(super) fn schedule(&self, run_loop: &NSRunLoop, mode: Mode) {
        let (home, mut timer);
        timer = self.state().lock();
        home = timer.run_loop.load();
        let Some(job) = &timer.job else { return };
        if timer.modes.contains(&mode) || home.as_ref().is_some_and(|home| !home.is(run_loop)) {
            return;
        }
        let target = job.delayed_target().filter(|_| home.is_none());
        timer.run_loop = Weak::new(run_loop);
        timer.modes.push(mode);
        run_loop.edit(|schedule| {
            schedule.timers.insert(timer.key(mode), self.owned());
            schedule.delayed.extend(target.map(|target| ((target, timer.serial), self.owned())));
        });
    }

    /// Makes a change that may move the timer in its run loop's schedule.
    fn reschedule<R>(&self, change: impl FnOnce(&mut Timer) -> R) -> R {
        let (home, mut timer);
        timer = self.state().lock();
        let (_, due, serial) = timer.key(Mode::DEFAULT);
        let result = change(&mut timer);
        home = timer.run_loop.load();
        home.as_ref().inspect(|run_loop| {
            run_loop.edit(|schedule| {
                for &mode in &timer.modes {
                    let entry = schedule.timers.remove(&(mode, due, serial));
                    schedule.timers.extend(entry.map(|entry| (timer.key(mode), entry)));
                }
            })
        });
        result
    }

    pub(super) fn fire_if_due(&self, now: Moment) {
        let started = self.reschedule(|timer| {
            let job = timer.job.as_ref().filter(|_| !timer.is_firing && timer.due <= now)?.clone();
            timer.is_firing = true;
            Some((job, (timer.interval > 0.0).then_some(timer.origin)))
        });
        if let Some((job, origin)) = started {
            let _firing = Firing { timer: self, origin };
            job.run(self);
        }
    }
}

impl Owned<NSTimer> {
    fn scheduled(self) -> Self {
        self.schedule(&NSRunLoop::current(), Mode::DEFAULT);
        self
    }
}

methods!(
    impl Class<NSTimer> {
        fn timerWithTimeInterval_target_selector_userInfo_repeats(
            &self,
            interval: f64,
            target: Option<&Object>,
            selector: Sel,
            user_info: Option<&Object>,
            repeats: bool,
        ) -> Owned<NSTimer> {
            NSTimer::after(interval, repeats, Job::target(target, selector, user_info))
        }

        fn scheduledTimerWithTimeInterval_target_selector_userInfo_repeats(
            &self,
            interval: f64,
            target: Option<&Object>,
            selector: Sel,
            user_info: Option<&Object>,
            repeats: bool,
        ) -> Owned<NSTimer> {
            self.timerWithTimeInterval_target_selector_userInfo_repeats(interval, target, selector, user_info, repeats)
                .scheduled()
        }

        fn timerWithTimeInterval_invocation_repeats(
            &self,
            interval: f64,
            invocation: &NSInvocation,
            repeats: bool,
        ) -> Owned<NSTimer> {
            invocation.retainArguments();
            NSTimer::after(interval, repeats, Job::Invocation(invocation.owned()))
        }

        fn scheduledTimerWithTimeInterval_invocation_repeats(
            &self,
            interval: f64,
            invocation: &NSInvocation,
            repeats: bool,
        ) -> Owned<NSTimer> {
            self.timerWithTimeInterval_invocation_repeats(interval, invocation, repeats).scheduled()
        }

        fn timerWithTimeInterval_repeats_block(
            &self,
            interval: f64,
            repeats: bool,
            block: &TimerBlock,
        ) -> Owned<NSTimer> {
            NSTimer::after(interval, repeats, Job::Block(block.owned()))
        }

        fn scheduledTimerWithTimeInterval_repeats_block(
            &self,
            interval: f64,
            repeats: bool,
            block: &TimerBlock,
        ) -> Owned<NSTimer> {
            NSTimer::after(interval, repeats, Job::Block(block.owned())).scheduled()
        }
    }
);

methods!(
    impl NSTimer {
        fn initWithFireDate_interval_target_selector_userInfo_repeats(
            &self,
            date: Option<&NSDate>,
            interval: f64,
            target: Option<&Object>,
            selector: Sel,
            user_info: Option<&Object>,
            repeats: bool,
        ) -> &Self {
            self.arm(date, interval, repeats, Job::target(target, selector, user_info))
        }

        fn initWithFireDate_interval_repeats_block(
            &self,
            date: Option<&NSDate>,
            interval: f64,
            repeats: bool,
            block: &TimerBlock,
        ) -> &Self {
            self.arm(date, interval, repeats, Job::Block(block.owned()))
        }

        fn fire(&self) {
            let (this, repeats) = (self.owned(), self.timeInterval() > 0.0);
            self.job().inspect(|job| job.run(&this));
            if !repeats {
                this.invalidate();
            }
        }

        fn invalidate(&self) {
            // What it held is released after the lock. That may free the timer.
            let _held = self.state().lock().withdraw();
        }

        fn isValid(&self) -> bool {
            self.state().lock().job.is_some()
        }

        fn fireDate(&self) -> Owned<NSDate> {
            let date = self.state().lock().fire_date;
            NSDate::at(date)
        }

        fn setFireDate(&self, date: Option<&NSDate>) {
            let date = date.map_or(0.0, NSDate::timeIntervalSinceReferenceDate);
            self.reschedule(|timer| timer.set_due(date, Moment::at(date)))
        }

        fn timeInterval(&self) -> f64 {
            self.state().lock().interval
        }

        fn tolerance(&self) -> f64 {
            self.state().lock().tolerance
        }

        fn setTolerance(&self, tolerance: f64) {
            self.state().lock().tolerance = tolerance.max(0.0)
        }

        fn userInfo(&self) -> Option<Owned> {
            match &*self.job()? {
                Job::Target { user_info, .. } => user_info.clone(),
                _ => None,
            }
        }
    }
);
