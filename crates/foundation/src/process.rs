//! `NSProcessInfo`.

use crate::collection::{NSArray, NSDictionary};
use crate::moment::Moment;
use crate::prelude::*;
use crate::value::NSUUID;
use std::ffi::OsStr;
use std::path::Path;
use std::{env, process};

class!(NSProcessInfo: NSObject);

fn string(text: &OsStr) -> Owned<NSString> {
    NSString::from_utf8(&text.to_string_lossy())
}

fn setting(name: i32) -> usize {
    // SAFETY: it has no precondition.
    unsafe { libc::sysconf(name) }.max(1) as usize
}

methods!(
    impl Class<NSProcessInfo> {
        fn processInfo(&self) -> &NSProcessInfo {
            static SHARED: Lazy<Owned<NSProcessInfo>> = Lazy::new(|| NSProcessInfo::create(()));
&SHARED
        }
    }
);

methods!(
    impl NSProcessInfo {
        fn arguments(&self) -> Owned<NSArray> {
            NSArray::from_vec(env::args_os().map(|argument| string(&argument).upcast()).collect())
        }

        fn environment(&self) -> Owned<NSDictionary> {
            let pairs: Vec<_> = env::vars_os().map(|(name, value)| (string(&name), string(&value))).collect();
            NSDictionary::from_pairs(pairs.iter().map(|(name, value)| (name.as_object(), value.as_object())))
        }

        fn processName(&self) -> Owned<NSString> {
            string(Path::new(&env::args_os().next().unwrap_or_default()).file_name().unwrap_or_default())
        }

        fn processIdentifier(&self) -> i32 {
            process::id() as i32
        }

        fn globallyUniqueString(&self) -> Owned<NSString> {
            NSString::from_utf8(&format!("{}-{}", class::<NSUUID>().UUID().UUIDString(), process::id()))
        }

        fn processorCount(&self) -> usize {
            setting(libc::_SC_NPROCESSORS_CONF)
        }

        fn activeProcessorCount(&self) -> usize {
            std::thread::available_parallelism().map_or(1, usize::from)
        }

        fn physicalMemory(&self) -> u64 {
            (setting(libc::_SC_PHYS_PAGES) * setting(libc::_SC_PAGESIZE)) as u64
        }

        fn systemUptime(&self) -> f64 {
            Moment::now().seconds_since(Moment::default())
        }
    }
);
