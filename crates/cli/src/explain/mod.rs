//! `objarc explain`: shows the calls that ARC put on each source line, as found in clang's IR.
//!
//! The layers, lowest first: `ir` reads the text; `operation`, `flow` and `declarations` index it; `naming`, `usage`
//! and `reasons` put one call into words; `attribution` gathers those into a `report`; `optimiser` and `selection` refine
//! it; `text` and `json` write it.

mod attribution;
mod compilation;
mod declarations;
mod flow;
mod ir;
mod json;
#[cfg(test)]
mod mutation;
mod naming;
mod operation;
mod optimiser;
mod reasons;
mod report;
mod selection;
mod source;
mod stray;
mod term;
mod text;
mod usage;

use crate::program::ProgramOptions;
use crate::{folders, terminal};
use anyhow::{Context, Error, Result, ensure};
use compilation::Compilation;
use ir::Module;
use report::Report;
use source::Sources;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(override_usage = "objarc explain [OPTIONS] [FLAG]... FILE")]
#[command(mut_arg("words", |words| words.help("clang's flags, and one source. With -O2, shows what the optimiser removes")))]
pub struct Options {
    /// Show only this function or method: `-[Class selector]`, a selector, or a C or C++ name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    function: Option<String>,
    /// Also write the report as JSON. `-` writes it to standard output, in place of the text
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramOptions,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    ensure!(options.program.split().1.is_empty(), "`explain` does not run the program; leave out what follows `--`");
    let program = options.program.program(&[])?;
    let compilation = Compilation::new(&program)?;
    let mut sources = Sources::new(&compilation.source.path);
    let report = analyse(&compilation, options.function.as_deref(), &mut sources)?;

    if options.json.as_deref() == Some(Path::new("-")) {
        buffered(io::stdout().lock(), |out| json::write(&report, &sources, out))?;
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(path) = &options.json {
        folders::keep_inputs(path, sources.paths(), "--json")?;
        let written = fs::File::create(path).and_then(|file| buffered(file, |out| json::write(&report, &sources, out)));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let size = rustix::termios::tcgetwinsize(io::stdout()).ok().filter(|size| size.ws_col > 0);
    let columns = size.map_or(usize::MAX, |size| size.ws_col.into());
    terminal::show(io::stdout(), |page| text::write(&report, &sources, columns, page))?;
    Ok(ExitCode::SUCCESS)
}

fn analyse(compilation: &Compilation<'_>, function: Option<&str>, sources: &mut Sources) -> Result<Report> {
    let inserted = compilation.inserted()?;
    let module = Module::parse(&inserted);
    let mut routines = attribution::routines(&module, sources);
    let optimisation = compilation.optimisation();
    if optimisation.is_some() {
        let tagged = optimiser::Tagged::new(&module);
        tagged.mark(&Module::parse(&compilation.optimise(&tagged.text)?), &mut routines);
    }
    if let Some(name) = function {
        routines = selection::select(routines, name).map_err(Error::msg)?;
    }
    // A function that was asked for is shown even if ARC left it alone.
    routines.retain(|routine| !routine.calls.is_empty() || (function.is_some() && !routine.role.is_helper()));
    Ok(Report { is_arc: compilation.is_arc(), optimisation, is_excerpt: function.is_some(), routines })
}

fn buffered(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    out.flush()
}
