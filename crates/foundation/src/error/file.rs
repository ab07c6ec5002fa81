//! The errors of reading and writing files.

use super::{NSCocoaErrorDomain, NSError, NSFilePathErrorKey, NSLocalizedDescriptionKey};
use super::{NSPOSIXErrorDomain, NSUnderlyingErrorKey};
use crate::collection::NSDictionary;
use crate::prelude::*;
use std::io::{self, ErrorKind};

pub enum Failure {
    Reading(io::Error),
    Writing(io::Error),
    /// With what the file could not be, such as "removed".
    Changing(&'static str, io::Error),
    /// The URL is not a file's.
    Scheme {
        is_writing: bool,
    },
    /// The bytes are not valid in the encoding that was named.
    WrongEncoding,
    UnknownEncoding,
    /// The encoding lacks a character of the text.
    LossyEncoding,
}

impl Failure {
    /// The code in Cocoa's domain, and the cause in words.
    fn explain(&self) -> (isize, &'static str) {
        match self {
            Self::Reading(error) => match error.kind() {
                ErrorKind::NotFound => (260, "there is no such file"),
                ErrorKind::PermissionDenied => (257, "you don’t have permission to view it"),
                ErrorKind::InvalidInput | ErrorKind::InvalidFilename => (258, "its name is invalid"),
                ErrorKind::OutOfMemory => (263, "it is too large"),
                ErrorKind::IsADirectory => (256, "it is a folder"),
                _ => (256, "the system reported an error"),
            },
            Self::Scheme { is_writing } => (if *is_writing { 518 } else { 262 }, "its URL is not a file’s"),
            Self::Changing(_, error) if error.kind() == ErrorKind::NotFound => (4, "it or its folder doesn’t exist"),
            Self::Writing(error) | Self::Changing(_, error) => match error.kind() {
                ErrorKind::NotFound => (4, "its folder doesn’t exist"),
                ErrorKind::PermissionDenied => (513, "you don’t have permission"),
                ErrorKind::InvalidInput | ErrorKind::InvalidFilename => (514, "its name is invalid"),
                ErrorKind::AlreadyExists => (516, "a file with the same name already exists"),
                ErrorKind::StorageFull => (640, "there isn’t enough space"),
                ErrorKind::ReadOnlyFilesystem => (642, "the volume is read only"),
                ErrorKind::IsADirectory => (512, "it is a folder"),
                _ => (512, "the system reported an error"),
            },
            Self::WrongEncoding => (261, "it isn’t in the text encoding given"),
            Self::UnknownEncoding => (264, "the text encoding of its contents can’t be determined"),
            Self::LossyEncoding => (517, "the text encoding given can’t hold the text"),
        }
    }

    pub fn report(self, path: Option<&NSString>, error: &Out<Owned<NSError>>) {
        if !error.is_wanted() {
            return;
        }
        let (path, (code, cause)) = (path.unwrap_or(ns!("")).frozen(), self.explain());
        let verb = match self {
            Self::Changing(verb, _) => verb,
            Self::Writing(_) | Self::LossyEncoding | Self::Scheme { is_writing: true } => "saved",
            _ => "opened",
        };
        let text = format!("The file “{}” couldn’t be {verb} because {cause}.", path.lastPathComponent());
        let text = NSString::from_utf8(&text);
        let underlying = match self {
            Self::Reading(error) | Self::Writing(error) | Self::Changing(_, error) => error.raw_os_error(),
            _ => None,
        };
        let errors = class::<NSError>();
        let underlying =
            underlying.map(|code| errors.errorWithDomain_code_userInfo(NSPOSIXErrorDomain, code as isize, None));
        let mut info: Vec<(&Object, &Object)> = vec![(NSLocalizedDescriptionKey, &text), (NSFilePathErrorKey, &path)];
        info.extend(underlying.iter().map(|error| (NSUnderlyingErrorKey.as_object(), error.as_object())));
        error.set(errors.errorWithDomain_code_userInfo(NSCocoaErrorDomain, code, Some(&NSDictionary::from_pairs(info))))
    }
}
