extern crate std;

use super::*;
use std::{format, string::ToString, vec::Vec};

fn whole(text: &str) -> Type<'_> {
    let (parsed, rest) = Type::parse(text.as_bytes()).unwrap();
    assert_eq!(rest, b"", "{text}");
    parsed
}

fn offsets(text: &str) -> Vec<usize> {
    whole(text).members().map(|member| member.offset).collect()
}

#[test]
fn types_have_their_c_layout() {
    for (text, size, alignment) in [
        ("v", 0, 1),
        ("rs", 2, 2),
        ("D", 16, 16),
        ("jf", 8, 4),
        ("^?", 8, 8),
        ("[3{A=ic}]", 24, 4),
        ("{A=c{B=cd}c}", 32, 8),
        ("{A=c(U=[5c]s)}", 8, 2),
        ("{A=i[0d]}", 8, 8),
        ("{Empty=}", 0, 1),
        ("A{A=[3c]}", 4, 4),
        ("![32,32f]", 32, 32),
        ("{B=cb8i3b32I30b64i0b64q40c}", 16, 8),
        ("{NeXT=b3b30c}", 12, 4),
        ("{NeXT=b3b5c}", 4, 4),
        ("(function<void (int)>=ci)", 4, 4),
    ] {
        let parsed = whole(text);
        assert_eq!((parsed.size, parsed.alignment, parsed.is_complete), (size, alignment, true), "{text}");
    }
}

#[test]
fn members_have_their_c_offsets() {
    assert_eq!(offsets("{A=cs[3c]d}"), [0, 2, 4, 8]);
    assert_eq!(offsets("(U=cd)"), [0, 0]);
    assert_eq!(offsets("{B=cb8i3b32I30c}"), [0, 1, 4, 8]);
    assert_eq!(offsets("{NeXT=b3i}"), [0, 4]);
}

#[test]
fn class_names_are_told_from_member_names() {
    let members: Vec<_> = whole(r#"{S="a"@"b"@"Foo""c"^@"d"@"Bar"}"#).members().collect();
    assert_eq!(members.iter().map(|member| member.name.unwrap()).collect::<Vec<_>>(), [b"a", b"b", b"c", b"d"]);
    assert_eq!(members[0].of_type.kind, Kind::Object { class: None });
    assert_eq!(members[1].of_type.kind, Kind::Object { class: Some(b"Foo") });
    assert_eq!(members[3].of_type.kind, Kind::Object { class: Some(b"Bar") });
    assert_eq!(offsets(r#"{S=@"Foo"i}"#), [0, 8]);
}

#[test]
fn block_signatures_nest() {
    let inner = br#"v@?@?<v@?@"Foo<P>">"#;
    assert_eq!(whole(r#"@?<v@?@?<v@?@"Foo<P>">>"#).kind, Kind::Block { signature: Some(inner) });
    assert_eq!(Signature::parse(inner).unwrap().argument_count, 2);
}

#[test]
fn what_clang_leaves_out_is_incomplete() {
    for text in ["{Opaque}", "[2]", "{A=i }", "A{?}"] {
        assert!(!whole(text).is_complete, "{text}");
    }
    assert_eq!(whole("^").element().unwrap().kind, Kind::Unknown);
    let returns_vector = Signature::parse(b"24@0:8^16").unwrap();
    assert_eq!((returns_vector.result.kind, returns_vector.argument_count), (Kind::Unknown, 3));
}

#[test]
fn signatures_list_their_arguments() {
    let signature = Signature::parse(b"Vv40@+8:-4NO^@16{P=dd}24").unwrap();
    assert_eq!(signature.result.qualifiers, qualifier::ONEWAY);
    let arguments: Vec<_> = signature.arguments().map(|argument| argument.unqualified()).collect();
    assert_eq!(arguments, [&b"@"[..], b":", b"^@", b"{P=dd}"]);
}

#[test]
fn errors_say_what_and_where() {
    let deep = format!("{}i", "^".repeat(100_000));
    for (text, message) in [
        ("", "it ends too early"),
        ("{A=i", "it ends too early"),
        ("@\"Foo", "it ends too early"),
        ("{A=iz}", "unexpected 'z' at offset 4"),
        ("[i]", "unexpected 'i' at offset 1"),
        ("![4,3c]", "unexpected '3' at offset 4"),
        ("[99999999999999999999c]", "a size is too large at offset 1"),
        ("[9223372036854775807s]", "a size is too large at offset 22"),
        (&deep, "it nests more than 200 deep"),
    ] {
        assert_eq!(Type::parse(text.as_bytes()).unwrap_err().to_string(), message);
    }
}

/// What parses once parses the same from its own text, and its members fit inside it.
#[test]
fn random_text_is_refused_or_consistent() {
    const PIECES: [&str; 24] = [
        "{S=",
        "{S=",
        "}",
        "}",
        "(U=",
        ")",
        "[3",
        "]",
        "^",
        "i",
        "c",
        "d",
        "@",
        "?",
        "<",
        ">",
        "\"n\"",
        "b3",
        "b8i3",
        "j",
        "A",
        "![8,8",
        "1152921504606846976",
        "\"",
    ];
    let mut state = 1u64;
    let mut next = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize
    };
    let mut members_seen = 0;
    for _ in 0..100_000 {
        let text: Vec<u8> = (0..next() % 10).flat_map(|_| PIECES[next() % PIECES.len()].bytes()).collect();
        if let Ok(signature) = Signature::parse(&text) {
            assert_eq!(signature.arguments().count(), signature.argument_count);
        }
        let Ok((parsed, _)) = Type::parse(&text) else { continue };
        assert_eq!(Type::parse(parsed.text), Ok((parsed, &[][..])));
        for member in parsed.members().filter(|member| !matches!(member.of_type.kind, Kind::BitField { .. })) {
            assert!(member.offset + member.of_type.size <= parsed.size);
            members_seen += 1;
        }
    }
    assert!(members_seen > 100);
}
