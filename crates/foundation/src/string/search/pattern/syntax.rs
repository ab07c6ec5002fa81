//! Rewrites a pattern from ICU's syntax, which Foundation uses, into the engine's.

use super::classes::{Class, span};
use super::padding::pad_piece;
use super::{ALLOWS_COMMENTS, ANCHORS_MATCH_LINES, CASE_INSENSITIVE, IS_LITERAL};
use std::fmt::Write;

/// The engine cannot look ahead, so `$` takes a last line break, and an empty group marks where the match really ends.
pub const BEFORE_LAST_BREAK: &str = "_end";
/// An empty group after each `^`. No line starts at the very end of the text, though the engine thinks so.
pub const LINE_START: &str = "_start";

/// ICU lets no group's name start in this way.
pub fn is_marker(name: &str) -> bool {
    name.starts_with('_')
}

struct Translator<'a> {
    rest: &'a str,
    output: String,
    options: usize,
    /// The options outside each open group.
    outer: Vec<usize>,
    is_wide: bool,
    is_padded: bool,
}

enum Item {
    Letter(char),
    /// What goes between brackets.
    Ranges(String),
}

/// Unless `is_wide`, the result is only for ASCII text. If `is_padded`, it is only for padded text.
pub fn translate(source: &str, options: usize, is_wide: bool, is_padded: bool) -> Result<String, String> {
    let mut translator =
        Translator { rest: source, output: String::new(), options, outer: Vec::new(), is_wide, is_padded };
    if options & IS_LITERAL != 0 {
        source.chars().for_each(|letter| translator.push_item(Item::Letter(letter)));
    } else {
        while let Some(letter) = translator.next() {
            translator.piece(letter)?;
        }
    }
    Ok(translator.output)
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|letter| self.rest = &self.rest[letter.len_utf8()..])
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    /// Takes the text before `end`, and that too.
    fn until(&mut self, end: &str) -> &'a str {
        let before;
        (before, self.rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        before
    }

    /// `piece` matches one character.
    fn single(&self, piece: &str) -> String {
        if self.is_padded { pad_piece(piece) } else { piece.into() }
    }

    /// Matches CRLF, or one of `set`.
    fn line_break(&self, set: &str) -> String {
        format!("(?:{}{}|{})", self.single(r"\r"), self.single(r"\n"), self.single(set))
    }

    fn piece(&mut self, letter: char) -> Result<(), String> {
        let (has_lines, unique) = (self.options & ANCHORS_MATCH_LINES != 0, self.output.len());
        let is_end = letter == '$' && !has_lines || letter == '\\' && self.eat("Z");
        match letter {
            _ if is_end => {
                self.output += &format!(r"(?:\z|(?<{BEFORE_LAST_BREAK}{unique}>){}\z)", self.line_break(r"[\r\n]"))
            }
            '^' if has_lines => _ = write!(self.output, "^(?<{LINE_START}{unique}>)"),
            '#' if self.options & ALLOWS_COMMENTS != 0 => _ = self.until("\n"),
            _ if self.options & ALLOWS_COMMENTS != 0 && letter.is_whitespace() => {}
            '*' | '+' | '?' | '}' if self.rest.starts_with('+') => {
                return Err("possessive repeats are not supported".into());
            }
            '(' if self.eat("?#") => _ = self.until(")"),
            '(' => self.group()?,
            ')' => {
                self.options = self.outer.pop().ok_or("a ')' closes no group")?;
                self.output.push(')')
            }
            '[' => self.set()?,
            '\\' if self.eat("Q") => self.until(r"\E").chars().for_each(|letter| self.push_item(Item::Letter(letter))),
            '\\' if self.eat("R") => self.output += &self.line_break(r"[\n-\r\x85\x{2028}\x{2029}]"),
            '\\' if self.rest.starts_with(['b', 'B', 'A', 'z']) => {
                let anchor = self.next();
                self.output.extend(Some('\\').into_iter().chain(anchor))
            }
            '\\' => self.escape().map(|item| self.push_item(item))?,
            '.' => self.output += &self.single("."),
            // The pattern has compiled unpadded, so this starts a count.
            '{' if self.is_padded => {
                let count = self.until("}").replace(char::is_whitespace, "");
                _ = write!(self.output, "{{{count}}}")
            }
            '*' | '+' | '?' | '|' | '^' | '$' => self.output.push(letter),
            _ if letter.is_ascii() && !letter.is_ascii_alphabetic() && !self.is_padded => self.output.push(letter),
            _ => self.push_item(Item::Letter(letter)),
        }
        Ok(())
    }

    /// What follows a `(`. It may set options, for the new group or for the rest of the one that it is in.
    fn group(&mut self) -> Result<(), String> {
        if ["?=", "?!", "?<=", "?<!", "?>"].iter().any(|start| self.rest.starts_with(start)) {
            return Err("look-around and atomic groups are not supported".into());
        }
        self.outer.push(self.options);
        if self.eat("?<") {
            let name =
                Some(self.until(">")).filter(|name| !is_marker(name)).ok_or("a group's name starts with a letter")?;
            _ = write!(self.output, "(?<{name}>");
        } else if self.eat("?") {
            let (letters, rest) = self.rest.split_at(self.rest.find([':', ')']).ok_or("a group is not closed")?);
            let (on, off) = letters.split_once('-').unwrap_or((letters, ""));
            for (letter, option) in [('i', CASE_INSENSITIVE), ('m', ANCHORS_MATCH_LINES), ('x', ALLOWS_COMMENTS)] {
                self.options |= if on.contains(letter) { option } else { 0 };
                self.options &= if off.contains(letter) { !option } else { !0 };
            }
            _ = write!(self.output, "(?{letters}{}", &rest[..1]);
            self.outer.pop_if(|_| rest.starts_with(')'));
            self.rest = &rest[1..];
        } else {
            self.output.push('(');
        }
        Ok(())
    }

    /// What follows a `[`.
    fn set(&mut self) -> Result<(), String> {
        let mut set = String::from(if self.eat("^") { "[^" } else { "[" });
        loop {
            if self.rest.starts_with("&&") || self.rest.starts_with("--[") {
                return Err("operations on sets are not supported".into());
            }
            set += &match self.member()? {
                Item::Letter(first) if !self.rest.starts_with("-]") && self.eat("-") => match self.member()? {
                    Item::Letter(last) => self.range(first, last),
                    Item::Ranges(ranges) => self.range(first, first) + r"\-" + &ranges,
                },
                Item::Letter(letter) => self.range(letter, letter),
                Item::Ranges(ranges) => ranges,
            };
            if self.eat("]") {
                self.output += &self.single(&(set + "]"));
                return Ok(());
            }
        }
    }

    fn member(&mut self) -> Result<Item, String> {
        match self.next().ok_or("a set is not closed")? {
            '\\' => self.escape(),
            '[' if self.eat(":") => {
                let name = self.until(":]");
                let class = if name == "space" { Class::of_escape('s') } else { Class::named(name) };
                Ok(Item::Ranges(class.map_or(format!("[:{name}:]"), |class| class.ranges(false, self.is_wide))))
            }
            '[' => Err("sets inside sets are not supported".into()),
            letter => Ok(Item::Letter(letter)),
        }
    }

    /// What follows a backslash.
    fn escape(&mut self) -> Result<Item, String> {
        let letter = self.next().ok_or("it ends with a backslash")?;
        let class = match letter {
            'p' | 'P' if self.eat("{") => {
                let name = self.until("}");
                Some(Class::named(name).ok_or(format!("the property {name} is not supported"))?)
            }
            _ => Class::of_escape(letter),
        };
        if let Some(class) = class {
            return Ok(Item::Ranges(class.ranges(letter.is_uppercase(), self.is_wide)));
        }
        let digits = match letter {
            'x' if self.eat("{") => self.until("}"),
            'x' | 'u' | 'U' => {
                let length = if letter == 'x' {
                    2
                } else if letter == 'u' {
                    4
                } else {
                    8
                };
                let digits;
                (digits, self.rest) = self.rest.split_at_checked(length).unwrap_or(("", self.rest));
                digits
            }
            'a' => "7",
            't' => "9",
            'n' => "A",
            'f' => "C",
            'r' => "D",
            'e' => "1B",
            '1'..='9' | 'k' => return Err("back-references are not supported".into()),
            _ if letter.is_ascii_alphanumeric() => return Err(format!(r"\{letter} is not supported")),
            _ => return Ok(Item::Letter(letter)),
        };
        let letter = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
        letter.map(Item::Letter).ok_or(format!("'{digits}' is not the number of a character"))
    }

    /// What goes between brackets for a range, in each case that it is to match. The engine knows only ASCII's cases.
    fn range(&self, first: char, last: char) -> String {
        let mut text = span(first, last);
        for letter in (first.max('\u{80}')..=last).filter(|_| self.options & CASE_INSENSITIVE != 0) {
            let cases = [letter.to_lowercase().collect::<Vec<_>>(), letter.to_uppercase().collect()];
            let others = cases.iter().filter(|case| case.len() == 1 && !case[0].is_ascii()).map(|case| case[0]);
            text.extend(others.filter(|other| !(first..=last).contains(other)));
        }
        text
    }

    fn push_item(&mut self, item: Item) {
        let piece = match item {
            Item::Letter(letter) if letter.is_ascii_alphabetic() => letter.into(),
            Item::Letter(letter) => format!("[{}]", self.range(letter, letter)),
            Item::Ranges(ranges) => format!("[{ranges}]"),
        };
        self.output += &self.single(&piece);
    }
}
