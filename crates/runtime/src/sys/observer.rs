//! How the lower layers tell `diagnostics` what happens, without knowing of it.
//!
//! No fast path asks whether there is an observer. Each already has a condition that sends unusual cases to a slow
//! path, and watching makes that condition fail: the heap's mode, a class's flags, or the limit of a pool's page.

use std::ptr::NonNull;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// What can be watched. Only [`watch::MEMORY`] may begin after start-up.
pub mod watch {
    /// The making and freeing of objects and `__block` variables, and messages that miss the cache.
    pub const MEMORY: u8 = 1;
    pub const POOLS: u8 = 2;
    /// Each retain and release, and each step of deallocation.
    pub const COUNTS: u8 = 4;
}

/// Objects, classes and pool entries are given by their addresses.
#[derive(Clone, Copy)]
pub enum Event {
    /// The memory is zeroed, and has no isa yet. A `__block` variable's class is zero.
    Made {
        address: usize,
        size: usize,
        class: usize,
    },
    /// The observer takes over `block`, and frees it when it likes. A `__block` variable reads as having no class.
    Freed {
        address: usize,
        block: NonNull<u8>,
    },
    Sending {
        object: usize,
        selector: usize,
    },

    Pushed {
        token: usize,
    },
    Popping {
        token: usize,
    },
    /// A pool's boundary has been removed.
    Popped,
    Autoreleased {
        object: usize,
        entry: usize,
    },
    /// A function returns the object to `site` through the pool.
    Offered {
        object: usize,
        entry: usize,
        site: usize,
    },
    /// The caller has taken the pool's reference.
    Claimed {
        object: usize,
    },
    /// A pool is about to release the object.
    Draining {
        object: usize,
        entry: usize,
    },

    Retaining {
        object: usize,
    },
    Releasing {
        object: usize,
    },
    /// The count has reached zero.
    Dying {
        object: usize,
        is_weakly_referenced: bool,
    },
    DestroyingIvars {
        object: usize,
        class: usize,
    },
    ReleasingAssociations {
        object: usize,
    },
}

impl Event {
    #[inline(always)]
    fn subject(&self) -> u8 {
        match self {
            Self::Made { .. } | Self::Freed { .. } | Self::Sending { .. } => watch::MEMORY,
            // These are where the use of a dead object shows, so they are told whenever they take a slow path.
            Self::Retaining { .. } | Self::Releasing { .. } => watch::MEMORY,
            Self::Dying { .. } | Self::DestroyingIvars { .. } | Self::ReleasingAssociations { .. } => watch::COUNTS,
            _ => watch::POOLS,
        }
    }
}

static WATCHED: AtomicU8 = AtomicU8::new(0);
static OBSERVER: OnceLock<fn(&Event)> = OnceLock::new();

/// The first observer stays, and `subjects` add to what it watches. Then divert the heap, and derive the classes' traits.
pub fn install(observer: fn(&Event), subjects: u8) {
    OBSERVER.get_or_init(|| observer);
    WATCHED.fetch_or(subjects | watch::MEMORY, Relaxed);
}

#[inline(always)]
pub fn watches(subjects: u8) -> bool {
    WATCHED.load(Relaxed) & subjects != 0
}

/// Call this only on a slow path, and with no lock held.
#[inline(always)]
pub fn tell(event: Event) {
    if watches(event.subject()) {
        OBSERVER.wait()(&event);
    }
}
