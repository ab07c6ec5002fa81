//! The report for people: the source, with the calls under each line.

use super::operation::Operation;
use super::report::{Annotation, Fate, Position, Report, Role, Routine};
use super::source::{MAIN_FILE, Sources};
use crate::source_file::SourceFile;
use crate::terminal;
use anstyle::{AnsiColor, Style};
use std::collections::BTreeMap;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const HEADING: Style = Style::new().italic();
const FATE: Style = AnsiColor::Yellow.on_default().bold();
const TAB_WIDTH: usize = 4;
/// The explanations under one line start in one column, unless a call is wider than this.
const WIDEST_ALIGNED_CALL: usize = 76;

type Calls<'a> = Vec<(&'a Routine, &'a Annotation)>;

/// An explanation that would pass `columns` goes on a line of its own.
pub fn write(report: &Report, sources: &Sources, columns: usize, out: &mut dyn Write) -> io::Result<()> {
    let lines = lines_to_show(report, sources);
    let gutter = lines.keys().map(|position| position.line).max().unwrap_or(0).to_string().len().max(3);
    let mut page = Page { out, gutter, columns };
    page.title(report, &sources.files[MAIN_FILE])?;
    let mut previous = Position::default();
    for (&position, calls) in &lines {
        let file = &sources.files[position.file];
        if position.file != previous.file {
            writeln!(page.out, "\n{BOLD}{}{BOLD:#}", printable(&file.name))?;
        } else if previous.line > 0 && position.line - previous.line > 1 {
            writeln!(page.out, "{DIM}{:gutter$} ┊{DIM:#}", "")?;
        }
        page.line(file, position.line, calls)?;
        previous = position;
    }
    page.summary(report)
}

/// All of the main file, or of the chosen functions; from other files, only what has calls.
fn lines_to_show<'a>(report: &'a Report, sources: &Sources) -> BTreeMap<Position, Calls<'a>> {
    let mut lines: BTreeMap<Position, Calls<'a>> = BTreeMap::new();
    if !report.is_excerpt {
        lines.extend(
            (1..=sources.files[MAIN_FILE].line_count()).map(|line| (Position { file: MAIN_FILE, line }, Vec::new())),
        );
    }
    for routine in &report.routines {
        let Position { file, line: first } = routine.start;
        if routine.heading.is_none() && first > 0 {
            let last = if report.is_excerpt { routine.last_line.min(sources.files[file].line_count()) } else { first };
            for line in first..=last {
                lines.entry(Position { file, line }).or_default();
            }
        }
        for call in &routine.calls {
            lines.entry(call.position).or_default().push((routine, call));
        }
    }
    lines
}

/// The routine whose calls run as part of the line itself: the outermost of those that the source wrote.
fn owner<'a>(calls: &Calls<'a>) -> Option<&'a Routine> {
    let is_nested_here = |routine: &Routine, call: &Annotation| {
        matches!(routine.role, Role::Block | Role::Lambda) && call.position == routine.start
    };
    let written = calls.iter().filter(|(routine, call)| {
        routine.heading.is_none() && call.position.line > 0 && !is_nested_here(routine, call)
    });
    written.map(|&(routine, _)| routine).min_by_key(|routine| routine.start)
}

/// The order in which things happen to an object or a block.
fn rank(role: Role) -> u8 {
    match role {
        Role::Function | Role::Method => 0,
        Role::BlockCopy | Role::BlockVariableCopy | Role::Getter | Role::Setter => 1,
        Role::Block | Role::Lambda | Role::Generated | Role::StructHelper => 2,
        Role::BlockDispose | Role::BlockVariableDispose | Role::IvarDestructor => 3,
    }
}

struct Page<'a> {
    out: &'a mut dyn Write,
    gutter: usize,
    columns: usize,
}

impl Page<'_> {
    fn title(&mut self, report: &Report, file: &SourceFile) -> io::Result<()> {
        let counting = if report.is_arc { "ARC" } else { "manual reference counting" };
        let level = report.optimisation.as_deref().unwrap_or("not optimised");
        writeln!(self.out, "{BOLD}{}{BOLD:#} {DIM}({counting}, {}){DIM:#}", printable(&file.name), printable(level))?;
        if !report.is_arc {
            writeln!(self.out, "ARC is off for this file, so retaining and releasing is up to its own code.")?;
            writeln!(self.out, "The compiler still makes calls for pools, properties and blocks.")?;
        }
        Ok(())
    }

    fn line(&mut self, file: &SourceFile, number: u32, calls: &Calls<'_>) -> io::Result<()> {
        let gutter = self.gutter;
        let source = match file.line(number) {
            Some(source) => printable(source.trim_end()),
            None if number == 0 => "(code without a source line)".into(),
            None => "(source not found)".into(),
        };
        let (space, style) =
            (if source.is_empty() { "" } else { " " }, if calls.is_empty() { Style::new() } else { BOLD });
        writeln!(self.out, "{DIM}{number:>gutter$} │{DIM:#}{space}{style}{source}{style:#}")?;

        let indent = source.len() - source.trim_start_matches(' ').len() + 2;
        let margin = format!("{DIM}{:gutter$} │{DIM:#} {:indent$}", "", "");
        let owner = owner(calls);
        let mut rows: Vec<Row<'_>> = calls.iter().map(|&(routine, call)| Row::new(routine, call, owner)).collect();
        // Stable, so that each routine's calls stay in order.
        rows.sort_by_key(|row| (row.rank, row.call.is_unwinding));
        let column = rows.iter().map(Row::width).filter(|&width| width <= WIDEST_ALIGNED_CALL).max().unwrap_or(0);
        let mut current = &None;
        for row in &rows {
            if let Some(words) = row.heading.as_ref().filter(|_| &row.heading != current) {
                writeln!(self.out, "{margin}{HEADING}{}:{HEADING:#}", printable(words))?;
            }
            current = &row.heading;
            self.row(row, &margin, gutter + " | ".len() + indent, column)?;
        }
        Ok(())
    }

    fn row(&mut self, row: &Row<'_>, margin: &str, margin_width: usize, column: usize) -> io::Result<()> {
        let Row { call, code, .. } = row;
        let inset = row.inset();
        let (bullet, style) = match call.fate {
            Some(Fate::Removed) => ('✗', DIM.strikethrough()),
            _ => ('↳', colour(call.operation).on_default()),
        };
        write!(self.out, "{margin}{inset}{DIM}{bullet}{DIM:#} {style}{code}{style:#}")?;
        let fate = match &call.fate {
            None | Some(Fate::Kept) => String::new(),
            Some(Fate::Rewritten(name)) => format!("[now {name}] "),
            Some(fate) => format!("[{}] ", fate.word()),
        };
        let why = printable(&call.explanation.why);
        let words_end = margin_width + column.max(row.width()) + 2 + fate.width() + why.width();
        if words_end > self.columns {
            write!(self.out, "\n{margin}{inset}    ")?;
        } else {
            write!(self.out, "{:1$}", "", column.saturating_sub(row.width()) + 2)?;
        }
        writeln!(self.out, "{FATE}{fate}{FATE:#}{DIM}{why}{DIM:#}")
    }

    fn summary(&mut self, report: &Report) -> io::Result<()> {
        let inserted = report.inserted();
        let calls = match inserted {
            0 => "No memory-management calls".into(),
            1 => "1 call".into(),
            count => format!("{count} calls"),
        };
        let unwinding = match report.calls().filter(|call| call.is_unwinding && call.fate != Some(Fate::Added)).count()
        {
            0 => String::new(),
            count => format!(", {count} of them only for exceptions"),
        };
        writeln!(self.out, "\n{BOLD}{calls}{BOLD:#}{unwinding}.")?;
        match &report.optimisation {
            _ if inserted == 0 => Ok(()),
            Some(level) => {
                let fates: Vec<_> = report.fates().iter().map(|(word, count)| format!("{count} {word}")).collect();
                writeln!(self.out, "With {}: {}.", printable(level), fates.join(", "))
            }
            None if report.is_arc => writeln!(self.out, "{DIM}Add -O2 to see which ones the optimiser removes.{DIM:#}"),
            None => Ok(()),
        }
    }
}

struct Row<'a> {
    call: &'a Annotation,
    code: String,
    /// When the call runs, if that is not simply when its line does.
    heading: Option<String>,
    rank: Option<u8>,
}

impl<'a> Row<'a> {
    fn new(routine: &Routine, call: &'a Annotation, owner: Option<&Routine>) -> Self {
        let is_owner = owner.is_some_and(|owner| std::ptr::eq(owner, routine));
        let context = routine.heading.clone().or_else(|| match routine.role {
            _ if is_owner => None,
            Role::Block => Some("when the block runs".into()),
            Role::Lambda => Some("when the lambda runs".into()),
            _ => Some(format!("in {}", routine.name)),
        });
        let heading = match (context, call.is_unwinding) {
            (Some(context), true) => Some(format!("{context}, if an exception passes through")),
            (None, true) => Some("if an exception passes through".into()),
            (context, false) => context,
        };
        let code = printable(&format!("{}({})", call.name, call.explanation.arguments));
        Self { call, code, heading, rank: (!is_owner).then_some(rank(routine.role)) }
    }

    fn inset(&self) -> &'static str {
        if self.heading.is_some() { "  " } else { "" }
    }

    /// With the inset and the bullet.
    fn width(&self) -> usize {
        self.inset().len() + 2 + self.code.width()
    }
}

/// Green takes a reference, red gives one up, blue may do both, magenta is weak and cyan involves the pool.
fn colour(operation: Operation) -> AnsiColor {
    use Operation::*;
    match operation {
        Retain | RetainBlock | TakeReturned | BlockObjectAssign => AnsiColor::Green,
        Release | DiscardReturned | BlockObjectDispose => AnsiColor::Red,
        StoreStrong | GetProperty | SetProperty | StructHelper(_) => AnsiColor::Blue,
        InitWeak | StoreWeak | LoadWeak | LoadWeakRetained | CopyWeak | MoveWeak | DestroyWeak => AnsiColor::Magenta,
        Autorelease | RetainAutorelease | AutoreleaseReturn | RetainAutoreleaseReturn | PoolPush | PoolPop => {
            AnsiColor::Cyan
        }
    }
}

/// `text` with its tabs expanded, and with nothing that a terminal would take as a command.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut column = 0;
    for (index, piece) in text.split('\t').enumerate() {
        let spaces = if index == 0 { 0 } else { TAB_WIDTH - column % TAB_WIDTH };
        shown.extend(std::iter::repeat_n(' ', spaces));
        shown += &terminal::printable(piece);
        column += spaces + piece.width();
    }
    shown
}
