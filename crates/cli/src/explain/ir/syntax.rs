//! The lexical rules of LLVM's text form: brackets, quotes, names and escapes.

/// The pieces of `text` between the `separator`s that stand outside all brackets and quotes, trimmed, without the
/// empty ones.
pub fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = find_outside_brackets(text, separator);
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim_ascii())
    })
    .filter(|piece| !piece.is_empty())
}

fn find_outside_brackets(text: &str, wanted: u8) -> Option<usize> {
    let (mut depth, mut quoted) = (0usize, false);
    for (at, &byte) in text.as_bytes().iter().enumerate() {
        match byte {
            b'"' => quoted = !quoted,
            _ if quoted => {}
            _ if byte == wanted && depth == 0 => return Some(at),
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// Splits `head(inside)…` at its first parenthesis, giving `head`, `inside` and what follows.
pub fn parenthesised(text: &str) -> Option<(&str, &str, &str)> {
    let open = find_outside_brackets(text, b'(')?;
    let rest = &text[open + 1..];
    let close = find_outside_brackets(rest, b')')?;
    Some((&text[..open], &rest[..close], &rest[close + 1..]))
}

/// The value in a typed operand such as `ptr noundef %x`. Constant casts are looked through, and a constant
/// `getelementptr` is returned whole.
pub fn operand(mut typed: &str) -> &str {
    const DEEPEST_CAST: usize = 8;
    for _ in 0..DEEPEST_CAST {
        let mut last = "";
        let mut cast = None;
        for word in split(typed, b' ').take_while(|&word| word != "to") {
            if word == "getelementptr" {
                return &typed[offset_in(typed, word)..];
            }
            if last == "bitcast" {
                cast = parenthesised(word);
            }
            last = word;
        }
        match cast {
            Some((_, inside, _)) => typed = inside,
            None => return last,
        }
    }
    ""
}

/// Where `part`, a slice of `whole`, starts in it.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The `%name` or `@name` that `text` starts with, quotes included.
pub fn leading_name(text: &str) -> &str {
    let bytes = text.as_bytes();
    let end = match bytes {
        [b'%' | b'@', b'"', rest @ ..] => rest.iter().position(|&byte| byte == b'"').map_or(0, |close| close + 3),
        [b'%' | b'@', rest @ ..] => {
            1 + rest.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"-$._".contains(&byte)).count()
        }
        _ => 0,
    };
    &text[..end]
}

/// Each `@name` in `text`.
pub fn global_names(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('@').map(|(at, _)| leading_name(&text[at..]))
}

/// A name or string without its sigil and quotes, still escaped.
pub fn bare(name: &str) -> &str {
    name.trim_start_matches(['%', '@', '!']).trim_matches('"')
}

/// The bytes that a name or string stands for.
pub fn unescaped_bytes(name: &str) -> Vec<u8> {
    let mut rest = bare(name).as_bytes();
    let mut bytes = Vec::with_capacity(rest.len());
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    while let [first, tail @ ..] = rest {
        let (byte, length) = match (first, tail.first().and_then(digit), tail.get(1).and_then(digit)) {
            (b'\\', Some(high), Some(low)) => ((high * 16 + low) as u8, 3),
            (b'\\', ..) if tail.first() == Some(&b'\\') => (b'\\', 2),
            _ => (*first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}

/// The text that a name or string stands for.
pub fn unescaped(name: &str) -> String {
    String::from_utf8_lossy(&unescaped_bytes(name)).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_in_brackets_and_quotes_do_not_split() {
        let pieces: Vec<_> = split(r#"<{ ptr, i32 }>, ptr @"a,(b", , [2 x i8] c"#, b',').collect();
        assert_eq!(pieces, ["<{ ptr, i32 }>", r#"ptr @"a,(b""#, "[2 x i8] c"]);
    }

    #[test]
    fn operands_lose_their_types_attributes_and_casts() {
        assert_eq!(operand("ptr noundef dereferenceable(8) %x"), "%x");
        assert_eq!(operand("i8* bitcast (void (i8*)* @f to i8*)"), "@f");
        assert_eq!(operand("ptr getelementptr (i8, ptr @g, i64 8)"), "getelementptr (i8, ptr @g, i64 8)");
    }

    #[test]
    fn escapes_are_decoded() {
        assert_eq!(unescaped(r#"%"\E5\90\8D\\x\5""#), r"名\x\5");
    }
}
