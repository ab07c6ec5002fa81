//! Format strings: parsing ends, its numbers fit an `int`, and narrow and wide text give the same pieces.

#![no_main]

#[path = "../../crates/foundation/src/string/format/directive.rs"]
mod directive;
#[path = "../../crates/foundation/src/string/units.rs"]
mod string;

use directive::{Count, Piece, Pieces};
use string::Units;

/// The length of each run of text, and the conversion and flags of each directive.
fn outline(format: Units) -> Vec<(usize, u8, u8)> {
    let describe = |piece| match piece {
        Piece::Text(text) => {
            assert!(text.iter().all(|unit| unit != u16::from(b'%')));
            (text.len(), 0, 0)
        }
        Piece::Directive(directive) => {
            for count in [directive.width, directive.precision] {
                assert!(!matches!(count, Count::Given(given) if i32::try_from(given).is_err()));
            }
            assert!(directive.conversion.is_ascii());
            (0, directive.conversion, directive.flags)
        }
    };
    let pieces: Vec<_> = Pieces::of(format).take(format.len() + 1).map(describe).collect();
    assert!(pieces.len() <= format.len());
    pieces
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let wide: Vec<u16> = String::from_utf8_lossy(bytes).encode_utf16().collect();
    let pieces = outline(Units::Wide(&wide));
    if bytes.is_ascii() {
        assert_eq!(outline(Units::Ascii(bytes)), pieces);
    }
});
