//! Reads and writes whole files.

use super::NSData;
use super::stored::Storage;
use crate::error::{Failure, NSError};
use crate::prelude::*;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

const ATOMIC: usize = 1;
const WITHOUT_OVERWRITING: usize = 2;

pub fn native(path: Option<&NSString>) -> io::Result<PathBuf> {
    path.map(|path| path.to_string().into()).ok_or(ErrorKind::InvalidInput.into())
}

pub fn read(path: Option<&NSString>) -> Result<Vec<u8>, Failure> {
    native(path).and_then(fs::read).map_err(Failure::Reading)
}

pub fn write(path: Option<&NSString>, bytes: &[u8], options: usize) -> Result<(), Failure> {
    let written = native(path).and_then(|path| match options {
        _ if options & WITHOUT_OVERWRITING != 0 => File::create_new(path)?.write_all(bytes),
        // A device or a pipe must not be replaced.
        _ if options & ATOMIC != 0 && !fs::metadata(&path).is_ok_and(|old| !old.is_file()) => {
            replace(&fs::canonicalize(&path).unwrap_or(path), bytes)
        }
        _ => fs::write(path, bytes),
    });
    written.map_err(Failure::Writing)
}

/// Readers see the old contents or the new, and a failure leaves the old. The file keeps its permissions.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_file_name(format!(".draft-{:x}", RandomState::new().hash_one(std::process::id())));
    let mut file = File::create_new(&draft)?;
    let permitted = fs::metadata(path).map_or(Ok(()), |old| file.set_permissions(old.permissions()));
    let replaced = permitted.and_then(|()| file.write_all(bytes)).and_then(|()| fs::rename(&draft, path));
    replaced.inspect_err(|_| _ = fs::remove_file(&draft))
}

methods!(
    impl Class<NSData> {
        fn dataWithContentsOfFile(&self, path: Option<&NSString>) -> Option<Owned<NSData>> {
            self.allocate().initWithContentsOfFile(path)
        }

        fn dataWithContentsOfFile_options_error(
            &self,
            path: Option<&NSString>,
            options: usize,
            error: Out<Owned<NSError>>,
        ) -> Option<Owned<NSData>> {
            self.allocate().initWithContentsOfFile_options_error(path, options, error)
        }
    }
);

methods!(
    impl NSData {
        fn initWithContentsOfFile(&self, path: Option<&NSString>) -> Option<Owned<Self>> {
            self.initWithContentsOfFile_options_error(path, 0, Out::NULL)
        }

        fn initWithContentsOfFile_options_error(
            &self,
            path: Option<&NSString>,
            _hints: usize,
            error: Out<Owned<NSError>>,
        ) -> Option<Owned<Self>> {
            Some(self.init_holding(Storage::Own(read(path).map_err(|failure| failure.report(path, &error)).ok()?)))
        }

        fn writeToFile_atomically(&self, path: Option<&NSString>, is_atomic: bool) -> bool {
            self.writeToFile_options_error(path, is_atomic.into(), Out::NULL)
        }

        fn writeToFile_options_error(
            &self,
            path: Option<&NSString>,
            options: usize,
            error: Out<Owned<NSError>>,
        ) -> bool {
            write(path, self.contents(), options).map_err(|failure| failure.report(path, &error)).is_ok()
        }
    }
);
