//! A set of code points, as plain data.

use crate::sync::Lazy;
use std::ops::Range;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// One more than the last code point.
pub const END: u32 = 0x11_0000;

/// Whole general categories, and the code points that are exceptions to them. So a standard set costs nothing to make.
#[derive(Clone, Default)]
pub struct Members {
    /// A bit for each category.
    categories: u32,
    /// A bit for each code point, as far as the last exception.
    exceptions: Vec<u64>,
}

fn category(point: u32) -> u8 {
    char::from_u32(point).map_or(GeneralCategory::Surrogate, char::general_category) as u8
}

impl Members {
    pub fn of(categories: &[GeneralCategory], points: impl IntoIterator<Item = u32>) -> Self {
        let categories = categories.iter().fold(0, |bits, &category| bits | 1 << category as u8);
        let mut members = Self { categories, exceptions: Vec::new() };
        members.set_all(points, true);
        members
    }

    #[inline]
    fn has_category_of(&self, point: u32) -> bool {
        static FIRST: Lazy<[u8; 128]> = Lazy::new(|| std::array::from_fn(|point| category(point as u32)));
        match self.categories {
            0 => false,
            u32::MAX => true,
            bits => bits >> FIRST.get(point as usize).copied().unwrap_or_else(|| category(point)) & 1 != 0,
        }
    }

    #[inline]
    pub fn contains(&self, point: u32) -> bool {
        let is_exception = self.exceptions.get(point as usize / 64).is_some_and(|word| word >> (point % 64) & 1 != 0);
        point < END && self.has_category_of(point) != is_exception
    }

    pub fn set_all(&mut self, points: impl IntoIterator<Item = u32>, is_member: bool) {
        for point in points {
            if self.contains(point) != is_member {
                let word = point as usize / 64;
                self.exceptions.resize(self.exceptions.len().max(word + 1), 0);
                self.exceptions[word] ^= 1 << (point % 64);
            }
        }
    }

    pub fn inverted(&self) -> Self {
        Self { categories: !self.categories, exceptions: self.exceptions.clone() }
    }

    /// The code points at which either set may have an exception.
    fn irregular(&self, other: &Self) -> Range<u32> {
        0..self.exceptions.len().max(other.exceptions.len()) as u32 * 64
    }

    pub fn union(&self, other: &Self) -> Self {
        let mut union = Self { categories: self.categories | other.categories, exceptions: Vec::new() };
        for point in self.irregular(other) {
            union.set_all([point], self.contains(point) || other.contains(point));
        }
        union
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.inverted().union(&other.inverted()).inverted()
    }

    pub fn is_superset(&self, other: &Self) -> bool {
        let mut doubtful = if other.categories & !self.categories == 0 { self.irregular(other) } else { 0..END };
        doubtful.all(|point| self.contains(point) || !other.contains(point))
    }
}
