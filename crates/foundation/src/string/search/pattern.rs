//! `NSRegularExpressionSearch`.

use crate::prelude::*;
use crate::string::options::{ANCHORED, CASE_INSENSITIVE};
use crate::string::{Builder, Units};
use regex_lite::{Captures, Regex, RegexBuilder};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

fn compile(pattern: Units, options: usize) -> Rc<Regex> {
    thread_local!(static LAST: RefCell<Option<Rc<Regex>>> = const { RefCell::new(None) });
    let case = if options & CASE_INSENSITIVE != 0 { "(?i)" } else { "" };
    let anchor = if options & ANCHORED != 0 { r"\A" } else { "" };
    let source = format!("{case}{anchor}(?:{})", pattern.to_utf8());
    let last = LAST.try_with(|last| last.borrow().clone()).ok().flatten();
    last.filter(|last| last.as_str() == source).unwrap_or_else(|| {
        let compiled = Rc::new(RegexBuilder::new(&source).build().unwrap_or_else(|error| {
            raise!(NSInvalidArgumentException, "cannot use the regular expression {}: {error}", pattern.to_utf8())
        }));
        _ = LAST.try_with(|last| last.replace(Some(compiled.clone())));
        compiled
    })
}

pub fn find(text: Units, pattern: Units, options: usize) -> Option<Range<usize>> {
    let text = text.to_utf8();
    let found = compile(pattern, options).find(&text).filter(|_| !pattern.is_empty())?;
    let start = text[..found.start()].encode_utf16().count();
    Some(start..start + found.as_str().encode_utf16().count())
}

/// Appends `text` with each match replaced, and returns how many there were.
pub fn replace(output: &mut Builder, text: Units, pattern: Units, template: Units, options: usize) -> usize {
    let (text, template) = (text.to_utf8(), template.to_utf8());
    let (mut done, mut count) = (0, 0);
    for groups in compile(pattern, options).captures_iter(&text).take_while(|_| !pattern.is_empty()) {
        let whole = groups.get(0).expect("a match has a first group");
        output.push_str(&text[done..whole.start()]);
        expand(output, &template, &groups);
        (done, count) = (whole.end(), count + 1);
    }
    output.push_str(&text[done..]);
    count
}

/// In a template, `$1` is a group, and a backslash quotes the next character.
fn expand(output: &mut Builder, template: &str, groups: &Captures) {
    let mut letters = template.chars().peekable();
    while let Some(letter) = letters.next() {
        let digit = |letter: Option<&char>| Some(letter?.to_digit(10)? as usize);
        if letter == '$'
            && let Some(mut group) = digit(letters.peek())
        {
            letters.next();
            while let Some(longer) = digit(letters.peek()).map(|last| group * 10 + last).filter(|&it| it < groups.len())
            {
                group = longer;
                letters.next();
            }
            output.push_str(groups.get(group).map_or("", |group| group.as_str()));
        } else if let Some(letter) = if letter == '\\' { letters.next() } else { Some(letter) } {
            output.push_str(letter.encode_utf8(&mut [0; 4]));
        }
    }
}
