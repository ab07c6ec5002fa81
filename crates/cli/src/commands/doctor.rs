//! `objarc doctor`.

use crate::toolchain::{Toolchain, ToolchainOptions};
use anyhow::Result;
use std::io::{Write, stdout};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    toolchain: ToolchainOptions,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let Toolchain { clang, prefix, .. } = Toolchain::find(&options.toolchain)?;
    writeln!(stdout(), "ok  clang {} at {}", clang.version, clang.path.display())?;
    writeln!(stdout(), "ok  libraries and headers in {}", prefix.root().display())?;
    Ok(ExitCode::SUCCESS)
}
