//! The reader of LLVM IR: it accepts any text, and every walk over what it read ends.

#![no_main]

#[path = "../../crates/cli/src/explain/ir/mod.rs"]
mod ir;

use ir::{Element, Module, NodeId, syntax};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let module = Module::parse(text);
    for function in &module.functions {
        for instruction in &function.body {
            assert!(text[module.offset_of(instruction)..].starts_with(instruction.text));
            assert!(instruction.block < function.labels.len());
            instruction.successors().for_each(drop);
            for argument in instruction.call().iter().flat_map(|call| &call.arguments) {
                Element::from_constant(argument).iter().flat_map(Element::path).for_each(drop);
            }
        }
    }
    for name in syntax::global_names(text) {
        let _ = (syntax::unescaped(name), module.global_variable(name));
    }
    for node in (0..8).filter_map(|number| module.node(NodeId::parse(&format!("!{number}")))) {
        let _ = (node.name(), node.file(), node.record(), node.member(1), node.member_at(8), node.has_flag("DIFlag"));
        let _ = (node.items().count(), node.chain("scope").count(), node.all_members().count());
    }
    module.metadata.classes().for_each(drop);
});
