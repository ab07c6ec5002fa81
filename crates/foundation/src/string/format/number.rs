//! Formats numbers: integers and `%f` here, and the rest through libc.

use super::Layout;
use super::directive::{ALTERNATE, Directive, FLAGS, LEFT, PLUS, SPACE, Size, ZERO};
use crate::prelude::*;
use crate::string::{Builder, Units};
use std::ffi::c_int;
use std::io::Write;
use std::ptr;

unsafe extern "C" {
    fn vsnprintf(buffer: *mut u8, size: usize, format: *const u8, arguments: &mut VaList) -> c_int;
}

impl Layout {
    fn sign(&self, is_negative: bool) -> &'static [u8] {
        match self.flags & (PLUS | SPACE) {
            _ if is_negative => b"-",
            0 => b"",
            SPACE => b" ",
            _ => b"+",
        }
    }

    /// Appends `prefix`, at least `zeros` zeros, and `digits`. If `may_fill`, zeros may make up the width.
    fn push_digits(&self, output: &mut Builder, prefix: &[u8], zeros: usize, digits: &[u8], may_fill: bool) {
        let spare = self.width.saturating_sub(prefix.len() + zeros + digits.len());
        let (before, zeros, after) = match self.flags & (LEFT | ZERO) {
            ZERO if may_fill => (0, zeros + spare, 0),
            0 | ZERO => (spare, zeros, 0),
            _ => (0, zeros, spare),
        };
        output.push_repeated(b' ', before);
        output.push(Units::Ascii(prefix));
        output.push_repeated(b'0', zeros);
        output.push(Units::Ascii(digits));
        output.push_repeated(b' ', after);
    }

    /// `bits` is the whole of the argument's slot, of which the directive may use only the low part.
    pub fn push_integer(&self, output: &mut Builder, directive: &Directive, bits: u64) {
        let unused = [56, 48, 32, 0, 0][directive.size as usize];
        let (signed, unsigned) = ((bits << unused) as i64 >> unused, bits << unused >> unused);
        let (mut decimal, mut other) = (itoa::Buffer::new(), [0; 22]);
        let marked = |mark: &'static [u8]| if self.flags & ALTERNATE != 0 && unsigned != 0 { mark } else { &b""[..] };
        let (prefix, digits) = match directive.conversion {
            b'd' | b'i' => (self.sign(signed < 0), decimal.format(signed.unsigned_abs()).as_bytes()),
            b'u' => (&b""[..], decimal.format(unsigned).as_bytes()),
            b'o' => (&b""[..], in_base(&mut other, unsigned, b"01234567")),
            b'x' => (marked(b"0x"), in_base(&mut other, unsigned, b"0123456789abcdef")),
            b'X' => (marked(b"0X"), in_base(&mut other, unsigned, b"0123456789ABCDEF")),
            _ => return self.push_digits(output, b"0x", 0, in_base(&mut other, bits, b"0123456789abcdef"), true),
        };
        // Zero has no digits of its own, only the padding that the precision asks for.
        let digits = if unsigned == 0 { &[] } else { digits };
        let octal_mark = usize::from(directive.conversion == b'o' && self.flags & ALTERNATE != 0);
        let zeros = self.precision.unwrap_or(1).saturating_sub(digits.len()).max(octal_mark);
        self.push_digits(output, prefix, zeros, digits, self.precision.is_none())
    }

    /// # Safety
    /// `argument` must start with the number that the directive calls for.
    pub unsafe fn push_real(&self, output: &mut Builder, directive: &Directive, argument: &VaList) {
        /// Rust formats with no more than this precision.
        const MOST_DIGITS: usize = u16::MAX as usize;
        if directive.size != Size::LongDouble {
            // SAFETY: the caller's promise.
            let (value, precision) = (unsafe { argument.clone().float::<f64>() }, self.precision.unwrap_or(6));
            if value.is_nan() {
                // glibc would show its sign.
                let name = if directive.conversion.is_ascii_uppercase() { b"NAN" } else { b"nan" };
                return self.push_digits(output, b"", 0, name, false);
            }
            if directive.conversion == b'f' && self.flags & ALTERNATE == 0 && precision <= MOST_DIGITS {
                let digits = format!("{:.precision$}", value.abs());
                return self.push_digits(
                    output,
                    self.sign(value.is_sign_negative()),
                    0,
                    digits.as_bytes(),
                    value.is_finite(),
                );
            }
        }
        let mut format = Vec::with_capacity(32);
        format.push(b'%');
        format.extend((0..FLAGS.len()).filter(|bit| self.flags >> bit & 1 != 0).map(|bit| FLAGS[bit]));
        _ = (self.width > 0).then(|| write!(format, "{}", self.width));
        _ = self.precision.map(|precision| write!(format, ".{precision}"));
        format
            .extend((directive.size == Size::LongDouble).then_some(b'L').into_iter().chain([directive.conversion, 0]));
        // SAFETY: the format takes the one argument, and libc writes no more than the buffer holds.
        push_printed(output, |buffer, size| unsafe { vsnprintf(buffer, size, format.as_ptr(), &mut argument.clone()) })
    }
}

fn in_base<'a, const BASE: usize>(buffer: &'a mut [u8; 22], mut value: u64, digits: &[u8; BASE]) -> &'a [u8] {
    let mut start = buffer.len();
    while value > 0 || start == buffer.len() {
        start -= 1;
        buffer[start] = digits[value as usize % BASE];
        value /= BASE as u64;
    }
    &buffer[start..]
}

/// Appends what `print` writes, given a buffer and its size as `snprintf` is.
fn push_printed(output: &mut Builder, print: impl Fn(*mut u8, usize) -> c_int) {
    /// A format is not localised, whatever the program has told `setlocale`.
    static C_LOCALE: Lazy<usize> =
        // SAFETY: the name is a C string.
        Lazy::new(|| unsafe { libc::newlocale(libc::LC_ALL_MASK, c"C".as_ptr(), ptr::null_mut()) } as usize);

    // SAFETY: both locales are valid.
    let print = |buffer: &mut [u8]| unsafe {
        let locale = libc::uselocale(*C_LOCALE as libc::locale_t);
        let length = print(buffer.as_mut_ptr(), buffer.len());
        libc::uselocale(locale);
        usize::try_from(length).unwrap_or(0)
    };
    let mut small = [0; 64];
    let length = print(&mut small);
    if length < small.len() {
        output.push(Units::Ascii(&small[..length]));
    } else {
        let mut large = vec![0; length + 1];
        print(&mut large);
        output.push(Units::Ascii(&large[..length]));
    }
}

/// `value` as `%g` shows it, with that many significant digits.
pub fn general_notation(value: f64, digits: c_int) -> String {
    let value = if value.is_nan() { value.abs() } else { value };
    let mut output = Builder::default();
    // SAFETY: the arguments agree with the format, and libc writes no more than the buffer holds.
    push_printed(&mut output, |buffer, size| unsafe {
        libc::snprintf(buffer.cast(), size, c"%.*g".as_ptr(), digits, value)
    });
    output.units().to_utf8().into_owned()
}
