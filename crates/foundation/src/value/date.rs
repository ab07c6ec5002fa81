//! `NSDate`, a class cluster whose primitive method is `-timeIntervalSinceReferenceDate`.

use super::{Scalar, small_double};
use crate::prelude::*;
use crate::sync::fork;
use std::time::{SystemTime, UNIX_EPOCH};

/// The seconds from 1970 to the reference date, which is the start of 2001.
const SINCE_1970: f64 = 978_307_200.0;

class!(pub NSDate: NSObject, protocols = [COPYING]);
class!(NSTaggedDate: NSDate, tag = 6);
class!(NSHeapDate: NSDate, state = Seconds);

#[derive(Default)]
pub struct Seconds(f64);

impl State for Seconds {}

impl NSDate {
    /// The date that is `seconds` after the reference date.
    pub fn at(seconds: f64) -> Owned<Self> {
        match small_double::pack(seconds) {
            Some(payload) => NSTaggedDate::tagged(payload).upcast(),
            None => NSHeapDate::create(Seconds(seconds)).upcast(),
        }
    }

    /// The seconds since the reference date.
    pub fn current_time() -> f64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64() - SINCE_1970
    }

    fn seconds(&self) -> f64 {
        self.timeIntervalSinceReferenceDate()
    }
}

methods!(
    impl Class<NSDate> {
        fn timeIntervalSinceReferenceDate(&self) -> f64 {
            NSDate::current_time()
        }

        fn dateWithTimeIntervalSinceReferenceDate(&self, seconds: f64) -> Owned<NSDate> {
            match self.is_built_in() {
                true => NSDate::at(seconds),
                false => self.allocate().initWithTimeIntervalSinceReferenceDate(seconds),
            }
        }

        fn date(&self) -> Owned<NSDate> {
            self.dateWithTimeIntervalSinceNow(0.0)
        }

        fn now(&self) -> Owned<NSDate> {
            self.date()
        }

        fn dateWithTimeIntervalSinceNow(&self, seconds: f64) -> Owned<NSDate> {
            self.dateWithTimeIntervalSinceReferenceDate(NSDate::current_time() + seconds)
        }

        fn dateWithTimeIntervalSince1970(&self, seconds: f64) -> Owned<NSDate> {
            self.dateWithTimeIntervalSinceReferenceDate(seconds - SINCE_1970)
        }

        fn dateWithTimeInterval_sinceDate(&self, seconds: f64, date: Option<&NSDate>) -> Owned<NSDate> {
            self.dateWithTimeIntervalSinceReferenceDate(date.map_or(0.0, NSDate::seconds) + seconds)
        }

        fn distantFuture(&self) -> Owned<NSDate> {
            NSDate::at(63_113_904_000.0)
        }

        fn distantPast(&self) -> Owned<NSDate> {
            NSDate::at(-63_114_076_800.0)
        }
    }
);

methods!(
    impl NSDate {
        fn init(&self) -> Owned<Self> {
            if self.isa().is_built_in() { Self::at(Self::current_time()) } else { self.owned() }
        }

        fn initWithTimeIntervalSinceReferenceDate(&self, seconds: f64) -> Owned<Self> {
            if self.isa().is_built_in() { Self::at(seconds) } else { self.owned() }
        }

        fn initWithTimeIntervalSinceNow(&self, seconds: f64) -> Owned<Self> {
            self.initWithTimeIntervalSinceReferenceDate(Self::current_time() + seconds)
        }

        fn initWithTimeIntervalSince1970(&self, seconds: f64) -> Owned<Self> {
            self.initWithTimeIntervalSinceReferenceDate(seconds - SINCE_1970)
        }

        fn initWithTimeInterval_sinceDate(&self, seconds: f64, date: Option<&NSDate>) -> Owned<Self> {
            self.initWithTimeIntervalSinceReferenceDate(date.map_or(0.0, Self::seconds) + seconds)
        }

        fn timeIntervalSinceReferenceDate(&self) -> f64 {
            match (self.exactly::<NSTaggedDate>(), self.exactly::<NSHeapDate>()) {
                (Some(tagged), _) => small_double::unpack(tagged.address()),
                (_, Some(heap)) => heap.state().0,
                _ => self.abstract_method(c"timeIntervalSinceReferenceDate"),
            }
        }

        fn timeIntervalSinceDate(&self, other: Option<&NSDate>) -> f64 {
            self.seconds() - other.map_or(f64::NAN, Self::seconds)
        }

        fn timeIntervalSinceNow(&self) -> f64 {
            self.seconds() - Self::current_time()
        }

        fn timeIntervalSince1970(&self) -> f64 {
            self.seconds() + SINCE_1970
        }

        fn dateByAddingTimeInterval(&self, seconds: f64) -> Owned<Self> {
            Self::at(self.seconds() + seconds)
        }

        fn compare(&self, other: Option<&NSDate>) -> Ordering {
            other.and_then(|other| self.seconds().partial_cmp(&other.seconds())).unwrap_or(Ordering::Equal)
        }

        fn earlierDate(&self, other: Option<&NSDate>) -> Owned<Self> {
            other.filter(|_| self.compare(other).is_gt()).unwrap_or(self).owned()
        }

        fn laterDate(&self, other: Option<&NSDate>) -> Owned<Self> {
            other.filter(|_| self.compare(other).is_lt()).unwrap_or(self).owned()
        }

        fn isEqualToDate(&self, other: Option<&NSDate>) -> bool {
            other.is_some_and(|other| self.seconds() == other.seconds())
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            self.isEqualToDate(other.and_then(Object::downcast))
        }

        fn hash(&self) -> usize {
            Scalar::Double(self.seconds()).hash()
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn description(&self) -> Owned<NSString> {
            let time = self.timeIntervalSince1970().floor() as libc::time_t;
            // libc's time zone has a lock.
let _delay = fork::delay();
// SAFETY: a zeroed `tm` is valid, and it is all that `gmtime_r` writes.
            let libc::tm { tm_year, tm_mon, tm_mday, tm_hour, tm_min, tm_sec, .. } = unsafe {
                let mut fields = std::mem::zeroed();
                libc::gmtime_r(&time, &mut fields);
                fields
            };
            let day = format!("{:04}-{:02}-{tm_mday:02}", i64::from(tm_year) + 1900, tm_mon + 1);
            NSString::from_utf8(&format!("{day} {tm_hour:02}:{tm_min:02}:{tm_sec:02} +0000"))
        }

        fn descriptionWithLocale(&self, _locale: Id) -> Owned<NSString> {
            self.description()
        }
    }
);
