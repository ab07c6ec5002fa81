//! Unicode's classes of characters, spelt out as ranges for an engine that has only ASCII's.

use crate::sync::Lazy;
use unicode_properties::UnicodeGeneralCategory;

/// In the order of `GeneralCategory`.
const CATEGORIES: [&str; 30] = [
    "Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd", "Nl", "No", "Pc", "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sm",
    "Sc", "Sk", "So", "Zs", "Zl", "Zp", "Cc", "Cf", "Cs", "Co", "Cn",
];
const ALIASES: [(&str, &str); 9] = [
    ("Letter", "L"),
    ("Alpha", "L Nl"),
    ("Alphabetic", "L Nl"),
    ("Alnum", "L Nl Nd"),
    ("Upper", "Lu"),
    ("Lower", "Ll"),
    ("Digit", "Nd"),
    ("Number", "N"),
    ("Punct", "P"),
];

/// Some general categories, or their first letters, and some other characters.
pub struct Class<'a>(&'a str, &'static str);

/// Where each run of one category starts. A character that a class may name is a run of its own.
fn runs(starts: impl Iterator<Item = char>) -> Vec<(char, &'static str)> {
    let mut runs: Vec<_> = starts.map(|start| (start, CATEGORIES[start.general_category() as usize])).collect();
    runs.dedup_by(|next, run| next.1 == run.1 && run.1 != "Cc");
    runs
}

/// A range, as it goes between brackets. When the engine ignores case, it refuses an escaped letter there.
pub fn span(first: char, last: char) -> String {
    let spell = |end: char| if end.is_ascii_alphabetic() { end.into() } else { format!(r"\x{{{:x}}}", end as u32) };
    format!("{}-{}", spell(first), spell(last))
}

impl<'a> Class<'a> {
    /// That of an escape such as `\w`.
    pub fn of_escape(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_lowercase() {
            'w' => Self("L M Nd Nl Pc", ""),
            'd' => Self("Nd", ""),
            's' => Self("Z", "\t\n\u{B}\u{C}\r\u{85}"),
            'h' => Self("Zs", "\t"),
            'v' => Self("Zl Zp", "\n\u{B}\u{C}\r\u{85}"),
            _ => return None,
        })
    }

    /// That of `\p{name}`.
    pub fn named(name: &'a str) -> Option<Self> {
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name));
        let is_category = !name.is_empty() && CATEGORIES.iter().any(|category| category.starts_with(name));
        alias.map(|&(_, categories)| categories).or(is_category.then_some(name)).map(|categories| Self(categories, ""))
    }

    pub fn has(&self, letter: char) -> bool {
        self.has_run(letter, CATEGORIES[letter.general_category() as usize])
    }

    fn has_run(&self, start: char, category: &str) -> bool {
        self.1.contains(start) || self.0.split(' ').any(|prefix| category.starts_with(prefix))
    }

    /// What goes between brackets. Unless `is_wide`, it need only be right for ASCII.
    pub fn ranges(&self, is_negated: bool, is_wide: bool) -> String {
        static ASCII: Lazy<Vec<(char, &str)>> = Lazy::new(|| runs('\0'..='\u{7F}'));
        // The planes that are passed over are unassigned, or private.
        static ALL: Lazy<Vec<(char, &str)>> =
            Lazy::new(|| runs(('\0'..='\u{40000}').chain('\u{E0000}'..='\u{E0200}').chain(['\u{F0000}'])));
        let has = |&(start, category): &(char, &str)| is_negated != self.has_run(start, category);
        let mut edges: Vec<_> = if is_wide { &ALL } else { &ASCII }.iter().map(|run| (run.0, has(run))).collect();
        edges.dedup_by_key(|edge| edge.1);
        let lasts = edges.iter().skip(1).filter_map(|&(next, _)| ('\0'..next).next_back()).chain([char::MAX]);
        let ranges = edges.iter().zip(lasts).filter(|(edge, _)| edge.1);
        let text: String = ranges.map(|(edge, last)| span(edge.0, last)).collect();
        // The engine has no empty class.
        if text.is_empty() { r"\x{10ffff}".into() } else { text }
    }
}
