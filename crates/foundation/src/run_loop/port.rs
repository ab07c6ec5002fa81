//! Ports carry no messages here. They serve their everyday use, which is to keep a run loop from being empty.

use super::NSRunLoop;
use super::schedule::Mode;
use crate::prelude::*;
use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

class!(pub NSPort: NSObject, state = Port);
class!(NSMachPort: NSPort);

#[derive(Default)]
pub struct Port {
    is_closed: AtomicBool,
    /// The run loops to wake when it closes, by address.
    loops: Locked<BTreeMap<usize, Weak<NSRunLoop>>>,
}

impl State for Port {}

impl NSPort {
    pub(super) fn is_open(&self) -> bool {
        !self.state().is_closed.load(Relaxed)
    }
}

methods!(
    impl Class<NSPort> {
        fn port(&self) -> Owned<NSPort> {
            self.allocate()
        }
    }
);

methods!(
    impl NSPort {
        fn isValid(&self) -> bool {
            self.is_open()
        }

        fn invalidate(&self) {
            self.state().is_closed.store(true, Relaxed);
            for run_loop in self.state().loops.replace(BTreeMap::new()).values().filter_map(Weak::load) {
                run_loop.remove_ports(|_, port| port.is(self));
            }
        }
    }
);

impl NSRunLoop {
    fn remove_ports(&self, matches: impl Fn(Mode, &NSPort) -> bool) {
        self.edit(|schedule| schedule.ports.extract_if(.., |(mode, port)| matches(*mode, port)).collect::<Vec<_>>());
    }
}

methods!(
    impl NSRunLoop {
        fn addPort_forMode(&self, port: &NSPort, mode: &NSString) {
            let (entry, run_loop) = ((Mode::named(mode), port.owned()), Weak::new(self));
            port.state().loops.lock().insert(self.address(), run_loop);
            self.edit(|schedule| schedule.ports.push(entry))
        }

        fn removePort_forMode(&self, port: &NSPort, mode: &NSString) {
            let mode = Mode::named(mode);
            self.remove_ports(|its_mode, held| its_mode == mode && held.is(port))
        }
    }
);
