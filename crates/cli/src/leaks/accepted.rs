//! The file of accepted findings: a line that gives its version, and then a signature on each line.

use super::report::{Finding, Report};
use crate::terminal::printable;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::Path;

const HEADER: &str = "objarc accepted findings, version 1";

#[derive(Default)]
pub struct Accepted(BTreeSet<String>);

impl Accepted {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)
            .with_context(|| format!("cannot read {}; --write-accepted makes such a file", path.display()))?;
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        ensure!(
            lines.next().is_none_or(|first| first == HEADER),
            "{} is not a file of accepted findings that this objarc can read; its first line should be `{HEADER}`",
            path.display()
        );
        Ok(Self(lines.map(String::from).collect()))
    }

    /// Accepts every finding of `report`, and returns the file's text.
    pub fn all_of(report: &Report) -> (Self, String) {
        let signatures: BTreeSet<_> = report.findings.iter().map(|finding| printable(&finding.signature)).collect();
        let text =
            [HEADER].into_iter().chain(signatures.iter().map(String::as_str)).flat_map(|line| [line, "\n"]).collect();
        (Self(signatures), text)
    }

    pub fn apply(mut self, report: &mut Report) {
        let is_accepted = |finding: &mut Finding| self.0.contains(&printable(&finding.signature));
        let accepted: Vec<_> = report.findings.extract_if(.., is_accepted).collect();
        report.accepted += accepted.len();
        accepted.iter().for_each(|finding| _ = self.0.remove(&printable(&finding.signature)));
        if report.gaps.is_empty() {
            report
                .notes
                .extend(self.0.iter().map(|signature| format!("an accepted finding did not occur: {signature}")));
        }
    }
}
