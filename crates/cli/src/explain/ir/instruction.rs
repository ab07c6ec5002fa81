//! One instruction, reduced to what attribution needs.

use super::debug::NodeId;
use super::syntax::{leading_name, operand, parenthesised, split};

/// `%local`, `@global`, `null`, a number, or a constant `getelementptr`, as the IR spells it.
pub type Value<'ir> = &'ir str;

pub struct Instruction<'ir> {
    /// All of its lines, as a slice of the module's text.
    pub text: &'ir str,
    pub result: Option<Value<'ir>>,
    pub action: Action<'ir>,
    pub location: Option<NodeId>,
    /// Its basic block, as an index into the function's labels.
    pub block: usize,
}

pub enum Action<'ir> {
    Allocate,
    Load(Value<'ir>),
    Store {
        value: Value<'ir>,
        address: Value<'ir>,
    },
    Cast(Value<'ir>),
    Element(Element<'ir>),
    /// A `phi` or a `select`.
    Choose(Vec<Value<'ir>>),
    Call(Call<'ir>),
    Return(Value<'ir>),
    /// Debug information: `variable` is stored at `value` or, if not `is_address`, has that value.
    Describe {
        value: Value<'ir>,
        variable: NodeId,
        is_address: bool,
    },
    Other,
}

/// A `getelementptr`.
#[derive(Clone, Copy)]
pub struct Element<'ir> {
    pub aggregate: &'ir str,
    pub base: Value<'ir>,
    /// The last index.
    pub index: Value<'ir>,
    /// Whether the index picks a part of `aggregate`, rather than stepping over whole ones.
    pub is_inner: bool,
    fields: &'ir str,
}

pub struct Call<'ir> {
    pub callee: Value<'ir>,
    pub arguments: Vec<Value<'ir>>,
    /// The function in a `clang.arc.attachedcall` bundle, which runs on the result.
    pub attached: Option<Value<'ir>>,
    /// For a message send, the node that holds its selector.
    pub message: Option<NodeId>,
}

impl<'ir> Instruction<'ir> {
    pub fn parse(text: &'ir str, block: usize) -> Self {
        let name = leading_name(text);
        let (result, body) = match text[name.len()..].strip_prefix(" = ") {
            Some(body) => (Some(name), body),
            None => (None, text),
        };
        let location = match body.strip_prefix("#dbg_").and_then(parenthesised) {
            Some((_, fields, _)) => split(fields, b',').last().and_then(NodeId::parse),
            None => attachment(body, "!dbg "),
        };
        Self { text, result, action: Action::parse(body).unwrap_or(Action::Other), location, block }
    }

    pub fn call(&self) -> Option<&Call<'ir>> {
        match &self.action {
            Action::Call(call) => Some(call),
            _ => None,
        }
    }

    /// The blocks that can run next when nothing is thrown.
    pub fn successors(&self) -> impl Iterator<Item = Value<'ir>> {
        let text = self.text.split(" unwind label ").next().unwrap_or_default();
        text.match_indices("label %").map(move |(at, _)| leading_name(&text[at + "label ".len()..]))
    }
}

impl<'ir> Action<'ir> {
    fn parse(body: &'ir str) -> Option<Self> {
        if let Some(record) = body.strip_prefix("#dbg_") {
            let (kind, fields, _) = parenthesised(record)?;
            return Self::describe(kind, &split(fields, b',').map(operand).collect::<Vec<_>>());
        }
        let (opcode, rest) = body.split_once(' ')?;
        let mut fields = split(rest, b',');
        Some(match opcode {
            "alloca" => Self::Allocate,
            "load" => Self::Load(address_operand(fields.nth(1)?)),
            "store" => Self::Store { value: operand(fields.next()?), address: address_operand(fields.next()?) },
            "bitcast" | "zext" | "sext" | "addrspacecast" => Self::Cast(operand(fields.next()?)),
            "getelementptr" => Self::Element(Element::from_fields(rest)?),
            "select" => Self::Choose(fields.skip(1).take(2).map(operand).collect()),
            "phi" => Self::Choose(fields.filter_map(incoming_value).collect()),
            "ret" => Self::Return(operand(fields.next()?)),
            "call" | "invoke" | "tail" | "notail" | "musttail" => {
                let call = Call::parse(rest)?;
                match call.callee.strip_prefix("@llvm.dbg.") {
                    Some(kind) => Self::describe(kind, &call.arguments)?,
                    None => Self::Call(call),
                }
            }
            _ => Self::Other,
        })
    }

    fn describe(kind: &str, fields: &[Value<'ir>]) -> Option<Self> {
        let (value, variable, is_address) = match (kind, fields) {
            ("assign", &[_, variable, _, _, address, ..]) => (address, variable, true),
            (_, &[value, variable, expression, ..]) => {
                (value, variable, kind == "declare" || expression == "!DIExpression(DW_OP_deref)")
            }
            _ => return None,
        };
        Some(Self::Describe { value, variable: NodeId::parse(variable)?, is_address })
    }
}

impl<'ir> Element<'ir> {
    /// Reads a constant `getelementptr`.
    pub fn from_constant(value: Value<'ir>) -> Option<Self> {
        Self::from_fields(parenthesised(value.strip_prefix("getelementptr")?)?.1)
    }

    fn from_fields(text: &'ir str) -> Option<Self> {
        let mut fields = split(text, b',').take_while(|field| !field.starts_with('!'));
        let mut aggregate = fields.next()?;
        while let Some(("inbounds" | "nuw" | "nusw", rest)) = aggregate.split_once(' ') {
            aggregate = rest;
        }
        let base = operand(fields.next()?);
        let (position, index) = fields.enumerate().last()?;
        Some(Self { aggregate, base, index: operand(index), is_inner: position > 0, fields: text })
    }

    /// The indices that pick a part of `aggregate`. Only a constant has more than one.
    pub fn path(&self) -> impl Iterator<Item = Value<'ir>> + use<'ir> {
        split(self.fields, b',').take_while(|field| !field.starts_with('!')).skip(3).map(operand)
    }
}

impl<'ir> Call<'ir> {
    fn parse(text: &'ir str) -> Option<Self> {
        let mut previous = "";
        let (callee, arguments) = split(text, b' ').find_map(|word| {
            let is_cast = std::mem::replace(&mut previous, word) == "bitcast";
            let (head, inside, tail) = parenthesised(word)?;
            if is_cast {
                Some((operand(inside), parenthesised(tail)?.1))
            } else {
                head.starts_with(['@', '%']).then_some((head, inside))
            }
        })?;
        let attached = text.split_once("\"clang.arc.attachedcall\"").and_then(|(_, rest)| parenthesised(rest));
        Some(Self {
            callee,
            arguments: split(arguments, b',').map(operand).collect(),
            attached: attached.map(|(_, function, _)| operand(function)),
            message: attachment(text, "!GNUObjCMessageSend "),
        })
    }

    /// The argument at `position`, or an empty value.
    pub fn argument(&self, position: usize) -> Value<'ir> {
        self.arguments.get(position).copied().unwrap_or_default()
    }
}

/// An atomic access has its ordering after the address.
fn address_operand(field: &str) -> Value<'_> {
    match field.rsplit_once(' ') {
        Some((address, "unordered" | "monotonic" | "acquire" | "release" | "seq_cst")) => operand(address),
        _ => operand(field),
    }
}

/// The value in a phi's `[ value, %block ]`.
fn incoming_value(field: &str) -> Option<Value<'_>> {
    let pair = split(field, b' ').last()?.strip_prefix('[')?;
    split(pair, b',').next().map(operand)
}

/// The node that follows `key` among the attachments that end a line.
pub fn attachment(text: &str, key: &str) -> Option<NodeId> {
    NodeId::parse(text.rsplit_once(key)?.1.split([',', ' ']).next()?)
}
