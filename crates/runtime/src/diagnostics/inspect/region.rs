//! Which part of the process an address is in.
//!
//! `dladdr`, `dl_iterate_phdr` and `pthread_getattr_np` all lock, so this asks the kernel and reads ELF headers.

use super::probe::Probe;
use libc::{Elf64_Ehdr, Elf64_Phdr};
use objarc_record::Mapping;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

pub enum Region<'a> {
    /// Text, read-only data, data or bss, and the file if the kernel names it.
    Segment(&'static str, &'a [u8]),
    Heap,
    /// The thread, unless it is this one.
    Stack(Option<libc::pid_t>),
    /// `malloc` maps large blocks and other threads' arenas just as a program maps its own memory.
    Anonymous,
    Mapped(&'a [u8]),
    Inaccessible,
    Unmapped,
    Unknown(io::ErrorKind),
}

impl Display for Region<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let path = |name| Path::new(std::ffi::OsStr::from_bytes(name));
        match *self {
            Self::Segment(segment, name) => match path(name).file_name() {
                Some(file) => write!(formatter, "{segment}, in {}", file.display()),
                None => formatter.write_str(segment),
            },
            Self::Heap => formatter.write_str("heap"),
            Self::Stack(None) => formatter.write_str("stack, of this thread"),
            Self::Stack(Some(thread)) => write!(formatter, "stack, of thread {thread}"),
            Self::Anonymous => formatter.write_str("heap, or other anonymous memory"),
            Self::Mapped(name) => write!(formatter, "a mapping of {}", path(name).display()),
            Self::Inaccessible => formatter.write_str("reserved, and not readable"),
            Self::Unmapped => formatter.write_str("not mapped"),
            Self::Unknown(error) => write!(formatter, "unknown: cannot read /proc: {error}"),
        }
    }
}

pub type Buffer = [u8; 4608];

pub fn of<'a>(address: usize, probe: &Probe, buffer: &'a mut Buffer) -> Region<'a> {
    let mapping = match line_for(address, buffer) {
        Ok(line) => line.and_then(|line| Mapping::all(&buffer[line]).next()),
        Err(error) => return Region::Unknown(error.kind()),
    };
    let Some(mapping) = mapping else { return Region::Unmapped };
    if let Some(segment) = segment_of(address, probe) {
        // Most of bss is anonymous memory, so it has no name.
        return Region::Segment(segment, if segment == "bss" { b"" } else { mapping.name });
    }
    if probe.word(address & !7).is_none() {
        Region::Inaccessible
    } else if mapping.name == b"[heap]" || crate::sys::heap::is_unscanned(address) {
        Region::Heap
    } else if let Some(thread) = thread_of(address, &mapping) {
        // SAFETY: this only asks the kernel.
        Region::Stack(Some(thread).filter(|&thread| thread != unsafe { libc::gettid() }))
    } else if mapping.name.is_empty() || mapping.name.starts_with(b"[anon:") {
        Region::Anonymous
    } else {
        Region::Mapped(mapping.name)
    }
}

/// Leaves the kernel's description of the address's mapping in `buffer`, and says where.
fn line_for(address: usize, buffer: &mut Buffer) -> io::Result<Option<Range<usize>>> {
    // `/proc/self/maps` is empty once the main thread has exited.
    let (mut maps, mut kept) = (File::open("/proc/thread-self/maps")?, 0);
    loop {
        let read = maps.read(&mut buffer[kept..])?;
        let (end, mut start) = (kept + read, 0);
        while let Some(length) = buffer[start..end].iter().position(|&byte| byte == b'\n') {
            let line = start..start + length;
            if Mapping::all(&buffer[line.clone()]).any(|mapping| mapping.range.contains(&(address as u64))) {
                return Ok(Some(line));
            }
            start = line.end + 1;
        }
        if read == 0 {
            return Ok(None);
        }
        buffer.copy_within(start..end, 0);
        kept = end - start;
    }
}

/// The start of `<link.h>`'s `link_map`.
#[repr(C)]
struct Loaded {
    bias: usize,
    name: usize,
    dynamic: usize,
    next: usize,
}

unsafe extern "C" {
    /// The dynamic linker's list for debuggers: a version, and then the executable's [`Loaded`].
    static _r_debug: [usize; 2];
}

fn segment_of(address: usize, probe: &Probe) -> Option<&'static str> {
    // SAFETY: these structs are only numbers, and the probe checks each address.
    unsafe {
        let files = std::iter::successors(probe.read::<Loaded>(_r_debug[1]), |file| probe.read(file.next));
        files.enumerate().find_map(|(index, file)| {
            let (headers, count) = if index == 0 {
                (libc::getauxval(libc::AT_PHDR) as usize, libc::getauxval(libc::AT_PHNUM) as usize)
            } else {
                let header = probe.read::<Elf64_Ehdr>(file.bias).filter(|elf| elf.e_ident.starts_with(b"\x7fELF"))?;
                (file.bias + header.e_phoff as usize, header.e_phnum.into())
            };
            let parts =
                (0..count).filter_map(|index| probe.read::<Elf64_Phdr>(headers + index * size_of::<Elf64_Phdr>()));
            parts.filter(|part| part.p_type == libc::PT_LOAD).find_map(|part| {
                let offset = (address.wrapping_sub(file.bias) as u64).wrapping_sub(part.p_vaddr);
                (offset < part.p_memsz).then_some(match part.p_flags {
                    flags if flags & libc::PF_X != 0 => "text",
                    flags if flags & libc::PF_W == 0 => "read-only data",
                    _ if offset < part.p_filesz => "data",
                    _ => "bss",
                })
            })
        })
    }
}

/// The thread whose stack holds the address. glibc puts a thread's descriptor at the top of its stack, and tells the
/// kernel of a list head in it.
fn thread_of(address: usize, mapping: &Mapping) -> Option<libc::pid_t> {
    // SAFETY: these only ask about this thread.
    let (main, own, own_top) = unsafe { (libc::getpid(), libc::gettid(), libc::pthread_self() as usize) };
    let holds = |address: usize| mapping.range.contains(&(address as u64));
    // valgrind makes a main stack of its own.
    if mapping.name == b"[stack]" || own == main && holds(crate::sys::arch::stack_pointer()) {
        return Some(main);
    }
    let mut nearest = None::<(usize, libc::pid_t)>;
    let mut consider = |thread, top| {
        if thread != main && top > address && holds(top) && nearest.is_none_or(|(nearest, _)| top < nearest) {
            nearest = Some((top, thread));
        }
    };
    consider(own, own_top);
    for_each_thread(|thread| {
        let (mut head, mut length) = (0usize, 0usize);
        // SAFETY: the kernel writes a word to each, or nothing.
        unsafe { libc::syscall(libc::SYS_get_robust_list, thread, &raw mut head, &raw mut length) };
        consider(thread, head);
    });
    nearest.map(|(_, thread)| thread)
}

/// `opendir` would allocate.
fn for_each_thread(mut visit: impl FnMut(libc::pid_t)) {
    const LENGTH_AT: usize = std::mem::offset_of!(libc::dirent64, d_reclen);
    const NAME_AT: usize = std::mem::offset_of!(libc::dirent64, d_name);
    let Ok(folder) = File::open("/proc/self/task") else { return };
    let mut buffer = [0u8; 512];
    let read = |buffer: &mut [u8]| {
        // SAFETY: the buffer has that much room.
        unsafe { libc::syscall(libc::SYS_getdents64, folder.as_raw_fd(), buffer.as_mut_ptr(), buffer.len()) }
    };
    while let filled @ 1.. = read(&mut buffer) {
        let mut entries = &buffer[..filled as usize];
        while !entries.is_empty() {
            let name = std::ffi::CStr::from_bytes_until_nul(&entries[NAME_AT..]).ok();
            name.and_then(|name| name.to_str().ok()?.parse().ok()).into_iter().for_each(&mut visit);
            entries = &entries[u16::from_ne_bytes([entries[LENGTH_AT], entries[LENGTH_AT + 1]]).into()..];
        }
    }
}
