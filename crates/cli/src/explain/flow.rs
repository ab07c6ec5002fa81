//! Where each value in a function comes from and goes, and which code runs only for an exception.

use super::ir::{Action, Call, Element, Function, Instruction, NodeId, Value};
use rustc_hash::FxHashMap;

/// Instructions are named by their index in the function's body. Values are compared without their casts.
pub struct Flow<'ir> {
    pub function: &'ir Function<'ir>,
    definitions: FxHashMap<Value<'ir>, usize>,
    users: FxHashMap<Value<'ir>, Vec<usize>>,
    stores: FxHashMap<Value<'ir>, Vec<usize>>,
    variables: FxHashMap<Value<'ir>, NodeId>,
    /// For each block literal on the stack, the global stored in each of its fields.
    literal_fields: FxHashMap<(Value<'ir>, Value<'ir>), Value<'ir>>,
    is_normal_block: Vec<bool>,
}

impl<'ir> Flow<'ir> {
    pub fn new(function: &'ir Function<'ir>) -> Self {
        let numbered = || function.body.iter().enumerate();
        let mut flow = Self {
            function,
            definitions: numbered().filter_map(|(at, instruction)| Some((instruction.result?, at))).collect(),
            users: FxHashMap::default(),
            stores: FxHashMap::default(),
            variables: FxHashMap::default(),
            literal_fields: FxHashMap::default(),
            is_normal_block: normal_blocks(function),
        };
        for (at, instruction) in numbered() {
            let used = match &instruction.action {
                Action::Store { value, address } => {
                    flow.note_store(at, value, address);
                    std::slice::from_ref(value)
                }
                Action::Describe { value, variable, is_address: true } => {
                    flow.variables.entry(flow.uncast(value)).or_insert(*variable);
                    continue;
                }
                // These only keep the optimiser from moving a release; they compile to nothing.
                Action::Call(call) if call.callee.starts_with("@llvm.objc.clang.arc.") => continue,
                Action::Call(Call { arguments: values, .. }) | Action::Choose(values) => values,
                Action::Return(value) => std::slice::from_ref(value),
                _ => continue,
            };
            for value in used.iter().filter(|value| value.starts_with('%')) {
                flow.users.entry(flow.uncast(value)).or_default().push(at);
            }
        }
        flow
    }

    fn note_store(&mut self, at: usize, value: Value<'ir>, address: Value<'ir>) {
        self.stores.entry(self.uncast(address)).or_default().push(at);
        if let Some(field) = self.element(address).filter(|field| value.starts_with('@') && is_block_literal(field)) {
            self.literal_fields.insert((self.uncast(field.base), field.index), value);
        }
    }

    pub fn uncast(&self, mut value: Value<'ir>) -> Value<'ir> {
        const DEEPEST_CAST: usize = 16;
        for _ in 0..DEEPEST_CAST {
            match self.definitions.get(value).map(|&at| &self.function.body[at].action) {
                Some(Action::Cast(inner)) => value = inner,
                _ => break,
            }
        }
        value
    }

    pub fn defined_at(&self, value: Value<'ir>) -> Option<usize> {
        self.definitions.get(self.uncast(value)).copied()
    }

    pub fn definition(&self, value: Value<'ir>) -> Option<&'ir Action<'ir>> {
        self.defined_at(value).map(|at| &self.function.body[at].action)
    }

    pub fn defining_call(&self, value: Value<'ir>) -> Option<&'ir Call<'ir>> {
        self.function.body[self.defined_at(value)?].call()
    }

    /// The address that `value` was read from.
    pub fn loaded_from(&self, value: Value<'ir>) -> Option<Value<'ir>> {
        match self.definition(value)? {
            Action::Load(address) => Some(self.uncast(address)),
            _ => None,
        }
    }

    /// The address computation that gave `value`.
    pub fn element(&self, value: Value<'ir>) -> Option<Element<'ir>> {
        match self.definition(value) {
            Some(Action::Element(element)) => Some(*element),
            _ => Element::from_constant(self.uncast(value)),
        }
    }

    pub fn is_argument(&self, value: Value<'ir>) -> bool {
        value.starts_with('%') && self.defined_at(value).is_none()
    }

    pub fn is_on_stack(&self, address: Value<'ir>) -> bool {
        matches!(self.definition(address), Some(Action::Allocate))
    }

    /// The instructions that store, pass, return or choose `value`.
    pub fn users(&self, value: Value<'ir>) -> &[usize] {
        self.users.get(self.uncast(value)).map_or(&[], Vec::as_slice)
    }

    /// The stores to `address`, in order.
    pub fn stores_to(&self, address: Value<'ir>) -> &[usize] {
        self.stores.get(self.uncast(address)).map_or(&[], Vec::as_slice)
    }

    /// The source variable that is stored at `address`.
    pub fn variable_at(&self, address: Value<'ir>) -> Option<NodeId> {
        self.variables.get(self.uncast(address)).copied()
    }

    /// The function that holds the code of the block literal at `address`.
    pub fn block_code(&self, address: Value<'ir>) -> Option<Value<'ir>> {
        self.literal_fields.get(&(self.uncast(address), "3")).copied()
    }

    /// The global that names the helpers of the block literal at `address`.
    pub fn block_descriptor(&self, address: Value<'ir>) -> Option<Value<'ir>> {
        self.literal_fields.get(&(self.uncast(address), "4")).copied()
    }

    pub fn label_of(&self, instruction: &Instruction<'_>) -> &'ir str {
        self.function.labels[instruction.block]
    }

    /// Whether `instruction` runs only while an exception unwinds the stack.
    pub fn is_unwinding(&self, instruction: &Instruction<'_>) -> bool {
        !self.is_normal_block[instruction.block]
    }
}

/// Whether `field` is in a struct that starts as a block does: isa, flags, reserved.
pub fn is_block_literal(field: &Element<'_>) -> bool {
    field.is_inner
        && ["<{ ptr, i32, i32, ", "<{ i8*, i32, i32, "].iter().any(|start| field.aggregate.starts_with(start))
}

/// For each block, whether it can be reached from the entry or from a catch handler without unwinding.
fn normal_blocks(function: &Function<'_>) -> Vec<bool> {
    let numbers: FxHashMap<&str, usize> = function.labels.iter().copied().zip(0..).collect();
    let mut terminators = vec![None; function.labels.len()];
    let mut pending = Vec::from_iter(function.body.first().map(|entry| entry.block));
    for instruction in &function.body {
        terminators[instruction.block] = Some(instruction);
        if instruction.call().is_some_and(|call| call.callee.ends_with("_begin_catch")) {
            pending.push(instruction.block);
        }
    }
    let mut reached = vec![false; function.labels.len()];
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut reached[block], true) {
            let successors = terminators[block].into_iter().flat_map(Instruction::successors);
            pending.extend(successors.filter_map(|label| numbers.get(label.strip_prefix('%')?)));
        }
    }
    reached
}
