//! `objarc doctor`.

use crate::toolchain::{Toolchain, ToolchainOptions};
use crate::{advice, folders};
use anyhow::{Result, anyhow};
use std::io::{Write, stdout};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    toolchain: ToolchainOptions,
}

/// A program that must build and exit 0.
struct Trial {
    subject: &'static str,
    file: &'static str,
    source: &'static str,
    remedy: &'static str,
    required: bool,
}

const TRIALS: [Trial; 4] = [
    Trial {
        subject: "the C library and the linker",
        file: "trial.c",
        source: "#include <stdlib.h>\nint main(void) { return EXIT_SUCCESS; }",
        remedy: "install them with `sudo apt install binutils libc6-dev gcc`",
        required: true,
    },
    Trial {
        subject: "ARC, blocks and exceptions",
        file: "trial.m",
        source: "#import <Foundation/Foundation.h>\nint main(void) { __weak id weak; \
                 @autoreleasepool { id strong = [NSObject new]; weak = strong; ^{ (void)strong; }(); } \
                 @try { @throw [NSObject new]; } @catch (id thrown) { return weak != nil; } return 1; }",
        remedy: "try another compiler with CLANG, such as CLANG=clang-19",
        required: true,
    },
    Trial {
        subject: "Objective-C++",
        file: "trial.mm",
        source: "#include <string>\nint main() { return std::string(40, 'x').size() != 40; }",
        remedy: "install the C++ library for the newest GCC on this machine, such as `sudo apt install g++`",
        required: false,
    },
    Trial {
        subject: "libdispatch",
        file: "data.m",
        source: "#include <dispatch/dispatch.h>\nint main(void) { return dispatch_data_get_size(dispatch_data_empty); }",
        remedy: advice::GET_DISPATCH,
        required: false,
    },
];

pub fn run(options: &Options) -> Result<ExitCode> {
    let mut out = stdout();
    let Toolchain { clang, prefix, .. } = Toolchain::find(&options.toolchain)?;
    writeln!(out, "ok       clang {} at {}", clang.version, clang.path.display())?;
    prefix.restore()?;
    writeln!(out, "ok       libraries and headers in {}", prefix.root().display())?;
    writeln!(out, "ok       cache in {}", folders::cache()?.display())?;

    let folder = tempfile::tempdir_in(folders::cache()?)?;
    for trial in TRIALS {
        match attempt(&trial, folder.path(), &options.toolchain) {
            Ok(()) => writeln!(out, "ok       {}", trial.subject)?,
            Err(_) if !trial.required => writeln!(out, "optional {}: to use it, {}", trial.subject, trial.remedy)?,
            Err(error) => {
                writeln!(out, "FAILED   {}: {}\n{error}", trial.subject, trial.remedy)?;
                return Ok(ExitCode::FAILURE);
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn attempt(trial: &Trial, folder: &Path, options: &ToolchainOptions) -> Result<()> {
    let (source, program) = (folder.join(trial.file), folder.join("trial"));
    fs::write(&source, trial.source)?;
    let mut cc = Command::new(env::current_exe()?);
    cc.args(["cc", "-fobjc-arc", "-o"]).arg(&program).arg(source);
    cc.args(options.gnustep.iter().flat_map(|prefix| ["--gnustep".as_ref(), prefix.as_path()]));
    for mut step in [cc, Command::new(program)] {
        let done = step.output()?;
        if !done.status.success() {
            return Err(anyhow!("{}({})", String::from_utf8_lossy(&done.stderr), done.status));
        }
    }
    Ok(())
}
