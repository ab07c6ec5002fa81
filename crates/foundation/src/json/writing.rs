//! Writes objects as JSON, in Apple's layout.

use super::{DEEPEST, FRAGMENTS_ALLOWED};
use crate::collection::{NSArray, NSDictionary, sort};
use crate::prelude::*;
use crate::value::{NSNull, NSNumber, Scalar};

const PRETTY: usize = 1;
const SORTED_KEYS: usize = 2;
const PLAIN_SLASHES: usize = 8;

/// The error names what JSON cannot hold.
pub fn write(object: &Object, options: usize) -> Result<String, String> {
    let is_container = object.downcast::<NSArray>().is_some() || object.downcast::<NSDictionary>().is_some();
    if !is_container && options & FRAGMENTS_ALLOWED == 0 {
        return Err("top-level type".into());
    }
    let mut writer = Writer { text: String::new(), options };
    writer.value(object, 0)?;
    Ok(writer.text)
}

struct Writer {
    text: String,
    options: usize,
}

impl Writer {
    fn value(&mut self, object: &Object, depth: usize) -> Result<(), String> {
        if let Some(string) = object.downcast() {
            self.string(string)
        } else if let Some(number) = object.downcast::<NSNumber>() {
            self.number(number.scalar())?
        } else if object.is(NSNull::shared()) {
            self.text += "null"
        } else if let Some(array) = object.downcast::<NSArray>() {
            self.container(['[', ']'], array.items().iter().map(|element| (None, element)), depth)?
        } else if let Some(dictionary) = object.downcast::<NSDictionary>() {
            let table = dictionary.contents().into_table();
            let keys: Option<Vec<&NSString>> = table.iter().map(|entry| entry.key.downcast()).collect();
            let keys = keys.ok_or("(non-string) key")?;
            let order = match self.options & SORTED_KEYS {
                0 => (0..keys.len()).collect(),
                _ => sort(0..keys.len(), &|first, second| keys[first].localizedStandardCompare(Some(keys[second]))),
            };
            self.container(['{', '}'], order.into_iter().map(|at| (Some(keys[at]), &*table[at].value)), depth)?
        } else {
            return Err(format!("type ({})", object.class()));
        }
        Ok(())
    }

    fn string(&mut self, string: &NSString) {
        let quoted = serde_json::to_string(&*string.text().units().to_utf8()).expect("any text can be written");
        self.text += &if self.options & PLAIN_SLASHES == 0 { quoted.replace('/', r"\/") } else { quoted };
    }

    fn number(&mut self, number: Scalar) -> Result<(), String> {
        let text = match number {
            _ if !number.to_double().is_finite() => return Err(format!("number value ({number})")),
            Scalar::Bool(value) => value.to_string(),
            // The fewest digits that read back as the same number.
            Scalar::Float(value) => format!("{value:?}"),
            Scalar::Double(value) => format!("{value:?}"),
            integer => integer.to_string(),
        };
        self.text += text.strip_suffix(".0").unwrap_or(&text);
        Ok(())
    }

    fn container<'a>(
        &mut self,
        [open, close]: [char; 2],
        members: impl Iterator<Item = (Option<&'a NSString>, &'a Object)>,
        depth: usize,
    ) -> Result<(), String> {
        if depth == DEEPEST {
            return Err(format!("nesting (more than {DEEPEST} deep)"));
        }
        self.text.push(open);
        self.new_line(0);
        for (index, (key, value)) in members.enumerate() {
            if index > 0 {
                self.text.push(',');
                self.new_line(0);
            }
            self.indent(depth + 1);
            if let Some(key) = key {
                self.string(key);
                self.text += if self.options & PRETTY != 0 { " : " } else { ":" };
            }
            self.value(value, depth + 1)?;
        }
        self.new_line(depth);
        self.text.push(close);
        Ok(())
    }

    fn new_line(&mut self, depth: usize) {
        self.text.extend((self.options & PRETTY != 0).then_some('\n'));
        self.indent(depth)
    }

    fn indent(&mut self, depth: usize) {
        self.text.extend((0..depth).filter(|_| self.options & PRETTY != 0).map(|_| "  "))
    }
}
