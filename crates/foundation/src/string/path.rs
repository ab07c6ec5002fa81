//! Strings as file paths.

use crate::collection::NSArray;
use crate::prelude::*;
use std::{env, fs, mem, ptr};

fn names(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|name| !name.is_empty())
}

/// Joins `names`, after a slash if `path` starts with one.
fn rooted_as<'a>(path: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let root = if path.starts_with('/') { "/" } else { "" };
    root.to_owned() + &names.into_iter().collect::<Vec<_>>().join("/")
}

/// With no repeated slash, and none at the end.
fn tidy(path: &str) -> String {
    rooted_as(path, names(path))
}

fn extension(path: &str) -> Option<&str> {
    let (stem, extension) = names(path).next_back()?.rsplit_once('.')?;
    (!stem.is_empty() && (stem, extension) != (".", "")).then_some(extension)
}

/// The name and home of a user, or of this process's.
fn account(name: Option<&str>) -> Option<(String, String)> {
    let name = name.map(std::ffi::CString::new).transpose().ok()?;
    let (mut buffer, mut found) = (vec![0; 1 << 14], ptr::null_mut());
    // SAFETY: a zeroed entry is valid, and libc points its strings into the buffer when it finds one.
    unsafe {
        let mut entry = mem::zeroed();
        match name {
            Some(name) => libc::getpwnam_r(name.as_ptr(), &mut entry, buffer.as_mut_ptr(), buffer.len(), &mut found),
            None => libc::getpwuid_r(libc::geteuid(), &mut entry, buffer.as_mut_ptr(), buffer.len(), &mut found),
        };
        let text = |text| CStr::from_ptr(text).to_string_lossy().into_owned();
        found.as_ref().map(|entry| (text(entry.pw_name), text(entry.pw_dir)))
    }
}

fn home() -> String {
    tidy(&env::home_dir().unwrap_or_else(|| "/".into()).to_string_lossy())
}

fn expand_tilde(path: &str) -> String {
    let expanded = path.strip_prefix('~').and_then(|rest| {
        let (user, rest) = rest.split_once('/').unwrap_or((rest, ""));
        Some(format!("{}/{rest}", if user.is_empty() { home() } else { account(Some(user))?.1 }))
    });
    tidy(expanded.as_deref().unwrap_or(path))
}

/// Only an absolute path loses its `..`.
fn standardize(path: &str) -> String {
    let (path, mut kept) = (expand_tilde(path), Vec::new());
    for name in names(&path) {
        match name {
            "." => {}
            ".." if path.starts_with('/') => drop(kept.pop()),
            name => kept.push(name),
        }
    }
    Some(rooted_as(&path, kept)).filter(|short| !short.is_empty()).unwrap_or_else(|| path.chars().take(1).collect())
}

methods!(
    impl Class<NSString> {
        fn pathWithComponents(&self, components: Option<&NSArray>) -> Owned<NSString> {
            let components = NSArray::objects_of(components).into_iter().map(|name| name.to_string());
            NSString::from_utf8(&tidy(&components.filter(|name| !name.is_empty()).collect::<Vec<_>>().join("/")))
        }
    }
);

methods!(
    impl NSString {
        fn pathComponents(&self) -> Owned<NSArray> {
            let path = self.to_string();
            let (first, last) = (path.starts_with('/'), path.len() > 1 && path.ends_with('/'));
            let all = first.then_some("/").into_iter().chain(names(&path)).chain(last.then_some("/"));
            NSArray::from_vec(all.map(|name| Self::from_utf8(name).upcast()).collect())
        }

        fn isAbsolutePath(&self) -> bool {
            matches!(self.text().units().byte(0), b'/' | b'~')
        }

        fn lastPathComponent(&self) -> Owned<Self> {
            self.mapped(|path| names(path).next_back().map_or_else(|| tidy(path), str::to_owned))
        }

        fn pathExtension(&self) -> Owned<Self> {
            self.mapped(|path| extension(path).unwrap_or_default().to_owned())
        }

        fn stringByDeletingLastPathComponent(&self) -> Owned<Self> {
            self.mapped(|path| rooted_as(path, names(path).take(names(path).count().saturating_sub(1))))
        }

        fn stringByDeletingPathExtension(&self) -> Owned<Self> {
            self.mapped(|path| match (path.trim_end_matches('/'), extension(path)) {
                ("", _) => tidy(path),
                (path, extension) => path[..path.len() - extension.map_or(0, |it| it.len() + 1)].to_owned(),
            })
        }

        fn stringByAppendingPathComponent(&self, component: Option<&NSString>) -> Owned<Self> {
            let component = component.map(Self::to_string).unwrap_or_default();
            self.mapped(|path| tidy(&if path.is_empty() { component } else { format!("{path}/{component}") }))
        }

        fn stringByAppendingPathExtension(&self, extension: &NSString) -> Owned<Self> {
            self.mapped(|path| match (path.trim_end_matches('/'), extension.length()) {
                ("", _) | (_, 0) => tidy(path),
                (path, _) => format!("{path}.{extension}"),
            })
        }

        fn stringsByAppendingPaths(&self, paths: &NSArray) -> Owned<NSArray> {
            let append = |path: &Object| self.stringByAppendingPathComponent(path.description().as_deref()).upcast();
            NSArray::from_vec(paths.items().iter().map(append).collect())
        }

        fn stringByExpandingTildeInPath(&self) -> Owned<Self> {
            self.mapped(expand_tilde)
        }

        fn stringByAbbreviatingWithTildeInPath(&self) -> Owned<Self> {
            let path = tidy(&self.to_string());
            let rest = path.strip_prefix(&home()).filter(|rest| rest.is_empty() || rest.starts_with('/'));
            Self::from_utf8(&rest.map_or_else(|| path.clone(), |rest| format!("~{rest}")))
        }

        fn stringByStandardizingPath(&self) -> Owned<Self> {
            self.mapped(standardize)
        }

        fn stringByResolvingSymlinksInPath(&self) -> Owned<Self> {
            self.mapped(|path| {
                let real = Some(expand_tilde(path))
                    .filter(|path| path.starts_with('/'))
                    .and_then(|it| fs::canonicalize(it).ok());
                real.map_or_else(|| standardize(path), |real| real.to_string_lossy().into_owned())
            })
        }

        fn fileSystemRepresentation(&self) -> *const c_char {
            self.UTF8String()
        }

        fn getFileSystemRepresentation_maxLength(&self, buffer: *mut c_char, room: usize) -> bool {
            self.getCString_maxLength_encoding(buffer, room, super::encoding::UTF8)
        }
    }
);

functions!(
    pub fn NSHomeDirectory() -> Owned<NSString> {
        NSString::from_utf8(&home())
    }

    pub fn NSTemporaryDirectory() -> Owned<NSString> {
        NSString::from_utf8(&env::temp_dir().join("").to_string_lossy())
    }

    fn NSUserName() -> Owned<NSString> {
        NSString::from_utf8(&account(None).unwrap_or_default().0)
    }
);
