//! Chooses the libraries that a link gets.

use super::inputs::Findings;
use super::line::Line;
use super::{Purpose, Request};
use crate::payload::{FOUNDATION, RUNTIME};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub fn add(request: &Request, found: &Findings, line: &mut Line) {
    // The runtime is both of these, and must be the only one.
    line.remove(&["-lobjc", "-lBlocksRuntime"]);
    let lib = Path::new(&request.lib);
    let base = request.base_lib.as_ref().map(|folder| Path::new(folder).join("libgnustep-base.so"));
    let mut shared = Vec::new();
    if request.purpose != Purpose::Build && !line.has(&["-static"]) {
        shared.extend([lib.join(RUNTIME), base.unwrap_or(lib.join(FOUNDATION))]);
    } else if !line.is_shared_library() {
        link_in(request, line);
        shared.extend(base);
    }
    // First on the line, so that the dynamic loader prefers our blocks runtime to libdispatch's.
    line.add_first(always(shared.iter().map(OsString::from)));

    let dispatch = dispatch(found, line);
    line.add_last(always(dispatch.iter().map(OsString::from).chain(cxx_library(found, line))));
    line.add_last(["--push-state", "--as-needed", "-lm", "-lpthread", "-ldl", "--pop-state"]);

    let users = found.shared_libraries.iter().filter(|_| request.purpose == Purpose::Run);
    let mut folders: Vec<PathBuf> = shared
        .iter()
        .chain(&dispatch)
        .chain(users)
        .flat_map(std::path::absolute)
        .map(|file| file.with_file_name(""))
        .collect();
    folders.dedup();
    line.add_first(folders.iter().flat_map(|folder| ["-rpath".as_ref(), folder.components().as_path()]));

    // On a Mac, a plugin can use everything in the program that loads it. A library must share a linked-in runtime.
    let loads_code = found.needs(|name| ["dlopen", "dlmopen", "dlsym"].contains(&name))
        || !found.shared_libraries.is_empty()
        || request.base_lib.is_some();
    if request.purpose == Purpose::Run || request.purpose == Purpose::Build && loads_code {
        line.add_first(["--export-dynamic"]);
    }
}

fn always(libraries: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    ["--push-state".into(), "--no-as-needed".into()].into_iter().chain(libraries).chain(["--pop-state".into()])
}

fn link_in(request: &Request, line: &mut Line) {
    let lib = Path::new(&request.lib);
    let archive = if request.base_lib.is_some() { "libobjc.a" } else { "libobjarc.a" };
    line.add_first(["--whole-archive".into(), lib.join(archive), "--no-whole-archive".into()]);
    // With the runtime's soname, the executable satisfies every library that needs the runtime.
    line.add_first(["-soname".as_ref(), RUNTIME.as_ref(), "-rpath-link".as_ref(), lib]);
    // Debuggers and the shared Foundation's constructor call `objarc_` functions.
    line.add_first(["--gc-sections", "--export-dynamic-symbol=objarc_*", "--as-needed", "-O1"]);
    if request.linker.to_string_lossy().contains("lld") {
        // Only its section's bounds refer to a category.
        line.add_first(["-z", "nostart-stop-gc"]);
    }
}

/// libdispatch, if the program needs it and does not name it. Foundation has `dispatch_once`, and gives the
/// rest of its own GCD other symbols.
fn dispatch(found: &Findings, line: &Line) -> Option<PathBuf> {
    let is_dispatch =
        |name: &str| name.trim_start_matches('_').starts_with("dispatch_") && !name.contains("dispatch_once");
    let named = found.shared_libraries.iter().any(|path| path.to_string_lossy().contains("libdispatch."));
    if named || !found.needs(is_dispatch) {
        return None;
    }
    let folders = line.folders().chain([Path::new("/usr/local/lib")]);
    folders.map(|folder| folder.join("libdispatch.so")).find(|path| path.exists())
}

fn cxx_library(found: &Findings, line: &Line) -> Option<OsString> {
    let in_c_library = ["__cxa_atexit", "__cxa_finalize"];
    let is_cxx = |name: &str| {
        ["_Z", "__cxa_", "__gxx_", "__gnustep_objcxx_"].iter().any(|start| name.starts_with(start))
            && !in_c_library.contains(&name)
    };
    let is_llvms = line.has(&["-lc++"]) || found.needs(|name| name.starts_with("_Z") && name.contains("St3__1"));
    found.needs(is_cxx).then(|| if is_llvms { "-lc++" } else { "-lstdc++" }.into())
}
