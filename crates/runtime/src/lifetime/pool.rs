//! Autorelease pools: for each thread, one stack of entries in a doubly linked list of pages.
//!
//! A nil entry is the boundary of a pool, and its address is the pool's token. Popping releases everything from the
//! token up, so a token may be popped again and again, as a run loop does.

use super::release;
use crate::class::flag;
use crate::dispatch;
use crate::object::Object;
use crate::selector::known;
use crate::sys::observer::{self, Event, watch};
use crate::sys::out_of_memory;
use crate::sys::thread::{ExitHook, Thread};
use crate::sys::{heap, purge, warning};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{self, NonNull};

type Entry = Option<Object>;

/// Set in a hand-off's site, which then matches no call until the slow claim clears it.
pub(super) const CLAIM_SLOWLY: usize = 1 << 63;

const PAGE_SIZE: usize = 4096;
const CAPACITY: usize = PAGE_SIZE / size_of::<Entry>() - 2;

/// Every page before the hot one is full. At most one empty page follows it.
#[repr(C)]
struct Page {
    parent: Option<NonNull<Page>>,
    child: Option<NonNull<Page>>,
    entries: [Entry; CAPACITY],
}

fn entries(page: NonNull<Page>) -> std::ops::Range<*mut Entry> {
    let end = page.as_ptr().wrapping_add(1).cast::<Entry>();
    end.wrapping_sub(CAPACITY)..end
}

#[inline(always)]
fn is_in_page(entry: *mut Entry, end: *mut Entry) -> bool {
    end.addr().wrapping_sub(entry.addr()).wrapping_sub(1) < CAPACITY * size_of::<Entry>()
}

pub static DRAIN_AT_EXIT: ExitHook = ExitHook::new(drain_at_exit);

/// The current thread's pools.
#[derive(Clone, Copy)]
pub struct Pools(pub(super) &'static Thread);

impl Pools {
    #[inline(always)]
    pub fn current() -> Self {
        Self(Thread::current())
    }

    /// The pools of a thread that is stopped, which may only be listed.
    pub fn of(thread: &'static Thread) -> Self {
        Self(thread)
    }

    #[inline(always)]
    fn top(self) -> *mut Entry {
        self.0.pool_top.get().cast()
    }

    #[inline(always)]
    fn end(self) -> *mut Entry {
        self.0.pool_end.get().cast()
    }

    #[inline(always)]
    fn limit(self) -> *mut Entry {
        self.0.pool_limit.get().cast()
    }

    fn set_hot_page(self, top: *mut Entry, end: *mut Entry) {
        self.0.pool_top.set(top.cast());
        self.0.pool_end.set(end.cast());
        self.0.pool_limit.set(if observer::watches(watch::POOLS) { ptr::null_mut() } else { end.cast() });
    }

    fn hot_page(self) -> Option<NonNull<Page>> {
        // SAFETY: the end of the entries is the end of their page.
        NonNull::new(self.end().cast::<Page>()).map(|end| unsafe { end.sub(1) })
    }

    /// The hot page and then each before it.
    fn pages(self) -> impl Iterator<Item = NonNull<Page>> {
        // SAFETY: the links are to this thread's live pages.
        std::iter::successors(self.hot_page(), |page| unsafe { (*page.as_ptr()).parent })
    }

    #[inline(always)]
    fn try_add(self, entry: Entry, end: *mut Entry) -> Option<*mut Entry> {
        let top = self.top();
        (top < end).then(|| {
            // SAFETY: the top is a free entry in the hot page.
            unsafe { top.write(entry) };
            self.0.pool_top.set(top.wrapping_add(1).cast());
            top
        })
    }

    /// Adds an entry that the fast path would not, and tells the observer what `event` makes of its address.
    #[inline(always)]
    fn add_with_care(self, entry: Entry, event: impl FnOnce(usize) -> Event) -> *mut Entry {
        let added = self.try_add(entry, self.end()).unwrap_or_else(|| self.add_to_next_page(entry));
        observer::tell(event(added.addr()));
        added
    }

    #[cold]
    #[inline(never)]
    fn add_to_next_page(self, entry: Entry) -> *mut Entry {
        let parent = self.hot_page();
        // SAFETY: the pages are this thread's, and a new one's links are written before they are read.
        let page = parent.and_then(|parent| unsafe { (*parent.as_ptr()).child }).unwrap_or_else(|| unsafe {
            let page = heap::allocate_unscanned(PAGE_SIZE, align_of::<Page>())
                .unwrap_or_else(|| out_of_memory(PAGE_SIZE))
                .cast::<Page>();
            ((*page.as_ptr()).parent, (*page.as_ptr()).child) = (parent, None);
            match parent {
                Some(parent) => (*parent.as_ptr()).child = Some(page),
                None => {
                    self.0.pool_first.set(page.as_ptr().cast());
                    DRAIN_AT_EXIT.request();
                }
            }
            page
        });
        let entries = entries(page);
        // SAFETY: the page is empty.
        unsafe { entries.start.write(entry) };
        self.set_hot_page(entries.start.wrapping_add(1), entries.end);
        entries.start
    }

    #[inline(always)]
    pub fn push(self) -> *mut c_void {
        #[cold]
        #[inline(never)]
        fn push_slowly() -> *mut Entry {
            Pools::current().add_with_care(None, |token| Event::Pushed { token })
        }
        self.try_add(None, self.limit()).unwrap_or_else(push_slowly).cast()
    }

    #[inline(always)]
    pub fn add(self, object: Object) -> Object {
        #[cold]
        #[inline(never)]
        fn add_slowly(object: Object) -> Object {
            Pools::current()
                .add_with_care(Some(object), |entry| Event::Autoreleased { object: object.address(), entry });
            object
        }
        if self.try_add(Some(object), self.limit()).is_some() { object } else { add_slowly(object) }
    }

    /// Adds an object that is being returned to `site`.
    #[inline(always)]
    pub(super) fn add_returned(self, object: Object, site: usize) -> Object {
        #[cold]
        #[inline(never)]
        fn add_slowly(object: Object, site: usize) -> Object {
            let pools = Pools::current();
            pools.add_with_care(Some(object), |entry| Event::Offered { object: object.address(), entry, site });
            if observer::watches(watch::COUNTS) {
                pools.0.handoff_site.set(site | CLAIM_SLOWLY);
            }
            object
        }
        self.0.handoff_site.set(site);
        if self.try_add(Some(object), self.limit()).is_some() { object } else { add_slowly(object, site) }
    }

    /// Removes the newest entry if it is `object`. An object must have been added since the pools last had no page.
    #[inline(always)]
    pub(super) fn take_back(self, object: Object) -> bool {
        let newest = self.top().wrapping_sub(1);
        // SAFETY: there is a hot page. Before its first entry is a link, which no object equals.
        let is_newest = unsafe { *newest } == Some(object);
        if is_newest {
            // SAFETY: the entry is in use. Clearing it hides no leak behind a stale pointer.
            unsafe { newest.write(None) };
            self.0.pool_top.set(newest.cast());
        }
        is_newest
    }

    /// Removes and releases the newest entry, which must be in the hot page.
    #[inline(always)]
    fn release_newest(self) {
        let newest = self.top().wrapping_sub(1);
        self.0.pool_top.set(newest.cast());
        // SAFETY: the entry is in use. Clearing it hides no leak behind a stale pointer.
        if let Some(object) = unsafe { newest.replace(None) } {
            release(object);
        }
    }

    fn release_newest_with_care(self) {
        let entry = self.top().wrapping_sub(1);
        // SAFETY: the entry is in use.
        let object = unsafe { *entry };
        observer::tell(
            object.map_or(Event::Popped, |object| Event::Draining { object: object.address(), entry: entry.addr() }),
        );
        self.release_newest();
    }

    #[inline(always)]
    pub fn pop(self, token: *mut c_void) {
        let token = token.cast::<Entry>();
        // SAFETY: an entry just below the top and in the hot page is in use.
        if token.wrapping_add(1) == self.top() && is_in_page(token, self.limit()) && unsafe { *token }.is_none() {
            self.0.pool_top.set(token.cast());
        } else {
            Self::drain(token);
        }
    }

    #[inline(never)]
    fn drain(token: *mut Entry) {
        let pools = Self::current();
        // Each `-dealloc` may add entries and pages, so the state is read afresh each time.
        while is_in_page(token, pools.limit()) || pools.drain_with_care(token) {
            if pools.top() <= token {
                return;
            }
            pools.release_newest();
        }
    }

    /// Drains until the fast path can go on, and returns false if it need not.
    #[cold]
    #[inline(never)]
    fn drain_with_care(self, token: *mut Entry) -> bool {
        if !observer::watches(watch::POOLS) {
            return self.drain_pages_after(token);
        }
        observer::tell(Event::Popping { token: token.addr() });
        while self.drain_pages_after(token) && self.top() > token {
            self.release_newest_with_care();
        }
        false
    }

    /// Drains pages until the token's is the hot one. Returns false for a token whose page has gone.
    fn drain_pages_after(self, token: *mut Entry) -> bool {
        let Some(pages_after) = self.pages().position(|page| entries(page).contains(&token)) else { return false };
        while !is_in_page(token, self.end()) {
            if !self.drain_hot_page() {
                return false;
            }
        }
        purge::note_burst_ended(pages_after * PAGE_SIZE);
        true
    }

    /// Empties the hot page and steps back to the one before it. Returns false if there is none.
    fn drain_hot_page(self) -> bool {
        while !self.end().is_null() && self.top() > self.end().wrapping_sub(CAPACITY) {
            if self.limit().is_null() { self.release_newest_with_care() } else { self.release_newest() }
        }
        let Some(page) = self.hot_page() else { return false };
        // SAFETY: the page is this thread's, and any child of it is empty.
        let parent = unsafe {
            (*page.as_ptr()).child.take().inspect(|spare| heap::free(spare.cast()));
            (*page.as_ptr()).parent
        };
        if let Some(parent) = parent {
            self.set_hot_page(entries(parent).end, entries(parent).end);
        }
        parent.is_some()
    }

    /// Each page's address and the entries in use, the hot page first. Do not touch the pools while iterating.
    fn contents(self) -> impl Iterator<Item = (NonNull<Page>, &'static [Entry])> {
        self.pages().map(move |page| {
            let all = entries(page);
            let count = if all.contains(&self.top()) {
                self.top().addr() - all.start.addr()
            } else {
                size_of::<[Entry; CAPACITY]>()
            };
            // SAFETY: the entries below the top are in use, as are all in earlier pages.
            (page, unsafe { std::slice::from_raw_parts(all.start, count / size_of::<Entry>()) })
        })
    }

    /// How many entries there are, boundaries included.
    pub fn len(self) -> usize {
        self.contents().map(|(_, entries)| entries.len()).sum()
    }

    /// Each entry's address and object.
    pub fn newest_first(self) -> impl Iterator<Item = (usize, Entry)> {
        self.contents().flat_map(|(_, entries)| entries.iter().rev()).map(|entry| (ptr::from_ref(entry).addr(), *entry))
    }

    /// The objects that wait for a release.
    pub fn objects(self) -> impl Iterator<Item = Object> {
        self.newest_first().filter_map(|(_, entry)| entry)
    }

    /// Lists the pools on standard error, in Apple's layout.
    pub fn print(self) {
        let mut pages: Vec<_> = self.contents().collect();
        pages.reverse();
        warning!("##############");
        // SAFETY: `pthread_self` has no preconditions.
        let thread = unsafe { libc::pthread_self() };
        warning!("AUTORELEASE POOLS for thread {thread:#x}");
        warning!("{} releases pending.", self.len());
        for (index, &(page, entries)) in pages.iter().enumerate() {
            let states =
                [(entries.len() == CAPACITY, " (full)"), (index + 1 == pages.len(), " (hot)"), (index == 0, " (cold)")];
            let states: String = states.into_iter().filter_map(|(holds, state)| holds.then_some(state)).collect();
            warning!("[{page:p}]  ................  PAGE{states}");
            for entry in entries {
                match entry {
                    None => warning!("[{entry:p}]  ################  POOL {entry:p}"),
                    Some(object) => warning!("[{entry:p}]  {:#16x}  {}", object.address(), object.class()),
                }
            }
        }
        warning!("##############");
    }
}

extern "C" fn drain_at_exit(_: *mut c_void) {
    let pools = Pools::current();
    while pools.drain_hot_page() {}
    if let Some(page) = pools.hot_page() {
        pools.set_hot_page(ptr::null_mut(), ptr::null_mut());
        pools.0.handoff_site.set(0);
        // SAFETY: the page is empty, and nothing refers to it now.
        unsafe { heap::free(page.cast()) };
    }
}

/// Schedules one release. This never sends `-autorelease`, because a root class's `-autorelease` calls it.
#[inline(always)]
pub fn autorelease(object: Object) -> Object {
    if object.is_tagged() { object } else { Pools::current().add(object) }
}

/// `objc_autorelease`. As on libobjc2, where there has never been a pool an object that counts for itself is first sent
/// `-autorelease`, since its library may keep pools of its own.
#[inline(always)]
pub fn autorelease_or_send(object: Object) -> Object {
    thread_local!(static IS_SENDING: Cell<bool> = const { Cell::new(false) });

    #[cold]
    #[inline(never)]
    fn slowly(object: Object) -> Object {
        let (pools, class) = (Pools::current(), object.class());
        let may_have_own_pools = pools.hot_page().is_none()
            && class.has(flag::OWN_COUNT)
            && class.method(known::AUTORELEASE.selector()).is_some();
        // A method that calls back wants our pools after all.
        if !may_have_own_pools || IS_SENDING.replace(true) {
            return pools.add(object);
        }
        // SAFETY: `-autorelease` returns an object.
        let result = unsafe { dispatch::send::<Option<Object>>(object, &known::AUTORELEASE) };
        IS_SENDING.set(false);
        result.unwrap_or(object)
    }
    let pools = Pools::current();
    if object.is_tagged() || pools.try_add(Some(object), pools.limit()).is_some() { object } else { slowly(object) }
}
