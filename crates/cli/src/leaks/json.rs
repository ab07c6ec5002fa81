//! The report for programs. docs/leaks.md describes it.

use super::graph::{Graph, Via};
use super::report::{Detail, Finding, Link, Report, StackId, Step};
use serde_json::{Value, json};

pub fn document(report: &Report) -> Value {
    json!({
        "version": 1,
        "program": report.program,
        "complete": report.gaps.is_empty(),
        "findings": report.findings.iter().map(|one| finding(report, one)).collect::<Value>(),
        "accepted": report.accepted,
        "gaps": report.gaps,
        "notes": report.notes,
    })
}

fn stack(report: &Report, id: StackId) -> Value {
    report.stacks.get(id).map(|frame| json!(frame)).collect()
}

fn finding(report: &Report, finding: &Finding) -> Value {
    let history = |steps: &[Step]| -> Value {
        steps
            .iter()
            .map(|step| json!({"operation": step.operation, "times": step.times, "stack": stack(report, step.stack)}))
            .collect()
    };
    let mut value = match &finding.detail {
        Detail::Cycle { links, anchor } => {
            json!({"links": links.iter().map(|one| link(report, one)).collect::<Value>(), "anchor": anchor})
        }
        Detail::Leak { class, made, unbalanced, history: steps } => {
            json!({"class": class, "made": stack(report, *made), "unbalanced": unbalanced, "history": history(steps)})
        }
        Detail::Misuse { class, events, history: steps } => {
            let events: Value =
                events.iter().map(|(event, id)| json!({"event": event, "stack": stack(report, *id)})).collect();
            json!({"class": class, "events": events, "history": history(steps)})
        }
    };
    let Finding { title, help, signature, cases, objects, bytes, .. } = finding;
    let shared = json!({"kind": finding.detail.kind(), "title": title, "help": help, "signature": signature, "cases": cases, "objects": objects, "bytes": bytes});
    if let (Value::Object(value), Value::Object(shared)) = (&mut value, shared) {
        value.extend(shared);
    }
    value
}

fn link(report: &Report, link: &Link) -> Value {
    let graph: &Graph = &report.graph;
    let via = match link.via {
        Via::Ivar => "ivar",
        Via::Capture => "capture",
        Via::Association => "association",
        _ => "content",
    };
    json!({
        "class": graph.type_of(link.from).name,
        "via": via,
        "name": link.name,
        "target": graph.type_of(link.to).name,
        "place": link.place,
        "inferred": link.is_inferred,
        "repeats": link.repeats,
        "made": stack(report, graph.node(link.from).made),
    })
}
