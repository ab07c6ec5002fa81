//! Numbers that libc formats.

use super::Layout;
use super::directive::{Directive, FLAGS};
use crate::prelude::*;
use crate::string::{Builder, Units};
use std::ffi::c_int;
use std::io::Write;
use std::ptr;
use std::sync::LazyLock;

unsafe extern "C" {
    fn vsnprintf(buffer: *mut u8, size: usize, format: *const u8, arguments: &mut VaList) -> c_int;
}

/// Appends what `print` writes, given a buffer and its size as `snprintf` is.
fn push_printed(output: &mut Builder, print: impl Fn(*mut u8, usize) -> c_int) {
    /// A format is not localised, whatever the program has told `setlocale`.
    static C_LOCALE: LazyLock<usize> =
        // SAFETY: the name is a C string.
        LazyLock::new(|| unsafe { libc::newlocale(libc::LC_ALL_MASK, c"C".as_ptr(), ptr::null_mut()) } as usize);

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

/// # Safety
/// `argument` must start with the number that the directive calls for.
pub unsafe fn push_number(output: &mut Builder, directive: &Directive, layout: &Layout, argument: &VaList) {
    let mut format = Vec::with_capacity(32);
    format.push(b'%');
    format.extend((0..FLAGS.len()).filter(|bit| layout.flags >> bit & 1 != 0).map(|bit| FLAGS[bit]));
    _ = (layout.width > 0).then(|| write!(format, "{}", layout.width));
    _ = layout.precision.map(|precision| write!(format, ".{precision}"));
    format.extend(["hh", "h", "", "l", "L"][directive.size as usize].bytes().chain([directive.conversion, 0]));
    // SAFETY: the format takes the one argument, and libc writes no more than the buffer holds.
    push_printed(output, |buffer, size| unsafe { vsnprintf(buffer, size, format.as_ptr(), &mut argument.clone()) })
}
