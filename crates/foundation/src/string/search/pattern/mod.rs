//! Regular expressions, on the `regex-lite` crate. Each fuller engine would add half a megabyte to every program.

mod classes;
mod padding;
mod subject;
mod syntax;

use crate::prelude::*;
use crate::string::options::CASE_INSENSITIVE;
use crate::string::{Builder, Units};
use crate::sync::fork;
use regex_lite::{Regex, RegexBuilder};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use subject::Subject;
use syntax::{BEFORE_LAST_BREAK, LINE_START, translate};

/// `NSRegularExpressionOptions`. The first is [`CASE_INSENSITIVE`], as for a string.
const ALLOWS_COMMENTS: usize = 2;
const IS_LITERAL: usize = 4;
const DOT_MATCHES_BREAKS: usize = 8;
const ANCHORS_MATCH_LINES: usize = 16;
const UNIX_BREAKS: usize = 32;

/// Where the whole match lies in the string, and then each group.
pub type Groups = [Option<Range<usize>>];

pub struct Pattern {
    pub source: String,
    pub options: usize,
    /// Whether it may test for a word boundary, so that text beyond ASCII must be padded.
    needs_padding: bool,
    /// By whether it is for text beyond ASCII, and whether it is anchored. Unicode's classes are slow to build.
    engines: [[Once<Regex>; 2]; 2],
}

impl Pattern {
    /// The error says what is wrong.
    pub fn new(source: String, options: usize) -> Result<Self, String> {
        let needs_padding = source.contains(r"\b") || source.contains(r"\B");
        let pattern = Self { source, options, needs_padding, engines: Default::default() };
        let plainest = pattern.compile(false, false)?;
        pattern.engines[0][0].get_or_init(|| plainest);
        Ok(pattern)
    }

    /// The pattern of an `NSRegularExpressionSearch`. A thread keeps its last few.
    pub(super) fn for_search(source: &NSString, options: usize) -> Rc<Self> {
        const KEPT: usize = 8;
        thread_local!(static RECENT: RefCell<Vec<Rc<Pattern>>> = const { RefCell::new(Vec::new()) });
        let (source, options) = (source.to_string(), options & CASE_INSENSITIVE);
        let is_same = |known: &&Rc<Self>| known.source == source && known.options == options;
        RECENT.try_with(|recent| recent.borrow().iter().find(is_same).cloned()).ok().flatten().unwrap_or_else(|| {
            let pattern = Rc::new(Self::new(source.clone(), options).unwrap_or_else(|why| refuse(&source, &why)));
            _ = RECENT.try_with(|recent| {
                recent.borrow_mut().truncate(KEPT - 1);
                recent.borrow_mut().insert(0, pattern.clone())
            });
            pattern
        })
    }

    fn compile(&self, is_wide: bool, is_anchored: bool) -> Result<Regex, String> {
        let body = translate(&self.source, self.options, is_wide, is_wide && self.needs_padding)?;
        RegexBuilder::new(&if is_anchored { format!(r"\A(?:{body})") } else { body })
            .case_insensitive(self.options & CASE_INSENSITIVE != 0)
            .dot_matches_new_line(self.options & DOT_MATCHES_BREAKS != 0)
            .multi_line(self.options & ANCHORS_MATCH_LINES != 0)
            .crlf(self.options & UNIX_BREAKS == 0)
            .size_limit(100 << 20)
            .build()
            .map_err(|error| error.to_string())
    }

    fn engine(&self, is_wide: bool, is_anchored: bool) -> &Regex {
        self.engines[usize::from(is_wide)][usize::from(is_anchored)]
            .get_or_init(|| self.compile(is_wide, is_anchored).unwrap_or_else(|why| refuse(&self.source, &why)))
    }

    /// The name of each of the [`Groups`], if it has one.
    pub fn names(&self) -> impl Iterator<Item = Option<&str>> {
        self.engine(false, false).capture_names().filter(|name| !name.is_some_and(syntax::is_marker))
    }

    /// Calls `visit` with each match in `range` until it returns false. The string cannot change meanwhile.
    pub fn each(&self, string: &NSString, range: NSRange, is_anchored: bool, mut visit: impl FnMut(&Groups) -> bool) {
        let text = string.text();
        let indexes = range.within(text.units().len(), "a regular expression");
        let subject = Subject::new(string, text.units(), indexes, self.needs_padding);
        let (engine, text) = (self.engine(subject.is_wide(), is_anchored), subject.text());
        let (mut next, mut groups) = (Some(0), Vec::new());
        // The engine's scratch space has a lock.
        let search = |start| (fork::delay(), engine.captures_at(text, start)).1;
        let step_from = |byte: usize| text[byte..].chars().next().map(|letter| byte + letter.len_utf8());
        while let Some(found) = next.and_then(search) {
            let whole = found.get(0).expect("a match has a first group");
            if self.needs_padding && subject.is_wide() && !padding::is_aligned(&text[whole.start()..]) {
                next = step_from(whole.start());
                continue;
            }
            let spans = || engine.capture_names().zip(found.iter().map(|group| group.map(|group| group.range())));
            let marked = |marker| {
                spans().find_map(|(name, span)| {
                    Some(span.filter(|_| name.is_some_and(|it| it.starts_with(marker)))?.start)
                })
            };
            if !text.is_empty() && marked(LINE_START) == Some(text.len()) {
                break;
            }
            let limit = marked(BEFORE_LAST_BREAK).unwrap_or(text.len());
            let place =
                |span: Range<usize>| subject.index_at(span.start.min(limit))..subject.index_at(span.end.min(limit));
            groups.clear();
            groups.extend(
                spans().filter(|(name, _)| !name.is_some_and(syntax::is_marker)).map(|(_, span)| span.map(place)),
            );
            let end = whole.end().min(limit);
            next = if whole.start() < end { Some(end) } else { step_from(end) };
            if !visit(&groups) {
                break;
            }
        }
    }

    pub fn first(&self, string: &NSString, range: NSRange, is_anchored: bool) -> Option<Box<Groups>> {
        let mut first = None;
        self.each(string, range, is_anchored, |groups| {
            first = Some(groups.into());
            false
        });
        first
    }

    /// The text of `range` with each match replaced, and how many there were.
    pub fn replace(
        &self,
        string: &NSString,
        range: NSRange,
        is_anchored: bool,
        template: &NSString,
    ) -> (Builder, usize) {
        let (text, template, mut output) = (string.text(), template.text(), Builder::default());
        let (text, mut done, mut count) = (text.units(), range.location, 0);
        self.each(string, range, is_anchored, |groups| {
            let whole = groups[0].clone().unwrap_or_default();
            output.push(text.slice(done..whole.start));
            expand(&mut output, template.units(), text, groups);
            (done, count) = (whole.end, count + 1);
            true
        });
        output.push(text.slice(done..range.location + range.length));
        (output, count)
    }
}

fn refuse(source: &str, why: &str) -> ! {
    raise!(NSInvalidArgumentException, "cannot use the regular expression {source}: {why}")
}

/// In a template, `$1` is a group, and a backslash quotes the next character.
pub fn expand(output: &mut Builder, template: Units, text: Units, groups: &Groups) {
    let digit = |at: usize| char::from(template.byte(at)).to_digit(10).map(|digit| digit as usize);
    let mut at = 0;
    while at < template.len() {
        if let (b'$', Some(mut group)) = (template.byte(at), digit(at + 1)) {
            at += 2;
            while let Some(longer) = digit(at).map(|last| group * 10 + last).filter(|&it| it < groups.len()) {
                (group, at) = (longer, at + 1);
            }
            let span = groups.get(group).cloned().flatten().unwrap_or_default();
            output.push(text.part(span.into(), "substringWithRange:"));
        } else {
            let start = at + usize::from(template.byte(at) == b'\\');
            at = template.len().min(start + 1);
            output.push(template.slice(start..at));
        }
    }
}
