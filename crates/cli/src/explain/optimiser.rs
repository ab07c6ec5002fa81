//! Finds what the optimiser does to each call.
//!
//! Many calls share one source location, so comparing two compilations would leave much to guess. Instead each call
//! in the unoptimised IR gets a line number of its own, as a tag, and clang optimises that IR. Locations do not
//! steer the optimiser, and they follow a call through inlining and unrolling. Only a call that is moved or merged
//! loses its tag; `stray` deals with those.

use super::declarations::Declarations;
use super::ir::{Function, Module, Node};
use super::operation::{Operation, RuntimeCall};
use super::report::{Fate, Routine};
use super::stray::{Fates, Stray, Untagged, Vanished, key};
use rustc_hash::FxHashMap;

/// Far above any real line number.
const FIRST_TAG: u32 = 1 << 30;

pub struct Tagged {
    pub text: String,
    /// The instruction that each tag stands for.
    offsets: Vec<usize>,
}

impl Tagged {
    pub fn new(module: &Module<'_>) -> Self {
        let mut tagged = Self { text: String::with_capacity(module.text.len()), offsets: Vec::new() };
        let mut copied = 0;
        for function in &module.functions {
            let Some(scope) = function.subprogram else { continue };
            for instruction in
                function.body.iter().filter(|instruction| RuntimeCall::all_in(instruction).next().is_some())
            {
                let offset = module.offset_of(instruction);
                let untagged = match instruction.location {
                    Some(location) => &instruction.text.replacen(&format!(", !dbg {location}"), "", 1),
                    None => instruction.text,
                };
                let tag = FIRST_TAG as usize + tagged.offsets.len();
                tagged.text += &module.text[copied..offset];
                tagged.text += &format!("{untagged}, !dbg !DILocation(line: {tag}, scope: {scope})");
                tagged.offsets.push(offset);
                copied = offset + instruction.text.len();
            }
        }
        tagged.text += &module.text[copied..];
        tagged
    }

    fn offset_at(&self, location: Node<'_>) -> Option<usize> {
        self.offsets.get(location.number("line").checked_sub(FIRST_TAG)? as usize).copied()
    }

    /// Gives every call in `routines` its fate, from the result of optimising the tagged text.
    pub fn mark<'ir>(&self, optimised: &'ir Module<'ir>, routines: &mut [Routine]) {
        let mut fates: Fates =
            routines.iter().flat_map(|routine| &routine.calls).map(|call| (key(call), Fate::Removed)).collect();
        let declarations = Declarations::new(optimised);
        let mut strays = Vec::new();
        for function in &optimised.functions {
            let untagged = self.follow_tags(optimised, function, &mut fates);
            strays.extend(Stray::all_of(&declarations, function, &untagged));
        }
        let mut vanished = Vanished::new(routines, &fates);
        let mut added: FxHashMap<&str, Vec<&Stray>> = FxHashMap::default();
        for stray in strays.iter().filter(|stray| !vanished.account_for(stray, &mut fates)) {
            added.entry(&stray.host).or_default().push(stray);
        }
        for routine in routines {
            for call in &mut routine.calls {
                call.fate = Some(match fates[&key(call)].clone() {
                    Fate::Removed if matches!(call.operation, Operation::StructHelper(_)) => Fate::Inlined,
                    // A function without debug information has no tags to lose.
                    Fate::Moved if self.offsets.binary_search(&call.offset).is_err() => Fate::Kept,
                    fate => fate,
                });
            }
            let inserted = routine.calls.len();
            for stray in added.get(&*routine.symbol).into_iter().flatten() {
                let earlier = routine.calls[..inserted].partition_point(|call| Some(call.offset) <= stray.follows);
                let position = routine.calls[..earlier].last().map_or(routine.start, |call| call.position);
                routine.calls.push(stray.annotation(position));
            }
        }
    }

    /// Records the fate of each tagged call that is left in `function`, and returns the others.
    fn follow_tags<'ir>(
        &self,
        module: &Module<'ir>,
        function: &Function<'ir>,
        fates: &mut Fates,
    ) -> Vec<Untagged<'ir>> {
        let mut untagged = Vec::new();
        let mut follows = None;
        for (index, instruction) in function.body.iter().enumerate() {
            for runtime in RuntimeCall::all_in(instruction) {
                let location = module.node(instruction.location);
                let original = |location: Option<Node<'_>>, operation| {
                    Some((self.offset_at(location?)?, operation)).filter(|key| fates.contains_key(key))
                };
                // Inlining a callee can turn the taking of its result into a retain inside it.
                let caller = location
                    .and_then(|location| location.link("inlinedAt"))
                    .filter(|_| runtime.operation == Operation::Retain);
                let mut earlier_forms = runtime.operation.earlier_forms().iter().map(|&form| original(location, form));
                if let Some(key) = original(location, runtime.operation) {
                    fates.insert(key, Fate::Kept);
                } else if let Some(key) =
                    earlier_forms.find_map(|key| key).or(original(caller, Operation::TakeReturned))
                {
                    if fates[&key] == Fate::Removed {
                        fates.insert(key, Fate::Rewritten(runtime.name()));
                    }
                } else {
                    untagged.push(Untagged { index, runtime, follows });
                }
                follows = location.and_then(|location| self.offset_at(location.chain("inlinedAt").last()?)).or(follows);
            }
        }
        untagged
    }
}
