//! `CFString`. Its comparisons are literal unless told otherwise, where Foundation's are the reverse.

use super::{Allocator, CFRange, TypeId};
use crate::collection::NSArray;
use crate::data::NSData;
use crate::prelude::*;
use crate::string::encoding::{self, decode};
use crate::string::options::LITERAL;
use crate::string::{Builder, NSMutableString, Text, Units};
use std::collections::BTreeMap;
use std::ffi::CString;

const NONLITERAL: usize = 16;

fn options(flags: usize) -> usize {
    if flags & NONLITERAL != 0 { flags } else { flags | LITERAL }
}

/// Foundation's number for an encoding. Where it has no short one, that is Core Foundation's with the top bit set.
fn foundations(encoding: u32) -> usize {
    match encoding {
        0 => encoding::MAC_ROMAN,
        0x100 => encoding::UTF16,
        0x201 => encoding::LATIN1,
        0x500 => encoding::WINDOWS_1252,
        0x600 => encoding::ASCII,
        0x800_0100 => encoding::UTF8,
        other => other as usize | 1 << 31,
    }
}

methods!(
    impl NSString {
        fn _cfTypeID(&self) -> usize {
            CFStringGetTypeID()
        }
    }
);

functions!(
    fn CFStringGetTypeID() -> usize {
        TypeId::String as usize
    }

    /// `CFSTR` in plain C, which has no string literals of this kind.
    fn objarc_constant_string(text: &CStr) -> Unowned<NSString> {
        static MADE: Locked<BTreeMap<CString, Owned<NSString>>> = Locked::new(BTreeMap::new());
        let mut made = MADE.lock();
        let string = made.entry(text.into()).or_insert_with(|| NSString::from_c_lossy(text));
        // Programs may release a constant, so each use gets a count that nothing takes back.
        std::mem::forget(string.clone());
        NSString::unowned(string)
    }

    fn CFStringCreateWithCString(_allocator: Allocator, bytes: &CStr, encoding: u32) -> Option<Owned<NSString>> {
        decode(bytes.to_bytes(), foundations(encoding))
    }

    fn CFStringCreateWithBytes(
        _allocator: Allocator,
        bytes: *const u8,
        length: isize,
        encoding: u32,
        is_external: bool,
    ) -> Option<Owned<NSString>> {
        let encoding = match foundations(encoding) {
            encoding::UTF16 if !is_external => encoding::UTF16_LITTLE,
            encoding::UTF32 if !is_external => encoding::UTF32_LITTLE,
            encoding => encoding,
        };
        // SAFETY: the caller passes that many bytes.
        decode(unsafe { c_array(bytes, length as usize) }, encoding)
    }

    fn CFStringCreateWithCharacters(_allocator: Allocator, units: *const u16, length: isize) -> Owned<NSString> {
        class::<NSString>().stringWithCharacters_length(units, length as usize)
    }

    fn CFStringCreateWithFormat(_allocator: Allocator, _options: Option<&Object>, format: Format) -> Owned<NSString> {
        format.render().finish()
    }

    fn CFStringCreateWithFormatAndArguments(
        allocator: Allocator,
        options: Option<&Object>,
        format: &NSString,
        arguments: &mut VaList,
    ) -> Owned<NSString> {
        CFStringCreateWithFormat(allocator, options, Format { last: format, rest: arguments })
    }

    fn CFStringCreateWithSubstring(_allocator: Allocator, string: &NSString, range: CFRange) -> Owned<NSString> {
        string.substringWithRange(range.into())
    }

    fn CFStringCreateCopy(_allocator: Allocator, string: &NSString) -> Owned<NSString> {
        string.frozen()
    }

    fn CFStringCreateFromExternalRepresentation(
        _allocator: Allocator,
        data: &NSData,
        encoding: u32,
    ) -> Option<Owned<NSString>> {
        decode(data.contents(), foundations(encoding))
    }

    fn CFStringCreateExternalRepresentation(
        _allocator: Allocator,
        string: &NSString,
        encoding: u32,
        stand_in: u8,
    ) -> Option<Owned<NSData>> {
        let (text, encoding, stand_in) = (string.text(), foundations(encoding), (stand_in != 0).then_some(stand_in));
        let (bytes, done) = encoding::encode_prefix(text.units(), encoding, usize::MAX, stand_in);
        (done == text.units().len()).then(|| NSData::from_vec([encoding::mark(encoding), &bytes].concat()))
    }

    fn CFStringCreateArrayBySeparatingStrings(
        _allocator: Allocator,
        string: &NSString,
        separator: &NSString,
    ) -> Owned<NSArray> {
        string.componentsSeparatedByString(separator)
    }

    fn CFStringCreateByCombiningStrings(
        _allocator: Allocator,
        strings: &NSArray,
        separator: &NSString,
    ) -> Owned<NSString> {
        strings.componentsJoinedByString(Some(separator))
    }
);

functions!(
    fn CFStringGetLength(string: &NSString) -> isize {
        string.length() as isize
    }

    fn CFStringGetCharacterAtIndex(string: &NSString, index: isize) -> u16 {
        string.characterAtIndex(index as usize)
    }

    fn CFStringGetCharacters(string: &NSString, range: CFRange, buffer: *mut u16) {
        string.getCharacters_range(buffer, range.into())
    }

    fn CFStringGetCString(string: &NSString, buffer: *mut c_char, room: isize, encoding: u32) -> bool {
        string.getCString_maxLength_encoding(buffer, room.max(0) as usize, foundations(encoding))
    }

    fn CFStringGetCStringPtr(string: &NSString, encoding: u32) -> *const c_char {
        let is_stored = matches!(string.immutable_text(), Some(Text::Borrowed(Units::Ascii([_, ..]))));
        if is_stored && encoding::unit_size(foundations(encoding)) == 1 {
            string.UTF8String()
        } else {
            std::ptr::null()
        }
    }

    fn CFStringGetBytes(
        string: &NSString,
        range: CFRange,
        encoding: u32,
        stand_in: u8,
        is_external: bool,
        buffer: *mut u8,
        room: isize,
        used: Out<isize>,
    ) -> isize {
        let (text, stand_in) = (string.text(), (stand_in != 0).then_some(stand_in));
        let part = text.units().part(range.into(), "CFStringGetBytes");
        let room = if buffer.is_null() { usize::MAX } else { room.max(0) as usize };
        // SAFETY: the caller's buffer has that much room.
        let (size, done) = unsafe { part.export(foundations(encoding), is_external, stand_in, buffer, room) };
        used.set(size as isize);
        done as isize
    }

    fn CFStringGetMaximumSizeForEncoding(length: isize, encoding: u32) -> isize {
        length.checked_mul(encoding::widest(foundations(encoding)) as isize).unwrap_or(-1)
    }

    fn CFStringGetSystemEncoding() -> u32 {
        0x800_0100
    }

    fn CFStringConvertEncodingToNSStringEncoding(encoding: u32) -> usize {
        foundations(encoding)
    }

    fn CFStringGetIntValue(string: &NSString) -> i32 {
        string.intValue()
    }

    fn CFStringGetDoubleValue(string: &NSString) -> f64 {
        string.doubleValue()
    }

    fn CFStringCompare(first: &NSString, second: &NSString, flags: usize) -> Ordering {
        first.compare_options(Some(second), options(flags))
    }

    fn CFStringFind(string: &NSString, wanted: &NSString, flags: usize) -> CFRange {
        match string.rangeOfString_options(wanted, options(flags)) {
            NSRange::NOT_FOUND => CFRange { location: -1, length: 0 },
            found => CFRange { location: found.location as isize, length: found.length as isize },
        }
    }

    fn CFStringHasPrefix(string: &NSString, prefix: &NSString) -> bool {
        string.hasPrefix(prefix)
    }

    fn CFStringHasSuffix(string: &NSString, suffix: &NSString) -> bool {
        string.hasSuffix(suffix)
    }
);

functions!(
    fn CFStringCreateMutable(_allocator: Allocator, _capacity: isize) -> Owned<NSMutableString> {
        NSMutableString::from_builder(Builder::default())
    }

    fn CFStringCreateMutableCopy(_allocator: Allocator, _capacity: isize, string: &NSString) -> Option<Owned> {
        string.mutableCopy()
    }

    fn CFStringAppend(string: &NSMutableString, more: &NSString) {
        string.appendString(more)
    }

    fn CFStringAppendCString(string: &NSMutableString, bytes: &CStr, encoding: u32) {
        if let Some(more) = decode(bytes.to_bytes(), foundations(encoding)) {
            string.appendString(&more)
        }
    }

    fn CFStringAppendCharacters(string: &NSMutableString, units: *const u16, length: isize) {
        string.appendString(&CFStringCreateWithCharacters(None, units, length))
    }

    fn CFStringAppendFormat(string: &NSMutableString, _options: Option<&Object>, format: Format) {
        string.appendString(&format.render().finish())
    }

    fn CFStringInsert(string: &NSMutableString, index: isize, more: &NSString) {
        string.insertString_atIndex(more, index as usize)
    }

    fn CFStringDelete(string: &NSMutableString, range: CFRange) {
        string.deleteCharactersInRange(range.into())
    }

    fn CFStringReplace(string: &NSMutableString, range: CFRange, new: &NSString) {
        string.replaceCharactersInRange_withString(range.into(), new)
    }

    fn CFStringReplaceAll(string: &NSMutableString, new: &NSString) {
        string.setString(new)
    }

    fn CFStringFindAndReplace(
        string: &NSMutableString,
        wanted: &NSString,
        new: &NSString,
        range: CFRange,
        flags: usize,
    ) -> isize {
        string.replaceOccurrencesOfString_withString_options_range(wanted, new, options(flags), range.into()) as isize
    }

    fn CFStringUppercase(string: &NSMutableString, _locale: Option<&Object>) {
        string.setString(&string.uppercaseString())
    }

    fn CFStringLowercase(string: &NSMutableString, _locale: Option<&Object>) {
        string.setString(&string.lowercaseString())
    }

    fn CFStringTrimWhitespace(string: &NSMutableString) {
        let spaces = class::<crate::character_set::NSCharacterSet>().whitespaceAndNewlineCharacterSet();
        string.setString(&string.stringByTrimmingCharactersInSet(&spaces))
    }
);
