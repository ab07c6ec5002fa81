//! Holds Foundation's headers to its code: all that they declare must exist, with the declared types.
//!
//! clang lists the declarations, and a generated program compares each one's `@encode` with what the library has.

mod sandbox;

use sandbox::{Finish, Sandbox, repository};
use serde_json::Value;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::fs;

const CHECKER: &str = include_str!("declarations.m");

fn children(node: &Value) -> impl Iterator<Item = &Value> {
    node["inner"].as_array().into_iter().flatten()
}

fn of_kind<'a>(node: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    children(node).filter(move |child| child["kind"] == kind)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("clang's dump has {value} where text was expected"))
}

/// Follows the current file through `node`. The dump names a file only when it differs from the last one named.
fn follow_file<'a>(node: &'a Value, file: &mut &'a str) {
    match node {
        Value::Object(fields) => {
            *file = node["file"].as_str().unwrap_or(file);
            let in_order = ["spellingLoc", "expansionLoc", "loc", "range", "begin", "end", "inner"];
            in_order.iter().filter_map(|name| fields.get(*name)).for_each(|field| follow_file(field, file));
        }
        Value::Array(items) => items.iter().for_each(|item| follow_file(item, file)),
        _ => {}
    }
}

/// The top-level declarations in Foundation's headers, and in the test's own.
fn declarations(unit: &Value) -> Vec<&Value> {
    let mut file = "";
    let mut found = Vec::new();
    for node in children(unit) {
        follow_file(node, &mut file);
        if node["isImplicit"] != true && (file.contains("/objarc-foundation/") || file.ends_with("all.h")) {
            found.push(node);
        }
    }
    found
}

/// A C expression for the encodings of `result`, then `hidden`, then the parameters of `node`.
fn encodings(result: &str, hidden: &[&str], node: &Value) -> String {
    let parameters = of_kind(node, "ParmVarDecl").map(|parameter| text(&parameter["type"]["qualType"]));
    let all = [result].into_iter().chain(hidden.iter().copied()).chain(parameters);
    let encode = |name: &str| match name {
        // The parameter has decayed, but a method's encoding keeps the array.
        _ if name.contains("__va_list_tag") => "@encode(va_list), ".to_owned(),
        _ => format!("@encode({name}), "),
    };
    format!("(const char *[]){{{}NULL}}", all.map(encode).collect::<String>())
}

#[derive(Default)]
struct Program<'a> {
    protocols: HashMap<&'a str, &'a Value>,
    type_parameters: BTreeSet<&'a str>,
    checks: String,
}

impl<'a> Program<'a> {
    fn add(&mut self, node: &'a Value) {
        let name = node["name"].as_str().unwrap_or_default();
        match text(&node["kind"]) {
            "ObjCInterfaceDecl" if node["super"]["name"].is_string() || children(node).any(is_member) => {
                let superclass = node["super"]["name"].as_str().unwrap_or("nil");
                writeln!(self.checks, "check_class({name:?}, {superclass:?});").unwrap();
                self.add_members(name, node);
            }
            "ObjCCategoryDecl" => self.add_members(text(&node["interface"]["name"]), node),
            "FunctionDecl" if of_kind(node, "CompoundStmt").next().is_none() => {
                let signature = text(&node["type"]["qualType"]);
                let result = signature.split_once('(').expect("a function has parameters").0;
                writeln!(self.checks, "check_function({name:?}, {});", encodings(result, &[], node)).unwrap();
            }
            "VarDecl" if node["storageClass"] == "extern" => writeln!(self.checks, "check_symbol({name:?});").unwrap(),
            _ => {}
        }
    }

    /// clang lists a property's accessors as methods.
    fn add_members(&mut self, class: &str, node: &'a Value) {
        self.type_parameters.extend(of_kind(node, "ObjCTypeParamDecl").map(|parameter| text(&parameter["name"])));
        for method in of_kind(node, "ObjCMethodDecl") {
            let (name, sign) = (text(&method["name"]), if method["instance"] == true { '-' } else { '+' });
            let types = encodings(text(&method["returnType"]["qualType"]), &["id", "SEL"], method);
            writeln!(self.checks, "check_method({sign:?}, {class:?}, {name:?}, {types});").unwrap();
        }
        for name in node["protocols"].as_array().into_iter().flatten().map(|protocol| text(&protocol["name"])) {
            writeln!(self.checks, "check_protocol({class:?}, {name:?});").unwrap();
            if let Some(&protocol) = self.protocols.get(name) {
                self.add_members(class, protocol);
            }
        }
    }
}

fn is_member(node: &Value) -> bool {
    node["kind"] == "ObjCMethodDecl"
}

/// What is wrong with the headers, once `extra` is added to them: a line for each fault.
fn faults(extra: &str) -> BTreeSet<String> {
    let sandbox = Sandbox::new();
    let mut all = String::new();
    let include = repository().join("crates/foundation/include");
    for header in walkdir::WalkDir::new(&include).into_iter().map(|entry| entry.unwrap().into_path()) {
        if header.extension().is_some_and(|extension| extension == "h") {
            writeln!(all, "#include <{}>", header.strip_prefix(&include).unwrap().display()).unwrap();
        }
    }
    fs::write(sandbox.path("all.h"), all + extra).unwrap();
    let mut dump = sandbox.objarc(&["cc", "-fno-objc-arc", "-fsyntax-only", "-x", "objective-c", "all.h"]);
    // For a GNU runtime, clang crashes as it names a protocol's method in the dump.
    dump.args(["-Xclang", "-ast-dump=json", "-Xclang", "-fobjc-runtime=macosx-10.15"]);
    let unit: Value = serde_json::from_str(&dump.succeed().stdout).unwrap();

    let protocols = of_kind(&unit, "ObjCProtocolDecl").filter(|node| children(node).next().is_some());
    let protocols = protocols.map(|node| (text(&node["name"]), node)).collect();
    let mut program = Program { protocols, ..Program::default() };
    declarations(&unit).into_iter().for_each(|node| program.add(node));
    let aliases: String = program.type_parameters.iter().map(|name| format!("typedef id {name};\n")).collect();
    fs::write(sandbox.path("checks.h"), aliases + &program.checks).unwrap();
    fs::write(sandbox.path("checker.m"), CHECKER).unwrap();
    sandbox.objarc(&["cc", "-fno-objc-arc", "-w", "checker.m", "-ldl", "-o", "checker"]).succeed();
    sandbox.command(sandbox.path("checker")).succeed().stdout.lines().map(str::to_owned).collect()
}

#[test]
fn all_that_the_headers_declare_is_implemented() {
    let faults = faults("");
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_kind_of_fault_is_found() {
    let found = faults(
        "@interface NSException (Wrong) <NSMutableCopying>\n\
         @property int missing;\n\
         - (double)_ARCCompliantRetainRelease;\n\
         @end\n\
         @interface NSMissing : NSObject\n@end\n\
         extern NSString *const NSMissingName;\n\
         void NSMissingFunction(void);\n\
         int objarc_function_types(const char *name);\n",
    );
    let expected = [
        "-[NSException _ARCCompliantRetainRelease] is declared as d@: but implemented as v@:",
        "-[NSException missing] is missing",
        "-[NSException setMissing:] is missing",
        "NSException does not adopt NSMutableCopying",
        "-[NSException mutableCopyWithZone:] is missing",
        "NSMissing is missing, or is no subclass of NSObject",
        "NSMissingName is missing",
        "NSMissingFunction is missing",
        "objarc_function_types is declared as i* but implemented as **",
    ];
    for fault in expected {
        assert!(found.contains(fault), "{fault} is not among {found:#?}");
    }
}
