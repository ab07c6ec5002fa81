//! `NSDateFormatter` and `NSISO8601DateFormatter`.

use super::locale::NSLocale;
use super::pattern::pieces;
use super::reading::read;
use super::writing::write;
use super::zone::{NSTimeZone, Region};
use crate::prelude::*;
use crate::value::NSDate;
use std::sync::Arc;

/// The formats of each `NSDateFormatterStyle`.
const DATE_STYLES: [&str; 5] = ["", "M/d/yy", "MMM d, y", "MMMM d, y", "EEEE, MMMM d, y"];
const TIME_STYLES: [&str; 5] = ["", "h:mm a", "h:mm:ss a", "h:mm:ss a z", "h:mm:ss a zzzz"];

class!(NSFormatter: NSObject, state = Locked<Settings>);
class!(NSDateFormatter: NSFormatter);
class!(NSISO8601DateFormatter: NSFormatter);

#[derive(Clone, Default)]
struct Settings {
    format: String,
    date_style: usize,
    time_style: usize,
    region: Option<Arc<Region>>,
    locale: Option<String>,
}

impl State for Locked<Settings> {}

impl NSFormatter {
    fn edit<R>(&self, change: impl FnOnce(&mut Settings) -> R) -> R {
        change(&mut self.state().lock())
    }

    fn restyle(&self, change: impl FnOnce(&mut Settings)) {
        self.edit(|settings| {
            change(settings);
            let (date, time) = (DATE_STYLES[settings.date_style.min(4)], TIME_STYLES[settings.time_style.min(4)]);
            let joint = if settings.date_style == 1 { ", " } else { " 'at' " };
            settings.format = [date, if date.is_empty() || time.is_empty() { "" } else { joint }, time].concat();
        })
    }
}

/// Gives a formatter its zone and its two conversions, from its format and the zone that it starts in.
macro_rules! conversions {
    ($class:ty, $format:expr, $region:expr) => {
        methods!(
            impl $class {
                fn timeZone(&self) -> Owned<NSTimeZone> {
                    NSTimeZone::of(self.edit(|settings| settings.region.clone()).unwrap_or_else(|| $region))
                }

                fn setTimeZone(&self, zone: Option<&NSTimeZone>) {
                    self.edit(|settings| settings.region = zone.map(|zone| zone.state().0.clone()))
                }

                fn stringFromDate(&self, date: Option<&NSDate>) -> Option<Owned<NSString>> {
                    let text = write(&pieces(&self.edit($format)), date?.timeIntervalSince1970(), &self.timeZone().state().0);
                    Some(NSString::from_utf8(&text?))
                }

                fn dateFromString(&self, text: Option<&NSString>) -> Option<Owned<NSDate>> {
                    let seconds = read(&pieces(&self.edit($format)), &text?.to_string(), &self.timeZone().state().0)?;
                    Some(class::<NSDate>().dateWithTimeIntervalSince1970(seconds))
                }
            }
        );
    };
}

conversions!(NSDateFormatter, |settings| settings.format.clone(), Region::local());
conversions!(NSISO8601DateFormatter, |_| "yyyy-MM-dd'T'HH:mm:ssXXX", Region::fixed(0));

methods!(
    impl NSDateFormatter {
        fn dateFormat(&self) -> Owned<NSString> {
            NSString::from_utf8(&self.edit(|settings| settings.format.clone()))
        }

        fn setDateFormat(&self, format: Option<&NSString>) {
            let format = format.map(NSString::to_string).unwrap_or_default();
            self.edit(|settings| settings.format = format)
        }

        fn dateStyle(&self) -> usize {
            self.edit(|settings| settings.date_style)
        }

        fn setDateStyle(&self, style: usize) {
            self.restyle(|settings| settings.date_style = style)
        }

        fn timeStyle(&self) -> usize {
            self.edit(|settings| settings.time_style)
        }

        fn setTimeStyle(&self, style: usize) {
            self.restyle(|settings| settings.time_style = style)
        }

        fn locale(&self) -> Owned<NSLocale> {
            match self.edit(|settings| settings.locale.clone()) {
                Some(identifier) => class::<NSLocale>().localeWithLocaleIdentifier(&NSString::from_utf8(&identifier)),
                None => class::<NSLocale>().currentLocale(),
            }
        }

        fn setLocale(&self, locale: Option<&NSLocale>) {
            let identifier = locale.map(|locale| locale.localeIdentifier().to_string());
            self.edit(|settings| settings.locale = identifier)
        }
    }
);
