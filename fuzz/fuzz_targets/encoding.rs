//! Type encodings and signatures: whatever parses has a layout that holds its parts.

#![no_main]

use objarc_abi::encoding::{Kind, Signature, Type};

fn check(parsed: Type) {
    assert!(parsed.alignment.is_power_of_two() && isize::try_from(parsed.size).is_ok());
    for member in parsed.members() {
        if !matches!(member.of_type.kind, Kind::BitField { .. }) {
            assert!(member.offset + member.of_type.size <= parsed.size);
        }
        check(member.of_type);
    }
    parsed.element().into_iter().for_each(check);
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    match Type::parse(text) {
        Ok((parsed, rest)) => {
            assert_eq!([parsed.text, rest].concat(), text);
            check(parsed);
        }
        Err(error) => assert!(error.offset <= text.len()),
    }
    if let Ok(signature) = Signature::parse(text) {
        assert_eq!(signature.arguments().count(), signature.argument_count);
    }
});
