//! Finding the compiler.

use crate::{folders, stamp};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const OLDEST: u32 = 14;
const REMEDY: &str = "install clang 14 or newer (`sudo apt install clang`), or set CLANG to one";

pub struct Clang {
    pub path: PathBuf,
    /// The major version.
    pub version: u32,
}

impl Clang {
    /// The compiler that `CLANG` names, or else the newest on the path.
    pub fn find() -> Result<Self> {
        let clang = match env::var_os("CLANG").filter(|name| !name.is_empty()) {
            Some(name) => Self::at(
                locate(&name).with_context(|| format!("CLANG names {}, which is missing; {REMEDY}", name.display()))?,
            )?,
            None => newest().with_context(|| format!("there is no clang on the PATH; {REMEDY}"))?,
        };
        ensure!(
            clang.version >= OLDEST,
            "{} is clang {}, which is too old; {REMEDY}",
            clang.path.display(),
            clang.version
        );
        Ok(clang)
    }

    pub fn command(&self) -> Command {
        Command::new(&self.path)
    }

    /// The linker that clang would run for `-fuse-ld=FLAVOUR`, or without that flag.
    pub fn linker(&self, flavour: Option<&OsStr>) -> PathBuf {
        let name = match flavour.map(Path::new) {
            Some(path) if path.is_absolute() => return path.into(),
            Some(flavour) if flavour != "ld" => format!("ld.{}", flavour.display()),
            _ => "ld".into(),
        };
        Some(PathBuf::from(ask(&self.path, &format!("-print-prog-name={name}"))))
            .filter(|path| path.is_absolute() && path.exists())
            .unwrap_or(name.into())
    }

    fn at(path: PathBuf) -> Result<Self> {
        let banner = ask(&path, "--version");
        let digits = banner.split_once("clang version ").and_then(|(_, rest)| rest.split('.').next());
        let Some(version) = digits.and_then(|digits| digits.parse().ok()) else {
            bail!("{} is not a working clang; {REMEDY}", path.display());
        };
        Ok(Self { path, version })
    }
}

/// The first line that the compiler prints for `flag`, or nothing. Starting clang takes longer than all the rest of an
/// unchanged `objarc run`, so answers are kept.
fn ask(compiler: &Path, flag: &str) -> String {
    let key = stamp::digest((compiler, stamp::of(compiler), flag));
    let memo = folders::cache().ok().map(|cache| cache.join("compilers").join(key));
    if let Some(answer) = memo.as_ref().and_then(|memo| fs::read_to_string(memo).ok()) {
        return answer;
    }
    let output = Command::new(compiler).arg(flag).stdin(Stdio::null()).output().ok();
    let Some(output) = output.filter(|output| output.status.success()) else { return String::new() };
    let answer = String::from_utf8_lossy(&output.stdout).lines().next().unwrap_or_default().to_owned();
    if let Some(memo) = memo {
        // Without the memo the question is only asked again.
        let _ = folders::write_whole(&memo, answer.as_bytes(), 0o600);
    }
    answer
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

fn locate(name: &OsStr) -> Option<PathBuf> {
    let folders = if name.as_encoded_bytes().contains(&b'/') { vec![PathBuf::new()] } else { search_path() };
    folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// Of `clang` and every `clang-N`, the working one with the highest version.
fn newest() -> Option<Clang> {
    let entries = search_path().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let mut numbered: Vec<(u32, PathBuf)> = entries
        .filter_map(|entry| Some((entry.file_name().to_str()?.strip_prefix("clang-")?.parse().ok()?, entry.path())))
        .collect();
    numbered.sort_by_key(|(number, _)| std::cmp::Reverse(*number));
    let best_numbered = numbered.into_iter().find_map(|(_, path)| Clang::at(path).ok());
    let plain = locate("clang".as_ref()).and_then(|path| Clang::at(path).ok());
    best_numbered.into_iter().chain(plain).max_by_key(|clang| clang.version)
}
