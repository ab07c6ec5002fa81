//! The executable and the shared libraries that make up the process.

use std::ffi::{CStr, CString, c_int, c_void};
use std::ptr::NonNull;

/// Looks `name` up in every loaded library. It takes the dynamic linker's lock, so hold none of ours.
pub fn symbol(name: &CStr) -> Option<NonNull<c_void>> {
    symbol_in(libc::RTLD_DEFAULT, name)
}

/// Looks `name` up in the libraries that come after this one.
pub fn next_symbol(name: &CStr) -> Option<NonNull<c_void>> {
    symbol_in(libc::RTLD_NEXT, name)
}

/// Looks `name` up in the library that holds `address` and in its dependencies, which may be hidden from the rest.
pub fn symbol_seen_from(address: usize, name: &CStr) -> Option<NonNull<c_void>> {
    let Some(path) = library_at(address) else { return symbol(name) };
    // SAFETY: the library is loaded, so this only counts one more use of it for a moment.
    unsafe {
        let library = NonNull::new(libc::dlopen(path.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD))?.as_ptr();
        let found = symbol_in(library, name);
        libc::dlclose(library);
        found
    }
}

fn symbol_in(scope: *mut c_void, name: &CStr) -> Option<NonNull<c_void>> {
    // SAFETY: `name` is a C string. A failure leaves a message that is not the program's to see.
    unsafe {
        let found = NonNull::new(libc::dlsym(scope, name.as_ptr()));
        if found.is_none() {
            libc::dlerror();
        }
        found
    }
}

/// The path of the shared library that holds `address`, unless that is the executable or no file.
fn library_at(address: usize) -> Option<CString> {
    unsafe extern "C" fn visit(file: *mut libc::dl_phdr_info, _: usize, search: *mut c_void) -> c_int {
        // SAFETY: the dynamic linker describes a loaded file, and `search` is the pair below.
        unsafe {
            let (file, (address, path)) = (&*file, &mut *search.cast::<(usize, Option<CString>)>());
            let offset = (*address as u64).wrapping_sub(file.dlpi_addr);
            let is_here = std::slice::from_raw_parts(file.dlpi_phdr, file.dlpi_phnum.into())
                .iter()
                .any(|part| part.p_type == libc::PT_LOAD && offset.wrapping_sub(part.p_vaddr) < part.p_memsz);
            *path = is_here.then(|| CStr::from_ptr(file.dlpi_name).to_owned());
            is_here.into()
        }
    }
    let mut search = (address, None::<CString>);
    // SAFETY: `visit` expects this pair.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
    search.1.filter(|path| !path.is_empty())
}

/// Names the file that holds `address`, for a message.
pub fn file_name_at(address: usize) -> String {
    library_at(address).map_or("the main program".into(), |path| path.to_string_lossy().into_owned())
}

/// Keeps the library that holds `address` loaded, whatever `dlclose` is asked.
pub fn keep_loaded(address: usize) {
    if let Some(path) = library_at(address) {
        // SAFETY: the library is loaded, so this only marks it.
        unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE) };
    }
}

/// Calls `visit` with each word of every global variable, and of this thread's thread-local ones.
pub fn for_each_variable_word(mut visit: &mut dyn FnMut(usize)) {
    unsafe extern "C" fn scan(file: *mut libc::dl_phdr_info, _: usize, visit: *mut c_void) -> c_int {
        // SAFETY: the dynamic linker describes a loaded file, whose segments are mapped, and `visit` is from below.
        unsafe {
            let (file, visit) = (&*file, &mut *visit.cast::<&mut dyn FnMut(usize)>());
            for part in std::slice::from_raw_parts(file.dlpi_phdr, file.dlpi_phnum.into()) {
                let start = match part.p_type {
                    libc::PT_LOAD if part.p_flags & libc::PF_W != 0 => (file.dlpi_addr + part.p_vaddr) as usize,
                    libc::PT_TLS if !file.dlpi_tls_data.is_null() => file.dlpi_tls_data.expose_provenance(),
                    _ => continue,
                };
                let words = (start.next_multiple_of(8)..(start + part.p_memsz as usize) & !7).step_by(8);
                words.for_each(|word| visit(std::ptr::with_exposed_provenance::<usize>(word).read_volatile()));
            }
        }
        0
    }
    // SAFETY: `scan` expects this closure.
    unsafe { libc::dl_iterate_phdr(Some(scan), (&raw mut visit).cast()) };
}
