//! Dates as text, in the Gregorian calendar and in English: `NSDateFormatter`, `NSTimeZone` and `NSLocale`.

mod formatter;
mod locale;
mod pattern;
mod reading;
mod writing;
mod zone;
