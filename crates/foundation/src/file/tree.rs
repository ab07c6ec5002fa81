//! Whole folders: listing, walking, copying, moving and removing them. None of these follows a symbolic link.

use crate::collection::NSEnumerator;
use crate::prelude::*;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

/// The names in a folder, sorted.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().into())).collect::<io::Result<Vec<_>>>()?;
    names.sort_unstable();
    Ok(names)
}

pub fn remove(path: &Path) -> io::Result<()> {
    if path.symlink_metadata()?.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
}

fn require_vacant(path: &Path) -> io::Result<()> {
    path.symlink_metadata().map_or(Ok(()), |_| Err(io::Error::from_raw_os_error(libc::EEXIST)))
}

pub fn copy(source: &Path, target: &Path) -> io::Result<()> {
    require_vacant(target)?;
    let details = source.symlink_metadata()?;
    if details.is_symlink() {
        return symlink(source.read_link()?, target);
    } else if !details.is_dir() {
        return if details.is_file() { fs::copy(source, target).map(drop) } else { Err(ErrorKind::Unsupported.into()) };
    }
    let home = std::path::absolute(target)?.parent().map(Path::canonicalize).transpose()?;
    if home.unwrap_or_default().starts_with(source.canonicalize()?) {
        return Err(io::Error::other("a folder cannot be copied into itself"));
    }
    fs::create_dir(target)?;
    list(source)?.iter().try_for_each(|name| copy(&source.join(name), &target.join(name)))?;
    fs::set_permissions(target, details.permissions())
}

pub fn relocate(source: &Path, target: &Path) -> io::Result<()> {
    require_vacant(target)?;
    match fs::rename(source, target) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => copy(source, target).and_then(|()| remove(source)),
        outcome => outcome,
    }
}

pub fn string_of(path: &Path) -> Owned<NSString> {
    NSString::from_utf8(&path.to_string_lossy())
}

class!(pub NSDirectoryEnumerator: NSEnumerator, state = Guarded<Walk>);

#[derive(Default)]
pub struct Walk {
    root: PathBuf,
    /// The last comes next.
    coming: Vec<PathBuf>,
    /// The path just given, whose contents come before those.
    opening: Option<PathBuf>,
}

impl State for Guarded<Walk> {}

impl NSDirectoryEnumerator {
    pub fn below(root: PathBuf) -> Owned<Self> {
        Self::create(Guarded::new(Walk { root, coming: Vec::new(), opening: Some(PathBuf::new()) }))
    }
}

methods!(
    impl NSDirectoryEnumerator {
        fn nextObject(&self) -> Option<Owned<NSString>> {
            let Walk { root, coming, opening } = &mut *self.state().write();
            if let Some(folder) =
                opening.take().filter(|it| root.join(it).symlink_metadata().is_ok_and(|it| it.is_dir()))
            {
                coming.extend(list(&root.join(&folder)).unwrap_or_default().iter().rev().map(|name| folder.join(name)));
            }
            *opening = coming.pop();
            opening.as_deref().map(string_of)
        }

        fn skipDescendants(&self) {
            self.state().write().opening = None
        }
    }
);
