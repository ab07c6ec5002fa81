//! Calls in optimised IR that have lost their tags. Each is paired with a call that vanished from the same function,
//! is of the same kind and acts on the same object.

use super::declarations::Declarations;
use super::flow::Flow;
use super::ir::syntax::unescaped;
use super::ir::{Action, Function, Instruction, Node, Value};
use super::naming::{Namer, Operand};
use super::operation::{Operation, RuntimeCall};
use super::report::{Annotation, Explanation, Fate, Position, Reason, Routine};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// How far to look, each way, for code that says which inlined function a call is in.
const NEIGHBOURS: usize = 8;

/// By each call's offset in the unoptimised IR, and its kind: one instruction can make two calls.
pub type Fates = FxHashMap<(usize, Operation), Fate>;

pub fn key(call: &Annotation) -> (usize, Operation) {
    (call.offset, call.operation)
}

pub struct Untagged<'ir> {
    /// In the optimised function's body.
    pub index: usize,
    pub runtime: RuntimeCall<'ir>,
    /// The offset of the function's own tagged call that last came before it.
    pub follows: Option<usize>,
}

pub struct Stray {
    /// The symbol of the function that it is in.
    pub host: String,
    pub follows: Option<usize>,
    /// The functions that it may have been written in, the likeliest first.
    homes: Vec<String>,
    operation: Operation,
    name: String,
    /// Every name that its object goes by, the best first.
    objects: Vec<String>,
    /// How many calls it may stand for.
    sources: usize,
    is_unwinding: bool,
}

impl Stray {
    pub fn all_of<'ir>(
        declarations: &Declarations<'ir>,
        function: &'ir Function<'ir>,
        calls: &[Untagged<'ir>],
    ) -> Vec<Self> {
        if calls.is_empty() {
            return Vec::new();
        }
        let module = declarations.module;
        let flow = Flow::new(function);
        let names = ObjectNames::new(Namer { declarations, flow: &flow, operand: &Operand::None });
        let host = unescaped(function.symbol);
        let inlined_from = |instruction: &Instruction<'_>| {
            let location =
                module.node(instruction.location).filter(|location| location.field("inlinedAt").is_some())?;
            let subprogram = location.chain("scope").find(|scope| scope.is("DISubprogram"))?;
            subprogram.field("linkageName").or(subprogram.field("name")).map(unescaped)
        };
        let stray = |&Untagged { index, runtime, follows }: &Untagged<'ir>| {
            let (before, after) = function.body.split_at(index);
            let near = after.iter().take(NEIGHBOURS).chain(before.iter().rev().take(NEIGHBOURS));
            let mut homes: Vec<String> = near.filter_map(inlined_from).chain([host.clone()]).collect();
            homes.dedup();
            let instruction = &function.body[index];
            // LLVM gives a merged call what its sources' locations had in common, and their tags had nothing.
            let is_merged = module.node(instruction.location).is_some_and(|location| location.number("line") == 0);
            let choices = match instruction.call().and_then(|call| flow.definition(call.argument(0))) {
                Some(Action::Choose(choices)) => choices.len(),
                _ => 0,
            };
            Self {
                host: host.clone(),
                follows,
                homes,
                operation: runtime.operation,
                name: runtime.name(),
                objects: names.of(instruction, runtime),
                sources: if is_merged { choices.max(2) } else { 1 },
                is_unwinding: flow.is_unwinding(instruction),
            }
        };
        calls.iter().map(stray).collect()
    }

    /// Those of `objects` that it may act on. A merged call must come from somewhere, so a lone candidate will do.
    fn objects_among<'a, T>(&'a self, objects: &'a FxHashMap<String, T>) -> impl Iterator<Item = &'a String> {
        let lone = objects.keys().take(usize::from(self.sources > 1 && objects.len() == 1));
        self.objects.iter().filter(|&object| objects.contains_key(object)).chain(lone)
    }

    /// How it is shown when nothing that vanished accounts for it.
    pub fn annotation(&self, position: Position) -> Annotation {
        Annotation {
            offset: self.follows.unwrap_or_default(),
            operation: self.operation,
            position,
            name: self.name.clone(),
            explanation: Explanation {
                arguments: self.objects.first().cloned().unwrap_or_default(),
                subject: None,
                reason: Reason::Optimiser,
                why: "stands in for calls that were moved, merged or inlined".into(),
            },
            is_unwinding: self.is_unwinding,
            fate: Some(Fate::Added),
        }
    }
}

/// The offsets of the calls whose tags are gone: by function and kind, then by object.
pub struct Vanished(FxHashMap<(String, Operation), FxHashMap<String, BTreeSet<usize>>>);

impl Vanished {
    pub fn new(routines: &[Routine], fates: &Fates) -> Self {
        let mut vanished = Self(FxHashMap::default());
        let mut seen = FxHashSet::default();
        for routine in routines.iter().filter(|routine| seen.insert(&routine.symbol)) {
            for call in routine.calls.iter().filter(|call| fates[&key(call)] == Fate::Removed) {
                let object = call.explanation.subject.as_ref().map(|subject| subject.name.clone()).unwrap_or_default();
                let objects = vanished.0.entry((routine.symbol.clone(), call.operation)).or_default();
                objects.entry(object).or_default().insert(call.offset);
            }
        }
        vanished
    }

    /// Changes the fate of the calls that `stray` comes from. Returns whether there are any.
    pub fn account_for(&mut self, stray: &Stray, fates: &mut Fates) -> bool {
        let operation = stray.operation;
        let sources: Vec<usize> = std::iter::from_fn(|| self.take(stray, operation)).take(stray.sources).collect();
        if !sources.is_empty() {
            let fate = if stray.sources > 1 { Fate::Merged } else { Fate::Moved };
            fates.extend(sources.into_iter().map(|offset| ((offset, operation), fate.clone())));
            return true;
        }
        if let Some(key) = operation.earlier_forms().iter().find_map(|&form| Some((self.take(stray, form)?, form))) {
            fates.insert(key, Fate::Rewritten(stray.name.clone()));
            return true;
        }
        // A function that is inlined twice, or a call that is moved into two branches, gives a second copy.
        let mut in_homes = stray.homes.iter().filter_map(|home| self.0.get(&(home.clone(), operation)));
        in_homes.any(|objects| stray.objects_among(objects).next().is_some())
    }

    fn take(&mut self, stray: &Stray, operation: Operation) -> Option<usize> {
        stray.homes.iter().find_map(|home| {
            let objects = self.0.get_mut(&(home.clone(), operation))?;
            let object = stray.objects_among(objects).find(|&object| !objects[object].is_empty())?.clone();
            let offsets = objects.get_mut(&object)?;
            let offset = *offsets.range(stray.follows.unwrap_or(0)..).next().or(offsets.last())?;
            offsets.take(&offset)
        })
    }
}

/// In optimised IR a variable has no address; debug records say which values it takes.
struct ObjectNames<'a, 'ir> {
    namer: Namer<'a, 'ir>,
    variables: FxHashMap<Value<'ir>, Vec<String>>,
}

impl<'a, 'ir> ObjectNames<'a, 'ir> {
    fn new(namer: Namer<'a, 'ir>) -> Self {
        const MOST_NAMES: usize = 16;
        let mut names = Self { namer, variables: FxHashMap::default() };
        for instruction in &names.namer.flow.function.body {
            let Action::Describe { value, variable, is_address: false } = instruction.action else { continue };
            let name = names.namer.declarations.module.metadata.node(variable).and_then(Node::name);
            let known = names.variables.entry(names.root(value)).or_default();
            known.extend(name.filter(|name| known.len() < MOST_NAMES && !known.contains(name)));
        }
        names
    }

    /// `value` before any retains.
    fn root(&self, value: Value<'ir>) -> Value<'ir> {
        let flow = self.namer.flow;
        let argument = |&value: &Value<'ir>| {
            let call = flow.defining_call(value)?;
            Operation::of(call.callee)?.returns_its_argument().then(|| call.argument(0))
        };
        flow.uncast(std::iter::successors(Some(value), argument).take(8).last().unwrap_or(value))
    }

    fn of(&self, instruction: &Instruction<'ir>, runtime: RuntimeCall<'_>) -> Vec<String> {
        let own = instruction.call().and_then(|call| call.arguments.first().copied());
        let Some(object) = (if runtime.is_attached { instruction.result } else { own }) else {
            return vec![String::new()];
        };
        let flow = self.namer.flow;
        if runtime.operation == Operation::PoolPop {
            return vec![String::new()];
        }
        if !runtime.operation.returns_its_argument() && runtime.operation != Operation::Release {
            return vec![self.namer.slot(object).text];
        }
        let mut values = vec![self.root(object)];
        if let Some(Action::Choose(choices)) = flow.definition(values[0]) {
            values.extend(choices.iter().take(8).map(|choice| self.root(choice)));
        }
        let mut names = Vec::new();
        // A weak read just after a weak store becomes a retain of the store's result.
        let store = flow
            .defining_call(values[0])
            .filter(|call| matches!(Operation::of(call.callee), Some(Operation::InitWeak | Operation::StoreWeak)));
        names.extend(store.map(|store| self.namer.slot(store.argument(0)).text));
        names.extend(values.iter().filter_map(|value| self.variables.get(value)).flatten().cloned());
        if store.is_none() {
            names.extend(values.iter().map(|value| self.namer.value(value).text));
        }
        names
    }
}
