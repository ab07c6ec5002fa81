//! The names that compilers give to functions, and what people call them.

/// Undoes C++ mangling, and leaves any other name alone.
pub fn demangled(symbol: String) -> String {
    let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    // The demangler also takes bare type codes, and would turn a C function `f` into `float`.
    let parsed = symbol.starts_with("_Z").then(|| cpp_demangle::Symbol::new(symbol.as_bytes()).ok()).flatten();
    parsed.and_then(|parsed| parsed.demangle_with_options(&options).ok()).unwrap_or(symbol)
}

pub fn readable(symbol: &str) -> String {
    if let Some((host, _)) = symbol.strip_prefix("__").and_then(|rest| rest.split_once("_block_invoke")) {
        // A method's name follows its length.
        return format!("block in {}", readable(host.trim_start_matches(|letter: char| letter.is_ascii_digit())));
    }
    if symbol.starts_with("__copy_helper_block_") || symbol.starts_with("__Block_byref_object_copy_") {
        return COPY_HELPER.into();
    }
    if symbol.starts_with("__destroy_helper_block_") || symbol.starts_with("__Block_byref_object_dispose_") {
        return DISPOSE_HELPER.into();
    }
    method(symbol).unwrap_or_else(|| demangled(symbol.into()))
}

const COPY_HELPER: &str = "a block's copy helper";
const DISPOSE_HELPER: &str = "a block's dispose helper";

/// Takes a readable name.
pub fn is_block_helper(function: &str) -> bool {
    [COPY_HELPER, DISPOSE_HELPER].contains(&function)
}

/// clang writes `-[Class(Category) set:to:]` as `_i_Class_Category_set_to_`.
fn method(symbol: &str) -> Option<String> {
    let (sign, rest) =
        symbol.strip_prefix("_i_").map(|rest| ('-', rest)).or(symbol.strip_prefix("_c_").map(|rest| ('+', rest)))?;
    let split = |text: &'_ str, separator: &str| {
        let at = text.get(1..)?.find(separator)? + 1;
        Some((text[..at].to_owned(), text[at + separator.len()..].to_owned()))
    };
    let (class, selector) = split(rest, "__").or_else(|| {
        let (class, rest) = split(rest, "_")?;
        split(&rest, "_").map(|(category, selector)| (format!("{class}({category})"), selector))
    })?;
    let name = selector.trim_start_matches('_');
    let name = if name.ends_with('_') { name.replace('_', ":") } else { name.into() };
    Some(format!("{sign}[{class} {}{name}]", &selector[..selector.len() - name.len()]))
}

/// The class and the selector in a readable name.
pub fn class_and_selector(function: &str) -> Option<(&str, &str)> {
    let (class, selector) = function.strip_prefix(['-', '+'])?.strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    Some((class.split('(').next()?, selector))
}

pub fn only_passes_on(function: &str) -> bool {
    const SELECTORS: [&str; 6] = ["alloc", "allocWithZone:", "new", "retain", "release", "autorelease"];
    class_and_selector(function).is_some_and(|(_, selector)| SELECTORS.contains(&selector))
        || ["CFBridgingRetain", "CFBridgingRelease"].contains(&function)
}

/// Whether a function has a name like the runtime's, Foundation's, or those of Rust's standard library.
pub fn is_library_function(symbol: &str) -> bool {
    const STARTS: [&str; 12] = [
        "objc_",
        "_objc_",
        "objarc_",
        "_Block_",
        "class_createInstance",
        "object_dispose",
        "object_copy",
        "NS",
        "CF",
        "_ZN4core",
        "_ZN3std",
        "_ZN5alloc",
    ];
    STARTS.iter().any(|start| symbol.starts_with(start))
}

pub fn is_rusts(symbol: &str) -> bool {
    // Unlike a C++ name, one of Rust's older scheme ends in a hash: "17h", 16 digits and "E".
    let is_hash = |rest: &str| {
        rest.as_bytes().get(16) == Some(&b'E') && rest.bytes().take(16).all(|byte| byte.is_ascii_hexdigit())
    };
    symbol.starts_with("_R") && symbol[2..].starts_with(['N', 'I'])
        || symbol.starts_with("_ZN")
            && symbol.match_indices("17h").any(|(at, mark)| is_hash(&symbol[at + mark.len()..]))
        || symbol.starts_with("__rust")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_read_as_they_were_written() {
        for (symbol, written) in [
            ("_i_Player__play", "-[Player play]"),
            ("_c_Player__playerWith_at_", "+[Player playerWith:at:]"),
            ("_i_Player_Extras_set_to_", "-[Player(Extras) set:to:]"),
            ("_i__Hidden___reset", "-[_Hidden _reset]"),
            ("_i_P__.cxx_destruct", "-[P .cxx_destruct]"),
            ("__15_i_Player__play_block_invoke.1", "block in -[Player play]"),
            ("__main_block_invoke_2", "block in main"),
            ("___ZL3runv_block_invoke", "block in run"),
            ("_i_", "_i_"),
        ] {
            assert_eq!(readable(symbol), written);
        }
    }
}
