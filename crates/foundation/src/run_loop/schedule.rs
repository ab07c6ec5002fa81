//! What a run loop holds, as plain data. Whatever is removed is returned, to be released outside the lock.

use super::port::NSPort;
use super::timer::NSTimer;
use crate::call::Call;
use crate::collection::NSArray;
use crate::moment::Moment;
use crate::prelude::*;
use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::SyncSender;

constants!(NSDefaultRunLoopMode = "kCFRunLoopDefaultMode", NSRunLoopCommonModes = "kCFRunLoopCommonModes");

/// A mode's name, as a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mode(usize);

impl Mode {
    pub const DEFAULT: Self = Self(0);

    /// The default mode is the only common one.
    pub fn named(name: &NSString) -> Self {
        static OTHERS: Locked<BTreeMap<String, usize>> = Locked::new(BTreeMap::new());
        if name.equals(NSDefaultRunLoopMode) || name.equals(NSRunLoopCommonModes) {
            return Self::DEFAULT;
        }
        let name = name.to_string();
        let mut others = OTHERS.lock();
        let next = others.len() + 1;
        Self(*others.entry(name).or_insert(next))
    }

    pub fn all_named(names: &NSArray) -> Vec<Self> {
        let mode = |name: &Object| match NSString::from_object(name) {
            Some(name) => Self::named(name),
            None => raise!(NSInvalidArgumentException, "a run loop's mode is a string, not {name}"),
        };
        names.items().iter().map(mode).collect()
    }
}

/// A call that waits for the run loop.
pub struct Request {
    pub call: Call,
    pub modes: Vec<Mode>,
    /// Tells a waiting thread that the call was made or, when dropped, that it never will be.
    pub done: Option<SyncSender<()>>,
}

#[derive(Default)]
pub struct Schedule {
    /// The last part of a key is the timer's serial number, so ties go to the older timer.
    pub timers: BTreeMap<(Mode, Moment, u64), Owned<NSTimer>>,
    /// The timers of delayed messages again, by their target's address.
    pub delayed: BTreeMap<(usize, u64), Owned<NSTimer>>,
    pub requests: VecDeque<Request>,
    pub ports: Vec<(Mode, Owned<NSPort>)>,
    pub is_asleep: bool,
    /// The thread has exited.
    pub is_closed: bool,
}

impl Schedule {
    /// The timers of `mode` that are due by `limit`, soonest first.
    pub fn timers_due(&self, mode: Mode, limit: Moment) -> impl Iterator<Item = (Moment, &Owned<NSTimer>)> {
        self.timers
            .range((mode, Moment::EARLIEST, 0)..=(mode, limit, u64::MAX))
            .map(|((_, due, _), timer)| (*due, timer))
    }

    fn first_request(&self, mode: Mode) -> Option<usize> {
        self.requests.iter().position(|request| request.modes.contains(&mode))
    }

    pub fn take_request(&mut self, mode: Mode) -> Option<Request> {
        self.requests.remove(self.first_request(mode)?)
    }

    /// When `mode` next has work, or `None` if it holds nothing.
    pub fn next_work(&self, mode: Mode) -> Option<Moment> {
        let has_port = || self.ports.iter().any(|(its_mode, port)| *its_mode == mode && port.is_open());
        (self.first_request(mode).map(|_| Moment::EARLIEST))
            .or_else(|| Some(self.timers_due(mode, Moment::NEVER).next()?.0))
            .or_else(|| has_port().then_some(Moment::NEVER))
    }

    pub fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.timers.values().chain(self.delayed.values()).for_each(|timer| visit(c"timer", timer));
        self.requests.iter().for_each(|request| request.call.references(visit));
        self.ports.iter().for_each(|(_, port)| visit(c"port", port));
    }
}
