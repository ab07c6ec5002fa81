//! Builds the Rust static libraries, in a workspace of their own with its own profiles.
//!
//! Each is a generated crate that names the runtime, Foundation or both.

use crate::{run, setting, write_if_changed};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The folders of the crates that the libraries are made from.
pub struct Crates {
    pub runtime: PathBuf,
    pub foundation: PathBuf,
    abi: PathBuf,
    record: PathBuf,
}

impl Crates {
    /// Each crate's own build script gives its folder, which may be in a checkout or in a registry's cache.
    pub fn find() -> Result<Self> {
        let root = |name: &str| -> Result<PathBuf> {
            let root = env::var(format!("DEP_OBJARC_{name}_ROOT"))?;
            println!("cargo::rerun-if-changed={root}");
            Ok(root.into())
        };
        Ok(Self {
            runtime: root("RUNTIME")?,
            foundation: root("FOUNDATION")?,
            abi: root("ABI")?,
            record: root("RECORD")?,
        })
    }
}

/// Static libraries as rustc makes them, each with its own copy of std.
pub struct Archives {
    pub runtime: PathBuf,
    pub foundation: PathBuf,
    /// The runtime and Foundation, optimised together.
    pub bundle: PathBuf,
}

pub fn build(crates: &Crates, work: &Path) -> Result<Archives> {
    let runtime = ("runtime", crates.runtime.as_path());
    let foundation = ("foundation", crates.foundation.as_path());
    write_member(work, "objc", &[runtime])?;
    write_member(work, "foundation", &[foundation])?;
    write_member(work, "bundle", &[runtime, foundation])?;
    write_workspace(crates, work)?;

    let (target, profile) = (setting("TARGET")?, env::var("PROFILE")?);
    // Apart, since one run of cargo would give the feature to both.
    for members in ["-p objarc-objc-library", "--exclude objarc-objc-library --workspace -F objarc-runtime/bundled"] {
        run(cargo_build(&target, &profile)?.args(members.split(' ')).current_dir(work))?;
    }
    let archive = |member| work.join(format!("target/{target}/{profile}/libobjarc_{member}_library.a"));
    Ok(Archives { runtime: archive("objc"), foundation: archive("foundation"), bundle: archive("bundle") })
}

fn cargo_build(target: &str, profile: &str) -> Result<Command> {
    let mut cargo = Command::new(setting("CARGO")?);
    cargo.env("RUSTC", setting("RUSTC")?);
    cargo.args(["build", "--target", target, "--target-dir", "target"]);
    cargo.args((profile == "release").then_some("--release"));
    // The first gives the heap blocks of 24, 40 and 56 bytes. The second saves tidying a heap that is about to go, and
    // the rest save each new thread from setting up figures that nothing reads.
    cargo.env("MIMALLOC_DEFINES", "MI_MAX_ALIGN_SIZE=8 MI_SKIP_COLLECT_ON_EXIT=1 MI_STATS=0 MI_PROFILE=0");
    // Each entry point is a few instructions, and runs measurably faster if they share a cache line.
    let flags = setting("CARGO_ENCODED_RUSTFLAGS")?;
    let flags = flags.split_terminator('\x1f').chain(["-Cllvm-args=-align-all-functions=6"]);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.collect::<Vec<_>>().join("\x1f"));
    // Under `cargo clippy` this names clippy's driver.
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").env_remove("CARGO_BUILD_BUILD_DIR");
    Ok(cargo)
}

fn write_workspace(crates: &Crates, work: &Path) -> Result<()> {
    let mut manifest = include_str!("Libraries.toml").to_owned();
    // A packaged crate has its own lock file, and names the other crates by version alone.
    let packaged = Path::new("Cargo.lock").exists();
    if packaged {
        manifest += &format!("\n[patch.crates-io]\nobjarc-abi.path = {:?}\n", crates.abi);
        manifest += &format!("objarc-record.path = {:?}\n", crates.record);
    }
    let lock = if packaged { "Cargo.lock" } else { "../../Cargo.lock" };
    println!("cargo::rerun-if-changed={lock}");
    fs::write(work.join("Cargo.lock"), fs::read(lock)?)?;
    write_if_changed(&work.join("Cargo.toml"), manifest.as_bytes())
}

/// Writes a crate that only gathers `parts` into a static library.
fn write_member(work: &Path, name: &str, parts: &[(&str, &Path)]) -> Result<()> {
    let mut manifest = format!(
        "[package]\nname = 'objarc-{name}-library'\nedition = '2024'\n\
         [lib]\npath = 'lib.rs'\ncrate-type = ['staticlib']\n[dependencies]\n"
    );
    let mut source = String::new();
    for (part, folder) in parts {
        manifest += &format!("objarc-{part}.path = {folder:?}\n");
        source += &format!("extern crate objarc_{part};\n");
    }
    // The runtime brings the allocator. Without it, Foundation calls that one through its exports.
    if !parts.iter().any(|(part, _)| *part == "runtime") {
        source += "use objarc_foundation::objc::heap::Heap;\n#[global_allocator]\nstatic HEAP: Heap = Heap;\n";
    }
    write_if_changed(&work.join(name).join("Cargo.toml"), manifest.as_bytes())?;
    write_if_changed(&work.join(name).join("lib.rs"), source.as_bytes())
}
