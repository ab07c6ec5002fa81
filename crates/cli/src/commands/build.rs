//! `objarc build`.

use crate::cache::Products;
use crate::linker::Purpose;
use crate::program::ProgramOptions;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(override_usage = "objarc build [OPTIONS] [FLAG|FILE]... -o OUT")]
pub struct Options {
    #[command(flatten)]
    program: ProgramOptions,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    ensure!(options.program.split().1.is_empty(), "`build` does not run the program; leave out what follows `--`");
    let program = options.program.program(&["-O2"])?;
    let output = program.arguments.output.as_ref().context("the executable has no name; add -o OUT")?;
    let overwrites = |input: &Path| {
        output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output))
    };
    ensure!(!program.arguments.files().any(overwrites), "{} is also an input; give -o another name", output.display());
    let work = tempfile::tempdir().context("cannot make a temporary folder; check TMPDIR")?;
    program.build(Purpose::Build, &Products(work.path().into()), output)?;
    Ok(ExitCode::SUCCESS)
}
