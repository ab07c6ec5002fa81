//! Gives each runtime call its source line, and each generated function the declaration that it serves.

use super::declarations::{Declarations, UNNAMED_CLASS, is_method_name};
use super::flow::Flow;
use super::ir::syntax::{bare, global_names, unescaped};
use super::ir::{Action, Function, Instruction, Module, Node, Value};
use super::naming::{Namer, Operand};
use super::operation::{Operation, RuntimeCall, StructJob};
use super::reasons::Explainer;
use super::report::{Annotation, Position, Reason, Role, Routine, SubjectKind};
use super::source::Sources;
use super::term::Term;
use rustc_hash::{FxHashMap, FxHashSet};

/// Every function of `module`, with its runtime calls explained.
pub fn routines<'ir>(module: &'ir Module<'ir>, sources: &mut Sources) -> Vec<Routine> {
    let mut attribution = Attribution {
        declarations: Declarations::new(module),
        sources,
        routines: Vec::new(),
        shown_helpers: FxHashSet::default(),
    };
    let (helpers, others): (Vec<_>, Vec<_>) =
        module.functions.iter().partition(|function| helper_role(function.symbol).is_some());
    for function in others {
        attribution.add_with_helpers(function);
    }
    for function in helpers {
        if !attribution.shown_helpers.contains(function.symbol) {
            attribution.add(&HelperUse { function, operand: Operand::None, position: None });
        }
    }
    attribution.routines
}

struct Attribution<'a, 'ir> {
    declarations: Declarations<'ir>,
    sources: &'a mut Sources,
    routines: Vec<Routine>,
    shown_helpers: FxHashSet<Value<'ir>>,
}

/// A function to explain and, if it is a helper, what it is used on and where.
struct HelperUse<'ir> {
    function: &'ir Function<'ir>,
    operand: Operand<'ir>,
    position: Option<Position>,
}

impl<'ir> Attribution<'_, 'ir> {
    fn add_with_helpers(&mut self, function: &'ir Function<'ir>) {
        let mut pending =
            std::collections::VecDeque::from([HelperUse { function, operand: Operand::None, position: None }]);
        let mut struct_helpers = FxHashSet::default();
        while let Some(next) = pending.pop_front() {
            for helper in self.add(&next) {
                // A struct helper is spelt out at its first call in a function. No other helper comes from a helper.
                let is_wanted = match helper_role(helper.function.symbol) {
                    Some(Role::StructHelper) => struct_helpers.insert(helper.function.symbol),
                    _ => next.position.is_none(),
                };
                if is_wanted {
                    self.shown_helpers.insert(helper.function.symbol);
                    pending.push_back(helper);
                }
            }
        }
    }

    /// Adds one routine, and returns the helpers that it uses.
    fn add(&mut self, usage: &HelperUse<'ir>) -> Vec<HelperUse<'ir>> {
        let HelperUse { function, operand, position } = usage;
        let module = self.declarations.module;
        let subprogram = module.node(function.subprogram);
        let name = self.declarations.function_name(function.symbol);
        let role = role(function, &name, subprogram);
        let property = matches!(role, Role::Getter | Role::Setter).then(|| self.declarations.property_of(function));
        let declared =
            [property.flatten(), subprogram].into_iter().flatten().find_map(|node| self.sources.position(node));
        let start = position.or(declared).unwrap_or_default();
        let is_pinned = position.is_some() || property.is_some();

        let flow = Flow::new(function);
        let explainer = Explainer { namer: Namer { declarations: &self.declarations, flow: &flow, operand }, role };
        let lines = Lines::new(module, function, self.sources, start, is_pinned);
        let clean_ups = clean_ups(&explainer, name.contains('~'), self.sources);
        let mut calls = Vec::new();
        let mut helpers = Vec::new();
        for (at, instruction) in function.body.iter().enumerate() {
            helpers.extend(helpers_used_by(&explainer.namer, instruction, lines.before(at)));
            for runtime in RuntimeCall::all_in(instruction) {
                let Some(explanation) = explainer.explain(instruction, runtime, clean_ups.contains(&at)) else {
                    continue;
                };
                let first = instruction.call().map_or("", |call| call.argument(0));
                let declaration = match role {
                    Role::IvarDestructor => explainer.namer.enclosing_ivar(flow.loaded_from(first).unwrap_or(first)),
                    // What is done to a parameter has no line, and comes just before the parameter's description.
                    _ if explanation.reason == Reason::Parameter
                        || (instruction.location.is_none() && instruction.block == 0) =>
                    {
                        function.body[at..].iter().take(8).find_map(|next| match next.action {
                            Action::Describe { variable, .. } => module.metadata.node(variable),
                            _ => None,
                        })
                    }
                    _ => None,
                };
                let position = match declaration.filter(|_| !is_pinned).and_then(|node| self.sources.position(node)) {
                    Some(position) => position,
                    None if runtime.operation == Operation::StructHelper(StructJob::Destroy) => lines.after(at),
                    None => lines.before(at),
                };
                if let (Operation::StructHelper(_), Some(helper)) = (runtime.operation, helpers.last_mut()) {
                    helper.position = Some(position);
                }
                calls.push(Annotation {
                    offset: module.offset_of(instruction),
                    operation: runtime.operation,
                    position,
                    name: runtime.name(),
                    explanation,
                    is_unwinding: flow.is_unwinding(instruction),
                    fate: None,
                });
            }
        }
        let heading = heading(role, &name, operand);
        let symbol = unescaped(function.symbol);
        self.routines.push(Routine { name, symbol, role, heading, start, last_line: lines.last, calls });
        helpers
    }
}

/// The line of each instruction in a function, borrowed from a neighbour where clang gave none.
struct Lines {
    /// The instructions that have a line, by index.
    known: Vec<(usize, Position)>,
    start: Position,
    last: u32,
}

impl Lines {
    /// If `is_pinned`, all of the function counts as being at `start`.
    fn new(
        module: &Module<'_>,
        function: &Function<'_>,
        sources: &mut Sources,
        start: Position,
        is_pinned: bool,
    ) -> Self {
        let mut positions = FxHashMap::default();
        let located = function.body.iter().enumerate().filter(|_| !is_pinned).filter_map(|(at, instruction)| {
            let location = instruction.location?;
            let position =
                positions.entry(location).or_insert_with(|| sources.position(module.metadata.node(location)?));
            Some((at, (*position)?))
        });
        let known: Vec<_> = located.collect();
        let lines = known.iter().filter(|(_, position)| position.file == start.file).map(|(_, position)| position.line);
        Self { last: lines.fold(start.line, u32::max), known, start }
    }

    fn before(&self, at: usize) -> Position {
        let earlier = &self.known[..self.known.partition_point(|&(index, _)| index <= at)];
        earlier.last().map_or(self.start, |&(_, position)| position)
    }

    fn after(&self, at: usize) -> Position {
        let later = self.known.get(self.known.partition_point(|&(index, _)| index < at));
        later.map_or_else(|| self.before(at), |&(_, position)| position)
    }
}

/// The stores of nil that end a variable's life. Unoptimised, these look just like `variable = nil`; but a clean-up
/// is the last such store to its variable, and is never located at an equals sign.
fn clean_ups(explainer: &Explainer<'_, '_>, is_cxx_destructor: bool, sources: &mut Sources) -> FxHashSet<usize> {
    let Namer { flow, declarations, .. } = explainer.namer;
    let only_destroys = explainer.role.is_helper() || explainer.role == Role::IvarDestructor;
    let mut found = FxHashSet::default();
    let mut last = FxHashMap::default();
    for (at, instruction) in flow.function.body.iter().enumerate() {
        let Some(call) = instruction.call().filter(|call| call.argument(1) == "null") else { continue };
        if Operation::of(call.callee) != Some(Operation::StoreStrong) {
            continue;
        }
        let address = flow.uncast(call.argument(0));
        let slot = explainer.namer.slot(address);
        let is_at_equals =
            declarations.module.node(instruction.location).and_then(|at| sources.byte_at(at)) == Some(b'=');
        if only_destroys || flow.is_unwinding(instruction) {
            found.insert(at);
        } else if !is_at_equals && (slot.is_in_frame || (is_cxx_destructor && slot.kind == SubjectKind::Member)) {
            last.insert(if slot.is_in_frame { address.to_owned() } else { slot.text }, at);
        }
    }
    found.extend(last.into_values());
    found
}

fn helpers_used_by<'ir>(namer: &Namer<'_, 'ir>, instruction: &Instruction<'ir>, here: Position) -> Vec<HelperUse<'ir>> {
    let (module, flow) = (namer.declarations.module, namer.flow);
    let usage = |symbol, operand| {
        helper_role(symbol)?;
        Some(HelperUse { function: module.function(symbol)?, operand, position: Some(here) })
    };
    let elsewhere = |address| Term { is_in_frame: false, ..namer.place(address) };
    match &instruction.action {
        Action::Call(call) if helper_role(call.callee).is_some() => {
            let [to, from] = [0, 1].map(|position| elsewhere(call.argument(position)));
            Vec::from_iter(usage(call.callee, Operand::Structs(to, from)))
        }
        Action::Store { value, address } if helper_role(value).is_some() => {
            Vec::from_iter(usage(value, Operand::Variable(elsewhere(address))))
        }
        Action::Store { value, address } if value.starts_with('@') => {
            let literal = flow.element(address).map(|field| field.base);
            let literal = literal.filter(|literal| flow.block_descriptor(literal) == Some(value));
            let Some(code) = literal.and_then(|literal| module.function(flow.block_code(literal)?)) else {
                return Vec::new();
            };
            let symbols = global_names(module.global(value).unwrap_or_default());
            symbols.filter_map(|symbol| usage(symbol, Operand::Block(code))).collect()
        }
        _ => Vec::new(),
    }
}

fn helper_role(symbol: Value<'_>) -> Option<Role> {
    let prefixes = [
        ("__copy_helper_block_", Role::BlockCopy),
        ("__destroy_helper_block_", Role::BlockDispose),
        ("__Block_byref_object_copy_", Role::BlockVariableCopy),
        ("__Block_byref_object_dispose_", Role::BlockVariableDispose),
    ];
    let name = bare(symbol.strip_prefix('@')?);
    let named = prefixes.into_iter().find(|(prefix, _)| name.starts_with(prefix)).map(|(_, role)| role);
    named.or_else(|| matches!(Operation::of(symbol), Some(Operation::StructHelper(_))).then_some(Role::StructHelper))
}

fn role(function: &Function<'_>, name: &str, subprogram: Option<Node<'_>>) -> Role {
    let is_artificial = subprogram.is_some_and(|node| node.has_flag("DIFlagArtificial"));
    let is_lambda = name.contains(&format!("{UNNAMED_CLASS}::operator()"));
    helper_role(function.symbol).unwrap_or(match is_method_name(name) {
        true if name.ends_with(" .cxx_destruct]") => Role::IvarDestructor,
        true if name.ends_with(" .cxx_construct]") => Role::Generated,
        true if is_artificial && name.ends_with(":]") => Role::Setter,
        true if is_artificial => Role::Getter,
        true => Role::Method,
        false if function.symbol.contains("_block_invoke") => Role::Block,
        false if is_lambda => Role::Lambda,
        false if is_artificial => Role::Generated,
        false => Role::Function,
    })
}

fn heading(role: Role, name: &str, operand: &Operand<'_>) -> Option<String> {
    let variable = match operand {
        Operand::Variable(variable) => format!("`{}`", variable.text),
        _ => "variable".into(),
    };
    Some(match role {
        Role::Function | Role::Method | Role::Block | Role::Lambda => return None,
        Role::Getter => format!("in the synthesized getter {name}"),
        Role::Setter => format!("in the synthesized setter {name}"),
        Role::IvarDestructor => format!("after -dealloc, in {name}"),
        Role::BlockCopy => "if the block is copied to the heap".into(),
        Role::BlockDispose => "when the heap block is freed".into(),
        Role::BlockVariableCopy => format!("if __block {variable} moves to the heap"),
        Role::BlockVariableDispose => format!("when the heap's __block {variable} is freed"),
        Role::StructHelper => format!("inside {name}"),
        Role::Generated if name.contains(&format!("{UNNAMED_CLASS}::~")) => "when the lambda is destroyed".into(),
        Role::Generated => format!("in {name}, which the compiler wrote"),
    })
}
