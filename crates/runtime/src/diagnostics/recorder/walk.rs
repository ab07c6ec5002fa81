//! Finds the return addresses on the stack, in a few nanoseconds each, with or without frame pointers.
//!
//! The system's unwinder takes microseconds, so it is used only to learn: for each return address, how large the frame
//! is at that call, and where in it the next return address lies. Later walks just follow those rules.

use crate::exception::unwind;
use objarc_abi::WORD;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How many frames a walk passes.
const DEPTH: usize = 32;
/// How many repeated frames it passes. What lies beyond a recursion says little, and would cost the most to reach.
const REPEATS: usize = 6;
/// With this many frames in hand, one that changes size ends the walk instead of calling in the unwinder.
const ENOUGH: usize = 10;
/// Leaves out the signature that AArch64 may put in a saved return address.
const ADDRESS_MASK: usize = (1 << 48) - 1;

/// Return addresses, innermost first. Each appears once, so recursion does not multiply the number of stacks.
pub struct Trace {
    frames: [usize; DEPTH],
    length: usize,
    /// A Bloom filter of the frames.
    seen: u64,
    repeats: usize,
}

impl Trace {
    #[inline(always)]
    pub fn here(stack: &Range<usize>) -> Self {
        let mut trace = Self { frames: [0; DEPTH], length: 0, seen: 0, repeats: 0 };
        capture(&mut trace, stack);
        trace
    }

    pub fn frames(&self) -> &[usize] {
        &self.frames[..self.length]
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.length + self.repeats >= DEPTH || self.repeats >= REPEATS
    }

    #[inline(always)]
    fn add(&mut self, address: usize) {
        let bit = 1 << (address.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58);
        if self.seen & bit == 0 || !self.frames().iter().rev().any(|&frame| frame == address) {
            self.frames[self.length % DEPTH] = address;
            self.length += 1;
            self.seen |= bit;
        } else {
            self.repeats += 1;
        }
    }
}

/// The low 36 bits of a return address, its frame's size in words (16 bits), and how many words below the frame's end
/// the next return address is (12 bits).
#[derive(Clone, Copy, PartialEq)]
struct Rule(u64);

const KEY_SHIFT: u32 = 28;
/// The size of a frame that has no fixed one, such as a frame with `alloca`.
const VARIABLE: usize = 0xffff;
const PROBES: usize = 4;

static RULES: [AtomicU64; 1 << 16] = [const { AtomicU64::new(0) }; 1 << 16];

impl Rule {
    /// A size of zero marks the outermost frame.
    fn new(address: usize, size: usize, depth: usize) -> Self {
        Self((address as u64) << KEY_SHIFT | (size as u64) << 12 | depth as u64)
    }

    fn size(self) -> usize {
        (self.0 >> 12) as usize & 0xffff
    }

    fn depth(self) -> usize {
        self.0 as usize & 0xfff
    }

    fn places(address: usize) -> impl Iterator<Item = &'static AtomicU64> {
        (0..PROBES).map(move |probe| &RULES[address.wrapping_add(probe) % RULES.len()])
    }

    #[inline(always)]
    fn find(address: usize) -> Option<Self> {
        let key = (address as u64) << KEY_SHIFT;
        Self::places(address).map(|place| Self(place.load(Relaxed))).find(|rule| (rule.0 ^ key) >> KEY_SHIFT == 0)
    }

    fn remember(self, address: usize) {
        let known = Self::find(address);
        let rule = if known.is_some_and(|known| known != self) { Self::new(address, VARIABLE, 0) } else { self };
        let place = Self::places(address).find(|place| place.load(Relaxed) == known.map_or(0, |known| known.0));
        place.unwrap_or(&RULES[address % RULES.len()]).store(rule.0, Relaxed);
    }
}

/// Stands for the return address of the frame of [`capture`] itself, which starts at a local variable.
const OWN_FRAME: usize = 1;

/// `stack` is the thread's own. Nothing outside it is read.
#[inline(never)]
fn capture(trace: &mut Trace, stack: &Range<usize>) {
    let local = 0usize;
    let start = std::hint::black_box(&raw const local).addr();
    if !stack.contains(&start) || follow_rules(trace, start, stack.end).is_none() {
        learn(trace, start, stack);
    }
    // A tail call would take this frame away.
    std::hint::black_box(&local);
}

#[inline(always)]
fn follow_rules(trace: &mut Trace, mut pointer: usize, end: usize) -> Option<()> {
    let mut address = OWN_FRAME;
    while !trace.is_done() {
        let rule = Rule::find(address)?;
        match rule.size() {
            0 => return (rule.0 != 0).then_some(()),
            VARIABLE => return (trace.length >= ENOUGH).then_some(()),
            size => pointer += size * WORD,
        }
        // SAFETY: the word is in the used part of this thread's stack.
        address = (pointer <= end).then(|| unsafe { word_at(pointer - rule.depth() * WORD) })?;
        trace.add(address);
    }
    Rule::find(address).map(drop)
}

/// # Safety
/// The word must be mapped.
#[inline(always)]
unsafe fn word_at(address: usize) -> usize {
    // SAFETY: the caller's promise.
    unsafe { std::ptr::with_exposed_provenance::<usize>(address).read_volatile() & ADDRESS_MASK }
}

#[cold]
#[inline(never)]
fn learn(trace: &mut Trace, start: usize, stack: &Range<usize>) {
    (trace.length, trace.seen, trace.repeats) = (0, 0, 0);
    let (mut address, mut pointer, mut is_cut_short) = (OWN_FRAME, start, false);
    unwind::backtrace(&mut |frame| {
        let (next_address, next_pointer) = (frame.call_address().wrapping_add(1), frame.stack_pointer());
        if next_address == 0 || address == OWN_FRAME && next_pointer <= start {
            return true;
        }
        let size = next_pointer.wrapping_sub(pointer) / WORD;
        let is_plain = stack.contains(&pointer) && next_pointer <= stack.end && size < VARIABLE;
        // SAFETY: the frame lies within this thread's stack.
        let holds_address = |&depth: &usize| unsafe { word_at(next_pointer - depth * WORD) } == next_address;
        match is_plain.then(|| (1..=size.min(0xfff)).find(holds_address)).flatten() {
            Some(depth) => Rule::new(address, size, depth).remember(address),
            None if stack.contains(&pointer) => Rule::new(address, VARIABLE, 0).remember(address),
            None => {}
        }
        // The last frame's rule is learnt too, since finding it shows that a walk has not gone astray.
        (address, pointer, is_cut_short) = (next_address, next_pointer, trace.is_done());
        if !is_cut_short {
            trace.add(address);
        }
        !is_cut_short
    });
    if !is_cut_short && address != OWN_FRAME {
        Rule::new(address, 0, 0).remember(address);
    }
}
