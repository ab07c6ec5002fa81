//! Exception tables: any search ends. The first byte is the offset of the call that threw.

#![no_main]

#[path = "../../crates/runtime/src/exception/table.rs"]
mod table;

use table::{Layout, Reader, Table};

const ADDRESS: usize = 0x1000;

fn search(bytes: &[u8]) -> Option<()> {
    let (&call, bytes) = bytes.split_first()?;
    let layout = Layout::read(Reader { bytes: bytes.iter().copied(), address: ADDRESS })?;
    let body = bytes[layout.body_address - ADDRESS..].get(..layout.body_length)?;
    let table = Table { layout, body };
    assert!(table.clauses(table.site(0, call.into())?).count() <= bytes.len());
    Some(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    search(bytes);
});
