//! `objarc build`.

use crate::cache::Products;
use crate::folders;
use crate::linker::Purpose;
use crate::program::ProgramOptions;
use anyhow::{Context, Result, ensure};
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
    folders::keep_inputs(output, program.arguments.files(), "-o")?;
    let work = folders::temporary()?;
    program.build(Purpose::Build, &Products(work.path().into()), output)?;
    Ok(ExitCode::SUCCESS)
}
