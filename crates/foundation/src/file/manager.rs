//! `NSFileManager`.

use super::tree::{self, NSDirectoryEnumerator, string_of};
use super::url::NSURL;
use crate::collection::{NSArray, NSDictionary};
use crate::data::NSData;
use crate::data::file::native;
use crate::error::{Failure, NSError};
use crate::prelude::*;
use crate::string::{NSHomeDirectory, NSTemporaryDirectory};
use crate::value::{NSDate, NSNumber};
use std::ffi::CString;
use std::fs::{self, DirBuilder, Permissions};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::{env, io};

constants!(NSFileSize, NSFileModificationDate, NSFilePosixPermissions, NSFileType);
constants!(NSFileTypeRegular, NSFileTypeDirectory, NSFileTypeSymbolicLink, NSFileTypeUnknown);

class!(NSFileManager: NSObject);

type Report<'a> = Out<'a, Owned<NSError>>;
type Name<'a> = Option<&'a NSString>;

fn read<T>(path: Name, error: Report, read: impl FnOnce(&Path) -> io::Result<T>) -> Option<T> {
    native(path).and_then(|path| read(&path)).map_err(|cause| Failure::Reading(cause).report(path, &error)).ok()
}

/// `verb` says what the file could not be, if `change` fails.
fn change(path: Name, verb: &'static str, error: Report, change: impl FnOnce(&Path) -> io::Result<()>) -> bool {
    native(path)
        .and_then(|path| change(&path))
        .map_err(|cause| Failure::Changing(verb, cause).report(path, &error))
        .is_ok()
}

fn is_permitted(path: Name, access: i32) -> bool {
    let path = path.and_then(|path| CString::new(path.to_string()).ok());
    // SAFETY: the path is a C string.
    path.is_some_and(|path| unsafe { libc::access(path.as_ptr(), access) } == 0)
}

fn mode_in(attributes: Option<&NSDictionary>) -> Option<u32> {
    Some(attributes?.objectForKey(Some(NSFilePosixPermissions))?.downcast::<NSNumber>()?.unsignedIntValue())
}

fn set_mode(path: &Path, mode: Option<u32>) -> io::Result<()> {
    mode.map_or(Ok(()), |mode| fs::set_permissions(path, Permissions::from_mode(mode)))
}

fn file_paths(urls: [Option<&NSURL>; 2], error: &Report) -> Option<[Owned<NSString>; 2]> {
    Some([NSURL::file_path(urls[0], true, error)?, NSURL::file_path(urls[1], true, error)?])
}

methods!(
    impl Class<NSFileManager> {
        fn defaultManager(&self) -> &NSFileManager {
            static SHARED: Lazy<Owned<NSFileManager>> = Lazy::new(|| NSFileManager::create(()));
            &SHARED
        }
    }
);

methods!(
    impl NSFileManager {
        fn fileExistsAtPath(&self, path: Name) -> bool {
            is_permitted(path, libc::F_OK)
        }

        fn fileExistsAtPath_isDirectory(&self, path: Name, is_folder: Out<bool>) -> bool {
            let details = native(path).and_then(fs::metadata);
            is_folder.set(details.as_ref().is_ok_and(|details| details.is_dir()));
            details.is_ok()
        }

        fn isReadableFileAtPath(&self, path: Name) -> bool {
            is_permitted(path, libc::R_OK)
        }

        fn isWritableFileAtPath(&self, path: Name) -> bool {
            is_permitted(path, libc::W_OK)
        }

        fn isExecutableFileAtPath(&self, path: Name) -> bool {
            is_permitted(path, libc::X_OK)
        }

        fn attributesOfItemAtPath_error(&self, path: Name, error: Report) -> Option<Owned<NSDictionary>> {
            let details = read(path, error, Path::symlink_metadata)?;
            let kind = match details.mode() & libc::S_IFMT {
                libc::S_IFREG => NSFileTypeRegular,
                libc::S_IFDIR => NSFileTypeDirectory,
                libc::S_IFLNK => NSFileTypeSymbolicLink,
                _ => NSFileTypeUnknown,
            };
            let seconds = details.mtime() as f64 + details.mtime_nsec() as f64 / 1e9;
            let pairs: [(&Object, &Object); _] = [
                (NSFileType, kind),
                (NSFileSize, &NSNumber::of(details.len())),
                (NSFilePosixPermissions, &NSNumber::of(details.mode() & 0o7777)),
                (NSFileModificationDate, &class::<NSDate>().dateWithTimeIntervalSince1970(seconds)),
            ];
            Some(NSDictionary::from_pairs(pairs))
        }

        fn contentsAtPath(&self, path: Name) -> Option<Owned<NSData>> {
            class::<NSData>().dataWithContentsOfFile(path)
        }

        fn contentsOfDirectoryAtPath_error(&self, path: Name, error: Report) -> Option<Owned<NSArray>> {
            Some(NSArray::from_vec(
                read(path, error, tree::list)?.iter().map(|name| string_of(name).upcast()).collect(),
            ))
        }

        fn subpathsOfDirectoryAtPath_error(&self, path: Name, error: Report) -> Option<Owned<NSArray>> {
            read(path, error, Path::read_dir)?;
            Some(self.enumeratorAtPath(path)?.allObjects())
        }

        fn enumeratorAtPath(&self, path: Name) -> Option<Owned<NSDirectoryEnumerator>> {
            native(path).ok().map(NSDirectoryEnumerator::below)
        }

        fn createFileAtPath_contents_attributes(
            &self,
            path: Name,
            data: Option<&NSData>,
            attributes: Option<&NSDictionary>,
        ) -> bool {
            let mode = mode_in(attributes);
            change(path, "saved", Out::NULL, |path| {
                let mut file = fs::File::options()
                    .write(true)
                    .create(true)
                    .truncate(true)
                    .mode(mode.unwrap_or(0o666))
                    .open(path)?;
                set_mode(path, mode)?;
                io::Write::write_all(&mut file, data.map_or(&[], NSData::contents))
            })
        }

        fn createDirectoryAtPath_withIntermediateDirectories_attributes_error(
            &self,
            path: Name,
            makes_parents: bool,
            attributes: Option<&NSDictionary>,
            error: Report,
        ) -> bool {
            let mode = mode_in(attributes);
            change(path, "made", error, |path| {
                if path.as_os_str().is_empty() {
                    return Err(io::ErrorKind::InvalidFilename.into());
                }
                let is_new = !path.exists();
                DirBuilder::new().recursive(makes_parents).mode(mode.unwrap_or(0o777)).create(path)?;
                set_mode(path, mode.filter(|_| is_new))
            })
        }

        fn createDirectoryAtURL_withIntermediateDirectories_attributes_error(
            &self,
            url: Option<&NSURL>,
            makes_parents: bool,
            attributes: Option<&NSDictionary>,
            error: Report,
        ) -> bool {
            let create = Self::createDirectoryAtPath_withIntermediateDirectories_attributes_error;
            NSURL::file_path(url, true, &error)
                .is_some_and(|path| create(self, Some(&path), makes_parents, attributes, error))
        }

        fn removeItemAtPath_error(&self, path: Name, error: Report) -> bool {
            change(path, "removed", error, tree::remove)
        }

        fn removeItemAtURL_error(&self, url: Option<&NSURL>, error: Report) -> bool {
            NSURL::file_path(url, true, &error).is_some_and(|path| self.removeItemAtPath_error(Some(&path), error))
        }

        fn copyItemAtPath_toPath_error(&self, source: Name, target: Name, error: Report) -> bool {
            change(source, "copied", error, |source| tree::copy(source, &native(target)?))
        }

        fn copyItemAtURL_toURL_error(&self, source: Option<&NSURL>, target: Option<&NSURL>, error: Report) -> bool {
            let paths = file_paths([source, target], &error);
            paths.is_some_and(|[source, target]| self.copyItemAtPath_toPath_error(Some(&source), Some(&target), error))
        }

        fn moveItemAtPath_toPath_error(&self, source: Name, target: Name, error: Report) -> bool {
            change(source, "moved", error, |source| tree::relocate(source, &native(target)?))
        }

        fn moveItemAtURL_toURL_error(&self, source: Option<&NSURL>, target: Option<&NSURL>, error: Report) -> bool {
            let paths = file_paths([source, target], &error);
            paths.is_some_and(|[source, target]| self.moveItemAtPath_toPath_error(Some(&source), Some(&target), error))
        }

        fn currentDirectoryPath(&self) -> Owned<NSString> {
            string_of(&env::current_dir().unwrap_or_default())
        }

        fn changeCurrentDirectoryPath(&self, path: Name) -> bool {
            native(path).and_then(env::set_current_dir).is_ok()
        }

        fn temporaryDirectory(&self) -> Option<Owned<NSURL>> {
            class::<NSURL>().fileURLWithPath_isDirectory(&NSTemporaryDirectory(), true)
        }

        fn homeDirectoryForCurrentUser(&self) -> Option<Owned<NSURL>> {
            class::<NSURL>().fileURLWithPath_isDirectory(&NSHomeDirectory(), true)
        }
    }
);

methods!(
    impl NSDictionary {
        fn fileSize(&self) -> u64 {
            let size = self.objectForKey(Some(NSFileSize));
            size.as_deref().and_then(Object::downcast).map_or(0, NSNumber::unsignedLongLongValue)
        }

        fn fileType(&self) -> Option<Owned> {
            self.objectForKey(Some(NSFileType))
        }

        fn fileModificationDate(&self) -> Option<Owned> {
            self.objectForKey(Some(NSFileModificationDate))
        }
    }
);
