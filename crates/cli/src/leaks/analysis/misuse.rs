//! The findings that the runtime itself noticed: the use of a dead object, and autoreleasing with no pool.

use super::Process;
use crate::leaks::report::{Detail, Finding, StackId};
use crate::leaks::snapshot::{Dead, Unpooled};
use crate::symbols::names;
use objarc_record::{Cause, Operation, Origin};

impl Process<'_> {
    pub fn misuse_findings(&mut self) -> Vec<Finding> {
        let snapshot = self.snapshot;
        let mut findings = Vec::new();
        if let (Some(Cause::Misuse { operation }), Some(dead)) = (snapshot.cause, &snapshot.dead) {
            findings.push(self.use_after_free(operation, dead));
        }
        findings.extend(snapshot.unpooled.iter().filter_map(|unpooled| self.missing_pool(unpooled)));
        findings
    }

    fn function_at(&self, stack: StackId) -> &str {
        self.catalogue.report.stacks.site(stack).map_or("a library", |site| &site.function)
    }

    fn use_after_free(&mut self, operation: Operation, dead: &Dead) -> Finding {
        let class = self.class_type(dead.class).name;
        let (made, used, pending) = (self.stack(dead.made), self.stack(self.snapshot.stack), self.origin(dead.pending));
        let autoreleased = self.stack(dead.autoreleased);
        let freed = self.stack(dead.freed);
        let freed = self.without_own_dealloc(freed, dead.class);
        let is_by_pool = operation == Operation::Release && dead.pending != Origin::Unknown;
        let (title, deed) = match operation {
            _ if is_by_pool => {
                (format!("an autorelease pool released a dead {class}"), "released again when the pool drained".into())
            }
            Operation::Release => (format!("a dead {class} was released"), "released again".into()),
            Operation::Retain => (format!("a dead {class} was retained"), "retained".into()),
            Operation::Autorelease => (format!("a dead {class} was autoreleased"), "autoreleased".into()),
            Operation::Call => ("a dead block was called".into(), "called".into()),
            _ => (format!("-{} was sent to a dead {class}", dead.selector), format!("sent -{}", dead.selector)),
        };
        let is_release = matches!(operation, Operation::Release | Operation::Autorelease)
            || ["release", "autorelease"].contains(&&*dead.selector);
        let help = match operation {
            _ if is_by_pool => {
                "the autorelease gave a reference to the pool, and something else gave that one up too; remove one of the two"
            }
            _ if is_release => {
                "it is released more often than it was retained; release only what alloc, new, copy or retain gave you"
            }
            _ if dead.autoreleased != 0 => {
                "only the pool owned it; retain it, or keep it in a strong variable, to use it after the pool drains"
            }
            _ => {
                "a pointer that does not own it has outlived it; make that pointer weak or strong, or clear it in time"
            }
        };
        let mut events = vec![("made".to_owned(), made)];
        events.extend((autoreleased != 0).then(|| ("autoreleased".into(), autoreleased)));
        events.extend((pending != 0).then(|| ("autoreleased, so the pool will release it".into(), pending)));
        events.push((if dead.autoreleased == 0 { "freed" } else { "freed when the pool drained" }.into(), freed));
        events.push((deed, used));
        let signature = format!("misuse {title}, in {}", self.function_at(used));
        let detail = Detail::Misuse { history: self.history(dead.address, made), class, events };
        Finding { title, help: help.into(), signature, cases: 1, objects: 0, bytes: 0, nodes: Vec::new(), detail }
    }

    /// An object is freed inside its own `-dealloc`, but the line of interest is the one that released it.
    fn without_own_dealloc(&mut self, stack: StackId, class: u64) -> StackId {
        let stacks = &self.catalogue.report.stacks;
        let mut classes: Vec<&str> = self.snapshot.ancestry(class).map(|(_, class)| &*class.name).collect();
        let is_own = |&&frame: &&u32| {
            let frame = &stacks.frames[frame as usize];
            let own = names::class_and_selector(&frame.function).filter(|(_, selector)| *selector == "dealloc");
            let own = own.and_then(|(name, _)| classes.iter().position(|&class| class == name));
            own.inspect(|&index| classes.truncate(index)).is_some() || !frame.is_users
        };
        let rest: Vec<u32> = stacks.stacks[stack as usize].iter().skip_while(is_own).copied().collect();
        if rest.is_empty() { stack } else { self.catalogue.stack_of_frames(rest) }
    }

    /// `None` if a library did it all by itself.
    fn missing_pool(&mut self, unpooled: &Unpooled) -> Option<Finding> {
        let (class, made, origin) =
            (self.class_type(unpooled.class).name, self.stack(unpooled.made), self.origin(unpooled.origin));
        let stacks = &self.catalogue.report.stacks;
        // What a library's function returns to another has no stack of its own.
        let origin = if stacks.site(origin).is_some() { origin } else { made };
        stacks.site(origin)?;
        let title = format!("{class} was autoreleased with no pool in place");
        Some(Finding {
            signature: format!("misuse {title}, in {}", self.function_at(origin)),
            title,
            help:
                "put the code in `@autoreleasepool { }`; each thread needs its own, or its objects live until it ends"
                    .into(),
            cases: unpooled.times as usize,
            objects: 0,
            bytes: 0,
            nodes: Vec::new(),
            detail: Detail::Misuse {
                class,
                events: vec![("made".into(), made), ("autoreleased".into(), origin)],
                history: Vec::new(),
            },
        })
    }
}
