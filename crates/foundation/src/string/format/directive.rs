//! Parses a format: printf's syntax, with `%@`.

use crate::string::Units;

/// Positions, widths and precisions above this are taken as this, so that no sum overflows an `int`.
const LIMIT: usize = 1 << 28;

/// Which argument to use: the next, or the one that `N$` names, counted from 0.
pub type Position = Option<usize>;

#[derive(Clone, Copy, Default)]
pub enum Count {
    #[default]
    Absent,
    Given(usize),
    /// `*`.
    Argument(Position),
}

/// The flags, in the order of their bits in [`Directive::flags`].
pub const FLAGS: [u8; 6] = *b"-+ #0'";
pub const LEFT: u8 = 1;
pub const PLUS: u8 = 2;
pub const SPACE: u8 = 4;
pub const ALTERNATE: u8 = 8;
pub const ZERO: u8 = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Size {
    Char,
    Short,
    #[default]
    Int,
    Long,
    LongDouble,
}

/// How an argument is passed.
#[derive(Clone, Copy)]
pub enum Passing {
    Integer,
    Double,
    LongDouble,
}

#[derive(Clone, Copy, Default)]
pub struct Directive {
    pub position: Position,
    pub flags: u8,
    pub width: Count,
    pub precision: Count,
    pub size: Size,
    pub conversion: u8,
}

impl Directive {
    /// `None` if it takes no argument.
    #[inline]
    pub fn passing(&self) -> Option<Passing> {
        match self.conversion {
            b'@' | b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'c' | b'C' | b's' | b'S' | b'p' | b'n' => {
                Some(Passing::Integer)
            }
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => {
                Some(if self.size == Size::LongDouble { Passing::LongDouble } else { Passing::Double })
            }
            _ => None,
        }
    }
}

pub enum Piece<'a> {
    Text(Units<'a>),
    Directive(Directive),
}

pub struct Pieces<'a> {
    format: Units<'a>,
    at: usize,
}

impl<'a> Pieces<'a> {
    pub fn of(format: Units<'a>) -> Self {
        Self { format, at: 0 }
    }

    /// The next unit if it is ASCII, and otherwise 0.
    #[inline(always)]
    fn peek(&self) -> u8 {
        self.format.byte(self.at)
    }

    #[inline(always)]
    fn eat(&mut self, wanted: u8) -> bool {
        // Adding the comparison's result and also returning it is miscompiled; docs/development.md has the details.
        if self.peek() != wanted {
            return false;
        }
        self.at += 1;
        true
    }

    #[inline]
    fn number(&mut self) -> Option<usize> {
        let mut number = None;
        while let digit @ b'0'..=b'9' = self.peek() {
            number = Some(LIMIT.min(number.unwrap_or(0) * 10 + usize::from(digit - b'0')));
            self.at += 1;
        }
        number
    }

    #[inline]
    fn position(&mut self) -> Position {
        let start = self.at;
        let position = self.number().filter(|&number| number > 0 && self.eat(b'$'));
        if position.is_none() {
            self.at = start;
        }
        Some(position? - 1)
    }

    #[inline]
    fn count(&mut self) -> Count {
        if self.eat(b'*') {
            Count::Argument(self.position())
        } else {
            self.number().map_or(Count::Absent, Count::Given)
        }
    }

    #[inline]
    fn size(&mut self) -> Size {
        let mut size = Size::Int;
        loop {
            size = match (self.peek(), size) {
                (b'h', Size::Short) => Size::Char,
                (b'h', _) => Size::Short,
                (b'l' | b'q' | b'z' | b't' | b'j', _) => Size::Long,
                (b'L', _) => Size::LongDouble,
                _ => return size,
            };
            self.at += 1;
        }
    }

    /// Parses what follows a `%`.
    #[inline]
    fn directive(&mut self) -> Directive {
        let mut directive = Directive::default();
        // Most directives have nothing before their size.
        if self.peek() < b'@' {
            directive.position = self.position();
            while let Some(bit) = FLAGS.iter().position(|&flag| flag == self.peek()) {
                directive.flags |= 1 << bit;
                self.at += 1;
            }
            directive.width = self.count();
            if self.eat(b'.') {
                directive.precision = match self.count() {
                    Count::Absent => Count::Given(0),
                    count => count,
                };
            }
        }
        directive.size = self.size();
        directive.conversion = match self.peek() {
            old @ (b'D' | b'U' | b'O') => old.to_ascii_lowercase(),
            conversion => conversion,
        };
        self.at += usize::from(directive.conversion != 0);
        directive
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    #[inline]
    fn next(&mut self) -> Option<Piece<'a>> {
        if self.eat(b'%') {
            return Some(Piece::Directive(self.directive()));
        }
        let rest = self.format.slice(self.at..self.format.len());
        let length = rest.iter().position(|unit| unit == u16::from(b'%')).unwrap_or(rest.len());
        self.at += length;
        (length > 0).then(|| Piece::Text(rest.slice(0..length)))
    }
}
