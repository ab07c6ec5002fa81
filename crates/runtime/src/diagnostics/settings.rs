//! What the environment asks for.

use objarc_record::variable;
use std::ffi::{CStr, CString, c_char};
use std::sync::OnceLock;

#[derive(Default)]
pub struct Settings {
    /// The socket of the `objarc leaks` that started the program.
    pub check: Option<u64>,
    /// The socket of `objarc run --trace`, and the class to trace.
    pub trace: Option<(u64, CString)>,
    /// The class whose retains and releases to remember. An empty name means every class.
    pub history: Option<CString>,
    /// Whether to note stacks, and answer `objarc leaks --pid`.
    pub records: bool,
    /// How many bytes of dead objects to keep from reuse.
    pub quarantine: usize,
    pub missing_pools: Option<Severity>,
    pub prints_high_water: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Warning,
    Fatal,
}

const QUARANTINE: usize = 32 << 20;

static SETTINGS: OnceLock<Settings> = OnceLock::new();

#[inline]
pub fn get() -> &'static Settings {
    SETTINGS.get_or_init(read)
}

fn read() -> Settings {
    let token = |name| value(name)?.to_str().ok()?.parse().ok();
    let is_on = |name| {
        value(name).is_some_and(|text| matches!(text.to_bytes().first(), Some(b'Y' | b'y' | b'T' | b't' | b'1')))
    };
    let check = token(variable::CHECK);
    let records = check.is_some() || is_on(c"OBJARC_RECORD");
    let keeps_dead = is_on(c"NSZombieEnabled") || is_on(variable::KEEP_DEAD);
    let missing_pools = c"OBJC_DEBUG_MISSING_POOLS";
    let is_fatal = value(missing_pools).is_some_and(|text| text.to_bytes().eq_ignore_ascii_case(b"fatal"));
    Settings {
        check,
        trace: token(variable::TRACE).map(|token| (token, value(variable::TRACE_CLASS).unwrap_or_default().into())),
        history: value(variable::HISTORY).filter(|_| records).map(CString::from),
        records,
        quarantine: if keeps_dead { usize::MAX } else { usize::from(records) * QUARANTINE },
        missing_pools: is_fatal.then_some(Severity::Fatal).or(is_on(missing_pools).then_some(Severity::Warning)),
        prints_high_water: is_on(c"OBJC_PRINT_POOL_HIGHWATER"),
    }
}

/// A set-uid program has no variables.
fn value(name: &CStr) -> Option<&'static CStr> {
    unsafe extern "C" {
        fn secure_getenv(name: *const c_char) -> *const c_char;
    }
    // SAFETY: the result is null or a C string, which is used before the program can change its environment.
    unsafe { secure_getenv(name.as_ptr()).as_ref().map(|text| CStr::from_ptr(text)) }
}
