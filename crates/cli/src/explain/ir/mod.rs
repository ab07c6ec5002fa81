//! A reader for the LLVM IR text that clang 14 and later print.
//!
//! It borrows from the text, keeps only what attribution needs, and accepts anything: a line that it does not
//! understand is skipped. LLVM's own parser would tie objarc to one LLVM version, where users bring their own clang.

mod debug;
mod instruction;
pub mod syntax;

pub use debug::{Metadata, Node, NodeId};
pub use instruction::{Action, Call, Element, Instruction, Value};

use instruction::attachment;
use rustc_hash::FxHashMap;
use syntax::{leading_name, offset_in};

#[derive(Default)]
pub struct Module<'ir> {
    pub text: &'ir str,
    pub functions: Vec<Function<'ir>>,
    pub metadata: Metadata<'ir>,
    function_numbers: FxHashMap<Value<'ir>, usize>,
    globals: FxHashMap<Value<'ir>, &'ir str>,
}

pub struct Function<'ir> {
    pub symbol: Value<'ir>,
    pub subprogram: Option<NodeId>,
    /// The label of each basic block, without its `%`.
    pub labels: Vec<&'ir str>,
    pub body: Vec<Instruction<'ir>>,
}

impl<'ir> Module<'ir> {
    pub fn parse(text: &'ir str) -> Self {
        let mut module = Self { text, ..Self::default() };
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            if line.starts_with('!') {
                module.metadata.add(line);
            } else if line.starts_with('@') {
                let name = leading_name(line);
                module.globals.insert(name, &line[name.len()..]);
            } else if line.starts_with("define ") {
                let function = Function::parse(text, line, lines.by_ref().take_while(|&line| line != "}"));
                module.function_numbers.insert(function.symbol, module.functions.len());
                module.functions.push(function);
            }
        }
        module
    }

    pub fn function(&self, symbol: Value<'_>) -> Option<&Function<'ir>> {
        self.function_numbers.get(symbol).map(|&number| &self.functions[number])
    }

    /// The type, initialiser and attachments of a global.
    pub fn global(&self, name: Value<'_>) -> Option<&'ir str> {
        self.globals.get(name).copied()
    }

    /// The source variable that a global is.
    pub fn global_variable(&self, name: Value<'_>) -> Option<Node<'_>> {
        self.node(attachment(self.global(name)?, "!dbg "))?.link("var")
    }

    pub fn node(&self, id: Option<NodeId>) -> Option<Node<'_>> {
        self.metadata.node(id?)
    }

    /// A number that tells `instruction` from all others in the module: where its text starts.
    pub fn offset_of(&self, instruction: &Instruction<'_>) -> usize {
        offset_in(self.text, instruction.text)
    }
}

impl<'ir> Function<'ir> {
    fn parse(text: &'ir str, heading: &'ir str, lines: impl Iterator<Item = &'ir str>) -> Self {
        let mut labels = Vec::new();
        let mut statements: Vec<(std::ops::Range<usize>, usize)> = Vec::new();
        for line in lines {
            let content = line.trim_ascii();
            let start = offset_in(text, content);
            // An invoke, a landing pad and a switch go on over several lines.
            let continues = (line.starts_with("   ") && !content.starts_with('#')) || content.starts_with(']');
            match statements.last_mut() {
                _ if content.is_empty() || content.starts_with(';') => {}
                _ if !line.starts_with(' ') => labels.extend(syntax::split(line, b':').next()),
                Some((span, _)) if continues => span.end = start + content.len(),
                _ => {
                    if labels.is_empty() {
                        labels.push("");
                    }
                    statements.push((start..start + content.len(), labels.len() - 1));
                }
            }
        }
        Self {
            symbol: syntax::split(heading, b' ').find(|word| word.starts_with('@')).map_or("", leading_name),
            subprogram: attachment(heading, "!dbg "),
            labels,
            body: statements.into_iter().map(|(span, block)| Instruction::parse(&text[span], block)).collect(),
        }
    }
}
