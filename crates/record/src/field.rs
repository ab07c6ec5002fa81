//! The types that messages are made of.

pub trait Field<'a>: Sized {
    fn write(&self, out: &mut impl FnMut(&[u8]));
    /// Takes a value from the start of `input`.
    fn read(input: &mut &'a [u8]) -> Option<Self>;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Field<'_> for $type {
            #[inline]
            fn write(&self, out: &mut impl FnMut(&[u8])) {
                out(&self.to_ne_bytes());
            }

            #[inline]
            fn read(input: &mut &[u8]) -> Option<Self> {
                let (bytes, rest) = input.split_first_chunk()?;
                *input = rest;
                Some(Self::from_ne_bytes(*bytes))
            }
        }
    )*};
}

numbers!(u8, u32, u64);

impl Field<'_> for bool {
    #[inline]
    fn write(&self, out: &mut impl FnMut(&[u8])) {
        u8::from(*self).write(out);
    }

    #[inline]
    fn read(input: &mut &[u8]) -> Option<Self> {
        u8::read(input).map(|byte| byte != 0)
    }
}

impl<'a> Field<'a> for &'a [u8] {
    #[inline]
    fn write(&self, out: &mut impl FnMut(&[u8])) {
        (self.len() as u32).write(out);
        out(self);
    }

    #[inline]
    fn read(input: &mut &'a [u8]) -> Option<Self> {
        let length = u32::read(input)?;
        input.split_off(..length as usize)
    }
}

/// Defines an enum that is written as the number of its variant, and then that variant's fields.
macro_rules! variants {
    ($(#[$doc:meta])* $name:ident $(<$life:lifetime>)? {
        $($(#[$variant_doc:meta])* $variant:ident $({ $($field:ident: $type:ty),* $(,)? })?,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name $(<$life>)? {
            $($(#[$variant_doc])* $variant $({ $($field: $type),* })?,)*
        }

        const _: () = {
            enum Tag { $($variant),* }

            impl<'a> $crate::Field<'a> for $name $(<$life>)? {
                #[inline]
                fn write(&self, out: &mut impl FnMut(&[u8])) {
                    match self {$(
                        Self::$variant $({ $($field),* })? => {
                            (Tag::$variant as u8).write(out);
                            $($($field.write(out);)*)?
                        }
                    )*}
                }

                #[inline]
                fn read(input: &mut &'a [u8]) -> Option<Self> {
                    Some(match u8::read(input)? {
                        $(tag if tag == Tag::$variant as u8 => Self::$variant $({ $($field: Field::read(input)?),* })?,)*
                        _ => return None,
                    })
                }
            }
        };
    };
}

pub(crate) use variants;
