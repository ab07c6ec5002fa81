//! `objarc leaks`: turns the snapshots of a program into a [`report::Report`], and shows that.
//!
//! `session` runs the program and receives each `snapshot`, which `analysis` adds to the report. The other modules
//! write the report, or answer questions from its `graph`.

mod accepted;
mod analysis;
mod census;
mod command;
mod excerpts;
mod graph;
mod html;
mod json;
#[cfg(test)]
mod mutation;
mod pause;
mod progress;
mod report;
mod retainers;
mod session;
mod snapshot;
mod tasks;
mod text;
mod words;

pub use command::{Options, run};
