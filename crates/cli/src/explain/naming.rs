//! Says in source terms what an IR address or value is: `name`, `_items[2]`, `*error`, `[Person new]`.

use super::declarations::{Declarations, is_method_name};
use super::flow::{Flow, is_block_literal};
use super::ir::syntax::{bare, split, unescaped};
use super::ir::{Action, Call, Element, Function, Node, Value};
use super::operation::Operation;
use super::report::SubjectKind as Kind;
use super::term::Term;

/// How many steps of an expression are followed. It also ends the walk on circular input.
const DEEPEST: u8 = 10;
/// A longer receiver is left out of a message.
const LONGEST_RECEIVER: usize = 24;
pub const BLOCK_LITERAL: &str = "^{…}";

/// What a helper function is working on. clang shares helpers, so this differs from one use to the next.
#[derive(Clone, Default)]
pub enum Operand<'ir> {
    #[default]
    None,
    /// A block, given by its code.
    Block(&'ir Function<'ir>),
    /// A `__block` variable.
    Variable(Term<'ir>),
    /// A struct, and the one that it is copied from.
    Structs(Term<'ir>, Term<'ir>),
}

pub struct Namer<'a, 'ir> {
    pub declarations: &'a Declarations<'ir>,
    pub flow: &'a Flow<'ir>,
    pub operand: &'a Operand<'ir>,
}

impl<'ir> Namer<'_, 'ir> {
    /// Names the object pointer that is stored at `address`.
    pub fn slot(&self, address: Value<'ir>) -> Term<'ir> {
        self.place(address).first_part()
    }

    /// Names all that is stored at `address`.
    pub fn place(&self, address: Value<'ir>) -> Term<'ir> {
        self.place_within(address, DEEPEST)
    }

    pub fn value(&self, value: Value<'ir>) -> Term<'ir> {
        self.value_within(value, DEEPEST)
    }

    pub fn selector(&self, call: &Call<'_>) -> Option<String> {
        self.declarations.module.node(call.message)?.items().next().map(unescaped)
    }

    /// The ivar whose offset `value` is.
    pub fn ivar_at_offset(&self, value: Value<'ir>) -> Option<(Term<'ir>, Option<Node<'ir>>)> {
        let ivar = self.declarations.ivar(self.flow.loaded_from(value)?)?;
        let declared_type = ivar.declaration.and_then(|declaration| declaration.link("baseType"));
        Some((Term { declared_type, ..Term::new(ivar.name, Kind::Ivar) }, ivar.declaration))
    }

    /// The declaration of the ivar that `address` lies in.
    pub fn enclosing_ivar(&self, address: Value<'ir>) -> Option<Node<'ir>> {
        let outer = |&address: &Value<'ir>| match self.flow.definition(address)? {
            Action::Choose(addresses) => addresses.first().copied(),
            _ => Some(self.flow.element(address)?.base),
        };
        std::iter::successors(Some(address), outer)
            .take(DEEPEST.into())
            .find_map(|address| self.ivar_at_offset(self.flow.element(address)?.index)?.1)
    }

    fn place_within(&self, address: Value<'ir>, depth: u8) -> Term<'ir> {
        let Some(depth) = depth.checked_sub(1) else { return Term::temporary("…") };
        let address = self.flow.uncast(address);
        let module = self.declarations.module;
        // Older clangs describe a struct that is built in the caller's memory through a pointer to it.
        let described = self
            .flow
            .variable_at(address)
            .or_else(|| self.flow.variable_at("%result.ptr").filter(|_| address == "%agg.result"));
        if let Some(variable) = module.node(described) {
            let kind = if variable.field("arg").is_some() { Kind::Parameter } else { Kind::Local };
            let term = Term::declared(variable, kind).unwrap_or_else(|| Term::new("(unnamed)", kind));
            return Term { is_in_frame: true, ..term };
        }
        if let Some(element) = self.flow.element(address) {
            return self.part(address, element, depth);
        }
        match (self.flow.definition(address), self.operand) {
            _ if address.starts_with('@') => module
                .global_variable(address)
                .and_then(|variable| Term::declared(variable, Kind::Global))
                .unwrap_or_else(|| Term::new(self.declarations.function_name(address), Kind::Global)),
            (Some(Action::Allocate), _) if address == "%retval" => Term::new("result", Kind::Result),
            (Some(Action::Allocate), _) => {
                let parameter =
                    bare(address).strip_suffix(".addr").map(|name| Term::new(unescaped(name), Kind::Parameter));
                Term { is_in_frame: true, ..parameter.unwrap_or_else(|| Term::temporary("temporary")) }
            }
            (Some(Action::Choose(addresses)), _) if self.is_array_cursor(address) => {
                let first = self.place_within(addresses.first().copied().unwrap_or_default(), depth);
                let array = first.clone().leading_parts().find(Term::is_array).unwrap_or(first).text;
                let array =
                    array.strip_suffix(']').and_then(|text| text.rsplit_once('[')).map_or(&*array, |(array, _)| array);
                Term { text: format!("{array}[each]"), kind: Kind::Element, is_in_frame: true, declared_type: None }
            }
            (Some(Action::Load("%src.addr")), Operand::Structs(_, whole))
            | (Some(Action::Load(_)), Operand::Structs(whole, _) | Operand::Variable(whole)) => whole.clone(),
            _ if address == "%agg.result" => Term::new("result", Kind::Result),
            _ => {
                let pointer = self.value_within(address, depth);
                let declared_type = pointer.declared_type.and_then(Node::underlying).and_then(|to| to.link("baseType"));
                let is_reference =
                    pointer.type_is("DW_TAG_reference_type") || pointer.type_is("DW_TAG_rvalue_reference_type");
                let text = if is_reference { pointer.text } else { format!("*{}", pointer.text) };
                Term { declared_type, ..Term::new(text, Kind::Pointee) }
            }
        }
    }

    /// Whether `address` steps through an array in a loop that clang wrote.
    fn is_array_cursor(&self, address: Value<'_>) -> bool {
        ["%arraydestroy.", "%arrayinit.cur", "%addr.cur"].iter().any(|start| address.starts_with(start))
    }

    fn part(&self, address: Value<'ir>, element: Element<'ir>, depth: u8) -> Term<'ir> {
        if let Some((ivar, _)) = self.ivar_at_offset(element.index) {
            return match self.value_within(element.base, depth).text.as_str() {
                "self" => ivar,
                owner => Term { text: format!("{owner}->{}", ivar.text), ..ivar },
            };
        }
        let is_in_frame = self.flow.is_on_stack(element.base);
        if let Some(name) = bare(element.aggregate).strip_prefix("struct.__block_byref_") {
            return match self.operand {
                Operand::Variable(variable) => variable.clone(),
                _ => {
                    let name = unescaped(name.split('.').next().unwrap_or_default());
                    Term { is_in_frame, ..Term::new(name, Kind::BlockVariable) }
                }
            };
        }
        if is_block_literal(&element) {
            let capture = self.capture(element).unwrap_or_else(|| Term::new("capture", Kind::Capture));
            return Term { is_in_frame, ..capture };
        }
        let whole = self.place_within(element.base, depth);
        let number = element.index.parse::<usize>().ok();
        if self.is_array_cursor(address) || address.starts_with("%array.begin") || address.starts_with("%arraydecay") {
            return whole;
        }
        if element.aggregate == "i8" && !element.is_inner {
            return number.map_or_else(|| whole.member(None, "…"), |bytes| whole.clone().part_at(bytes));
        }
        // LLVM leaves out the steps to a global's first member, so the step may apply to something inside.
        let is_stepped_into = |part: &Term<'_>| match bare(element.aggregate).split_once('.') {
            Some((_, name)) if element.is_inner && element.aggregate.starts_with('%') => {
                part.declared_type.and_then(Node::underlying).and_then(Node::name).is_some_and(|own| own == name)
            }
            _ => part.is_array(),
        };
        let inner = (!element.base.starts_with('%')).then(|| whole.clone().leading_parts().find(is_stepped_into));
        let whole = inner.flatten().unwrap_or(whole);
        if element.path().count() > 1 {
            let path: Vec<usize> = element.path().filter_map(|index| index.parse().ok()).collect();
            let significant = path.iter().rposition(|&index| index > 0).map_or(0, |last| last + 1);
            path[..significant].iter().fold(whole, |whole, &index| whole.numbered_part(index))
        } else if element.is_inner && !element.aggregate.starts_with('[') {
            // clang names the address after the field, with digits to make it unique; a lambda's fields get no name.
            let name = unescaped(address);
            let is_named = name.starts_with(|first: char| !first.is_ascii_digit()) && address.starts_with('%');
            let fits = |member: &Node<'_>| {
                let suffix = member.name().and_then(|field| Some(name.strip_prefix(&field)?.to_owned()));
                !is_named || suffix.is_some_and(|suffix| suffix.bytes().all(|byte| byte.is_ascii_digit()))
            };
            let member = number.and_then(|number| whole.record()?.member(number)).filter(fits);
            let member = member.or_else(|| whole.record()?.all_members().find(fits));
            whole.member(member, if is_named { name.trim_end_matches(|last: char| last.is_ascii_digit()) } else { "…" })
        } else if address.starts_with("%arrayinit.element") && whole.kind == Kind::Element {
            // Older clangs step from each element of an initialiser to the next.
            let (array, previous) = whole.text.trim_end_matches(']').rsplit_once('[').unwrap_or_default();
            let index = previous.parse::<u32>().map_or("…".into(), |previous| (u64::from(previous) + 1).to_string());
            Term { text: format!("{array}[{index}]"), ..whole.clone() }
        } else {
            let index = self.value_within(element.index, depth);
            let is_plain = number.is_some() || index.kind != Kind::Temporary;
            let is_pointer = whole.kind == Kind::Pointee && !element.is_inner;
            let declared_type = whole.declared_type;
            let indexed = whole.indexed(if is_plain { &index.text } else { "…" });
            if is_pointer { Term { declared_type, ..indexed } } else { indexed }
        }
    }

    fn capture(&self, field: Element<'ir>) -> Option<Term<'ir>> {
        let code = match (self.flow.block_code(field.base), self.operand) {
            (Some(code), _) => self.declarations.module.function(code)?,
            (None, Operand::Block(code)) => code,
            (None, _) => self.flow.function,
        };
        // The IR's struct has arrays of padding, which the debug information leaves out.
        let types = split(field.aggregate.strip_prefix("<{")?, b',').take(field.index.parse().ok()?);
        let position = types.filter(|field_type| !field_type.starts_with('[')).count();
        Term::declared(self.declarations.block_literal(code)?.member(position)?, Kind::Capture)
    }

    fn value_within(&self, value: Value<'ir>, depth: u8) -> Term<'ir> {
        let Some(depth) = depth.checked_sub(1) else { return Term::temporary("…") };
        let value = self.flow.uncast(value);
        match self.flow.definition(value) {
            Some(Action::Load(address)) => self.loaded(self.flow.uncast(address), depth),
            Some(Action::Call(call)) => self.result(call, depth),
            Some(Action::Allocate) if self.flow.block_code(value).is_some() => Term::new(BLOCK_LITERAL, Kind::Block),
            Some(Action::Allocate | Action::Element(_)) => {
                let place = self.place_within(value, depth);
                Term::new(place.address(), place.kind)
            }
            Some(Action::Choose(values)) => {
                let mut choices = values.iter().filter(|&&value| value != "null");
                let mut next = |depth| choices.next().map(|value| self.value_within(value, depth));
                match (next(depth), next(depth / 2)) {
                    (Some(one), Some(other)) if one.text != other.text => {
                        Term::temporary(format!("… ? {} : {}", one.text, other.text))
                    }
                    (one, _) => one.unwrap_or_else(|| Term::temporary("nil")),
                }
            }
            Some(_) => Term::temporary("…"),
            None if value == "null" => Term::temporary("nil"),
            None if value.starts_with("@__block_literal_global") => Term::new(BLOCK_LITERAL, Kind::Block),
            None if value.starts_with('%') => Term::new(unescaped(value), Kind::Parameter),
            None if value.parse::<i64>().is_ok() => Term::temporary(value),
            // A short string literal is a tagged pointer, which the IR writes as a cast integer.
            None if value.contains(".objc_str") || value.starts_with("(i64 ") => Term::temporary("@\"…\""),
            None => Term::temporary("…"),
        }
    }

    fn loaded(&self, address: Value<'ir>, depth: u8) -> Term<'ir> {
        if let Some(class) = bare(address).strip_prefix("._OBJC_REF_CLASS_") {
            return Term::temporary(unescaped(class));
        }
        if let (Operand::Variable(variable), true) = (self.operand, self.flow.is_on_stack(address)) {
            return variable.clone();
        }
        match self.parked_in(address) {
            Some(value) => self.value_within(value, depth),
            None => self.place_within(address, depth).first_part(),
        }
    }

    /// The one value that clang keeps in an unnamed stack slot.
    pub fn parked_in(&self, address: Value<'ir>) -> Option<Value<'ir>> {
        let is_unnamed = self.flow.is_on_stack(address) && self.flow.variable_at(address).is_none();
        let &[store] = self.flow.stores_to(address) else { return None };
        match self.flow.function.body[store].action {
            Action::Store { value, .. } if is_unnamed && value != "null" && !address.starts_with("%icr.temp") => {
                Some(value)
            }
            _ => None,
        }
    }

    fn result(&self, call: &Call<'ir>, depth: u8) -> Term<'ir> {
        let argument = |position| self.value_within(call.argument(position), depth);
        match Operation::of(call.callee) {
            Some(operation) if operation.returns_its_argument() => return argument(0),
            Some(Operation::InitWeak | Operation::StoreWeak) => return argument(1),
            Some(Operation::LoadWeak | Operation::LoadWeakRetained) => {
                return self.place_within(call.argument(0), depth).first_part();
            }
            _ => {}
        }
        let message = |receiver: &str, selector: &str| {
            let receiver = if receiver.chars().count() > LONGEST_RECEIVER { "…" } else { receiver };
            match selector.split_once(':') {
                Some((keyword, _)) => format!("[{receiver} {keyword}:…]"),
                None => format!("[{receiver} {selector}]"),
            }
        };
        let is_super = self.flow.defining_call(call.callee).is_some_and(|lookup| lookup.callee.ends_with("_super"));
        Term::temporary(match (self.selector(call), call.callee) {
            (Some(selector), _) if is_super => message("super", &selector),
            (Some(selector), _) => message(&argument(0).text, &selector),
            (_, "@objc_alloc") => message(&argument(0).text, "alloc"),
            (_, "@objc_allocWithZone") => message(&argument(0).text, "allocWithZone:"),
            (_, "@objc_alloc_init") => message(&message(&argument(0).text, "alloc"), "init"),
            (_, "@objc_begin_catch" | "@__cxa_begin_catch") => "exception".into(),
            (_, callee) if callee.starts_with('@') => match self.declarations.function_name(callee) {
                direct if is_method_name(&direct) => {
                    message(&argument(0).text, direct.trim_end_matches(']').rsplit(' ').next().unwrap_or_default())
                }
                name => format!("{name}({})", if call.arguments.is_empty() { "" } else { "…" }),
            },
            (_, callee) => {
                let field = self.flow.loaded_from(callee).and_then(|address| self.flow.element(address));
                match field.filter(|field| field.aggregate.contains("__block_literal_generic")) {
                    Some(_) => format!("{}({})", argument(0).text, if call.arguments.len() > 1 { "…" } else { "" }),
                    None => format!("{}(…)", self.value_within(callee, depth).text),
                }
            }
        })
    }
}
