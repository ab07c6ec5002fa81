//! `NSJSONSerialization`.

mod reading;
mod writing;

use crate::data::NSData;
use crate::error::NSError;
use crate::prelude::*;

/// As on a Mac. It also ends the writing of a collection that is in itself.
const DEEPEST: usize = 512;
/// This option has the same value for reading and writing.
const FRAGMENTS_ALLOWED: usize = 4;
/// `NSPropertyListReadCorruptError`.
const CORRUPT: isize = 3840;

class!(NSJSONSerialization: NSObject);

methods!(
    impl Class<NSJSONSerialization> {
        fn JSONObjectWithData_options_error(
            &self,
            data: &NSData,
            options: usize,
            error: Out<Owned<NSError>>,
        ) -> Option<Owned> {
            let explain = |why| format!("The data couldn’t be read because it isn’t in the correct format: {why}.");
            reading::read(data.contents(), options)
                .map_err(|why| error.set(NSError::cocoa(CORRUPT, &explain(why))))
                .ok()
        }

        fn dataWithJSONObject_options_error(
            &self,
            object: &Object,
            options: usize,
            _error: Out<Owned<NSError>>,
        ) -> Owned<NSData> {
            match writing::write(object, options) {
                Ok(text) => NSData::from_vec(text.into_bytes()),
                Err(what) => raise!(NSInvalidArgumentException, "Invalid {what} in JSON write"),
            }
        }

        fn isValidJSONObject(&self, object: Option<&Object>) -> bool {
            object.is_some_and(|object| writing::write(object, 0).is_ok())
        }
    }
);
