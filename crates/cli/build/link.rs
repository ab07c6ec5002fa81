//! Turns rustc's static libraries into the ones that users link.
//!
//! Each first becomes a single object whose only global symbols are the exports. So no part of it can be left out of a
//! program, and it does not clash with a program's own Rust code or mimalloc.

use crate::archives::Archives;
use crate::{exports, run, setting};
use anyhow::Result;
use object::SymbolScope;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Links what is out of date, and returns every library.
pub fn libraries(archives: &Archives, work: &Path) -> Result<Vec<PathBuf>> {
    let objc = work.join("libobjc.so.4.6");
    let objc_archive = work.join("libobjc.a");
    let foundation = work.join("libobjarc-foundation.so");
    let bundle = work.join("libobjarc.a");

    if is_stale(&objc_archive, &archives.runtime)? {
        let object = seal(&archives.runtime, work.join("objc.o"))?;
        run(&mut shared(&object, &objc))?;
        archive(&object, &objc_archive)?;
    }
    if is_stale(&foundation, &archives.foundation)? {
        let object = seal(&archives.foundation, work.join("foundation.o"))?;
        run(shared(&object, &foundation).args(["-Wl,-rpath,$ORIGIN", "-Wl,--no-as-needed"]).arg(&objc))?;
    }
    if is_stale(&bundle, &archives.bundle)? {
        archive(&seal(&archives.bundle, work.join("objarc.o"))?, &bundle)?;
    }
    Ok(vec![objc, objc_archive, foundation, bundle])
}

fn is_stale(output: &Path, input: &Path) -> Result<bool> {
    let newest = fs::metadata(input)?.modified()?.max(fs::metadata(env::current_exe()?)?.modified()?);
    Ok(!fs::metadata(output).and_then(|file| file.modified()).is_ok_and(|made| made > newest))
}

fn cc() -> Command {
    Command::new(setting("RUSTC_LINKER").unwrap_or("cc".into()))
}

/// The binutils program that goes with the linker, which may be a cross linker.
fn tool(name: &str) -> Result<Command> {
    Ok(Command::new(run(cc().arg(format!("-print-prog-name={name}")))?.trim()))
}

/// Links all that the exports and constructors of `archive` need into `object`, and makes every other symbol local.
fn seal(archive: &Path, object: PathBuf) -> Result<PathBuf> {
    let exported = exports::of_archive(&fs::read(archive)?)?;
    let list = object.with_extension("list");
    let escaped = |name: &str| name.chars().flat_map(|letter| ['\\', letter]).collect::<String>();
    fs::write(&list, exported.iter().map(|name| format!("-u {}\n", escaped(name))).collect::<String>())?;

    let mut ld = tool("ld.bfd")?;
    ld.args(["-r", "--force-group-allocation", "--whole-archive"]).arg(archive).arg("-o").arg(&object);
    ld.args((!exported.is_empty()).then_some("--gc-sections")).arg(format!("@{}", list.display()));
    run(ld.args((env::var("PROFILE")? == "release").then_some("--strip-debug")))?;

    let mut private = exports::defined(&fs::read(&object)?, &[SymbolScope::Dynamic, SymbolScope::Linkage])?;
    private.retain(|name| !exported.contains(name));
    fs::write(&list, private.join("\n") + "\n")?;
    let mut objcopy = tool("objcopy")?;
    // Bitcode is of no more use, and gold refuses tracing notes about code that it has dropped.
    objcopy.args(["-R", ".llvmbc", "-R", ".llvmcmd", "-R", ".note.stapsdt"]);
    run(objcopy.arg("--localize-symbols").arg(&list).arg(&object))?;
    Ok(object)
}

fn shared(object: &Path, library: &Path) -> Command {
    let mut command = cc();
    command.arg("-shared").arg(object).arg("-o").arg(library);
    command.args(["-Xlinker", "-soname", "-Xlinker"]).args(library.file_name());
    command.arg("-Wl,-Bsymbolic-functions,-z,now,-z,relro,-z,nodelete,-z,noexecstack,--gc-sections,--as-needed");
    // A constructor stays open to interposition, so that in a program with its own copy it starts that copy.
    command.arg("-Wl,--export-dynamic-symbol=objarc_start_*");
    command.arg("-Wl,--version-script=build/sections.map");
    command.args(["-lgcc_s", "-lpthread", "-ldl", "-lm"]);
    command
}

fn archive(object: &Path, library: &Path) -> Result<()> {
    run(tool("ar")?.arg("rcsD").arg(library).arg(object)).map(drop)
}
