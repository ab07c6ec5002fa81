//! Spreads a linked-in program's message sends over the copies of `objc_msgSend`. `objarc_abi::send_copies` says why.

use super::line::Line;
use anyhow::Result;
use objarc_abi::send_copies::{COUNT, SPACING};
use object::LittleEndian as Le;
use object::elf::{self, FileHeader64, Rela64};
use object::read::elf::{FileHeader, Rela, SectionHeader};
use std::fs;
use std::mem::offset_of;
use std::path::Path;

/// Replaces each object on the line that sends messages with a copy in `work` whose calls are spread.
pub fn spread(line: &mut Line, work: &Path) -> Result<()> {
    let mut copies = (0..COUNT).cycle();
    for input in line.inputs().into_iter().filter(|input| input.path.extension().is_some_and(|end| end == "o")) {
        let mut bytes = fs::read(&input.path)?;
        let addends = addends_of_sends(&bytes).unwrap_or_default();
        if addends.is_empty() {
            continue;
        }
        for ((at, addend), copy) in addends.into_iter().zip(&mut copies) {
            bytes[at..][..size_of::<i64>()].copy_from_slice(&(addend + (copy * SPACING) as i64).to_le_bytes());
        }
        let name = input.path.file_name().unwrap_or_default();
        let path = work.join(format!("spread-{}-{}", input.index, name.display()));
        fs::write(&path, bytes)?;
        line.replace(input.index, path);
    }
    Ok(())
}

/// For each direct x86-64 call to `objc_msgSend`, the place in the file of its relocation's addend, and that addend.
fn addends_of_sends(bytes: &[u8]) -> object::Result<Vec<(usize, i64)>> {
    let header = FileHeader64::<Le>::parse(bytes)?;
    let sections = header.sections(Le, bytes)?;
    let symbols = sections.symbols(Le, bytes, elf::SHT_SYMTAB)?;
    let send = symbols.enumerate().find(|(_, symbol)| symbols.symbol_name(Le, symbol) == Ok(b"objc_msgSend"));
    let Some((send, _)) = send.filter(|_| header.e_machine(Le) == elf::EM_X86_64) else { return Ok(Vec::new()) };
    let mut addends = Vec::new();
    for section in sections.iter() {
        let relocations = section.rela(Le, bytes)?.map_or(&[][..], |(relocations, _)| relocations);
        for (index, relocation) in relocations.iter().enumerate() {
            if relocation.symbol(Le, false) == Some(send) && relocation.r_type(Le, false) == elf::R_X86_64_PLT32 {
                let entry = section.sh_offset(Le) as usize + index * size_of::<Rela64<Le>>();
                addends.push((entry + offset_of!(Rela64<Le>, r_addend), relocation.r_addend(Le)));
            }
        }
    }
    Ok(addends)
}
