use crate::PRINT_VALUE;
use crate::sandbox::{Finish, Sandbox};
use std::fs;
use std::os::unix::fs::PermissionsExt;

/// Runs `objarc run` with a clang that runs the file `after` at the end of each job. Returns the output and the jobs' log.
fn watched(sandbox: &Sandbox, line: &str) -> (String, String) {
    if !sandbox.path("watcher").exists() {
        sandbox.script("watcher", "echo \"$@\" >>jobs\nclang \"$@\" || exit\n[ ! -e after ] || . ./after");
    }
    sandbox.write("jobs", "");
    let output = sandbox.shell(&format!("CLANG=./watcher objarc run {line} || echo failed"));
    (output, sandbox.shell("cat jobs"))
}

#[test]
fn only_what_changed_is_compiled() {
    let sandbox = Sandbox::with(&[("a.m", &format!("extern int VALUE;\n{PRINT_VALUE}")), ("b.m", "int VALUE = 1;")]);
    assert_eq!(watched(&sandbox, "a.m b.m").0, "1");
    assert_eq!(watched(&sandbox, "a.m b.m -- other arguments"), ("1".into(), String::new()));
    sandbox.write("b.m", "int VALUE = 2;");
    let (output, jobs) = watched(&sandbox, "a.m b.m");
    assert!(output == "2" && jobs.contains(" b.m") && jobs.lines().count() == 1, "{output} {jobs}");
}

#[test]
fn a_link_of_clang_s_own_temporary_objects_is_not_repeated() {
    let sandbox = Sandbox::with(&[("a.m", &format!("extern int VALUE;\n{PRINT_VALUE}"))]);
    for value in ["1", "2"] {
        sandbox.shell(&format!("echo 'int VALUE = {value};' >v.c; objarc cc -c -emit-llvm v.c"));
        sandbox.write("a.m", &format!("extern int VALUE; // {value}\n{PRINT_VALUE}"));
        assert_eq!(sandbox.output_of("run a.m v.bc"), value);
    }
}

#[test]
fn a_changed_header_is_noticed_even_with_its_old_size_and_time() {
    let header = "odd #$ 名/value.h";
    let sandbox =
        Sandbox::with(&[("a.m", &format!("#include \"{header}\"\n{PRINT_VALUE}")), (header, "#define VALUE 1")]);
    assert_eq!(sandbox.output_of("run a.m"), "1");
    let time = fs::metadata(sandbox.path(header)).unwrap().modified().unwrap();
    fs::File::open(sandbox.write(header, "#define VALUE 2")).unwrap().set_modified(time).unwrap();
    assert_eq!(sandbox.output_of("run a.m"), "2");
}

#[test]
fn a_header_that_shadows_another_is_noticed() {
    let sandbox =
        Sandbox::with(&[("a.m", &format!("#include \"v.h\"\n{PRINT_VALUE}")), ("late/v.h", "#define VALUE 1")]);
    for (header, value) in [("late/v.h", "1"), ("early/v.h", "2"), ("v.h", "3")] {
        sandbox.write(header, &format!("#define VALUE {value}"));
        assert_eq!(sandbox.output_of("run -Iearly -I ./late a.m"), value);
    }
}

#[test]
fn changed_flags_compilers_and_libraries_are_noticed() {
    let sandbox = Sandbox::with(&[("a.m", PRINT_VALUE), ("b.m", &format!("extern int VALUE;\n{PRINT_VALUE}"))]);
    for value in ["1", "2"] {
        assert_eq!(sandbox.output_of(&format!("run -DVALUE={value} a.m")), value);
        sandbox.write("flags", &format!("-DVALUE={value}\r\n"));
        assert_eq!(sandbox.output_of("run @flags a.m"), value);
        sandbox.script("compiler", &format!("exec clang -DVALUE={value} \"$@\""));
        assert_eq!(sandbox.shell("CLANG=./compiler objarc run a.m"), value);
        sandbox.shell(&format!("echo 'int VALUE = {value};' >v.c; cc -c v.c; ar rcs libv.a v.o"));
        assert_eq!(sandbox.output_of("run b.m -L. -lv"), value);
        assert_eq!(sandbox.output_of("run b.m v.o"), value);
        assert_eq!(sandbox.output_of("run b.m -Wl,v.o"), value);
    }
}

#[test]
fn a_file_saved_during_the_build_is_built_again() {
    let sandbox = Sandbox::with(&[("a.m", PRINT_VALUE), ("v.h", "#define VALUE 1")]);
    sandbox.write("after", "case $* in *' -c '*) echo '#define VALUE 2' >v.h; rm after; esac");
    assert_eq!(watched(&sandbox, "-include v.h a.m").0, "1");
    assert_eq!(watched(&sandbox, "-include v.h a.m").0, "2");
}

#[test]
fn an_interrupted_build_leaves_nothing_in_use() {
    let sandbox = Sandbox::with(&[("a.m", PRINT_VALUE)]);
    for (value, job) in [("1", " -c "), ("2", "--ld-path")] {
        sandbox.write("v.h", &format!("#define VALUE {value}"));
        // Spoil the job's output, and end the objarc that started it.
        let spoil = "while [ $1 != -o ]; do shift; done; truncate -s 100 $2; rm after; kill -KILL $PPID";
        sandbox.write("after", &format!("case $* in *'{job}'*) {spoil}; esac"));
        // Without its record of the last link, objarc asks clang again.
        sandbox.shell("rm -f cache/objarc/programs/*/objects/linked");
        assert_eq!(watched(&sandbox, "-include v.h a.m").0, "failed\n");
        assert_eq!(watched(&sandbox, "-include v.h a.m").0, value);
    }
}

#[test]
fn concurrent_first_runs_and_installs_all_work() {
    let sandbox = Sandbox::with(&[("a.m", &format!("#import <Foundation/Foundation.h>\n{PRINT_VALUE}"))]);
    std::thread::scope(|scope| {
        for value in ["1", "1", "1", "2", "2"] {
            let sandbox = &sandbox;
            scope.spawn(move || {
                let run = format!("XDG_DATA_HOME=$PWD/data objarc run -DVALUE={value} a.m");
                assert_eq!(sandbox.shell(&run), value);
                sandbox.output_of("install --prefix prefix");
            });
        }
    });
    sandbox.shell("diff -r prefix data/objarc/*");
}

#[test]
fn the_cache_is_private_and_bounded() {
    let sandbox = Sandbox::with(&[("a.m", PRINT_VALUE)]);
    sandbox.shell("mkdir -p cache/objarc/programs; chmod 777 cache/objarc; cd cache/objarc/programs; mkdir $(seq 300)");
    sandbox.output_of("run -DVALUE=1 a.m");
    assert_eq!(fs::metadata(sandbox.path("cache/objarc")).unwrap().permissions().mode() & 0o777, 0o700);
    assert_eq!(sandbox.shell("ls cache/objarc/programs | wc -l"), "100\n");

    sandbox.shell("cd cache/objarc/programs; mkdir -p big/bin; truncate -s 300M big/bin/program");
    sandbox.output_of("run -DVALUE=2 a.m");
    assert!(!sandbox.path("cache/objarc/programs/big").exists());
}

#[test]
fn a_program_from_cc_outlives_the_cache() {
    let sandbox = Sandbox::with(&[("a.m", PRINT_VALUE)]);
    sandbox.output_of("cc -DVALUE=1 a.m -o a");
    fs::remove_dir_all(sandbox.path("cache")).unwrap();
    assert_eq!(sandbox.command(sandbox.path("a")).succeed().stdout, "1");
}
