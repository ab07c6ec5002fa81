//! The file system: `NSFileManager`, `NSFileHandle` and `NSURL`.

mod contents;
mod handle;
mod manager;
mod tree;
mod url;
