//! The options of `objarc leaks`, and what it does with a report.

use super::accepted::Accepted;
use super::census::Census;
use super::report::{Detail, Finding, Report};
use super::{html, json, retainers, session, text};
use crate::prefix::Prefix;
use crate::program::ProgramOptions;
use crate::supervisor::variable;
use crate::{folders, process, terminal};
use anyhow::{Context, Result, ensure};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};

#[derive(clap::Args)]
#[command(
    override_usage = "objarc leaks [OPTIONS] [FLAG|FILE]... [-- ARG...]\n       objarc leaks [OPTIONS] -- PROGRAM [ARG]...\n       objarc leaks [OPTIONS] --pid PID"
)]
pub struct Options {
    /// Also write the report as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also write the report as one web page, with an interactive memory graph
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Show the retains and releases of each leaked or dead object, of CLASS or of any class. This is slower
    #[arg(long, value_name = "CLASS", num_args = 0..=1, require_equals = true, default_missing_value = "", conflicts_with = "pid")]
    history: Option<String>,
    /// Leave out the findings that FILE lists
    #[arg(long, value_name = "FILE")]
    accept: Option<PathBuf>,
    /// Accept every finding, and list them in FILE
    #[arg(long, value_name = "FILE", conflicts_with = "accept")]
    write_accepted: Option<PathBuf>,
    /// Take a snapshot of a program that is running under `objarc leaks`, or with OBJARC_RECORD=YES
    #[arg(long, value_parser = clap::value_parser!(i32).range(1..))]
    pid: Option<i32>,
    /// List the live objects by class
    #[arg(long)]
    classes: bool,
    /// Save that list, for --since
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show what has grown since --save wrote FILE
    #[arg(long, value_name = "FILE")]
    since: Option<PathBuf>,
    /// Show what keeps the objects of a class alive, or the one at an address
    #[arg(long, value_name = "CLASS|ADDRESS")]
    why: Vec<String>,
    #[command(flatten)]
    program: ProgramOptions,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let accepted = options.accept.as_deref().map(Accepted::read).transpose()?;
    let earlier = options.since.as_deref().map(Census::read).transpose()?;
    let (mut report, status) = match options.pid {
        Some(pid) => {
            ensure!(
                options.program.split() == (&[], &[]),
                "--pid checks a program that is running already; leave out the files"
            );
            (Report { program: format!("process {pid}"), ..session::attach(pid)? }, None)
        }
        None => options.launch()?,
    };
    let mut outcome = Ok(());
    let mut save = |path: &Path, contents: &[u8]| {
        if let Err(error) = std::fs::write(path, contents) {
            outcome = Err(error).with_context(|| format!("cannot write {}", path.display()));
        }
    };
    report.findings.sort_by(|one, other| rank(one).cmp(&rank(other)));
    let mut seen = rustc_hash::FxHashSet::default();
    [&mut report.notes, &mut report.gaps].into_iter().for_each(|lines| lines.retain(|line| seen.insert(line.clone())));
    accepted.into_iter().for_each(|accepted| accepted.apply(&mut report));
    if let Some(path) = &options.write_accepted {
        let (accepted, text) = Accepted::all_of(&report);
        save(path, text.as_bytes());
        accepted.apply(&mut report);
    }
    if let Some(path) = &options.json {
        save(path, format!("{:#}\n", json::document(&report)).as_bytes());
    }
    if let Some(path) = &options.html {
        save(path, html::page(&report).as_bytes());
    }
    if let Some(path) = &options.save {
        save(path, &serde_json::to_vec_pretty(&Census::of(&report))?);
    }
    let write = |page: &mut dyn Write| options.write(&report, earlier, page);
    // A program that objarc has started owns standard output. A closed pipe must not turn findings into success.
    let _ =
        if options.pid.is_some() { terminal::show(io::stdout(), write) } else { terminal::show(io::stderr(), write) };
    outcome?;
    Ok(match status.filter(|status| !status.success()) {
        Some(status) => process::exit_code(status),
        None => ExitCode::from(u8::from(!report.findings.is_empty() || !report.gaps.is_empty())),
    })
}

fn rank(finding: &Finding) -> impl Ord {
    (
        !matches!(finding.detail, Detail::Misuse { .. }),
        std::cmp::Reverse(finding.objects),
        &finding.title,
        &finding.signature,
    )
}

impl Options {
    fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.json, &self.html, &self.write_accepted, &self.save].into_iter().flatten()
    }

    fn launch(&self) -> Result<(Report, Option<ExitStatus>)> {
        let (executable, mut command, inputs): (_, _, Vec<PathBuf>);
        match self.program.split() {
            ([], [program, arguments @ ..]) => {
                (command, inputs) = (Command::new(program), vec![program.into()]);
                command.args(arguments);
                // A program that was built for libobjc2, or for another objarc, gets this runtime.
                let own = Prefix::own()?.lib();
                let others = std::env::var_os("LD_LIBRARY_PATH").filter(|path| !path.is_empty());
                command.env(
                    "LD_LIBRARY_PATH",
                    std::env::join_paths([own].into_iter().chain(others.iter().flat_map(std::env::split_paths)))?,
                );
            }
            (_, arguments) => {
                // A tail call hides the line of an `autorelease`, but ARC's hand-off needs them.
                let is_manual = self.program.split().0.iter().any(|word| word == "-fno-objc-arc");
                let program =
                    self.program.program(if is_manual { &["-g", "-fno-optimize-sibling-calls"] } else { &["-g"] })?;
                ensure!(program.arguments.output.is_none(), "`leaks` keeps no executable; leave out -o");
                executable = program.build_cached()?;
                (command, inputs) =
                    (Command::new(&executable.path), program.arguments.files().map(PathBuf::from).collect());
                command.args(arguments);
            }
        }
        self.outputs().try_for_each(|output| folders::keep_inputs(output, &inputs, "the report"))?;
        command.envs(self.history.iter().map(|class| (variable(objarc_record::variable::HISTORY), class)));
        // GNUstep Base would make zombies of its own, and the runtime would then see nothing die.
        if let Some(value) = std::env::var_os("NSZombieEnabled") {
            command.env_remove("NSZombieEnabled").env(variable(objarc_record::variable::KEEP_DEAD), value);
        }
        let (report, status) = session::run(&mut command)?;
        let program = Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string();
        Ok((Report { program, ..report }, status))
    }

    fn write(&self, report: &Report, earlier: Option<Census>, page: &mut dyn Write) -> io::Result<()> {
        let asks_nothing = earlier.is_none() && self.why.is_empty() && self.save.is_none();
        if self.classes || self.pid.is_some() && asks_nothing {
            Census::of(report).write(page)?;
        }
        earlier.map_or(Ok(()), |earlier| Census::of(report).write_growth(earlier, page))?;
        self.why.iter().try_for_each(|wanted| retainers::write(report, wanted, page))?;
        text::write(report, page)
    }
}
