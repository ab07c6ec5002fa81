//! The public class `NSNumber`. Its primitive methods are those of `NSValue`.

use super::{NSValue, Scalar};
use crate::prelude::*;

class!(pub NSNumber: NSValue);

/// Defines the factory, the initialiser and the accessor for each C type.
macro_rules! c_types {
    ($($type:ty: $factory:ident $initialiser:ident $accessor:ident = $convert:expr;)*) => {
        methods!(impl Class<NSNumber> {$(
            fn $factory(&self, value: $type) -> Owned<NSNumber> {
                NSNumber::of(value)
            }
        )*});
        methods!(impl NSNumber {$(
            fn $initialiser(&self, value: $type) -> Owned<Self> {
                Self::of(value)
            }

            fn $accessor(&self) -> $type {
                self.read($convert) as _
            }
        )*});
    };
}

c_types! {
    bool: numberWithBool initWithBool boolValue = |value| value.to_double() != 0.0;
    i8: numberWithChar initWithChar charValue = Scalar::to_signed;
    u8: numberWithUnsignedChar initWithUnsignedChar unsignedCharValue = Scalar::to_signed;
    i16: numberWithShort initWithShort shortValue = Scalar::to_signed;
    u16: numberWithUnsignedShort initWithUnsignedShort unsignedShortValue = Scalar::to_signed;
    i32: numberWithInt initWithInt intValue = Scalar::to_signed;
    u32: numberWithUnsignedInt initWithUnsignedInt unsignedIntValue = Scalar::to_signed;
    i64: numberWithLong initWithLong longValue = Scalar::to_signed;
    u64: numberWithUnsignedLong initWithUnsignedLong unsignedLongValue = Scalar::to_unsigned;
    i64: numberWithLongLong initWithLongLong longLongValue = Scalar::to_signed;
    u64: numberWithUnsignedLongLong initWithUnsignedLongLong unsignedLongLongValue = Scalar::to_unsigned;
    isize: numberWithInteger initWithInteger integerValue = Scalar::to_signed;
    usize: numberWithUnsignedInteger initWithUnsignedInteger unsignedIntegerValue = Scalar::to_unsigned;
    f32: numberWithFloat initWithFloat floatValue = Scalar::to_double;
    f64: numberWithDouble initWithDouble doubleValue = Scalar::to_double;
}

methods!(
    impl NSNumber {
        fn objCType(&self) -> &CStr {
            self.stored(c"objCType").c_type().0
        }

        fn getValue(&self, buffer: *mut c_void) {
            let value = self.stored(c"getValue:");
            // SAFETY: the caller's buffer has room for the number's type.
            unsafe { fill(buffer.cast(), &value.to_bytes()[..value.c_type().1]) }
        }

        fn compare(&self, other: &NSNumber) -> Ordering {
            self.order(other)
        }

        fn isEqualToNumber(&self, other: &NSNumber) -> bool {
            self.order(other).is_eq()
        }

        fn isEqualToValue(&self, other: Option<&NSValue>) -> bool {
            self.isEqual(other.map(NSValue::as_object))
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.is_some_and(|other| self.is(other) || other.downcast().is_some_and(|other| self.order(other).is_eq()))
        }

        fn hash(&self) -> usize {
            self.read(Scalar::hash)
        }

        fn stringValue(&self) -> Owned<NSString> {
            match self.small_integer() {
                Some(value) => NSString::from_utf8(itoa::Buffer::new().format(value)),
                None => NSString::from_utf8(&self.scalar().to_string()),
            }
        }

        fn description(&self) -> Owned<NSString> {
            self.stringValue()
        }

        fn descriptionWithLocale(&self, _locale: Id) -> Owned<NSString> {
            self.stringValue()
        }
    }
);

impl NSNumber {
    #[inline(always)]
    fn order(&self, other: &Self) -> Ordering {
        match (self.small_integer(), other.small_integer()) {
            (Some(first), Some(second)) => first.cmp(&second),
            _ => self.scalar().compare(other.scalar()),
        }
    }
}
