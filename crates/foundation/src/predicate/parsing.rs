//! Parses a predicate's format.

use super::comparison::{Comparison, Operand, Operator};
use super::{NSPredicate, Test};
use crate::prelude::*;
use crate::string::options::{CASE_INSENSITIVE, DIACRITIC_INSENSITIVE};
use crate::value::{NSNumber, Scalar};

const DEEPEST: usize = 200;

/// A spelling comes before any that is its prefix.
const OPERATORS: [(&str, Operator); 17] = [
    ("<=", Operator::Ordered(Ordering::is_le)),
    ("=<", Operator::Ordered(Ordering::is_le)),
    (">=", Operator::Ordered(Ordering::is_ge)),
    ("=>", Operator::Ordered(Ordering::is_ge)),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<>", Operator::Unequal),
    ("=", Operator::Equal),
    ("<", Operator::Ordered(Ordering::is_lt)),
    (">", Operator::Ordered(Ordering::is_gt)),
    ("BETWEEN", Operator::Between),
    ("IN", Operator::In),
    ("CONTAINS", Operator::Contains),
    ("BEGINSWITH", Operator::BeginsWith),
    ("ENDSWITH", Operator::EndsWith),
    ("LIKE", Operator::Like),
    ("MATCHES", Operator::Matches),
];

/// Whoever makes one vouches that it agrees with the format.
pub enum Arguments<'a> {
    List(&'a mut VaList),
    Objects(std::vec::IntoIter<Owned>),
}

impl Arguments<'_> {
    /// The argument of a directive such as `ld`. `None` if there is no such directive, or no argument.
    fn take(&mut self, directive: &str) -> Option<Option<Owned>> {
        let list = match self {
            Self::Objects(objects) => return objects.next().map(Some),
            Self::List(list) => list,
        };
        // SAFETY: the next argument has the type that the directive names.
        let number: Scalar = unsafe {
            match directive {
                "@" | "K" => return Some(Object::from_id(list.integer()).map(Object::owned)),
                "d" | "i" => list.integer::<i32>().into(),
                "u" => list.integer::<u32>().into(),
                "ld" | "li" | "lld" | "zd" => list.integer::<i64>().into(),
                "lu" | "llu" | "zu" => list.integer::<u64>().into(),
                "f" | "lf" | "g" => list.float::<f64>().into(),
                _ => return None,
            }
        };
        Some(Some(NSNumber::of(number).upcast()))
    }
}

struct Parser<'a> {
    rest: &'a str,
    arguments: Arguments<'a>,
}

pub(super) fn parse<'a>(format: &'a str, arguments: Arguments<'a>) -> Owned<NSPredicate> {
    let mut parser = Parser { rest: format, arguments };
    parser.alternatives(0).filter(|_| parser.rest.trim().is_empty()).unwrap_or_else(|| {
        raise!(NSInvalidArgumentException, "Unable to parse the format string \"{format}\" at \"{}\"", parser.rest)
    })
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.' | '@')
}

impl<'a> Parser<'a> {
    /// Takes the first of `tokens` that comes next, in any case.
    fn eat(&mut self, tokens: &[&str]) -> bool {
        self.rest = self.rest.trim_start();
        let after = |token: &&str| {
            let (start, rest) = self.rest.split_at_checked(token.len())?;
            (start.eq_ignore_ascii_case(token)
                && !(token.ends_with(char::is_alphabetic) && rest.starts_with(is_in_word)))
            .then_some(rest)
        };
        tokens.iter().find_map(after).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(|letter| !test(letter)).unwrap_or(self.rest.len()));
        taken
    }

    fn separated<T>(&mut self, separators: &[&str], item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separators) {
            items.push(item(self)?);
        }
        Some(items)
    }

    fn alternatives(&mut self, depth: usize) -> Option<Owned<NSPredicate>> {
        let joined = |mut parts: Vec<_>, join: fn(_) -> Test| {
            if parts.len() == 1 { parts.pop() } else { Some(join(parts).into_predicate()) }
        };
        let conjunction =
            |parser: &mut Self| joined(parser.separated(&["AND", "&&"], |parser| parser.single(depth))?, Test::All);
        joined(self.separated(&["OR", "||"], conjunction)?, Test::Any)
    }

    fn single(&mut self, depth: usize) -> Option<Owned<NSPredicate>> {
        let test = match () {
            () if depth == DEEPEST => return None,
            () if self.eat(&["("]) => return self.alternatives(depth + 1).filter(|_| self.eat(&[")"])),
            () if self.eat(&["NOT", "!"]) => Test::Not(self.single(depth + 1)?),
            () if self.eat(&["TRUEPREDICATE"]) => Test::constant(true),
            () if self.eat(&["FALSEPREDICATE"]) => Test::constant(false),
            () if self.eat(&["NONE"]) => Test::Not(self.comparison(Some(false))?.into_predicate()),
            () if self.eat(&["ANY", "SOME"]) => self.comparison(Some(false))?,
            () if self.eat(&["ALL"]) => self.comparison(Some(true))?,
            () => self.comparison(None)?,
        };
        Some(test.into_predicate())
    }

    fn comparison(&mut self, needs_all: Option<bool>) -> Option<Test> {
        let left = self.operand(0)?;
        let &(_, operator) = OPERATORS.iter().find(|(spelling, _)| self.eat(&[spelling]))?;
        let both = CASE_INSENSITIVE | DIACRITIC_INSENSITIVE;
        let modifiers = [("[c]", CASE_INSENSITIVE), ("[d]", DIACRITIC_INSENSITIVE), ("[cd]", both), ("[dc]", both)];
        let options = modifiers.iter().find(|(spelling, _)| self.eat(&[spelling])).map_or(0, |modifier| modifier.1);
        Some(Test::Comparison(Box::new(Comparison { needs_all, left, operator, options, right: self.operand(0)? })))
    }

    fn operand(&mut self, depth: usize) -> Option<Operand> {
        let constant = |value: Scalar| Operand::Constant(Some(NSNumber::of(value).upcast()));
        Some(match () {
            () if depth == DEEPEST => return None,
            () if self.eat(&["{"]) => {
                let is_empty = self.rest.trim_start().starts_with('}');
                let items =
                    if is_empty { Vec::new() } else { self.separated(&[","], |parser| parser.operand(depth + 1))? };
                self.eat(&["}"]).then_some(Operand::List(items))?
            }
            () if self.eat(&["SELF"]) => Operand::Subject,
            () if self.eat(&["NIL", "NULL"]) => Operand::Constant(None),
            () if self.eat(&["YES", "TRUE"]) => constant(true.into()),
            () if self.eat(&["NO", "FALSE"]) => constant(false.into()),
            () if self.eat(&["'"]) => self.quoted('\'')?,
            () if self.eat(&["\""]) => self.quoted('"')?,
            () if self.eat(&["%@"]) => Operand::Constant(self.arguments.take("@")?),
            () if self.eat(&["%"]) => match self.take_while(|letter| letter.is_ascii_alphabetic()) {
                "K" => Operand::KeyPath(self.arguments.take("K")??.into_kind().ok()?),
                directive => Operand::Constant(self.arguments.take(directive)?),
            },
            () if self.rest.starts_with(|letter: char| letter.is_ascii_digit() || matches!(letter, '-' | '.')) => {
                let number = self.take_while(|letter| letter.is_ascii_digit() || "+-.eE".contains(letter));
                constant(number.parse::<i64>().map(Scalar::from).or(number.parse::<f64>().map(Scalar::from)).ok()?)
            }
            () => {
                self.eat(&["SELF.", "#"]);
                Operand::KeyPath(NSString::from_utf8(
                    Some(self.take_while(is_in_word)).filter(|path| !path.is_empty())?,
                ))
            }
        })
    }

    /// What follows an opening `quote`.
    fn quoted(&mut self, quote: char) -> Option<Operand> {
        let (mut text, mut letters) = (String::new(), self.rest.chars());
        while let Some(letter) = Some(letters.next()?).filter(|&letter| letter != quote) {
            text.push(match (letter == '\\').then(|| letters.next()).flatten() {
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                escaped => escaped.unwrap_or(letter),
            });
        }
        self.rest = letters.as_str();
        Some(Operand::Constant(Some(NSString::from_utf8(&text).upcast())))
    }
}
