//! A signature, parsed once and kept for ever, with the layout of an invocation's frame.

use super::foreign::Interface;
use crate::prelude::*;
use foldhash::fast::FixedState;
use objarc_abi::encoding::{Kind, Signature, Type, qualifier};
use objarc_abi::member::Imp;
use std::collections::HashMap;
use std::ffi::CString;
use std::iter;

/// A frame is made of these, so each of its slots is aligned for any type.
pub type FrameUnit = u128;
/// Larger arguments would overflow the stack.
const LARGEST_FRAME: usize = 1 << 24;

pub struct Shape {
    /// The result's, and then each argument's.
    pub slots: Vec<Slot>,
    pub frame_size: usize,
    pub is_oneway: bool,
    pub interface: Interface,
    /// The entry points that [`stages`](super::stages) makes for it.
    pub entry_points: [Once<Imp>; 2],
}

#[derive(PartialEq, Eq)]
pub struct Slot {
    pub encoding: CString,
    pub offset: usize,
    pub size: usize,
    pub content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Plain,
    Object,
    Block,
    CString,
    Selector,
}

impl Shape {
    /// Raises if `types` is malformed, or has a type that cannot be passed.
    pub fn of(types: &CStr) -> &'static Self {
        Self::try_of(types).unwrap_or_else(|why| raise!(NSInvalidArgumentException, "the signature {types:?} {why}"))
    }

    pub fn try_of(types: &CStr) -> Result<&'static Self, String> {
        static KNOWN: Locked<HashMap<CString, &Shape, FixedState>> =
            Locked::new(HashMap::with_hasher(FixedState::with_seed(0)));
        let mut known = KNOWN.lock();
        if let Some(shape) = known.get(types) {
            return Ok(shape);
        }
        let shape = Box::leak(Box::new(Self::parse(types)?));
        known.insert(types.to_owned(), shape);
        Ok(shape)
    }

    fn parse(types: &CStr) -> Result<Self, String> {
        let signature = Signature::parse(types.to_bytes()).map_err(|error| format!("is malformed: {error}"))?;
        let mut frame_size = 0usize;
        let mut slots = Vec::new();
        for of_type in iter::once(signature.result).chain(signature.arguments()) {
            let slot = Slot::new(&of_type, frame_size);
            frame_size += slot.size.max(1).next_multiple_of(size_of::<FrameUnit>());
            if frame_size > LARGEST_FRAME {
                return Err(format!("needs more than {LARGEST_FRAME} bytes"));
            }
            slots.push(slot);
        }
        let interface = Interface::new(signature.result, signature.arguments())
            .map_err(|of_type| format!("has the unsupported type \"{}\"", of_type.text.escape_ascii()))?;
        let is_oneway = signature.result.qualifiers & qualifier::ONEWAY != 0;
        Ok(Self { slots, frame_size, is_oneway, interface, entry_points: Default::default() })
    }

    pub fn result(&self) -> &Slot {
        &self.slots[0]
    }

    pub fn arguments(&self) -> &[Slot] {
        &self.slots[1..]
    }

    /// Whether it starts with a receiver and a selector.
    pub fn is_method(&self) -> bool {
        matches!(self.arguments(), [receiver, selector, ..]
            if receiver.size == size_of::<Id>() && selector.content == Content::Selector)
    }
}

impl Slot {
    fn new(of_type: &Type, offset: usize) -> Self {
        let content = match of_type.kind {
            Kind::Object { .. } => Content::Object,
            Kind::Block { .. } => Content::Block,
            Kind::CString => Content::CString,
            Kind::Selector => Content::Selector,
            _ => Content::Plain,
        };
        let size = if matches!(of_type.kind, Kind::Array { .. }) { size_of::<Id>() } else { of_type.size };
        Self { encoding: CString::new(of_type.text).expect("it is part of a C string"), offset, size, content }
    }
}
