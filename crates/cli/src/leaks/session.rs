//! Gathers the snapshots of a program's processes into one report, and says what went unchecked.

use super::analysis::{self, Catalogue};
use super::progress::Progress;
use super::report::Report;
use super::snapshot::Snapshot;
use super::{pause, tasks};
use crate::supervisor::{Call, Listener};
use crate::symbols::{Files, Symbols};
use anyhow::{Context, Result, bail};
use objarc_record::{Cause, Message, REQUEST_SIGNAL, SERVICE_THREAD};
use std::collections::BTreeMap;
use std::io::BufRead;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::Duration;

/// glibc keeps small freed blocks in caches, where they would look as if they were in use. And a new block would hold
/// its last owner's pointers, but this `perturb` zeroes it.
const TUNABLES: &str = "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0:glibc.malloc.perturb=255";

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Started,
    Forked,
    Heard,
}

#[derive(Default)]
struct Session {
    catalogue: Catalogue,
    files: Files,
    processes: BTreeMap<i32, State>,
    /// The runtime aborted a process that used a dead object.
    saw_misuse: bool,
}

/// Runs `command`. Returns no status if it was the check that stopped the program.
pub fn run(command: &mut Command) -> Result<(Report, Option<ExitStatus>)> {
    let listener = Listener::new()?;
    command.env(crate::supervisor::variable(objarc_record::variable::CHECK), listener.token.to_string());
    command.env(
        "GLIBC_TUNABLES",
        std::env::var("GLIBC_TUNABLES").map_or(TUNABLES.into(), |own| format!("{own}:{TUNABLES}")),
    );
    let mut session = Session::default();
    let (pid, status) = listener.supervise(command, |call| session.answer(call))?;
    session.account_for_silence(pid, status);
    let was_stopped = session.saw_misuse && status.signal() == Some(libc::SIGABRT);
    Ok((session.catalogue.report, (!was_stopped).then_some(status)))
}

/// Takes a snapshot of a running process, which then goes on.
pub fn attach(pid: i32) -> Result<Report> {
    let is_service = |&thread: &i32| tasks::is_named(pid, thread, SERVICE_THREAD.to_bytes());
    tasks::threads(pid).next().with_context(|| format!("there is no process {pid}"))?;
    let service = tasks::threads(pid).find(is_service).with_context(|| {
        format!("process {pid} is not recording its objects; start it with OBJARC_RECORD=YES, or under `objarc leaks`")
    })?;
    let mut listener = Listener::with_token(std::process::id().into())?;
    listener.trust(pid);
    // SAFETY: the signal goes to a thread that waits for it.
    if unsafe { libc::tgkill(pid, service, REQUEST_SIGNAL) } != 0 {
        return Err(std::io::Error::last_os_error())
            .with_context(|| format!("cannot ask process {pid} for a snapshot"));
    }
    let call = listener.accept(Duration::from_secs(30))?;
    let mut session = Session::default();
    session.answer(
        call.with_context(|| format!("process {pid} does not answer; it may be stopped, or in another container"))?,
    );
    Ok(session.catalogue.report)
}

fn signal_name(signal: i32) -> String {
    // SAFETY: `strsignal` gives a C string for any number, and only this thread calls it.
    format!("signal {signal} ({})", unsafe { std::ffi::CStr::from_ptr(libc::strsignal(signal)) }.to_string_lossy())
}

impl Session {
    fn answer(&mut self, mut call: Call) {
        let state = self.listen(&mut call).unwrap_or_else(|error| {
            self.catalogue.report.gaps.push(format!("process {} was not checked: {error:#}", call.pid));
            State::Heard
        });
        self.processes.insert(call.pid, state);
    }

    fn listen(&mut self, call: &mut Call) -> Result<State> {
        let (pid, progress) = (call.pid, Progress::default());
        let thread = match call.opening(&mut Vec::new())? {
            Message::Started => return Ok(State::Started),
            Message::Forked => return Ok(State::Forked),
            Message::Pause { thread } => thread as i32,
            _ => bail!("it sent a message that makes no sense"),
        };
        let (threads, problem) = pause::while_paused(pid, thread, || {
            call.reply();
            let _ = call.input.fill_buf();
        });
        let mut snapshot = Snapshot::read(&mut call.input, |objects| progress.show("reading", objects, 0))?;
        snapshot.threads.extend(threads);
        let symbols = Symbols::new(&snapshot.maps, &mut self.files);
        // A second snapshot is of what happened during exit. Unless it finds more, the first one's graph serves.
        let is_second = self.processes.get(&pid) == Some(&State::Heard);
        snapshot.unpooled.retain(|_| !is_second);
        let Report { graph, findings, .. } = &self.catalogue.report;
        let before = (graph.nodes.len(), graph.edges.len(), findings.len());
        let stack = analysis::add_process(&mut self.catalogue, &snapshot, &symbols, &progress);

        let report = &mut self.catalogue.report;
        if is_second && report.findings.len() == before.2 {
            report.graph.nodes.truncate(before.0);
            report.graph.edges.truncate(before.1);
        }
        report.notes.extend(problem.map(|error| {
            format!("the other threads could not be stopped ({error}), so what only their registers hold may be reported, and their stale pointers may hide a leak")
        }));
        let allocators = ["libjemalloc", "libtcmalloc", "libmimalloc", "libasan", "libclang_rt"];
        if let Some(module) =
            symbols.modules.iter().find(|module| allocators.iter().any(|name| module.name().starts_with(name)))
        {
            report
                .gaps
                .push(format!("{} replaces malloc, so leaks that its memory points to are missed", module.name()));
        }
        if let Some(Cause::Signal { number }) = snapshot.cause {
            let site = report.stacks.site(stack).map(|site| format!(" in {site}")).unwrap_or_default();
            let (signal, is_child) = (signal_name(number as i32), self.processes.get(&pid) == Some(&State::Forked));
            // Programs end their workers with signals as a matter of course.
            let (list, who) =
                if is_child { (&mut report.notes, "a child process") } else { (&mut report.gaps, "the program") };
            list.push(format!("{who} was ended by {signal}{site}; only what had leaked by then is reported"));
        }
        self.saw_misuse |= snapshot.dead.is_some();
        Ok(State::Heard)
    }

    /// Explains each process that sent no snapshot.
    fn account_for_silence(&mut self, program: i32, status: ExitStatus) {
        let report = &mut self.catalogue.report;
        if self.processes.is_empty() {
            let gap = "the program did not use objarc's runtime; build it with objarc, or have it load objarc's libobjc.so.4.6. A set-uid program cannot be checked";
            report.gaps.push(gap.into());
        }
        let mut quiet_children = 0;
        for (&pid, &state) in self.processes.iter().filter(|(_, state)| **state != State::Heard) {
            let is_running = pid != program && !tasks::has_ended(pid, pid);
            report.gaps.push(match status.signal() {
                Some(signal) if pid == program => format!("the program was ended by {} before it could be checked", signal_name(signal)),
                _ if pid == program => "the program left by _exit or exec, which give no chance to check it; have it call exit, or return from main".into(),
                _ if state == State::Started && is_running => format!("process {pid} is still running; `objarc leaks --pid {pid}` checks it"),
                _ if state == State::Started => format!("process {pid} was killed, or left by _exit or exec, before it could be checked"),
                _ if is_running && tasks::is_plain_fork(pid) => format!("the child process {pid} is still running, and was not checked"),
                _ => {
                    quiet_children += 1;
                    continue;
                }
            });
        }
        if quiet_children > 0 {
            let noun = if quiet_children == 1 { "child" } else { "children" };
            report.notes.push(format!("{quiet_children} {noun} of fork left by _exit or exec, and so went unchecked"));
        }
    }
}
