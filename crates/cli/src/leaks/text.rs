//! The report for people.

use super::excerpts::{Excerpts, Mark};
use super::graph::{Fate, Kind, Via};
use super::report::{Detail, Finding, Frame, Link, Report, StackId, Step};
use super::words::{counted, size};
use crate::terminal::printable;
use annotate_snippets::{Group, Level, Renderer};
use anstyle::{AnsiColor, Style};
use std::io::{self, Write};

const BOLD: Style = Style::new().bold();
/// The rest are only in the JSON.
const MOST_FINDINGS: usize = 50;
const MOST_CALLERS: usize = 6;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut excerpts = Excerpts::default();
    for finding in report.findings.iter().take(MOST_FINDINGS) {
        let mut page = Page { report, marks: Vec::new(), notes: Vec::new() };
        page.describe(finding);
        writeln!(out, "{}\n", Renderer::styled().render(&[page.finish(finding, &mut excerpts)]))?;
    }
    if let Some(rest @ 1..) = report.findings.len().checked_sub(MOST_FINDINGS) {
        writeln!(out, "{BOLD}note{BOLD:#}: {} more; --json lists them all", counted(rest, "finding"))?;
    }
    let warning = AnsiColor::Yellow.on_default().bold();
    report.notes.iter().try_for_each(|note| writeln!(out, "{BOLD}note{BOLD:#}: {}", printable(note)))?;
    report.gaps.iter().try_for_each(|gap| writeln!(out, "{warning}warning{warning:#}: {}", printable(gap)))?;
    summary(report, out)
}

fn summary(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let count = |kind| (kind, report.findings.iter().filter(|finding| finding.detail.kind() == kind).count());
    let kinds = ["misuse", "cycle", "leak"].map(count).into_iter().filter(|&(_, count)| count > 0);
    let (colour, mut verdict) = match (report.findings.is_empty(), report.gaps.is_empty()) {
        (true, true) => (AnsiColor::Green, "clean".to_owned()),
        (true, false) => (AnsiColor::Yellow, "the check is incomplete".to_owned()),
        (false, _) => (AnsiColor::Red, kinds.map(|(kind, count)| counted(count, kind)).collect::<Vec<_>>().join(", ")),
    };
    if report.accepted > 0 {
        verdict += &format!(", apart from {}", counted(report.accepted, "accepted finding"));
    }
    let graph = &report.graph;
    let objects =
        graph.nodes.iter().filter(|node| matches!(graph.types[node.type_id as usize].kind, Kind::Object | Kind::Block));
    let in_use = objects.filter(|node| node.fate == Fate::Reachable).count();
    let in_use = if report.findings.is_empty() && in_use > 0 {
        format!(" ({} still in use)", counted(in_use, "object"))
    } else {
        String::new()
    };
    let style = colour.on_default().bold();
    writeln!(out, "{BOLD}objarc leaks:{BOLD:#} {style}{verdict}{style:#}{in_use}")
}

/// One finding while it is laid out.
struct Page<'a> {
    report: &'a Report,
    marks: Vec<Mark<'a>>,
    notes: Vec<String>,
}

impl<'a> Page<'a> {
    fn describe(&mut self, finding: &'a Finding) {
        let (cases, kept) =
            (finding.cases, format!("{} alive ({})", counted(finding.objects, "object"), size(finding.bytes)));
        match &finding.detail {
            Detail::Cycle { links, anchor } => {
                self.cycle(links);
                self.notes.extend(
                    anchor
                        .iter()
                        .map(|anchor| format!("only the {anchor} still reaches it, so no -dealloc in it can run")),
                );
                self.notes.push(if cases == 1 {
                    format!("it keeps {kept}")
                } else {
                    format!("{cases} such cycles keep {kept}")
                });
            }
            Detail::Leak { class, made, history, .. } => {
                self.event(&format!("the {class} is made here"), "it is made", *made, true);
                self.history(history);
                self.notes.push(if cases == 1 {
                    format!("it keeps {kept}")
                } else {
                    format!("{cases} such leaks keep {kept}")
                });
            }
            Detail::Misuse { events, history, .. } => {
                for (index, (event, stack)) in (1..).zip(events) {
                    let step = format!("{index}. {event}");
                    self.event(&step, &step, *stack, index == events.len());
                }
                self.history(history);
                self.notes.extend((cases > 1).then(|| format!("it happened {cases} times")));
            }
        }
    }

    fn cycle(&mut self, links: &'a [Link]) {
        let graph = &self.report.graph;
        for (index, link) in (1..).zip(links) {
            let (holder, target) = (graph.type_of(link.from), graph.type_of(link.to));
            let target = if target.kind == Kind::Block { "block" } else { &target.name };
            let is_last = index == links.len();
            let (word, label) = match (link.via, &*link.name) {
                (Via::Capture, "") => ("^", format!("this block owns the {target}")),
                (Via::Capture, name) => ("^", format!("this block owns the {target} through `{name}`")),
                (_, name) => (name, format!("the {} owns the {target} through `{name}`", holder.name)),
            };
            let label = if is_last && links.len() > 1 { format!("{label}, which closes the cycle") } else { label };
            self.marks.extend(link.place.iter().map(|place| Mark {
                place,
                word,
                label: label.clone(),
                is_primary: is_last,
            }));
            let (made, what) = (graph.node(link.from).made, format!("the {} is made", holder.name));
            if is_last && link.place.is_none() && !holder.is_users {
                self.mark_site(&format!("this {} owns the {target}", holder.name), &what, made, true);
            } else if holder.kind == Kind::Object {
                self.mark_site(&format!("{what} here"), &what, made, is_last && link.place.is_none());
            }
        }
        let inferred: Vec<_> =
            links.iter().filter(|link| link.is_inferred).map(|link| format!("`{}`", link.text)).collect();
        if !inferred.is_empty() {
            self.notes.push(format!(
                "that {} owns is inferred from the retain count; if it does not, a release is missing",
                inferred.join(" and ")
            ));
        }
    }

    /// Puts `label` on the line, or if there is none, says in which function `what` happened.
    fn mark_site(&mut self, label: &str, what: &str, stack: StackId, is_primary: bool) {
        let stacks = &self.report.stacks;
        match stacks.site(stack).or_else(|| stacks.get(stack).next()) {
            Some(Frame { place: Some(place), .. }) => {
                self.marks.retain(|mark| mark.place != place || mark.label != label);
                self.marks.push(Mark { place, word: "", label: label.into(), is_primary });
            }
            Some(site) if site.is_users => {
                self.notes.push(format!("{what} in {}; compile with -g to see the line", site.function))
            }
            Some(site) => self.notes.push(format!("{what} in {site}")),
            None => {}
        }
    }

    /// Marks the line, and lists its callers.
    fn event(&mut self, label: &str, what: &str, stack: StackId, is_primary: bool) {
        self.mark_site(label, what, stack, is_primary);
        let site = self.report.stacks.site(stack);
        let frames =
            self.report.stacks.get(stack).skip_while(|&frame| Some(frame) != site).filter(|frame| frame.is_users);
        let lines: Vec<_> = frames.take(MOST_CALLERS).map(|frame| printable(&frame.to_string())).collect();
        if lines.len() > 1 {
            self.notes.push(format!("{what}\n  in {}", lines.join("\n  called by ")));
        }
    }

    fn history(&mut self, steps: &[Step]) {
        let line = |step: &Step| {
            let sign = if ["alloc", "retain"].contains(&step.operation) { '+' } else { '-' };
            let site = self.report.stacks.site(step.stack).map_or("a library".into(), ToString::to_string);
            format!("\n  {sign}{} {} in {}", step.times, step.operation, printable(&site))
        };
        if !steps.is_empty() {
            self.notes.push(format!(
                "its history, with balanced pairs folded away:{}",
                steps.iter().map(line).collect::<String>()
            ));
        }
    }

    fn finish(mut self, finding: &Finding, excerpts: &mut Excerpts) -> Group<'static> {
        let (snippets, unreadable) = excerpts.snippets(self.marks);
        self.notes.splice(0..0, unreadable.iter().map(|mark| format!("{}: {}", mark.place, mark.label)));
        let lines = |note: &str| note.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        let title = Level::ERROR.with_name(finding.detail.kind()).primary_title(printable(&finding.title));
        let notes = self.notes.iter().map(|note| Level::NOTE.message(lines(note)));
        title.elements(snippets).elements(notes).element(Level::HELP.message(printable(&finding.help)))
    }
}
