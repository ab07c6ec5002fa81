//! `NSValue`, a class cluster whose primitive methods are `-objCType` and `-getValue:`.

use crate::data::Hex;
use crate::objc::encoding::Encode;
use crate::prelude::*;
use objarc_abi::encoding::Type;
use std::ffi::CString;
use std::hash::BuildHasher;
use std::mem::MaybeUninit;

class!(pub NSValue: NSObject, protocols = [COPYING]);
class!(NSConcreteValue: NSValue, state = Boxed);

#[derive(Default)]
pub struct Boxed {
    encoding: CString,
    bytes: Vec<u8>,
}

impl State for Boxed {}

functions!(
    fn NSGetSizeAndAlignment(types: &CStr, size: Out<usize>, alignment: Out<usize>) -> *const c_char {
        let (first, rest) = Type::parse(types.to_bytes())
            .unwrap_or_else(|error| raise!(NSInvalidArgumentException, "the type {types:?} is malformed: {error}"));
        size.set(first.size);
        alignment.set(first.alignment);
        types.as_ptr().wrapping_add(types.count_bytes() - rest.len())
    }
);

fn size_of_type(encoding: &CStr) -> usize {
    match Type::parse(encoding.to_bytes()) {
        Ok((parsed, _)) if parsed.is_complete => parsed.size,
        _ => raise!(NSInvalidArgumentException, "NSValue cannot tell the size of the type {encoding:?}"),
    }
}

impl NSValue {
    /// # Safety
    /// `bytes` must point to a value of that type.
    unsafe fn copy_of(bytes: *const c_void, encoding: &CStr) -> Owned<Self> {
        // SAFETY: the caller's promise.
        let bytes = unsafe { c_array(bytes.cast::<u8>(), size_of_type(encoding)) }.to_vec();
        NSConcreteValue::create(Boxed { encoding: encoding.into(), bytes }).upcast()
    }

    pub fn boxing<T: Encode + Copy>(value: T) -> Owned<Self> {
        // SAFETY: an encoding is a C string, and this one is the value's.
        unsafe { Self::copy_of((&raw const value).cast(), CStr::from_ptr(const { &T::ENCODING }.as_ptr())) }
    }

    /// Raises unless the value has the size of a `T`.
    ///
    /// # Safety
    /// Any bytes must be a valid `T`.
    pub unsafe fn unboxed<T>(&self) -> T {
        let mut value = MaybeUninit::<T>::zeroed();
        self.getValue_size(value.as_mut_ptr().cast(), size_of::<T>());
        // SAFETY: the caller's promise.
        unsafe { value.assume_init() }
    }

    pub(super) fn contents(&self) -> Vec<u8> {
        let mut bytes = vec![0; size_of_type(self.objCType())];
        self.getValue(bytes.as_mut_ptr().cast());
        bytes
    }
}

methods!(
    impl Class<NSValue> {
        fn valueWithBytes_objCType(&self, bytes: *const c_void, encoding: &CStr) -> Owned<NSValue> {
            // SAFETY: the caller passes a value of that type.
            unsafe { NSValue::copy_of(bytes, encoding) }
        }

        fn value_withObjCType(&self, bytes: *const c_void, encoding: &CStr) -> Owned<NSValue> {
            self.valueWithBytes_objCType(bytes, encoding)
        }

        fn valueWithPointer(&self, pointer: *const c_void) -> Owned<NSValue> {
            NSValue::boxing(pointer.cast_mut())
        }

        fn valueWithNonretainedObject(&self, object: Id) -> Owned<NSValue> {
            NSValue::boxing(object.cast::<c_void>())
        }

        fn valueWithRange(&self, range: NSRange) -> Owned<NSValue> {
            NSValue::boxing(range)
        }
    }
);

methods!(
    impl NSValue {
        fn initWithBytes_objCType(&self, bytes: *const c_void, encoding: &CStr) -> Owned<Self> {
            // SAFETY: the caller passes a value of that type.
            if self.isa().is_built_in() { unsafe { Self::copy_of(bytes, encoding) } } else { self.owned() }
        }

        fn objCType(&self) -> &CStr {
            self.abstract_method(c"objCType")
        }

        fn getValue(&self, _buffer: *mut c_void) {
            self.abstract_method(c"getValue:")
        }

        fn getValue_size(&self, buffer: *mut c_void, size: usize) {
            let (encoding, actual) = (self.objCType(), size_of_type(self.objCType()));
            if size != actual {
                raise!(NSInvalidArgumentException, "Cannot get value with size {size}: {encoding:?} has size {actual}");
            }
            self.getValue(buffer)
        }

        fn pointerValue(&self) -> *mut c_void {
            // SAFETY: any bytes are a raw pointer.
            unsafe { self.unboxed() }
        }

        fn nonretainedObjectValue(&self) -> Id {
            self.pointerValue().cast()
        }

        fn rangeValue(&self) -> NSRange {
            // SAFETY: any bytes are a range.
            unsafe { self.unboxed() }
        }

        fn isEqualToValue(&self, other: Option<&NSValue>) -> bool {
            other.is_some_and(|other| self.objCType() == other.objCType() && self.contents() == other.contents())
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            let is_boxed = |other: &&Object| other.downcast::<super::NSNumber>().is_none();
            self.isEqualToValue(other.filter(is_boxed).and_then(Object::downcast))
        }

        fn hash(&self) -> usize {
            foldhash::quality::FixedState::default().hash_one(self.contents()) as usize
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn description(&self) -> Owned<NSString> {
            NSString::from_utf8(&match self.objCType().to_bytes() {
                encoding if encoding == NSRange::ENCODING.text() => format!("NSRange: {}", self.rangeValue()),
                _ => super::geometry::describe(self).unwrap_or_else(|| Hex(&self.contents()).to_string()),
            })
        }
    }
);

methods!(
    impl NSConcreteValue {
        fn objCType(&self) -> &CStr {
            &self.state().encoding
        }

        fn getValue(&self, buffer: *mut c_void) {
            // SAFETY: the caller's buffer has room for the value's type.
            unsafe { fill(buffer.cast(), &self.state().bytes) }
        }
    }
);
