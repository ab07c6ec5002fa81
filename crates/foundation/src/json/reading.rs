//! Makes objects from JSON, as `serde_json` parses it.

use super::{DEEPEST, FRAGMENTS_ALLOWED};
use crate::collection::{NSArray, NSDictionary, NSMutableArray};
use crate::prelude::*;
use crate::string::NSMutableString;
use crate::string::encoding::{UTF16_BIG, UTF16_LITTLE, UTF32_BIG, UTF32_LITTLE, decode, marked_encoding};
use crate::value::{NSNull, NSNumber};
use serde_core::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::fmt;

const MUTABLE_CONTAINERS: usize = 1;
const MUTABLE_LEAVES: usize = 2;

pub fn read(bytes: &[u8], options: usize) -> Result<Owned, String> {
    // JSON starts with an ASCII character, so its zeros tell an encoding that has no mark.
    let encoding = match bytes {
        [0xEF | 0xFE | 0xFF, ..] | [0, 0, 0xFE, ..] => Some(marked_encoding(bytes)),
        [0, 0, ..] => Some(UTF32_BIG),
        [0, ..] => Some(UTF16_BIG),
        [_, 0, 0, 0, ..] => Some(UTF32_LITTLE),
        [_, 0, ..] => Some(UTF16_LITTLE),
        _ => None,
    };
    let text: Cow<[u8]> = match encoding {
        Some(encoding) => decode(bytes, encoding).ok_or("its encoding is unknown")?.to_string().into_bytes().into(),
        None => bytes.into(),
    };
    if options & FRAGMENTS_ALLOWED == 0 && !matches!(text.trim_ascii_start(), [b'[' | b'{', ..]) {
        return Err("it does not start with an array or an object, and fragments are not allowed".into());
    }
    let mut parser = serde_json::Deserializer::from_slice(&text);
    parser.disable_recursion_limit();
    let object = Reader { options, depth: 0 }.deserialize(&mut parser);
    object.and_then(|object| parser.end().map(|()| object)).map_err(|error| error.to_string())
}

#[derive(Clone, Copy)]
struct Reader {
    options: usize,
    depth: usize,
}

impl Reader {
    fn inner<E: Error>(self) -> Result<Self, E> {
        if self.depth < DEEPEST {
            Ok(Self { depth: self.depth + 1, ..self })
        } else {
            Err(E::custom("too much nesting"))
        }
    }
}

impl<'de> DeserializeSeed<'de> for Reader {
    type Value = Owned;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Owned, D::Error> {
        parser.deserialize_any(self)
    }
}

macro_rules! numbers {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E>(self, value: $type) -> Result<Owned, E> {
            Ok(NSNumber::of(value).upcast())
        }
    )*};
}

impl<'de> Visitor<'de> for Reader {
    type Value = Owned;

    numbers!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Owned, E> {
        Ok(NSNull::shared().owned().upcast())
    }

    fn visit_str<E>(self, text: &str) -> Result<Owned, E> {
        let string = NSString::from_utf8(text);
        Ok(match self.options & MUTABLE_LEAVES {
            0 => string.upcast(),
            _ => NSMutableString::from_builder(string.text().units().into()).upcast(),
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Owned, A::Error> {
        let (inner, mut objects) = (self.inner()?, Vec::new());
        while let Some(object) = elements.next_element_seed(inner)? {
            objects.push(object);
        }
        Ok(match self.options & MUTABLE_CONTAINERS {
            0 => NSArray::from_vec(objects).upcast(),
            _ => NSMutableArray::from_vec(objects).upcast(),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Owned, A::Error> {
        let (inner, mut pairs) = (self.inner()?, Vec::new());
        while let Some(pair) = entries.next_entry_seed(inner, inner)? {
            pairs.push(pair);
        }
        let dictionary = NSDictionary::from_pairs(pairs.iter().map(|(key, value)| (&**key, &**value)));
        Ok(match self.options & MUTABLE_CONTAINERS {
            0 => dictionary.upcast(),
            _ => dictionary.mutableCopyWithZone(Zone::default()).upcast(),
        })
    }
}
