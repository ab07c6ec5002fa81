//! One comparison in a predicate.

use crate::collection::{NSArray, NSDictionary, NSOrderedSet, NSSet, by_selector};
use crate::prelude::*;
use crate::string::options::{ANCHORED, BACKWARDS, CASE_INSENSITIVE, REGULAR_EXPRESSION};
use crate::value::NSNull;

pub struct Comparison {
    /// `Some(true)` for `ALL`, and `Some(false)` for `ANY`.
    pub needs_all: Option<bool>,
    pub left: Operand,
    pub operator: Operator,
    /// Those of a string's comparison.
    pub options: usize,
    pub right: Operand,
}

pub enum Operand {
    Subject,
    KeyPath(Owned<NSString>),
    Constant(Option<Owned>),
    List(Vec<Operand>),
}

#[derive(Clone, Copy)]
pub enum Operator {
    Equal,
    Unequal,
    Ordered(fn(Ordering) -> bool),
    Between,
    In,
    Contains,
    BeginsWith,
    EndsWith,
    Like,
    Matches,
}

impl Operand {
    fn value(&self, subject: Option<&Object>) -> Option<Owned> {
        match self {
            Self::Subject => subject.map(Object::owned),
            Self::KeyPath(path) => subject?.valueForKeyPath(path),
            Self::Constant(value) => value.clone(),
            Self::List(items) => {
                let value = |item: &Self| item.value(subject).unwrap_or_else(|| NSNull::shared().owned().upcast());
                Some(NSArray::from_vec(items.iter().map(value).collect()).upcast())
            }
        }
    }

    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        match self {
            Self::Subject => {}
            Self::KeyPath(path) => visit(c"keyPath", path),
            Self::Constant(value) => value.iter().for_each(|value| visit(c"constant", value)),
            Self::List(items) => items.iter().for_each(|item| item.references(visit)),
        }
    }
}

fn members(collection: &Object) -> Owned<NSArray> {
    (collection.downcast().map(NSArray::owned))
        .or_else(|| collection.downcast().map(NSSet::allObjects))
        .or_else(|| collection.downcast().map(NSOrderedSet::array))
        .or_else(|| collection.downcast().map(NSDictionary::allValues))
        .unwrap_or_else(|| {
            raise!(NSInvalidArgumentException, "a predicate needs a collection, not a {}", collection.isa())
        })
}

fn string(object: &Object) -> &NSString {
    object
        .downcast()
        .unwrap_or_else(|| raise!(NSInvalidArgumentException, "a predicate needs a string, not a {}", object.isa()))
}

/// The regular expression for a pattern of `LIKE`.
fn from_wildcards(pattern: &str) -> String {
    let mut letters = pattern.chars();
    let piece = || {
        Some(match letters.next()? {
            '*' => ".*".into(),
            '?' => ".".into(),
            letter => format!(r"\x{{{:x}}}", u32::from(if letter == '\\' { letters.next()? } else { letter })),
        })
    };
    std::iter::from_fn(piece).collect()
}

impl Comparison {
    pub fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.left.references(visit);
        self.right.references(visit)
    }

    pub fn holds_for(&self, subject: Option<&Object>) -> bool {
        let (left, right) = (self.left.value(subject), self.right.value(subject));
        let Some(needs_all) = self.needs_all else { return self.holds(left.as_deref(), right.as_deref()) };
        let all = NSArray::objects_of(left.as_deref().map(members).as_deref());
        all.iter().any(|member| self.holds(Some(member), right.as_deref()) != needs_all) != needs_all
    }

    fn holds(&self, left: Option<&Object>, right: Option<&Object>) -> bool {
        let [left, right] = [left, right].map(|side| side.filter(|side| !side.is(NSNull::shared())));
        let (Some(left), Some(right)) = (left, right) else {
            let are_both_nil = left.is_none() && right.is_none();
            return matches!((self.operator, are_both_nil), (Operator::Equal, true) | (Operator::Unequal, false));
        };
        match self.operator {
            Operator::Equal => self.are_equal(left, right),
            Operator::Unequal => !self.are_equal(left, right),
            Operator::Ordered(accepts) => accepts(self.order(left, right)),
            Operator::Between => {
                let bounds = members(right);
                self.order(left, &bounds.objectAtIndex(0)).is_ge() && self.order(left, &bounds.objectAtIndex(1)).is_le()
            }
            Operator::In => self.contains(right, left),
            Operator::Contains => self.contains(left, right),
            Operator::BeginsWith => self.finds(left, right, ANCHORED),
            Operator::EndsWith => self.finds(left, right, ANCHORED | BACKWARDS),
            Operator::Like => self.matches(left, &from_wildcards(&self.unaccented(right).to_string())),
            Operator::Matches => self.matches(left, &self.unaccented(right).to_string()),
        }
    }

    fn are_equal(&self, left: &Object, right: &Object) -> bool {
        let are_strings = || [left, right].iter().all(|side| side.downcast::<NSString>().is_some());
        if self.options != 0 && are_strings() { self.order(left, right).is_eq() } else { left.equals(right) }
    }

    fn order(&self, left: &Object, right: &Object) -> Ordering {
        match left.downcast::<NSString>() {
            Some(left) => left.compare_options(Some(string(right)), self.options),
            None => by_selector(sel!(c"compare:"))(left, right),
        }
    }

    fn contains(&self, whole: &Object, part: &Object) -> bool {
        match (whole.downcast::<NSString>(), whole.downcast::<NSSet>()) {
            (Some(_), _) => self.finds(whole, part, 0),
            (_, Some(set)) if self.options == 0 => set.containsObject(Some(part)),
            _ => members(whole).items().iter().any(|member| self.are_equal(member, part)),
        }
    }

    fn finds(&self, text: &Object, wanted: &Object, options: usize) -> bool {
        string(text).rangeOfString_options(string(wanted), self.options | options) != NSRange::NOT_FOUND
    }

    fn unaccented(&self, text: &Object) -> Owned<NSString> {
        match self.options & !CASE_INSENSITIVE {
            0 => string(text).owned(),
            options => string(text).stringByFoldingWithOptions_locale(options, Id::default()),
        }
    }

    fn matches(&self, text: &Object, pattern: &str) -> bool {
        let (text, pattern) = (self.unaccented(text), NSString::from_utf8(&format!(r"\A(?s:{pattern})\z")));
        // A `$` may end the match before a last line break.
        text.rangeOfString_options(&pattern, self.options | REGULAR_EXPRESSION) == (0..text.length()).into()
    }
}
