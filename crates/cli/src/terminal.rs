//! Writing a report for a person to read.

use anstream::AutoStream;
use anstream::stream::RawStream;
use std::io::{self, Write};

/// Sends all that `write` makes to `stream` at once, with its colours only if the stream should have them.
pub fn show(mut stream: impl RawStream, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut page = AutoStream::new(Vec::new(), AutoStream::choice(&stream));
    write(&mut page)?;
    stream.write_all(&page.into_inner())
}

/// Keeps a name from steering the terminal, or starting a new line in a file.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
