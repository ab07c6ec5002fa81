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

/// Without a last `/` or `/.`, with which the system would follow a link.
fn itself(path: &Path) -> &Path {
    path.components().as_path()
}

pub fn remove(path: &Path) -> io::Result<()> {
    let path = itself(path);
    if path.symlink_metadata()?.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
}

fn require_vacant(path: &Path) -> io::Result<()> {
    path.symlink_metadata().map_or(Ok(()), |_| Err(io::Error::from_raw_os_error(libc::EEXIST)))
}

/// A folder that cannot be copied whole leaves no part of itself at `target`.
pub fn copy(source: &Path, target: &Path) -> io::Result<()> {
    require_vacant(target)?;
    let source = itself(source);
    let details = source.symlink_metadata()?;
    if details.is_symlink() {
        return symlink(source.read_link()?, target);
    } else if details.is_file() {
        fs::copy(source, target)?;
    } else if details.is_dir() {
        let home = std::path::absolute(target)?.parent().map(Path::canonicalize).transpose()?;
        if home.unwrap_or_default().starts_with(source.canonicalize()?) {
            return Err(io::Error::other("a folder cannot be copied into itself"));
        }
        let names = list(source)?;
        fs::create_dir(target)?;
        let filled = names.iter().try_for_each(|name| copy(&source.join(name), &target.join(name)));
        filled.inspect_err(|_| _ = fs::remove_dir_all(target))?;
        fs::set_permissions(target, details.permissions())?;
    } else {
        return Err(ErrorKind::Unsupported.into());
    }
    // Some file systems refuse this, and the copy is good without it.
    _ = fs::File::open(target).and_then(|copy| copy.set_modified(details.modified()?));
    Ok(())
}

pub fn relocate(source: &Path, target: &Path) -> io::Result<()> {
    require_vacant(target)?;
    match fs::rename(itself(source), target) {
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
