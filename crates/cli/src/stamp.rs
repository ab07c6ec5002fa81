//! Telling cheaply whether a file has changed.

use std::fs;
use std::hash::Hash;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use xxhash_rust::xxh3::Xxh3;

/// A value that differs after any write to `path`, and after its creation, removal or replacement. It includes the
/// inode's change time, which no tool can set back.
pub fn of(path: &Path) -> String {
    let facts = |file: fs::Metadata| (file.ino(), file.size(), file.mtime(), file.ctime(), file.ctime_nsec());
    digest(fs::metadata(path).ok().map(facts))
}

/// 32 hexadecimal digits that stand for `value`.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    format!("{:032x}", hasher.digest128())
}
