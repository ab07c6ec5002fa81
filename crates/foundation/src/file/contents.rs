//! Strings and data to and from the file that a URL names.

use super::url::NSURL;
use crate::data::NSData;
use crate::error::NSError;
use crate::prelude::*;

type Report<'a> = Out<'a, Owned<NSError>>;

methods!(
    impl Class<NSString> {
        fn stringWithContentsOfURL_encoding_error(
            &self,
            url: Option<&NSURL>,
            encoding: usize,
            error: Report,
        ) -> Option<Owned<NSString>> {
            self.allocate().initWithContentsOfURL_encoding_error(url, encoding, error)
        }
    }
);

methods!(
    impl NSString {
        fn initWithContentsOfURL_encoding_error(
            &self,
            url: Option<&NSURL>,
            encoding: usize,
            error: Report,
        ) -> Option<Owned<Self>> {
            let path = NSURL::file_path(url, false, &error)?;
            self.initWithContentsOfFile_encoding_error(Some(&path), encoding, error)
        }

        fn writeToURL_atomically_encoding_error(
            &self,
            url: Option<&NSURL>,
            is_atomic: bool,
            encoding: usize,
            error: Report,
        ) -> bool {
            let path = NSURL::file_path(url, true, &error);
            path.is_some_and(|path| self.writeToFile_atomically_encoding_error(Some(&path), is_atomic, encoding, error))
        }
    }
);

methods!(
    impl Class<NSData> {
        fn dataWithContentsOfURL(&self, url: Option<&NSURL>) -> Option<Owned<NSData>> {
            self.dataWithContentsOfURL_options_error(url, 0, Out::NULL)
        }

        fn dataWithContentsOfURL_options_error(
            &self,
            url: Option<&NSURL>,
            hints: usize,
            error: Report,
        ) -> Option<Owned<NSData>> {
            let path = NSURL::file_path(url, false, &error)?;
            self.dataWithContentsOfFile_options_error(Some(&path), hints, error)
        }
    }
);

methods!(
    impl NSData {
        fn writeToURL_atomically(&self, url: Option<&NSURL>, is_atomic: bool) -> bool {
            self.writeToURL_options_error(url, is_atomic.into(), Out::NULL)
        }

        fn writeToURL_options_error(&self, url: Option<&NSURL>, options: usize, error: Report) -> bool {
            let path = NSURL::file_path(url, true, &error);
            path.is_some_and(|path| self.writeToFile_options_error(Some(&path), options, error))
        }
    }
);
