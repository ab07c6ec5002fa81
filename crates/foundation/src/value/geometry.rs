//! Points, sizes and rectangles, as values and as text.

use super::NSValue;
use crate::objc::encoding::Encode;
use crate::prelude::*;
use crate::string::general_notation;

/// Defines a struct of `double`s, and the ways to box it, show it and read it back.
macro_rules! shapes {
    ($($type:ident[$count:literal] = $encoding:literal, $factory:ident, $accessor:ident, $show:ident, $read:ident;)*) => {
        $(
            #[derive(Clone, Copy)]
            #[repr(C)]
            pub struct $type([f64; $count]);

            plain!($type = $encoding);

            methods!(impl Class<NSValue> {
                fn $factory(&self, shape: $type) -> Owned<NSValue> {
                    NSValue::boxing(shape)
                }
            });

            methods!(impl NSValue {
                fn $accessor(&self) -> $type {
                    // SAFETY: any bytes are doubles.
                    unsafe { self.unboxed() }
                }
            });

            functions!(
                fn $show(shape: $type) -> Owned<NSString> {
                    NSString::from_utf8(&show(&shape.0))
                }

                fn $read(string: Option<&NSString>) -> $type {
                    $type(read(string))
                }
            );
        )*

        /// The description of `value`, if it holds one of these.
        pub fn describe(value: &NSValue) -> Option<String> {
            $(if value.objCType().to_bytes() == $type::ENCODING.text() {
                return Some(format!("{}: {}", stringify!($type), show(&value.$accessor().0)));
            })*
            None
        }
    };
}

shapes! {
    NSPoint[2] = "{CGPoint=dd}", valueWithPoint, pointValue, NSStringFromPoint, NSPointFromString;
    NSSize[2] = "{CGSize=dd}", valueWithSize, sizeValue, NSStringFromSize, NSSizeFromString;
    NSRect[4] = "{CGRect={CGPoint=dd}{CGSize=dd}}", valueWithRect, rectValue, NSStringFromRect, NSRectFromString;
}

fn show(numbers: &[f64]) -> String {
    match *numbers {
        [first, second] => format!("{{{}, {}}}", general_notation(first, 17), general_notation(second, 17)),
        _ => format!("{{{}, {}}}", show(&numbers[..2]), show(&numbers[2..])),
    }
}

/// The first numbers in the text, whatever lies between them.
fn read<const N: usize>(string: Option<&NSString>) -> [f64; N] {
    let text = string.map(NSString::to_string).unwrap_or_default();
    let words = text.split(|letter: char| !letter.is_ascii_digit() && !"+-.eE".contains(letter));
    let mut numbers = words.filter_map(|word| word.parse().ok());
    std::array::from_fn(|_| numbers.next().unwrap_or(0.0))
}
