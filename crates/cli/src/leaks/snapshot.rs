//! A snapshot, as the runtime sent it. Nothing in it is trusted to be consistent.

use super::pause::Registers;
use anyhow::{Context, Result, bail, ensure};
use objarc_record::{Cause, Message, Operation, Origin, Setter, words};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::io::BufRead;
use std::ops::Range;

/// The runtime sends memory in pieces of this size.
pub const PAGE: u64 = 4096;
const ADDRESS_LIMIT: u64 = 1 << 56;

#[derive(Default)]
pub struct Snapshot {
    /// `None` until the first message.
    pub cause: Option<Cause>,
    /// That of the thread which took the snapshot.
    pub stack: u32,
    pub threads: Vec<Registers>,
    pub first_serial: u32,
    pub dead: Option<Dead>,
    pub stacks: FxHashMap<u32, Vec<u64>>,
    pub classes: FxHashMap<u64, Class>,
    pub objects: Vec<Object>,
    /// The contents of all objects.
    words: Vec<u64>,
    /// In the order of their holders.
    pub listed: Vec<Content>,
    /// The names that [`Content::label`] refers to.
    pub labels: Vec<String>,
    pub associations: Vec<Association>,
    pub histories: FxHashMap<u64, Vec<Step>>,
    pub pooled: Vec<u64>,
    pub unpooled: Vec<Unpooled>,
    pub maps: Vec<u8>,
    pages: BTreeMap<u64, Box<[u64]>>,
    pub ignored: Vec<Range<u64>>,
    pub finished_stacks: Vec<Range<u64>>,
}

pub struct Dead {
    pub class: u64,
    pub address: u64,
    pub selector: String,
    pub made: u32,
    pub freed: u32,
    pub autoreleased: u32,
    pub pending: Origin,
}

pub struct Class {
    pub name: String,
    pub superclass: u64,
    pub size: u32,
    pub lists_references: bool,
    pub counts_itself: bool,
    pub ivars: Vec<Ivar>,
}

pub struct Ivar {
    pub name: String,
    pub offset: u32,
    pub size: u32,
    pub ownership: u8,
    pub setter: Setter,
    pub holds_objects: bool,
}

pub struct Object {
    pub address: u64,
    /// Zero for a `__block` variable.
    pub class: u64,
    /// A block's dispose helper.
    pub dispose: u64,
    start: usize,
    pub size: u32,
    pub count: u32,
    pub made: u32,
    pub serial: u32,
}

/// A strong reference that one of Foundation's objects has listed.
pub struct Content {
    pub holder: u32,
    pub label: u32,
    pub target: u64,
}

pub struct Association {
    pub holder: u64,
    pub target: u64,
    pub key: u64,
    pub is_owned: bool,
}

pub struct Step {
    pub operation: Operation,
    pub stack: u32,
    pub times: u64,
}

pub struct Unpooled {
    pub class: u64,
    pub made: u32,
    pub origin: Origin,
    pub times: u64,
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl Snapshot {
    /// Reads up to the `End` message. `progress` hears how many objects have come.
    pub fn read(input: &mut impl BufRead, mut progress: impl FnMut(usize)) -> Result<Self> {
        let (mut snapshot, mut buffer, mut last_class) = (Self::default(), Vec::new(), 0);
        loop {
            match Message::receive(input, &mut buffer).context("its snapshot broke off")? {
                Message::End => break,
                message => snapshot.add(message, &mut last_class)?,
            }
            progress(snapshot.objects.len());
        }
        ensure!(snapshot.cause.is_some(), "its snapshot has no beginning");
        Ok(snapshot)
    }

    fn add(&mut self, message: Message, last_class: &mut u64) -> Result<()> {
        match message {
            Message::Stopped { cause, stack, stack_pointer, registers, first_serial } => {
                (self.cause, self.stack, self.first_serial) = (Some(cause), stack, first_serial);
                self.threads.push(Registers { stack_pointer, all: words(registers).collect() });
            }
            Message::Dead { class, address, selector, made, freed, autoreleased, pending } => {
                self.dead = Some(Dead { class, address, selector: text(selector), made, freed, autoreleased, pending });
            }
            Message::Stack { id, frames } => _ = self.stacks.insert(id, words(frames).collect()),
            Message::Class { address, superclass, size, lists_references, counts_itself, name } => {
                *last_class = address;
                let class =
                    Class { name: text(name), superclass, size, lists_references, counts_itself, ivars: Vec::new() };
                self.classes.insert(address, class);
            }
            Message::Ivar { offset, size, ownership, setter, holds_objects, name } => {
                let class = self.classes.get_mut(last_class).context("its snapshot has an ivar with no class")?;
                class.ivars.push(Ivar { name: text(name), offset, size, ownership, setter, holds_objects });
            }
            Message::Object { address, class, count, made, serial, dispose, contents } => {
                ensure!(self.objects.len() < 1 << 31, "it has more than two billion objects");
                let (start, size) = (self.words.len(), contents.len() as u32);
                self.objects.push(Object { address, class, dispose, start, size, count, made, serial });
                self.words.extend(words(contents));
            }
            Message::Content { target, label } => {
                let known = self.labels.iter().position(|known| known.as_bytes() == label);
                let label = known.unwrap_or_else(|| {
                    self.labels.push(text(label));
                    self.labels.len() - 1
                });
                let holder =
                    self.objects.len().checked_sub(1).context("its snapshot has a reference with no holder")?;
                self.listed.push(Content { holder: holder as u32, label: label as u32, target });
            }
            Message::Association { holder, target, key, is_owned } => {
                self.associations.push(Association { holder, target, key, is_owned })
            }
            Message::Step { object, operation, stack, times } => {
                self.histories.entry(object).or_default().push(Step { operation, stack, times });
            }
            Message::PoolEntry { object } => self.pooled.push(object),
            Message::Unpooled { class, made, origin, times } => {
                self.unpooled.push(Unpooled { class, made, origin, times })
            }
            Message::Maps { text } => self.maps = text.into(),
            Message::Memory { address, contents } => {
                let is_page = address.is_multiple_of(PAGE) && address < ADDRESS_LIMIT && contents.len() as u64 == PAGE;
                ensure!(is_page, "its snapshot has a damaged page");
                self.pages.insert(address, words(contents).collect());
            }
            Message::Ignored { start, end } => self.ignored.push(start..end),
            Message::FinishedStack { start, end } => self.finished_stacks.push(start..end),
            Message::CannotFork { errno } => {
                bail!("it cannot be copied for a snapshot: {}", std::io::Error::from_raw_os_error(errno as i32))
            }
            _ => bail!("its snapshot has a message that does not belong there"),
        }
        Ok(())
    }

    pub fn contents(&self, object: &Object) -> &[u64] {
        &self.words[object.start..][..object.size as usize / 8]
    }

    /// The class at `address` and then each superclass, with their addresses.
    pub fn ancestry(&self, address: u64) -> impl Iterator<Item = (u64, &Class)> + Clone {
        let class = |address| Some((address, self.classes.get(&address)?));
        std::iter::successors(class(address), move |(_, below)| class(below.superclass)).take(self.classes.len())
    }

    /// A word of the memory that is not objects.
    pub fn word(&self, address: u64) -> u64 {
        self.pages.get(&(address & !(PAGE - 1))).map_or(0, |page| page[(address % PAGE / 8) as usize])
    }

    /// The address and value of each word in `range` that is not zero.
    pub fn words_in(&self, range: Range<u64>) -> impl Iterator<Item = (u64, u64)> {
        let pages = self.pages.range(range.start & !(PAGE - 1)..range.end.max(range.start));
        pages.flat_map(move |(&page, words)| {
            let first = range.start.saturating_sub(page).div_ceil(8) as usize;
            let last = ((range.end - page).min(PAGE) / 8) as usize;
            let words = words.get(first..last).unwrap_or_default().iter().copied();
            (page + 8 * first as u64..).step_by(8).zip(words).filter(|&(_, word)| word != 0)
        })
    }

    pub fn words_in_all(&self, ranges: &[Range<u64>]) -> impl Iterator<Item = (u64, u64)> {
        ranges.iter().flat_map(|range| self.words_in(range.clone()))
    }

    /// The first address in `range` whose page is not all zeros.
    pub fn next_page(&self, range: Range<u64>) -> Option<u64> {
        self.pages.range(range.start..range.end.max(range.start)).next().map(|(&page, _)| page)
    }
}
