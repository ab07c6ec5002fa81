//! `NSScanner`.

use crate::character_set::NSCharacterSet;
use crate::prelude::*;
use crate::string::options::{ANCHORED, CASE_INSENSITIVE};
use crate::string::{Units, parse};

class!(NSScanner: NSObject, state = Guarded<Scan>, protocols = [COPYING]);

#[derive(Clone)]
struct Scan {
    string: Owned<NSString>,
    location: usize,
    skipped: Option<Owned<NSCharacterSet>>,
    options: usize,
}

impl Default for Scan {
    fn default() -> Self {
        let skipped = Some(class::<NSCharacterSet>().whitespaceAndNewlineCharacterSet());
        Self { string: ns!("").owned(), location: 0, skipped, options: CASE_INSENSITIVE }
    }
}

impl State for Guarded<Scan> {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        if let Some(scan) = self.try_read() {
            visit(c"string", &scan.string);
            scan.skipped.iter().for_each(|skipped| visit(c"charactersToBeSkipped", skipped));
        }
    }
}

/// How many units at the start are all in `set`, or all out of it.
fn run_length(text: Units, set: &NSCharacterSet, are_members: bool) -> usize {
    text.code_points().find(|(point, _)| set.contains(*point) != are_members).map_or(text.len(), |(_, at)| at.start)
}

impl Scan {
    /// Where the next thing to be scanned starts.
    fn start(&self) -> usize {
        let skipped =
            self.skipped.as_ref().map(|set| run_length(self.string.text().units().after(self.location), set, true));
        self.location + skipped.unwrap_or(0)
    }

    fn find(&self, wanted: &NSString, start: usize, options: usize) -> NSRange {
        self.string.rangeOfString_options_range(wanted, self.options | options, (start..self.string.length()).into())
    }
}

impl NSScanner {
    /// `read` gets the rest of the text, and gives a value and its length. If it gives none, nothing changes.
    fn scan<T>(&self, read: impl FnOnce(Units, &Scan, usize) -> Option<(T, usize)>) -> Option<T> {
        let scan = self.state().read();
        let start = scan.start();
        let (value, length) = read(scan.string.text().units().after(start), &scan, start)?;
        drop(scan);
        self.state().write().location = start + length;
        Some(value)
    }

    /// `measure` gives the length of the text to be taken.
    fn scan_text(&self, result: Out<Owned<NSString>>, measure: impl FnOnce(Units, &Scan, usize) -> usize) -> bool {
        let taken = self.scan(|rest, scan, start| {
            let length = Some(measure(rest, scan, start)).filter(|&length| length > 0)?;
            Some((result.is_wanted().then(|| NSString::from_units(rest.slice(0..length))), length))
        });
        taken.map(|text| text.map(|text| result.set(text))).is_some()
    }
}

/// Defines methods that scan an integer. One that is too large gives the type's limit.
macro_rules! integers {
    ($($name:ident: $type:ty, $radix:literal;)*) => {
        methods!(impl NSScanner {$(
            fn $name(&self, result: Out<$type>) -> bool {
                let is_allowed = |rest: Units| <$type>::MIN != 0 || rest.byte(0) != b'-';
                let value = self.scan(|rest, _, _| parse::integer(rest, $radix).filter(|_| is_allowed(rest)));
                value.map(|value| result.set(value.clamp(<$type>::MIN as i128, <$type>::MAX as i128) as $type)).is_some()
            }
        )*});
    };
}

integers! {
    scanInt: i32, 10;
    scanInteger: isize, 10;
    scanLongLong: i64, 10;
    scanUnsignedLongLong: u64, 10;
    scanHexInt: u32, 16;
    scanHexLongLong: u64, 16;
}

methods!(
    impl Class<NSScanner> {
        fn scannerWithString(&self, string: Option<&NSString>) -> Owned<NSScanner> {
            self.allocate().initWithString(string)
        }
    }
);

methods!(
    impl NSScanner {
        fn initWithString(&self, string: Option<&NSString>) -> &Self {
            let string = string.unwrap_or(ns!("")).frozen();
            let _old = std::mem::replace(&mut self.state().write().string, string);
            self.setScanLocation(0);
            self
        }

        fn string(&self) -> Owned<NSString> {
            self.state().read().string.clone()
        }

        fn scanLocation(&self) -> usize {
            self.state().read().location
        }

        fn setScanLocation(&self, location: usize) {
            NSRange { location, length: 0 }.within(self.string().length(), "-[NSScanner setScanLocation:]");
            self.state().write().location = location
        }

        fn isAtEnd(&self) -> bool {
            let scan = self.state().read();
            scan.start() == scan.string.length()
        }

        fn charactersToBeSkipped(&self) -> Option<Owned<NSCharacterSet>> {
            self.state().read().skipped.clone()
        }

        fn setCharactersToBeSkipped(&self, set: Option<&NSCharacterSet>) {
            let set = set.map(|set| set.copyWithZone(Zone::default()));
            let _old = std::mem::replace(&mut self.state().write().skipped, set);
        }

        fn caseSensitive(&self) -> bool {
            self.state().read().options == 0
        }

        fn setCaseSensitive(&self, is_sensitive: bool) {
            self.state().write().options = if is_sensitive { 0 } else { CASE_INSENSITIVE }
        }

        fn scanDouble(&self, result: Out<f64>) -> bool {
            self.scan(|rest, _, _| parse::real(rest)).map(|value| result.set(value)).is_some()
        }

        fn scanFloat(&self, result: Out<f32>) -> bool {
            self.scan(|rest, _, _| parse::real(rest)).map(|value| result.set(value as f32)).is_some()
        }

        fn scanString_intoString(&self, wanted: &NSString, result: Out<Owned<NSString>>) -> bool {
            self.scan_text(result, |_, scan, start| scan.find(wanted, start, ANCHORED).length)
        }

        fn scanUpToString_intoString(&self, end: &NSString, result: Out<Owned<NSString>>) -> bool {
            self.scan_text(result, |rest, scan, start| rest.len().min(scan.find(end, start, 0).location - start))
        }

        fn scanCharactersFromSet_intoString(&self, set: &NSCharacterSet, result: Out<Owned<NSString>>) -> bool {
            self.scan_text(result, |rest, _, _| run_length(rest, set, true))
        }

        fn scanUpToCharactersFromSet_intoString(&self, set: &NSCharacterSet, result: Out<Owned<NSString>>) -> bool {
            self.scan_text(result, |rest, _, _| run_length(rest, set, false))
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            Self::create(Guarded::new(self.state().read().clone()))
        }
    }
);
