//! The `-description` of collections, in Apple's layout.

use super::array::{NSArray, sort};
use super::dictionary::NSDictionary;
use super::nesting;
use super::ordered_set::NSOrderedSet;
use super::set::{NSCountedSet, NSSet};
use crate::data::NSData;
use crate::prelude::*;
use crate::string::{Builder, Units};
use std::fmt::Write;

const INDENT: &str = "    ";

#[derive(Default)]
struct Page {
    text: Builder,
    /// An array or a dictionary shows a set in quotes. Doing so at each level would double the backslashes each time.
    is_in_quotes: bool,
}

impl Page {
    fn indent(&mut self, level: usize) {
        (0..level).for_each(|_| self.text.push_str(INDENT));
    }

    /// Writes text as an old-style property list does: in quotes, unless it is all ASCII letters and digits.
    fn quoted(&mut self, units: Units) {
        if !units.is_empty() && units.iter().all(|unit| u8::try_from(unit).is_ok_and(|it| it.is_ascii_alphanumeric())) {
            return self.text.push(units);
        }
        self.text.push_str("\"");
        for unit in units.iter() {
            match u8::try_from(unit) {
                Ok(byte @ (b'"' | b'\\')) => self.text.push(Units::Ascii(&[b'\\', byte])),
                Ok(byte @ 7..=12) => self.text.push(Units::Ascii(&[b'\\', b"abtnvf"[usize::from(byte - 7)]])),
                Ok(byte @ ..128) => self.text.push(Units::Ascii(&[byte])),
                _ => write!(self.text, "\\U{unit:04x}").expect("a builder takes any text"),
            }
        }
        self.text.push_str("\"");
    }

    /// Writes the brackets, with `inside` between them, or "..." for a collection that is in itself or too deep.
    fn bracketed(
        &mut self,
        collection: &Object,
        [open, close]: [&str; 2],
        level: usize,
        inside: impl FnOnce(&mut Self),
    ) {
        self.indent(level);
        self.text.push_str(open);
        let written = nesting::describing(collection, || {
            self.text.push_str("\n");
            inside(self);
            self.indent(level);
        });
        if written.is_none() {
            self.text.push_str("...");
        }
        self.text.push_str(close);
    }

    fn list(&mut self, objects: Vec<Owned>, level: usize, write: fn(&mut Self, &Object, usize)) {
        for (number, object) in (1..).zip(&objects) {
            self.indent(level + 1);
            write(self, object, level + 1);
            self.text.push_str(if number < objects.len() { ",\n" } else { "\n" });
        }
    }

    fn array(&mut self, array: &NSArray, level: usize) {
        self.bracketed(array, ["(", ")"], level, |page| page.list(array.items().into_vec(), level, Self::element))
    }

    fn set(&mut self, set: &NSSet, level: usize) {
        self.bracketed(set, ["{(", ")}"], level, |page| page.list(set.contents().keys(), level, Self::member))
    }

    fn ordered_set(&mut self, set: &NSOrderedSet, level: usize) {
        self.bracketed(set, ["{(", ")}"], level, |page| page.list(set.list().items().into_vec(), level, Self::member))
    }

    fn dictionary(&mut self, dictionary: &NSDictionary, level: usize) {
        self.bracketed(dictionary, ["{", "}"], level, |page| {
            let table = dictionary.contents().into_table();
            let names = table.iter().map(|entry| entry.key.downcast().map(NSString::text)).collect::<Option<Vec<_>>>();
            let order = match names {
                Some(names) => {
                    sort(0..names.len(), &|first, second| names[first].units().iter().cmp(names[second].units().iter()))
                }
                None => (0..table.len()).collect(),
            };
            for entry in order.into_iter().map(|position| &table[position]) {
                page.indent(level + 1);
                page.element(&entry.key, level + 1);
                page.text.push_str(" = ");
                page.element(&entry.value, level + 1);
                page.text.push_str(";\n");
            }
        })
    }

    /// Writes an object that is in an array or a dictionary.
    fn element(&mut self, object: &Object, level: usize) {
        let is_set = object.downcast::<NSSet>().is_some() || object.downcast::<NSOrderedSet>().is_some();
        if is_set && !self.is_in_quotes {
            let mut inner = Self { text: Builder::default(), is_in_quotes: true };
            inner.member(object, 0);
            self.quoted(inner.text.units())
        } else if !self.structure(object, level) {
            self.quoted(object.shown().text().units())
        }
    }

    /// Writes an object that is in a set, where only strings are quoted.
    fn member(&mut self, object: &Object, level: usize) {
        if let Some(string) = object.downcast::<NSString>() {
            self.quoted(string.text().units())
        } else if !self.structure(object, level) {
            self.text.push(object.shown().text().units())
        }
    }

    /// Writes `object` and returns true, if it has a layout of its own.
    fn structure(&mut self, object: &Object, level: usize) -> bool {
        if let Some(array) = object.downcast() {
            self.array(array, level)
        } else if let Some(dictionary) = object.downcast() {
            self.dictionary(dictionary, level)
        } else if let Some(set) = object.downcast() {
            self.set(set, level)
        } else if let Some(set) = object.downcast() {
            self.ordered_set(set, level)
        } else if object.downcast::<NSData>().is_some() {
            self.text.push(object.shown().text().units())
        } else {
            return false;
        }
        true
    }
}

macro_rules! described {
    ($($class:ty: $write:ident),*) => {$(
        methods!(impl $class {
            fn description(&self) -> Owned<NSString> {
                self.descriptionWithLocale(Id::default())
            }

            fn descriptionWithLocale(&self, locale: Id) -> Owned<NSString> {
                self.descriptionWithLocale_indent(locale, 0)
            }

            fn descriptionWithLocale_indent(&self, _locale: Id, level: usize) -> Owned<NSString> {
                /// A wild level must not exhaust memory.
                const DEEPEST: usize = 100;
                let mut page = Page::default();
                page.$write(self, level.min(DEEPEST));
                page.text.finish()
            }
        });
    )*};
}

described!(NSArray: array, NSDictionary: dictionary, NSSet: set, NSOrderedSet: ordered_set);

/// `head`, then what `inside` gives or "..." for a collection that is in itself or too deep, then `tail`.
pub fn enclosed(collection: &Object, head: &str, tail: &str, inside: impl FnOnce() -> String) -> Owned<NSString> {
    let inside = nesting::describing(collection, inside);
    NSString::from_utf8(&[head, inside.as_deref().unwrap_or("..."), tail].concat())
}

methods!(
    impl NSCountedSet {
        fn description(&self) -> Owned<NSString> {
            enclosed(self, &format!("<{}: {self:p}> (", self.class()), ")", || {
                let show = |object: &Owned| format!("{object} [{}]", self.countForObject(Some(object)));
                self.contents().keys().iter().map(show).collect::<Vec<_>>().join(", ")
            })
        }
    }
);
