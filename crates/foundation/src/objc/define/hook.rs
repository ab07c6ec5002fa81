//! Work to do at start-up.

section!("objarc_hooks": fn());

/// Runs a `fn()` once Foundation's classes are loaded, before any of the program's code.
///
/// Hooks run in no set order, and every program pays for them. They must not send a message or use
/// [`sel!`](crate::sel!), since the program's own selectors are not yet known.
#[macro_export]
macro_rules! on_load {
    ($hook:expr) => {
        const _: () = {
            #[used]
            #[unsafe(link_section = "objarc_hooks")]
            static HOOK: fn() = $hook;
        };
    };
}
