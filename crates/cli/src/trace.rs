//! `objarc run --trace`: prints each step in the life of each object, as it happens.

use crate::process;
use crate::supervisor::{Call, Listener, variable};
use crate::symbols::{self, Files, Frame, Symbols, names};
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use objarc_record::{Message, Operation, words};
use rustc_hash::FxHashMap;
use std::fmt::Write as _;
use std::io::Write;
use std::process::{Command, ExitCode};

const DIM: Style = Style::new().dimmed();

/// `class` is empty for every class.
pub fn run(command: &mut Command, class: &str) -> Result<ExitCode> {
    let listener = Listener::new()?;
    command.env(variable(objarc_record::variable::TRACE), listener.token.to_string());
    command.env(variable(objarc_record::variable::TRACE_CLASS), class);
    let mut timeline = Timeline::default();
    let (_, status) = listener.supervise(command, |mut call| {
        if let Some(line) = timeline.line(&mut call) {
            let _ = anstream::stderr().write_all(line.as_bytes());
        }
        call.reply();
    })?;
    if timeline.made == 0 && !class.is_empty() {
        anstream::eprintln!("objarc: the program made no instance of a class named {class}");
    }
    Ok(process::exit_code(status))
}

#[derive(Default)]
struct Timeline {
    files: Files,
    processes: FxHashMap<i32, Process>,
    /// Each thread's number and how many pools it has, by its ID.
    threads: FxHashMap<u32, (usize, Vec<u64>)>,
    made: usize,
}

#[derive(Default)]
struct Process {
    symbols: Symbols,
    frames: FxHashMap<u64, Vec<Frame>>,
    /// Each live object's number among those of its class.
    numbers: FxHashMap<u64, (String, usize)>,
    counts: FxHashMap<String, usize>,
}

impl Timeline {
    fn line(&mut self, call: &mut Call) -> Option<String> {
        let mut buffer = Vec::new();
        let Message::Traced { thread, operation, address, count, class, frames } = call.opening(&mut buffer).ok()?
        else {
            return None;
        };
        let process = self.processes.entry(call.pid).or_default();
        let frames = process.frames(call.pid, frames, &mut self.files);
        let class = String::from_utf8_lossy(class).replace("_NSConcreteMallocBlock", "block");
        self.made += usize::from(operation == Operation::Alloc);

        let next = self.threads.len() + 1;
        let (thread, pools) = self.threads.entry(thread).or_insert((next, Vec::new()));
        let (subject, detail) = match operation {
            Operation::Push => {
                pools.push(address);
                (format!("pool {}", pools.len()), String::new())
            }
            Operation::Pop => {
                let depth = pools.iter().rposition(|&token| token == address).unwrap_or(pools.len());
                pools.truncate(depth);
                (format!("pool {}", depth + 1), String::new())
            }
            _ => (process.name(operation, address, &class), detail(operation, count, &class)),
        };
        let (verb, colour) = verb(operation);
        let style = colour.on_default();
        let mut line = format!("{DIM}objarc:{DIM:#} {style}{verb:<11}{style:#} {subject:<16} {detail:<28}");
        if let Some(site) = symbols::site(frames.iter().filter(|frame| !is_helper(frame))) {
            write!(line, " {DIM}{site}{DIM:#}").ok()?;
        }
        if let Some(helper) = frames.iter().find(|frame| frame.is_users).filter(|frame| is_helper(frame)) {
            write!(line, " {DIM}(by {}){DIM:#}", helper.function).ok()?;
        }
        if *thread > 1 {
            write!(line, " {DIM}[thread {thread}]{DIM:#}").ok()?;
        }
        Some(format!("{}\n", line.trim_end()))
    }
}

/// Whether the compiler wrote the function, so that the line of interest is its caller's.
fn is_helper(frame: &Frame) -> bool {
    names::is_block_helper(&frame.function) || frame.function.ends_with(" .cxx_destruct]")
}

impl Process {
    fn frames(&mut self, pid: i32, addresses: &[u8], files: &mut Files) -> Vec<Frame> {
        if words(addresses).any(|address| !self.frames.contains_key(&address) && !self.symbols.contains(address)) {
            self.symbols = Symbols::new(&std::fs::read(format!("/proc/{pid}/maps")).unwrap_or_default(), files);
        }
        let mut frames = Vec::new();
        for address in words(addresses) {
            let look_up = || self.symbols.activations(address).into_iter().map(|activation| activation.frame).collect();
            frames.extend_from_slice(self.frames.entry(address).or_insert_with(look_up));
        }
        frames
    }

    /// Such as `Player#2`, which unlike an address is the same in each run.
    fn name(&mut self, operation: Operation, address: u64, class: &str) -> String {
        let (class, number) = self.numbers.entry(address).or_insert_with(|| {
            let count = self.counts.entry(class.into()).or_default();
            *count += 1;
            (class.into(), *count)
        });
        let name = format!("{class}#{number}");
        if operation == Operation::Free {
            self.numbers.remove(&address);
        }
        name
    }
}

fn verb(operation: Operation) -> (&'static str, AnsiColor) {
    use AnsiColor::*;
    match operation {
        Operation::Alloc => ("alloc", Green),
        Operation::Retain => ("retain", Green),
        Operation::Release => ("release", Red),
        Operation::Autorelease => ("autorelease", Yellow),
        Operation::Offer => ("return", Yellow),
        Operation::Claim => ("hand-off", Yellow),
        Operation::Drain => ("drain", Blue),
        Operation::Push => ("push", Blue),
        Operation::Pop => ("pop", Blue),
        Operation::ZeroWeak => ("zero weak", Magenta),
        Operation::Free => ("free", Magenta),
        Operation::Dealloc | Operation::DestroyIvars | Operation::ReleaseAssociations => ("dealloc", Magenta),
        Operation::Send | Operation::Call => ("use", Red),
    }
}

fn detail(operation: Operation, count: u64, class: &str) -> String {
    match operation {
        Operation::Offer => format!("count {count}, autoreleased"),
        Operation::Claim => format!("count {count}, skips the pool"),
        Operation::Drain => "the pool releases it".into(),
        Operation::ZeroWeak => "weak references become nil".into(),
        Operation::Dealloc => "-dealloc is sent".into(),
        Operation::DestroyIvars => format!("destroys the ivars of {class}"),
        Operation::ReleaseAssociations => "releases its associations".into(),
        Operation::Free => String::new(),
        _ => format!("count {count}"),
    }
}
