//! The live objects by class and by the line that made them, and what has grown since an earlier count.

use super::graph::Kind;
use super::report::Report;
use super::words::size;
use crate::terminal::printable;
use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

const VERSION: u32 = 1;

/// What `--save` writes.
#[derive(Serialize, Deserialize)]
pub struct Census {
    version: u32,
    /// By class, and then by where they were made.
    classes: BTreeMap<String, BTreeMap<String, Amount>>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Amount {
    objects: i64,
    bytes: i64,
}

/// A class, its total, and its sites.
type Row<'a> = (&'a str, Amount, Vec<(&'a String, &'a Amount)>);

impl Amount {
    fn add(&mut self, other: Self, sign: i64) {
        self.objects = self.objects.saturating_add(other.objects.saturating_mul(sign));
        self.bytes = self.bytes.saturating_add(other.bytes.saturating_mul(sign));
    }
}

impl Census {
    pub fn of(report: &Report) -> Self {
        let mut amounts: FxHashMap<_, Amount> = FxHashMap::default();
        for node in &report.graph.nodes {
            amounts
                .entry((node.type_id, node.made))
                .or_default()
                .add(Amount { objects: 1, bytes: node.size.into() }, 1);
        }
        let mut census = Self { version: VERSION, classes: BTreeMap::new() };
        for ((type_id, made), amount) in amounts {
            let class = &report.graph.types[type_id as usize];
            if matches!(class.kind, Kind::Object | Kind::Block) {
                let site = report.stacks.site(made).map_or("a library".into(), ToString::to_string);
                census.classes.entry(class.name.clone()).or_default().entry(site).or_default().add(amount, 1);
            }
        }
        census
    }

    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let not_ours = || format!("{} is not a file that --save wrote", path.display());
        let Versioned { version } = serde_json::from_slice(bytes).with_context(not_ours)?;
        ensure!(
            version == VERSION,
            "{} has version {version}, and this objarc reads version {VERSION}",
            path.display()
        );
        serde_json::from_slice(bytes).with_context(not_ours)
    }

    /// The largest come first.
    fn rows(&self) -> Vec<Row<'_>> {
        let row = |(class, sites): (_, &'_ BTreeMap<_, Amount>)| {
            let mut total = Amount::default();
            sites.values().for_each(|&amount| total.add(amount, 1));
            (String::as_str(class), total)
        };
        let mut rows: Vec<_> = self
            .classes
            .iter()
            .map(row)
            .map(|(class, total)| (class, total, Vec::from_iter(&self.classes[class])))
            .collect();
        rows.sort_by_key(|(_, total, _)| std::cmp::Reverse(total.objects));
        rows.iter_mut().for_each(|(_, _, sites)| sites.sort_by_key(|(_, amount)| std::cmp::Reverse(amount.objects)));
        rows
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{:>10} {:>12}  class", "objects", "size")?;
        for (class, total, _) in self.rows() {
            writeln!(out, "{:>10} {:>12}  {}", total.objects, size(total.bytes.unsigned_abs()), printable(class))?;
        }
        writeln!(out)
    }

    pub fn write_growth(&self, mut earlier: Self, out: &mut dyn Write) -> io::Result<()> {
        const MOST_SITES: usize = 5;
        earlier.classes.values_mut().flat_map(BTreeMap::values_mut).for_each(|amount| amount.add(*amount, -2));
        let mut change = earlier;
        for (class, sites) in &self.classes {
            let changed = change.classes.entry(class.clone()).or_default();
            sites.iter().for_each(|(site, &amount)| changed.entry(site.clone()).or_default().add(amount, 1));
        }
        let rows: Vec<_> = change.rows().into_iter().filter(|(_, total, _)| total.objects != 0).collect();
        if rows.is_empty() {
            return writeln!(out, "every class has as many objects as before\n");
        }
        writeln!(out, "{:>10} {:>12}  class", "objects", "bytes")?;
        for (class, total, sites) in rows {
            writeln!(out, "{:>+10} {:>+12}  {}", total.objects, total.bytes, printable(class))?;
            for (site, amount) in sites.into_iter().filter(|(_, amount)| amount.objects > 0).take(MOST_SITES) {
                writeln!(out, "{:25}  {:+} made in {}", "", amount.objects, printable(site))?;
            }
        }
        writeln!(out)
    }
}
