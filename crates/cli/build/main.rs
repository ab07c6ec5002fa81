//! Builds the runtime and Foundation, and lists them and their headers for `src/payload.rs` to embed.

mod archives;
mod exports;
mod link;

use anyhow::{Context, Result, ensure};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // One folder for the whole profile, so that `cargo build`, `test` and `clippy` share the work.
    let work = out
        .ancestors()
        .nth(3)
        .context("OUT_DIR is not in a target folder")?
        .join(setting("FOLDER").unwrap_or("libraries".into()));
    println!("cargo::rustc-env=OBJARC_TARGET={}", setting("TARGET")?);
    let crates = archives::Crates::find()?;
    let built = archives::build(&crates, &work)?;

    let mut files = Vec::new();
    for library in link::libraries(&built, &work)? {
        files.push((Path::new("lib").join(library.file_name().context("a library has no name")?), library));
    }
    files.extend(listed(&crates.runtime.join("include"), "include")?);
    files.extend(listed(&crates.foundation.join("include"), "include/objarc-foundation")?);
    for (name, template) in listed(Path::new("templates"), "")? {
        let filled = out.join(&name);
        write_if_changed(
            &filled,
            fs::read_to_string(template)?.replace("@VERSION@", env!("CARGO_PKG_VERSION")).as_bytes(),
        )?;
        files.push((name, filled));
    }
    println!("cargo::rerun-if-changed=templates");

    let mut digest = Xxh3::new();
    let mut list = String::new();
    for (name, source) in &files {
        digest.update(name.as_os_str().as_encoded_bytes());
        digest.update(&fs::read(source)?);
        writeln!(list, "({name:?}, include_bytes!({source:?})),")?;
    }
    println!("cargo::rustc-env=OBJARC_PAYLOAD_DIGEST={:016x}", digest.digest());
    write_if_changed(&out.join("payload.rs"), format!("&[{list}]").as_bytes())
}

/// Cargo's variable `name`, unless `OBJARC_LIBRARY_name` overrides it for the libraries alone. That is how
/// `scripts/test-variant` builds them for another processor, or under a sanitizer.
fn setting(name: &str) -> Result<String> {
    println!("cargo::rerun-if-env-changed=OBJARC_LIBRARY_{name}");
    Ok(env::var(format!("OBJARC_LIBRARY_{name}")).or_else(|_| env::var(name))?)
}

/// The files in `folder`, each after its path below a prefix.
fn listed(folder: &Path, destination: &str) -> Result<Vec<(PathBuf, PathBuf)>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
        if entry.path().is_file() {
            found.push((Path::new(destination).join(entry.path().strip_prefix(folder)?), entry.into_path()));
        }
    }
    Ok(found)
}

/// Keeps the file's time when its contents are the same, so that nothing is rebuilt for it.
fn write_if_changed(path: &Path, contents: &[u8]) -> Result<()> {
    if !fs::read(path).is_ok_and(|old| old == contents) {
        fs::create_dir_all(path.parent().context("a file has no folder")?)?;
        fs::write(path, contents)?;
    }
    Ok(())
}

/// Runs `command` and returns its output. Its errors pass through.
fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let done = command.stderr(std::process::Stdio::inherit()).output().with_context(|| format!("running {program}"))?;
    ensure!(done.status.success(), "{program} failed");
    Ok(String::from_utf8(done.stdout)?)
}
