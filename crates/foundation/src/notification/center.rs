//! `NSNotificationCenter`. It owns the token of a block observer, and no other observer or object.

use super::NSNotification;
use super::registry::{Key, Registry, name_filter, object_filter};
use crate::call::Call;
use crate::objc::runtime;
use crate::operation::NSOperationQueue;
use crate::prelude::*;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

type ObserverBlock = Block<(&'static NSNotification,)>;

static DEFAULT: Once<Owned<NSNotificationCenter>> = Once::new();

class!(pub NSNotificationCenter: NSObject, state = Center);
class!(
    /// What stands for a block observer.
    NSNotificationObserver: NSObject, state = Token
);

#[derive(Default)]
pub struct Center {
    registry: Locked<Registry<Entry>>,
    serial: AtomicU64,
    /// How many entries were left when those of dead objects were last swept away.
    survivors: AtomicUsize,
}

impl State for Center {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.registry.peek(|registry| {
            for entry in registry.all() {
                entry.name.iter().for_each(|name| visit(c"name", name));
                if let Observer::Block(token) = &entry.observer {
                    visit(c"observer", token);
                }
            }
        });
    }
}

#[derive(Default)]
struct Token {
    /// Until the observer is removed.
    block: Locked<Option<Arc<Owned<ObserverBlock>>>>,
    queue: Option<Owned<NSOperationQueue>>,
}

impl State for Token {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.block.peek(|block| block.iter().for_each(|block| visit(c"block", block)));
        self.queue.iter().for_each(|queue| visit(c"queue", queue));
    }
}

/// An object that the centre does not own.
enum Watched {
    Weak(Weak),
    /// It refuses weak references, so it must remove itself before it dies.
    Unretained(&'static Object),
}

messages!(
    impl Object {
        fn allowsWeakReference(&self) -> bool;
    }
);

impl Watched {
    fn new(object: &Object) -> Self {
        if is_deallocating(object) {
            Self::Weak(Weak::default())
        } else if object.isa().has_method(sel!(c"allowsWeakReference")) && !object.allowsWeakReference() {
            // SAFETY: the program removes the entry before the object dies.
            Self::Unretained(unsafe { &*std::ptr::from_ref(object) })
        } else {
            Self::Weak(Weak::new(object))
        }
    }

    fn load(&self) -> Option<Owned> {
        match self {
            Self::Weak(weak) => weak.load(),
            Self::Unretained(object) => Some(object.owned()),
        }
    }

    fn is_gone(&self) -> bool {
        matches!(self, Self::Weak(weak) if weak.load().is_none())
    }
}

fn is_deallocating(object: &Object) -> bool {
    // SAFETY: the object's memory is still there.
    unsafe { runtime::_objc_rootIsDeallocating(object.id()) != 0 }
}

enum Observer {
    Method(Watched, Sel),
    Block(Owned<NSNotificationObserver>),
}

struct Entry {
    key: Key,
    observer: Observer,
    name: Option<Owned<NSString>>,
    object: Option<Watched>,
    /// A post that is under way may still hold the entry.
    is_removed: AtomicBool,
}

impl Entry {
    /// Whether this is about `name`, whose hash matches, and `object`, whose address does.
    fn is_about(&self, name: &NSString, object: Option<&Object>) -> bool {
        // A new object may have a dead one's address. An object may also post from its `-dealloc`.
        self.name.as_ref().is_none_or(|own| own.equals(name))
            && (!self.object.as_ref().is_some_and(Watched::is_gone) || object.is_some_and(is_deallocating))
    }
}

impl NSNotificationCenter {
    /// Posts to the default centre, if the program uses it.
    pub fn announce(name: &NSString, object: Option<&Object>) {
        DEFAULT.get().inspect(|center| center.postNotificationName_object(name, object));
    }

    fn add(&self, address: usize, observer: Observer, name: Option<&NSString>, object: Option<&Object>) {
        let state = self.state();
        let serial = state.serial.fetch_add(1, Relaxed);
        let key = Key { observer: address, name: name_filter(name), object: object_filter(object), serial };
        let (name, object) = (name.map(NSString::frozen), object.map(Watched::new));
        let entry = Arc::new(Entry { key, observer, name, object, is_removed: false.into() });
        let mut registry = state.registry.lock();
        registry.insert(key, entry);
        // Sweeping each time the count doubles takes constant time for each entry.
        if registry.all().len() > 2 * state.survivors.load(Relaxed) + 64 {
            let all: Vec<_> = registry.all().cloned().collect();
            state.survivors.store(all.len(), Relaxed);
            drop(registry);
            self.sweep(&all);
        }
    }

    fn sweep(&self, entries: &[Arc<Entry>]) {
        let is_dead = |entry: &&Arc<Entry>| match &entry.observer {
            Observer::Method(observer, _) => observer.is_gone() || entry.object.as_ref().is_some_and(Watched::is_gone),
            Observer::Block(_) => false,
        };
        let removed = entries.iter().filter(is_dead).map(|entry| self.remove(entry)).count();
        self.state().survivors.store(entries.len() - removed, Relaxed);
    }

    fn remove(&self, entry: &Entry) {
        entry.is_removed.store(true, Release);
        let _removed = self.state().registry.lock().remove(entry.key);
        if let Observer::Block(token) = &entry.observer {
            token.state().block.replace(None);
        }
    }

    fn deliver(&self, entry: &Entry, notification: &NSNotification) {
        match &entry.observer {
            Observer::Method(observer, selector) => match observer.load() {
                // SAFETY: the method takes at most the notification, and its result is ignored.
                Some(observer) => unsafe { send::<()>(&observer, *selector, (notification,)) },
                None => self.remove(entry),
            },
            Observer::Block(token) => match &token.state().queue {
                Some(queue) => queue.make_and_wait(Call::message(token, sel!(c"_deliver:"), Some(notification))),
                None => token._deliver(notification),
            },
        }
    }
}

methods!(
    impl NSNotificationObserver {
        fn _deliver(&self, notification: &NSNotification) {
            let block = self.state().block.lock().clone();
            block.inspect(|block| Block::call(block, (notification,)));
}
    }
);

methods!(
    impl Class<NSNotificationCenter> {
        fn defaultCenter(&self) -> &NSNotificationCenter {
            DEFAULT.get_or_init(|| NSNotificationCenter::create(Center::default()))
        }
    }
);

methods!(
    impl NSNotificationCenter {
        fn addObserver_selector_name_object(
            &self,
            observer: Option<&Object>,
            selector: Sel,
            name: Option<&NSString>,
            object: Option<&Object>,
        ) {
            if let Some(observer) = observer {
                self.add(observer.address(), Observer::Method(Watched::new(observer), selector), name, object)
            }
        }

        fn addObserverForName_object_queue_usingBlock(
            &self,
            name: Option<&NSString>,
            object: Option<&Object>,
            queue: Option<&NSOperationQueue>,
            block: &ObserverBlock,
        ) -> Owned {
            let block = Locked::new(Some(Arc::new(block.owned())));
            let token = NSNotificationObserver::create(Token { block, queue: queue.map(NSOperationQueue::owned) });
            self.add(token.address(), Observer::Block(token.clone()), name, object);
            token.upcast()
        }

        fn removeObserver(&self, observer: Option<&Object>) {
            self.removeObserver_name_object(observer, None, None)
        }

        fn removeObserver_name_object(
            &self,
            observer: Option<&Object>,
            name: Option<&NSString>,
            object: Option<&Object>,
        ) {
            let (observer, hash, address) = (object_filter(observer), name_filter(name), object_filter(object));
            let entries = self.state().registry.lock().of_observer(observer, hash, address);
            let has_name = |entry: &Entry| name.zip(entry.name.as_ref()).is_none_or(|(name, own)| own.equals(name));
            entries.iter().filter(|entry| has_name(entry)).for_each(|entry| self.remove(entry));
        }

        fn postNotification(&self, notification: &NSNotification) {
            let (Some(name), object) = (notification.name(), notification.object()) else {
                raise!(NSInvalidArgumentException, "-[NSNotificationCenter postNotification:]: it has no name")
            };
            let (hash, address) = (name_filter(Some(&name)), object_filter(object.as_deref()));
            let mut entries = self.state().registry.lock().for_post(hash, address);
            entries.sort_unstable_by_key(|entry| entry.key.serial);
            let _alive = (self.owned(), notification.owned());
            for entry in entries {
                if !entry.is_removed.load(Acquire) && entry.is_about(&name, object.as_deref()) {
                    self.deliver(&entry, notification);
                }
            }
        }

        fn postNotificationName_object(&self, name: &NSString, object: Option<&Object>) {
            self.postNotificationName_object_userInfo(name, object, None)
        }

        fn postNotificationName_object_userInfo(
            &self,
            name: &NSString,
            object: Option<&Object>,
            user_info: Option<&Object>,
        ) {
            self.postNotification(&NSNotification::of(name, object, user_info))
        }
    }
);
