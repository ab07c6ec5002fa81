//! `objarc explain`, as a user runs it. `CLANG` picks the compiler; `make test-compilers` tries each.

mod sandbox;

use sandbox::{Finish, Sandbox, repository};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

const SMALL: &str = "void use(id);\nvoid demo(id thing) {\n    id other = thing;\n    use(other);\n}\n";

fn sample(name: &str) -> String {
    format!("{}/tests/explain/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn with_file(name: &str, contents: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
    fs::write(sandbox.path(name), contents).unwrap();
    sandbox
}

fn text(sandbox: &Sandbox, arguments: &[&str]) -> String {
    sandbox.objarc(&["explain"]).args(arguments).succeed().stdout
}

fn json(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    serde_json::from_str(&text(sandbox, &[&["--json", "-"], arguments].concat())).unwrap()
}

fn refusal(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let done = sandbox.objarc(&["explain"]).args(arguments).finish();
    assert_eq!((done.status.code(), &*done.stdout), (Some(1), ""), "{}", done.stderr);
    done.stderr
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn word(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn calls(report: &Value) -> impl Iterator<Item = &Value> {
    list(&report["functions"]).iter().flat_map(|function| list(&function["calls"]))
}

/// Each call as `LINE call(arguments)`, followed by the fields that `extra` names.
fn outline(report: &Value, extra: &[&str]) -> Vec<String> {
    let describe = |call: &Value| {
        let extra: String = extra.iter().map(|field| format!(" {}", word(&call[field]))).collect();
        format!("{} {}({}){extra}", call["line"], word(&call["call"]), word(&call["arguments"]))
    };
    calls(report).map(describe).collect()
}

/// How often each function calls each part of the runtime.
type Census = BTreeMap<(String, String), usize>;

/// Counts by searching the text of the IR, sharing nothing with the command's reader. It takes every `llvm.objc`
/// intrinsic but the markers that compile to nothing, so a new kind of call fails the test.
fn census_of_ir(ir: &str) -> Census {
    let families = ["retain", "release", "autorelease", "storeStrong", "getProperty", "setProperty"];
    let is_counted = |name: &str| match name.strip_prefix("objc_") {
        // These copy a plain struct under a lock, and own nothing.
        Some("getPropertyStruct" | "setPropertyStruct") => false,
        Some(rest) => {
            rest.ends_with("Weak") || rest.contains("WeakRet") || families.iter().any(|start| rest.starts_with(start))
        }
        None if name.starts_with("llvm.objc.") => !name.contains("clang.arc"),
        None => ["_Block_object_", "__destructor_", "__copy_constructor_"].iter().any(|start| name.starts_with(start)),
    };
    let mut census = Census::new();
    let mut function = "";
    for line in ir.lines() {
        if line.starts_with("define ") {
            let name = line.split_once('@').unwrap().1;
            function = name.strip_prefix('"').map_or(name.split('(').next(), |name| name.split('"').next()).unwrap();
        } else if line.starts_with(' ') && (line.contains("call ") || line.contains("invoke ")) {
            let names = line.split('@').skip(1).map(|rest| rest.split([' ', '(', ')', ',']).next().unwrap());
            for name in names.filter(|name| is_counted(name)) {
                *census.entry((function.into(), name.replace("llvm.objc.", "objc_"))).or_default() += 1;
            }
        }
    }
    census
}

/// `name_of` says which call, if any, an entry stands for. A shared helper is counted once.
fn census_of_report(report: &Value, name_of: impl Fn(&Value) -> Option<&str>) -> Census {
    let functions: BTreeMap<&str, &Value> =
        list(&report["functions"]).iter().map(|function| (word(&function["symbol"]), function)).collect();
    let mut census = Census::new();
    for (symbol, function) in functions {
        for name in list(&function["calls"]).iter().filter_map(&name_of) {
            *census.entry((symbol.into(), name.into())).or_default() += 1;
        }
    }
    census
}

fn ir(sandbox: &Sandbox, arguments: &[&str]) -> String {
    sandbox.objarc(&["cc", "-fobjc-arc", "-S", "-emit-llvm", "-o", "-"]).args(arguments).succeed().stdout
}

/// Checks that the JSON and the text both hold every call that clang inserts, and returns how many there are.
fn check_complete(source: &Path, level: &str) -> usize {
    let sandbox = Sandbox::new();
    let contents = fs::read_to_string(source).unwrap();
    let flags = contents.lines().next().unwrap().strip_prefix("// flags:").unwrap_or_default();
    let support = format!("-I{}", repository().join("tests/support").display());
    let arguments: Vec<&str> = flags.split_whitespace().chain([level, &support, source.to_str().unwrap()]).collect();
    // With -g, as `explain` has it, clang gives some blocks other symbols.
    let expected = census_of_ir(&ir(&sandbox, &[&arguments[..], &["-g", "-Xclang", "-disable-llvm-passes"]].concat()));

    let page = text(&sandbox, &[&arguments[..], &["--json", "report.json"]].concat());
    let report: Value = serde_json::from_slice(&fs::read(sandbox.path("report.json")).unwrap()).unwrap();
    let inserted = census_of_report(&report, |call| (call["fate"] != "added").then(|| word(&call["call"])));
    assert_eq!(inserted, expected, "{} {level}", source.display());
    assert_eq!(page.matches(['↳', '✗']).count(), calls(&report).count(), "{page}");
    assert!(calls(&report).all(|call| call["line"] != 0 && call["why"] != ""), "{page}");
    expected.values().sum()
}

#[test]
fn every_call_in_the_samples_appears() {
    for (name, level) in [("tour.m", "-O0"), ("tour.m", "-O2"), ("tour.mm", "-O0"), ("tour.mm", "-O2")] {
        assert!(check_complete(&PathBuf::from(sample(name)), level) > 5);
    }
}

#[test]
fn every_call_in_the_language_programs_appears() {
    let programs: Vec<PathBuf> =
        repository().join("tests/language").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let sources =
        programs.iter().filter(|path| path.extension().is_some_and(|extension| extension == "m" || extension == "mm"));
    let total: usize = sources.map(|source| check_complete(source, "-O0") + check_complete(source, "-O2")).sum();
    assert!(total > 500, "only {total} calls were counted");
}

#[test]
fn calls_merged_inside_an_inlined_function_are_not_called_removed() {
    let source = "void stop(void) __attribute__((noreturn)); void keep(__weak id *);\n\
                  static void inner(int c) { __weak id a, b; keep(&a); keep(&b);\n\
                  if (c ? a != 0 : b != 0) stop(); }\nvoid outer(int c) { inner(c); }\n";
    let found = outline(&json(&with_file("a.m", source), &["-O2", "--function", "inner", "a.m"]), &["fate"]);
    let releases: Vec<_> = found.iter().filter(|call| call.contains("objc_release")).collect();
    assert!(
        releases.len() == 2 && releases.iter().all(|call| call.ends_with("merged") || call.ends_with("kept")),
        "{found:#?}"
    );
}

#[test]
fn the_samples_get_the_calls_that_their_comments_give() {
    for path in ["tour.m", "tour.mm"].map(sample) {
        let mut expected = Vec::new();
        let mut code_line = 0;
        for (line, number) in fs::read_to_string(&path).unwrap().lines().zip(1..) {
            match line.strip_prefix("//> ") {
                Some(call) => expected.push(format!("{code_line} {call}")),
                None => code_line = number,
            }
        }
        let describe = |call: &Value| {
            let path = if call["exception_path"] == true { "unwinding " } else { "" };
            format!(
                "{} {path}{} {}({})",
                call["line"],
                word(&call["reason"]),
                word(&call["call"]),
                word(&call["arguments"])
            )
        };
        let mut found: Vec<String> = calls(&json(&Sandbox::new(), &[&path])).map(describe).collect();
        expected.retain(|call| found.iter().position(|other| other == call).map(|at| found.remove(at)).is_none());
        assert!(expected.is_empty() && found.is_empty(), "missing: {expected:#?}\nunexpected: {found:#?}");
    }
}

#[test]
fn the_manual_shows_real_output() {
    let manual = fs::read_to_string(repository().join("docs/explain.md")).unwrap();
    let examples: Vec<_> =
        manual.split("```console\n$ objarc explain ").skip(1).map(|rest| rest.split_once('\n').unwrap()).collect();
    assert!(examples.len() >= 2);
    let sandbox = with_file("greeter.m", fs::read(sample("greeter.m")).unwrap());
    for (command, rest) in examples {
        let arguments = shlex::split(command).unwrap();
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        assert_eq!(text(&sandbox, &arguments), rest.split("```").next().unwrap());
    }
}

#[test]
fn the_optimiser_s_removals_are_told_from_like_calls_on_the_same_line() {
    let source = "id make(void) __attribute__((ns_returns_retained));\nvoid use(id);\n\
                  void demo(void) {\n id first = make();\n id alias = first;\n id second = make();\n use(second);\n}\n";
    let sandbox = with_file("a.m", source);
    let report = json(&sandbox, &["-O2", "a.m"]);
    let expected = [
        "5 objc_retain(first) removed",
        "8 objc_release(second) kept",
        "8 objc_release(alias) removed",
        "8 objc_release(first) kept",
    ];
    assert_eq!(outline(&report, &["fate"]), expected);
    let survivors = census_of_report(&report, |call| (call["fate"] != "removed").then(|| word(&call["call"])));
    assert_eq!(survivors, census_of_ir(&ir(&sandbox, &["-O2", "a.m"])));
    assert!(text(&sandbox, &["-O2", "a.m"]).ends_with("4 calls.\nWith -O2: 2 removed, 2 kept.\n"));
    assert_eq!(json(&sandbox, &["-O2", "-O0", "a.m"])["optimisation"], Value::Null);
}

#[test]
fn rewritten_merged_and_inlined_calls_are_marked() {
    let source = "id make(void) __attribute__((ns_returns_retained));\nvoid use(id); void other(id);\n\
                  void weakly(__unsafe_unretained id x) { __weak id w = x; use(w); }\n\
                  void either(int c) { if (c) use(make()); else\n other(make()); }\n\
                  static void inner(void) { use(make()); }\nvoid outer(void) { inner(); }\n";
    let found = outline(&json(&with_file("a.m", source), &["-O2", "a.m"]), &["fate"]);
    for expected in [
        "3 objc_loadWeakRetained(&w) rewritten",
        "4 objc_release(make()) merged",
        "5 objc_release(make()) merged",
        "6 objc_release(make()) kept",
    ] {
        assert!(found.iter().any(|call| call == expected), "{expected} is not in {found:#?}");
    }
}

#[test]
fn a_function_is_chosen_by_any_of_its_names() {
    let sandbox = Sandbox::new();
    let chosen = |name: &str, file: &str| -> Vec<String> {
        let report = json(&sandbox, &["--function", name, &sample(file)]);
        list(&report["functions"]).iter().map(|function| word(&function["kind"]).into()).collect()
    };
    for name in ["-[Person initWithName:boss:]", "[Person initWithName:boss:]", "initWithName:boss:", "load"] {
        assert_eq!(chosen(name, "tour.m"), ["method"], "{name}");
    }
    assert_eq!(chosen("setName:", "tour.m"), ["setter"]);
    let nested = ["function", "block-variable-copy", "block-variable-dispose", "block-copy", "block-dispose", "block"];
    assert_eq!(chosen("blocks", "tour.m"), nested);
    for name in ["store::Box::put", "Box::put", "put"] {
        assert_eq!(chosen(name, "tour.mm"), ["function"], "{name}");
    }
    let error = refusal(&sandbox, &["--function", "-[Person initWithNome:boss:]", &sample("tour.m")]);
    assert!(error.contains("Did you mean:\n    -[Person initWithName:boss:]\n"), "{error}");
}

#[test]
fn a_shared_block_helper_is_shown_with_each_block_s_own_captures() {
    let source = "void run(void (^)(void));\nvoid f(id a) { run(^{ (void)a;\n run(^{ (void)a; });\n }); }\n\
                  void g(id b) { run(^{ (void)b; }); }\n";
    let sandbox = with_file("a.m", source);
    let mut copies = outline(&json(&sandbox, &["a.m"]), &[]);
    copies.retain(|call| call.contains("&copy"));
    copies.sort();
    assert_eq!(
        copies,
        ["2 objc_storeStrong(&copy, a)", "3 objc_storeStrong(&copy, a)", "5 objc_storeStrong(&copy, b)"]
    );
    let page = text(&sandbox, &["a.m"]);
    let below_inner_block = page.lines().skip_while(|line| !line.starts_with("  3 │")).nth(1).unwrap();
    assert!(below_inner_block.contains("the block captures `a` strongly"), "{page}");
}

#[test]
fn manual_counting_is_said_plainly() {
    let source = "void use(id);\nvoid demo(id thing) {\n @autoreleasepool { id other = thing; use(other); }\n}\n";
    for arguments in [&["-fno-objc-arc", "a.m"][..], &["--mrc", "a.m"]] {
        let sandbox = with_file("a.m", source);
        assert!(text(&sandbox, arguments).contains("ARC is off for this file"));
        let report = json(&sandbox, arguments);
        assert_eq!((&report["version"], &report["arc"]), (&Value::from(1), &Value::from(false)));
        assert_eq!(
            outline(&report, &["reason"]),
            ["3 objc_autoreleasePoolPush() pool", "3 objc_autoreleasePoolPop() pool"]
        );
    }
}

#[test]
fn files_as_people_save_them_get_the_same_calls() {
    let clean = "void use(id); void one(id a) { a = 0; }\n// note\nvoid two(id b) {\n    id c = b;\n    c = 0;\n}\n";
    let expected = outline(&json(&with_file("a.m", clean), &["a.m"]), &["why"]);
    assert_eq!(expected.len(), 8);
    let (before, after) = clean.split_once("note").unwrap();
    let gbk = [before.as_bytes(), b"\xd7\xa2\xca\xcd", after.as_bytes()].concat();
    let variants: [(&str, Vec<u8>); 7] = [
        ("a.m", format!("\u{feff}{clean}").into()),
        ("a.m", clean.replace('\n', "\r\n").into()),
        ("a.m", clean.replace('\n', "\r").into()),
        ("a.m", clean.replace("    ", "\t").trim_end().into()),
        ("a.m", clean.replace("note", "注释 \x1b[2J").into()),
        ("a.m", gbk),
        ("my \"files\"/naïve 文件.m", clean.into()),
    ];
    for (name, contents) in variants {
        let sandbox = with_file(name, contents);
        for level in ["-O0", "-O2"] {
            let page = text(&sandbox, &[level, name]);
            assert!(page.contains("\n  1 │ void use(id);") && page.contains("\n  4 │     id c = b;\n"), "{page}");
            assert!(!page.contains(['\x1b', '\r', '\u{feff}']) && page.matches(name).count() == 1, "{page}");
        }
        assert_eq!(outline(&json(&sandbox, &[name]), &["why"]), expected);
    }
}

#[test]
fn calls_in_macros_and_included_files_go_where_they_were_written() {
    let source = "#include \"a.h\"\nvoid demo(void) {\n KEEP(same(0));\n#include \"body.inc\"\n}\n#line 90 \"gone.y\"\nvoid made(id z) {}\n";
    let sandbox = with_file("a.m", source);
    fs::write(
        sandbox.path("a.h"),
        "#define KEEP(x) kept = x\nid kept;\nstatic inline id same(__unsafe_unretained id x) { return x; }\n",
    )
    .unwrap();
    fs::write(sandbox.path("body.inc"), "\nkept = 0;\n").unwrap();
    let report = json(&sandbox, &["a.m"]);
    let mut places: Vec<String> =
        calls(&report).map(|call| format!("{}:{}", word(&call["file"]), call["line"])).collect();
    places.dedup();
    assert_eq!(places, ["a.m:3", "body.inc:2", "a.h:3", "gone.y:90"]);
    let page = text(&sandbox, &["a.m"]);
    assert!(page.contains("\nbody.inc\n  2 │ kept = 0;\n") && page.contains(" 90 │ (source not found)\n"), "{page}");
}

#[test]
fn the_user_s_flags_cannot_hide_the_calls() {
    let sandbox = with_file("a.m", SMALL);
    let expected = outline(&json(&sandbox, &["a.m"]), &["why"]);
    for flags in
        [&["-g0", "-fdiscard-value-names"][..], &["-gline-tables-only", "-c", "-o", "a.o"], &["-flto", "-Werror"]]
    {
        assert_eq!(outline(&json(&sandbox, &[flags, &["a.m"]].concat()), &["why"]), expected, "{flags:?}");
    }
    assert!(!sandbox.path("a.o").exists());
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = with_file("a.m", SMALL);
    fs::write(sandbox.path("broken.m"), "void f(id x) { [x retain]; }\n").unwrap();
    assert!(refusal(&sandbox, &["broken.m"]).contains("broken.m:1:19: error:"));
    assert!(refusal(&sandbox, &["missing.m"]).contains("cannot read missing.m"));
    assert!(refusal(&sandbox, &["a.m", "broken.m"]).contains("takes one source"));
    assert!(refusal(&sandbox, &["-E", "a.m"]).contains("with -E"));
    assert!(refusal(&sandbox, &["--json", "no/folder.json", "a.m"]).contains("cannot write no/folder.json"));
    assert!(refusal(&sandbox, &["--json", "./a.m", "a.m"]).contains("is also an input"));
    assert_eq!(fs::read_to_string(sandbox.path("a.m")).unwrap(), SMALL);
}

#[test]
fn an_unused_static_function_is_pointed_out() {
    let done = with_file("a.m", "static void idle(id x) {}\n").objarc(&["explain", "-Werror", "a.m"]).succeed();
    assert!(done.stderr.contains("unused function 'idle'") && done.stdout.ends_with("No memory-management calls.\n"));
}

#[test]
fn colour_follows_the_environment() {
    let sandbox = with_file("a.m", SMALL);
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = sandbox.objarc(&["explain", "a.m"]);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().copied());
        command.succeed().stdout.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = with_file("a.m", SMALL);
    for arguments in [&["explain", "a.m"][..], &["explain", "--json", "-", "a.m"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = sandbox.objarc(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
    }
}
