//! A source file, split into lines as clang counts them.

use std::ops::Range;
use std::path::Path;

pub struct SourceFile {
    pub name: String,
    bytes: Vec<u8>,
    lines: Vec<Range<usize>>,
}

impl SourceFile {
    /// `#line` can name a file that is gone, or a device. That has no lines.
    pub fn read(path: &Path, name: String) -> Self {
        let bytes = path.is_file().then(|| std::fs::read(path).ok()).flatten().unwrap_or_default();
        let mut lines = Vec::new();
        let mut start = 0;
        while start < bytes.len() {
            let length = bytes[start..].iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
            lines.push(start..start + length);
            start += length + if bytes[start + length..].starts_with(b"\r\n") { 2 } else { 1 };
        }
        Self { name, bytes, lines }
    }

    pub fn line_count(&self) -> u32 {
        u32::try_from(self.lines.len()).unwrap_or(u32::MAX)
    }

    pub fn raw_line(&self, line: u32) -> Option<&[u8]> {
        Some(&self.bytes[self.lines.get((line as usize).checked_sub(1)?)?.clone()])
    }

    pub fn line(&self, line: u32) -> Option<String> {
        Some(String::from_utf8_lossy(self.raw_line(line)?).trim_start_matches('\u{feff}').to_owned())
    }
}

/// `path` as a report names it: relative to the current folder, if it is inside that.
pub fn shortened(path: &Path) -> &Path {
    let here = std::env::current_dir().ok().filter(|here| here.parent().is_some());
    here.and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path)
}
