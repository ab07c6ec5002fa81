//! What the source declared, according to the debug information: ivars, captures and the names of functions.

use super::ir::syntax::{bare, unescaped};
use super::ir::{Action, Function, Module, Node, Value};
use crate::symbols::names::demangled;
use rustc_hash::FxHashMap;

/// Stands for a lambda's class in the names of its members.
pub const UNNAMED_CLASS: &str = "(lambda)";

pub struct Declarations<'ir> {
    pub module: &'ir Module<'ir>,
    /// By class name and ivar name, both still escaped.
    ivars: FxHashMap<(&'ir str, &'ir str), Node<'ir>>,
}

pub struct Ivar<'ir> {
    pub name: String,
    pub declaration: Option<Node<'ir>>,
}

impl<'ir> Declarations<'ir> {
    pub fn new(module: &'ir Module<'ir>) -> Self {
        let name = |node: Node<'ir>| node.field("name").map_or("", bare);
        let ivars = module.metadata.classes().flat_map(|class| {
            let class_name = name(class);
            class.all_members().map(move |ivar| ((class_name, name(ivar)), ivar))
        });
        Self { module, ivars: ivars.collect() }
    }

    /// The ivar whose offset is kept in `global`.
    pub fn ivar(&self, global: Value<'ir>) -> Option<Ivar<'ir>> {
        let mut parts = bare(global).strip_prefix("__objc_ivar_offset_")?.split('.');
        let (class, name) = (parts.next()?, parts.next()?);
        Some(Ivar { name: unescaped(name), declaration: self.ivars.get(&(class, name)).copied() })
    }

    /// The `@property` that a synthesized accessor belongs to.
    pub fn property_of(&self, accessor: &Function<'ir>) -> Option<Node<'ir>> {
        accessor.body.iter().find_map(|instruction| match instruction.action {
            Action::Load(global) => self.ivar(global)?.declaration?.link("extraData"),
            _ => None,
        })
    }

    /// The type of the literal whose code is `block`: the five fields of every block, then its captures.
    pub fn block_literal(&self, block: &Function<'ir>) -> Option<Node<'ir>> {
        let literal = block.body.iter().find_map(|instruction| match instruction.action {
            Action::Describe { variable, .. } => self.module.metadata.node(variable),
            _ => None,
        })?;
        literal.link("type")?.record()
    }

    /// A function's name as the source writes it, with its C++ scopes.
    pub fn function_name(&self, symbol: Value<'_>) -> String {
        let subprogram = self.module.function(symbol).and_then(|function| self.module.node(function.subprogram));
        match subprogram.and_then(|subprogram| Some((subprogram, subprogram.name()?))) {
            Some((_, name)) if is_method_name(&name) => name,
            Some((subprogram, _)) => {
                let scopes = subprogram.chain("scope").filter(|scope| !scope.is("DIFile"));
                let mut names: Vec<String> = scopes.filter_map(scope_name).collect();
                names.reverse();
                names.join("::")
            }
            None => demangled(unescaped(symbol)),
        }
    }
}

fn scope_name(scope: Node<'_>) -> Option<String> {
    match scope.name() {
        // Some clangs name a lambda's destructor after the file's path.
        Some(name) if name.starts_with("~(") => Some("~".into()),
        None if scope.has_tag("DW_TAG_class_type") => Some(UNNAMED_CLASS.into()),
        name => name,
    }
}

pub fn is_method_name(name: &str) -> bool {
    name.starts_with("-[") || name.starts_with("+[")
}
