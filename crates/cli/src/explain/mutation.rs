//! No text may make the reader, or anything above it, panic or hang. Real IR is damaged at random to check that.

use super::ir::Module;
use super::optimiser::Tagged;
use super::report::Report;
use super::source::Sources;
use super::{attribution, json, selection, text};
use crate::clang::Clang;
use crate::toolchain::ABI_FLAGS;
use std::path::Path;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/explain/tour.m");
const SPLICES: &[&str] = &[
    "\"",
    "(",
    ")",
    "<{",
    "}",
    "[",
    "]",
    ",",
    " ",
    "\n",
    "\n}\n",
    "%",
    "@",
    "!",
    "\\",
    "é",
    "名",
    "-1",
    "4294967295",
    "18446744073709551615",
    "null",
    "bitcast (",
    "getelementptr (",
    ":",
    " = ",
    "\r",
];

/// Takes `inserted` and `optimised` through every stage, and returns how many calls were reported.
fn explain(inserted: &str, optimised: &str) -> usize {
    let mut sources = Sources::new(Path::new(SAMPLE));
    let module = Module::parse(inserted);
    let mut routines = attribution::routines(&module, &mut sources);
    Tagged::new(&module).mark(&Module::parse(optimised), &mut routines);
    let report = Report { is_arc: true, optimisation: Some("-O2".into()), is_excerpt: true, routines };
    text::write(&report, &sources, 80, &mut std::io::sink()).unwrap();
    json::write(&report, &sources, &mut std::io::sink()).unwrap();
    let calls = report.inserted();
    assert!(selection::select(report.routines, "no such name").is_err());
    calls
}

fn sample(flags: &[&str]) -> String {
    let mut clang = Clang::find().unwrap().command();
    clang.args(ABI_FLAGS).args(["-fobjc-arc", "-g", "-fno-discard-value-names", "-S", "-emit-llvm", "-o", "-", SAMPLE]);
    String::from_utf8(clang.args(flags).output().unwrap().stdout).unwrap()
}

fn damaged(ir: &str, random: &mut fastrand::Rng) -> String {
    let mut lines: Vec<String> = ir.lines().map(str::to_owned).collect();
    for _ in 0..random.usize(1..400) {
        let (line, other) = (random.usize(..lines.len()), lines[random.usize(..lines.len())].clone());
        let words: Vec<&str> = lines[line].split(' ').collect();
        let at = random.choice(lines[line].char_indices().collect::<Vec<_>>()).map_or(0, |(at, _)| at);
        match random.u8(..6) {
            0 => lines[line].truncate(at),
            1 => lines[line].insert_str(at, random.choice(SPLICES).unwrap()),
            2 => lines[line] = other,
            // Renaming one word keeps the line well formed, and so makes cycles among values and among nodes.
            kind => {
                let donor = if kind == 3 { &other } else { &lines[line] };
                let new = random.choice(donor.split(' ').collect::<Vec<_>>()).unwrap();
                let old = words[random.usize(..words.len())];
                lines[line] =
                    lines[line].replacen(old.trim_end_matches([',', ')']), new.trim_end_matches([',', ')']), 1);
            }
        }
    }
    lines.join("\n")
}

#[test]
fn damaged_ir_is_read_without_a_panic() {
    let rounds = std::env::var("OBJARC_MUTATION_ROUNDS").map_or(25, |rounds| rounds.parse().unwrap());
    let optimised = sample(&["-O2"]);
    for ir in [sample(&["-O0"]), sample(&["-O2", "-Xclang", "-disable-llvm-passes"])] {
        assert!(explain(&ir, &optimised) > 50, "the sample should be read whole");
        for seed in 0..rounds {
            let random = &mut fastrand::Rng::with_seed(seed);
            let (inserted, optimised) = (damaged(&ir, random), damaged(&optimised, random));
            assert!(std::panic::catch_unwind(|| explain(&inserted, &optimised)).is_ok(), "seed {seed}");
        }
    }
}

#[test]
fn circular_and_unfinished_ir_is_read_to_its_end() {
    let ir = r#"define void @f() !dbg !1 {
  %a = bitcast ptr %a to ptr
  %b = phi ptr [ %b, %x ], [ %c, %x ]
  %c = getelementptr ptr, ptr %c, i64 %c
  %d = load ptr, ptr %d
  %e = call ptr @llvm.objc.retain(ptr %e), !dbg !2
  call void @llvm.objc.release(ptr %a), !dbg !2
  call void @llvm.objc.release(ptr %b)
  call void @llvm.objc.storeStrong(ptr %c, ptr %d)
  call void @llvm.objc.copyWeak()
  call void @__destructor_8(ptr %d)
}
!1 = !DISubprogram(name: "-[", scope: !1)
!2 = !DILocation(line: 4294967295, scope: !2, inlinedAt: !2)
define void @__destructor_8(ptr %dst) {
  call void @__destructor_8(ptr %dst)
  call void @llvm.objc.release(ptr @"unfinished"#;
    assert_eq!(explain(ir, ir), 7);
}
