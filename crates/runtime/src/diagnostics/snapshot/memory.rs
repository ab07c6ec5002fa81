//! The part of a snapshot that may point to objects: globals, stacks, and `malloc`'s heap.

use crate::diagnostics::link::Link;
use crate::sys::heap;
use crate::sys::pages::{GRANULE, Pages};
use objarc_record::{Mapping, Message};
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::FileExt;

const PAGE: usize = 4096;
const MAPS_LIMIT: usize = 64 << 20;
/// Anything larger is address space that a sanitizer or a virtual machine has reserved.
const MAPPING_LIMIT: u64 = 64 << 30;

pub fn describe(link: &mut Link) -> io::Result<()> {
    let mut text = Pages::map(MAPS_LIMIT);
    let own = text.start().addr().get() as u64;
    let (mut maps, mut length) = (File::open("/proc/self/maps")?, 0);
    while let read @ 1.. = maps.read(&mut text.bytes()[length..])? {
        length += read;
    }
    let text = &text.bytes()[..length];
    link.send(Message::Maps { text });

    // Reading through the kernel gives an error where a load would crash, as beyond the end of a mapped file.
    let memory = File::open("/proc/self/mem");
    let (mut buffer, mut outcome) = (Pages::map(GRANULE), Err(io::ErrorKind::PermissionDenied.into()));
    for mapping in Mapping::all(text).filter(is_worth_reading) {
        for address in mapping.range.clone().step_by(GRANULE) {
            let piece = &mut buffer.bytes()[..GRANULE.min((mapping.range.end - address) as usize)];
            if address.wrapping_sub(own) < (MAPS_LIMIT - GRANULE) as u64 {
                continue;
            }
            let read = match &memory {
                Ok(memory) => memory.read_at(piece, address).unwrap_or(0),
                Err(_) => read_own(piece, address),
            };
            for (address, contents) in (address..).step_by(PAGE).zip(piece[..read].chunks(PAGE)) {
                if contents != [0; PAGE] {
                    link.send(Message::Memory { address, contents });
                    outcome = Ok(());
                }
            }
        }
    }
    outcome
}

/// For a process that has changed its user, and so may not open its own memory.
fn read_own(buffer: &mut [u8], address: u64) -> usize {
    let local = libc::iovec { iov_base: buffer.as_mut_ptr().cast(), iov_len: buffer.len() };
    let remote = libc::iovec { iov_base: std::ptr::without_provenance_mut(address as usize), iov_len: buffer.len() };
    // SAFETY: the kernel checks the source, and the buffer has room.
    unsafe { libc::process_vm_readv(libc::getpid(), &local, 1, &remote, 1, 0) }.max(0) as usize
}

fn is_worth_reading(mapping: &Mapping) -> bool {
    mapping.is_writable
        && !mapping.is_shared
        && !mapping.name.starts_with(b"/dev/")
        && mapping.range.end - mapping.range.start <= MAPPING_LIMIT
        && !mapping.range.clone().step_by(GRANULE).any(|address| heap::is_unscanned(address as usize))
}
