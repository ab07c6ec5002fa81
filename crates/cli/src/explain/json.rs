//! The report as JSON. docs/explain.md describes the fields.

use super::report::{Annotation, Fate, Reason, Report, Role, Routine, Subject};
use super::source::{MAIN_FILE, Sources};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, Write};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    file: &'a str,
    arc: bool,
    optimisation: Option<&'a str>,
    summary: BTreeMap<&'static str, usize>,
    functions: Vec<Function<'a>>,
}

#[derive(Serialize)]
struct Function<'a> {
    name: &'a str,
    symbol: &'a str,
    kind: Role,
    file: &'a str,
    line: u32,
    calls: Vec<Call<'a>>,
}

#[derive(Serialize)]
struct Call<'a> {
    call: &'a str,
    arguments: &'a str,
    subject: Option<&'a Subject>,
    file: &'a str,
    line: u32,
    reason: Reason,
    why: &'a str,
    exception_path: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fate: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    became: Option<&'a str>,
}

pub fn write<'a>(report: &'a Report, sources: &'a Sources, out: &mut dyn Write) -> io::Result<()> {
    let call = |call: &'a Annotation| Call {
        call: &call.name,
        arguments: &call.explanation.arguments,
        subject: call.explanation.subject.as_ref(),
        file: &sources.files[call.position.file].name,
        line: call.position.line,
        reason: call.explanation.reason,
        why: &call.explanation.why,
        exception_path: call.is_unwinding,
        fate: call.fate.as_ref().map(Fate::word),
        became: match &call.fate {
            Some(Fate::Rewritten(name)) => Some(name),
            _ => None,
        },
    };
    let function = |routine: &'a Routine| Function {
        name: &routine.name,
        symbol: &routine.symbol,
        kind: routine.role,
        file: &sources.files[routine.start.file].name,
        line: routine.start.line,
        calls: routine.calls.iter().map(call).collect(),
    };
    let document = Document {
        version: VERSION,
        file: &sources.files[MAIN_FILE].name,
        arc: report.is_arc,
        optimisation: report.optimisation.as_deref(),
        summary: report.fates().into_iter().chain([("inserted", report.inserted())]).collect(),
        functions: report.routines.iter().map(function).collect(),
    };
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
}
