//! `NSTimeZone`, from the system's time zone files.

use crate::prelude::*;
use crate::value::NSDate;
use std::sync::Arc;
use std::{env, fs};
use tz::TimeZone;

const LARGEST_OFFSET: isize = 18 * 3600;

class!(pub NSTimeZone: NSObject, state = Shared, protocols = [COPYING]);

pub struct Shared(pub Arc<Region>);

pub struct Region {
    name: String,
    rules: TimeZone,
}

impl Default for Shared {
    fn default() -> Self {
        Self(Region::fixed(0))
    }
}

impl State for Shared {}

/// Such as `+05:30`, with `separator` for the colon.
pub fn offset_text(offset: i32, separator: &str) -> String {
    format!("{}{:02}{separator}{:02}", if offset < 0 { '-' } else { '+' }, offset.abs() / 3600, offset.abs() / 60 % 60)
}

/// The seconds east of Greenwich that `text` starts with, such as `Z`, `-0330` or `GMT+8`, and the rest of it.
pub fn split_offset(text: &str) -> Option<(i32, &str)> {
    fn number(text: &str) -> (Option<i32>, &str) {
        let (digits, rest) = text.split_at(text.bytes().take(2).take_while(u8::is_ascii_digit).count());
        (digits.parse().ok(), rest)
    }
    let after = |name: &str| text.split_at_checked(name.len()).filter(|(start, _)| start.eq_ignore_ascii_case(name));
    let after_name = ["Z", "GMT", "UTC"].into_iter().find_map(after).map(|(_, rest)| rest);
    let signed = after_name.unwrap_or(text);
    let Some(rest) = signed.strip_prefix(['+', '-']) else { return after_name.map(|rest| (0, rest)) };
    let (hours, rest) = number(rest);
    let (minutes, rest) = number(rest.strip_prefix(':').unwrap_or(rest));
    let (hours, minutes, sign) = (hours?, minutes.unwrap_or(0), if signed.starts_with('-') { -1 } else { 1 });
    (hours < 24 && minutes < 60).then_some((sign * (hours * 3600 + minutes * 60), rest))
}

impl Region {
    pub fn fixed(offset: i32) -> Arc<Self> {
        let name = if offset == 0 { "GMT".into() } else { format!("GMT{}", offset_text(offset, "")) };
        Arc::new(Self { name, rules: TimeZone::fixed(offset).expect("the offset is under a day") })
    }

    /// The one that `TZ` names, or else the system's.
    pub fn local() -> Arc<Self> {
        static LOCAL: Lazy<Arc<Region>> = Lazy::new(|| {
            let linked = || Some(fs::read_link("/etc/localtime").ok()?.to_str()?.split_once("zoneinfo/")?.1.to_owned());
            let (rules, name) = match env::var("TZ") {
                Ok(name) => (TimeZone::from_posix_tz(&name), name),
                Err(_) => (TimeZone::local(), linked().unwrap_or("Local".into())),
            };
            rules.map_or_else(|_| Region::fixed(0), |rules| Arc::new(Region { name, rules }))
        });
        LOCAL.clone()
    }

    /// The seconds east of Greenwich at a Unix time, and the abbreviation then in use.
    pub fn at(&self, time: i64) -> (i32, &str) {
        let Ok(kind) = self.rules.find_local_time_type(time) else { return (0, &self.name) };
        (kind.ut_offset(), Some(kind.time_zone_designation()).filter(|it| !it.is_empty()).unwrap_or(&self.name))
    }

    /// The first Unix time at which the clocks show `shown`, if they ever do.
    pub fn time_showing(&self, shown: i64) -> Option<i64> {
        const DAY: i64 = 86_400;
        let tries = [shown - DAY, shown + DAY].map(|near| shown - i64::from(self.at(near).0));
        tries.into_iter().find(|&time| time + i64::from(self.at(time).0) == shown)
    }
}

impl NSTimeZone {
    pub fn of(region: Arc<Region>) -> Owned<Self> {
        Self::create(Shared(region))
    }

    fn at(&self, date: &NSDate) -> (i32, &str) {
        self.state().0.at(date.timeIntervalSince1970().floor() as i64)
    }
}

methods!(
    impl Class<NSTimeZone> {
        fn timeZoneForSecondsFromGMT(&self, offset: isize) -> Option<Owned<NSTimeZone>> {
            (-LARGEST_OFFSET..=LARGEST_OFFSET).contains(&offset).then(|| NSTimeZone::of(Region::fixed(offset as i32)))
        }

        fn timeZoneWithName(&self, name: &NSString) -> Option<Owned<NSTimeZone>> {
            let name = name.to_string();
            match split_offset(&name) {
                Some((offset, "")) => self.timeZoneForSecondsFromGMT(offset as isize),
                _ if name.starts_with('/') || name.contains("..") => None,
                // The colon asks for a file, and for no rule in POSIX's notation.
                _ => Some(NSTimeZone::of(Arc::new(Region {
                    rules: TimeZone::from_posix_tz(&format!(":{name}")).ok()?,
                    name,
                }))),
            }
        }

        fn timeZoneWithAbbreviation(&self, abbreviation: &NSString) -> Option<Owned<NSTimeZone>> {
            self.timeZoneWithName(match abbreviation.to_string().as_str() {
                "EST" | "EDT" => ns!("America/New_York"),
                "CST" | "CDT" => ns!("America/Chicago"),
                "MST" | "MDT" => ns!("America/Denver"),
                "PST" | "PDT" => ns!("America/Los_Angeles"),
                "BST" => ns!("Europe/London"),
                "CET" | "CEST" => ns!("Europe/Paris"),
                "IST" => ns!("Asia/Kolkata"),
                "JST" => ns!("Asia/Tokyo"),
                _ => abbreviation,
            })
        }

        fn systemTimeZone(&self) -> Owned<NSTimeZone> {
            NSTimeZone::of(Region::local())
        }

        fn localTimeZone(&self) -> Owned<NSTimeZone> {
            self.systemTimeZone()
        }

        fn defaultTimeZone(&self) -> Owned<NSTimeZone> {
            self.systemTimeZone()
        }
    }
);

methods!(
    impl NSTimeZone {
        fn name(&self) -> Owned<NSString> {
            NSString::from_utf8(&self.state().0.name)
        }

        fn secondsFromGMT(&self) -> isize {
            self.secondsFromGMTForDate(&class::<NSDate>().date())
        }

        fn secondsFromGMTForDate(&self, date: &NSDate) -> isize {
            self.at(date).0 as isize
        }

        fn abbreviation(&self) -> Owned<NSString> {
            NSString::from_utf8(self.at(&class::<NSDate>().date()).1)
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.and_then(Object::downcast::<Self>).is_some_and(|other| other.name().equals(&self.name()))
        }

        fn hash(&self) -> usize {
            self.name().hash()
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn description(&self) -> Owned<NSString> {
            NSString::from_utf8(&format!("{} ({}) offset {}", self.name(), self.abbreviation(), self.secondsFromGMT()))
        }
    }
);
