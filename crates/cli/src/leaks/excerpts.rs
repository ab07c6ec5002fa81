//! Lines of source with labels under them.

use super::report::Place;
use crate::source_file::SourceFile;
use annotate_snippets::{Annotation, AnnotationKind, Snippet};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::path::PathBuf;

pub struct Mark<'a> {
    pub place: &'a Place,
    /// What to underline, if the place has no column.
    pub word: &'a str,
    pub label: String,
    pub is_primary: bool,
}

#[derive(Default)]
pub struct Excerpts(FxHashMap<PathBuf, SourceFile>);

impl Excerpts {
    /// A snippet for each file, the one with the primary mark first, and the marks whose source cannot be read.
    pub fn snippets<'a>(
        &mut self,
        mut marks: Vec<Mark<'a>>,
    ) -> (Vec<Snippet<'static, Annotation<'static>>>, Vec<Mark<'a>>) {
        marks.sort_by_key(|mark| !mark.is_primary);
        let (mut snippets, mut unreadable) = (Vec::new(), Vec::new());
        while let Some(path) = marks.first().map(|mark| &mark.place.file) {
            let file = self.0.entry(path.clone()).or_insert_with(|| SourceFile::read(path, path.display().to_string()));
            let in_file = marks.extract_if(.., |mark| mark.place.file == *path);
            let (shown, missing): (Vec<_>, Vec<_>) = in_file.partition(|mark| file.raw_line(mark.place.line).is_some());
            unreadable.extend(missing);
            snippets.extend(snippet(file, shown));
        }
        (snippets, unreadable)
    }
}

fn snippet(file: &SourceFile, marks: Vec<Mark>) -> Option<Snippet<'static, Annotation<'static>>> {
    let lines = marks.iter().map(|mark| mark.place.line);
    let (first, last) = (lines.clone().min()?, lines.max()?);
    let (mut source, mut starts) = (String::new(), Vec::new());
    for line in first..=last {
        starts.push(source.len());
        source += &file.line(line)?;
        source.push('\n');
    }
    let annotation = |mark: Mark| {
        let (start, text) = (starts[(mark.place.line - first) as usize], file.line(mark.place.line)?);
        // The column counts the file's own bytes, which may be in another encoding.
        let before = file.raw_line(mark.place.line)?.get(..(mark.place.column as usize).wrapping_sub(1));
        let column = before.map(|before| String::from_utf8_lossy(before).trim_start_matches('\u{feff}').len());
        let span = column.and_then(|column| expression_at(&text, column)).unwrap_or_else(|| word_in(&text, mark.word));
        let kind = if mark.is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };
        Some(kind.span(start + span.start..start + span.end).label(mark.label))
    };
    let annotations: Vec<_> = marks.into_iter().filter_map(annotation).collect();
    Some(Snippet::source(source).line_start(first as usize).path(file.name.clone()).annotations(annotations))
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// A message in brackets, a name, or else one character.
fn expression_at(line: &str, start: usize) -> Option<Range<usize>> {
    let rest = line.get(start..)?;
    let first = rest.chars().next()?;
    let mut depth = 0;
    let closes = |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0
    };
    let length = match first {
        '[' => rest.find(closes).map_or(rest.trim_end().len(), |end| end + 1),
        _ => rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()).max(first.len_utf8()),
    };
    Some(start..start + length)
}

/// Where `word` stands alone, with or without the underscore of an ivar, or else the whole line.
fn word_in(line: &str, word: &str) -> Range<usize> {
    let find = |word: &str| {
        let stands_alone = |range: &Range<usize>| {
            word == "^" || !line[..range.start].ends_with(is_in_word) && !line[range.end..].starts_with(is_in_word)
        };
        line.rmatch_indices(word)
            .map(|(start, _)| start..start + word.len())
            .find(stands_alone)
            .filter(|range| !range.is_empty())
    };
    let end = line.trim_end().len();
    find(word).or_else(|| find(word.strip_prefix('_')?)).unwrap_or((line.len() - line.trim_start().len()).min(end)..end)
}
