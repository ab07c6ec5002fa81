//! `objarc leaks`: turns the snapshots of a program into a [`report::Report`], and shows that.
#![allow(dead_code)]

pub mod graph;
pub mod report;
