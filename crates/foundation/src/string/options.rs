//! `NSStringCompareOptions`.

pub const CASE_INSENSITIVE: usize = 1;
pub const LITERAL: usize = 2;
pub const BACKWARDS: usize = 4;
pub const ANCHORED: usize = 8;
pub const NUMERIC: usize = 64;
pub const DIACRITIC_INSENSITIVE: usize = 128;
pub const WIDTH_INSENSITIVE: usize = 256;
pub const FORCED_ORDERING: usize = 512;
pub const REGULAR_EXPRESSION: usize = 1024;

/// The options that make different characters alike.
pub const INSENSITIVE: usize = CASE_INSENSITIVE | DIACRITIC_INSENSITIVE | WIDTH_INSENSITIVE;
