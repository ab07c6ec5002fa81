//! `objarc clangd`.

use crate::toolchain::{Toolchain, ToolchainOptions};
use anyhow::Result;
use std::ffi::OsString;
use std::io::{Write, stdout};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    toolchain: ToolchainOptions,
    /// More flags for every file, such as -fobjc-arc in a project that has no compile_commands.json
    #[arg(value_name = "FLAG")]
    words: Vec<OsString>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let flags = [Toolchain::find(&options.toolchain)?.compile_flags(), options.words.clone()].concat();
    // YAML can read JSON.
    let flags = serde_json::to_string(&flags.iter().map(|flag| flag.to_string_lossy()).collect::<Vec<_>>())?;
    let manual = "If:\n  PathMatch: '.*\\.mrc\\.mm?'\nCompileFlags:\n  Add: [-fno-objc-arc]";
    writeln!(stdout(), "CompileFlags:\n  Add: {flags}\n---\n{manual}")?;
    Ok(ExitCode::SUCCESS)
}
