//! The part of a snapshot that the runtime and the recorder know: classes, objects, pools and stacks.

use crate::class::{Class, flag, table};
use crate::diagnostics::link::{self, Link};
use crate::diagnostics::recorder::ledger::{self, Live};
use crate::diagnostics::recorder::pools::{self, Unpooled};
use crate::diagnostics::recorder::{history, object_at, stacks, threads};
use crate::diagnostics::references::{self, Listers};
use crate::lifetime::count;
use crate::object::associations::Association;
use crate::object::{side_table, weak_record};
use crate::property::Property;
use objarc_abi::block::RawBlock;
use objarc_record::{Message, Setter};

pub fn describe(link: &mut Link) {
    table::lock()
        .realized()
        .filter(|class| !class.has(flag::META | flag::HIDDEN))
        .for_each(|class| describe_class(link, class));
    stacks::for_each(|stack| link.send(Message::Stack { id: stack.id, frames: link::as_bytes(&stack.frames) }));
    let mut listers = Listers::new();
    ledger::for_each_live(|live| describe_object(link, &live, &mut listers));
    side_table::for_each(|holder, extras| {
        for (key, Association { value, is_owned, .. }) in extras.associations.iter() {
            link.send(Message::Association {
                holder: holder as u64,
                target: value.address() as u64,
                key: key as u64,
                is_owned,
            });
        }
    });
    history::for_each(|object, step| {
        link.send(Message::Step {
            object: object as u64,
            operation: step.operation,
            stack: step.stack,
            times: step.times,
        });
    });
    describe_threads(link);
    for chunk in weak_record::memory().chain([link.memory()]) {
        link.send(Message::Ignored { start: chunk.start as u64, end: chunk.end as u64 });
    }
}

fn describe_class(link: &mut Link, class: Class) {
    link.send(Message::Class {
        address: class.address() as u64,
        superclass: class.superclass().map_or(0, Class::address) as u64,
        size: class.instance_size() as u32,
        lists_references: references::lister(class).is_some(),
        counts_itself: class.has(flag::OWN_COUNT),
        name: class.name().to_bytes(),
    });
    for ivar in class.ivars() {
        let name = ivar.name().map_or(&[][..], |name| name.get().to_bytes());
        link.send(Message::Ivar {
            offset: ivar.offset() as u32,
            size: ivar.0.size,
            ownership: ivar.0.ownership() as u8,
            setter: setter_of(class, name),
            holds_objects: ivar.types().is_some_and(|types| types.get().to_bytes().starts_with(b"@")),
            name,
        });
    }
}

fn setter_of(class: Class, ivar: &[u8]) -> Setter {
    let texts = class.properties().entries().filter_map(|property| Property(property).attribute_string());
    let mut lists = texts.map(|text| text.get().to_bytes().split(|&byte| byte == b','));
    let Some(attributes) = lists.find(|list| list.clone().any(|attribute| attribute.strip_prefix(b"V") == Some(ivar)))
    else {
        return Setter::None;
    };
    let has = |letter| attributes.clone().any(|attribute| attribute == [letter]);
    match (has(b'&') || has(b'C'), has(b'R')) {
        (true, _) => Setter::Retains,
        (false, false) => Setter::Assigns,
        (false, true) => Setter::None,
    }
}

fn describe_object(link: &mut Link, live: &Live, listers: &mut Listers) {
    let object = object_at(live.address);
    let (address, made, serial, contents) = (live.address as u64, live.made, live.serial, live.contents);
    if live.is_variable {
        let count = objarc_record::words(contents).next().unwrap_or(0) as u32;
        return link.send(Message::Object { address, class: 0, count, made, serial, dispose: 0, contents });
    }
    // An object that another thread was still making has no class, or the class of the block that it is copied from.
    let Some(class) = object.try_class().filter(|_| object.header().is_some()) else { return };
    // SAFETY: an instance of that class is a block.
    let helpers = class.has(flag::HEAP_BLOCK).then(|| unsafe { (*object.field::<RawBlock>(0)).helpers() }).flatten();
    let dispose = helpers.map_or(0, |helpers| helpers.dispose as usize as u64);
    let count = count::root_count(object).try_into().unwrap_or(u32::MAX);
    link.send(Message::Object {
        address,
        class: class.visible().address() as u64,
        count,
        made,
        serial,
        dispose,
        contents,
    });
    // The state of an object that is deallocating may be half destroyed.
    if count > 0 {
        listers.for_each_content(object, &mut |label, target| {
            link.send(Message::Content { target: target.address() as u64, label: label.to_bytes() });
        });
    }
}

fn describe_threads(link: &mut Link) {
    fn unpooled((class, made, origin): Unpooled, times: u64) -> Message<'static> {
        Message::Unpooled { class: class as u64, made, origin, times }
    }
    pools::for_each_unpooled(|what, times| link.send(unpooled(what, times)));
    // SAFETY: this is the copy's only thread.
    let threads = unsafe { threads::Frozen::get() };
    for (object, origin) in threads.running().flat_map(|(thread, pools)| pools.pending(thread)) {
        link.send(Message::PoolEntry { object: object.address() as u64 });
        if let Some(what) = origin.and_then(|origin| pools::describe(object, origin)) {
            link.send(unpooled(what, 1));
        }
    }
    for stack in threads.finished_stacks() {
        link.send(Message::FinishedStack { start: stack.start as u64, end: stack.end as u64 });
    }
}
