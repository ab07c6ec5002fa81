//! The messages. A stack is given by the number that its `Stack` message has, and 0 is none.

use crate::field::{Field, variants};
use std::io::{self, BufRead, Read};

variants! {
    Message<'a> {
        /// This variant never changes.
        Hello { version: u32 },
        Started,
        Forked,
        /// `frames` has a word for each return address.
        Traced { thread: u32, operation: Operation, address: u64, count: u64, class: &'a [u8], frames: &'a [u8] },
        Pause { thread: u32 },
        CannotFork { errno: u32 },

        /// What the pausing thread was doing. Objects older than `first_serial` are not to be checked.
        Stopped { cause: Cause, stack: u32, stack_pointer: u64, registers: &'a [u8], first_serial: u32 },
        /// Comes with [`Cause::Misuse`]. `autoreleased` is why a pool freed it, and `pending` why one uses it now.
        Dead { class: u64, address: u64, selector: &'a [u8], made: u32, freed: u32, autoreleased: u32, pending: Origin },
        Stack { id: u32, frames: &'a [u8] },
        Class { address: u64, superclass: u64, size: u32, lists_references: bool, counts_itself: bool, name: &'a [u8] },
        /// Of the last class. `ownership` is as in the ivar's flags.
        Ivar { offset: u32, size: u32, ownership: u8, setter: Setter, holds_objects: bool, name: &'a [u8] },
        /// A `__block` variable's class is zero. `dispose` is a block's helper. `serial` grows with time.
        Object { address: u64, class: u64, count: u32, made: u32, serial: u32, dispose: u64, contents: &'a [u8] },
        /// A strong reference of the last object, from a class that lists them.
        Content { target: u64, label: &'a [u8] },
        /// The holder may be something that is not recorded, such as a class.
        Association { holder: u64, target: u64, key: u64, is_owned: bool },
        Step { object: u64, operation: Operation, stack: u32, times: u64 },
        PoolEntry { object: u64 },
        /// Objects that were autoreleased with no pool in place.
        Unpooled { class: u64, made: u32, origin: Origin, times: u64 },
        /// The text of /proc/self/maps.
        Maps { text: &'a [u8] },
        /// Writable memory, other than the runtime's own heap. Pages of zeros are left out.
        Memory { address: u64, contents: &'a [u8] },
        /// Memory whose pointers keep nothing alive, such as the records of weak references.
        Ignored { start: u64, end: u64 },
        /// The memory may have been put to another use since.
        FinishedStack { start: u64, end: u64 },
        End,
    }
}

variants! {
    Cause {
        Exit,
        Signal { number: u32 },
        Request,
        Misuse { operation: Operation },
    }
}

variants! {
    Operation {
        Alloc,
        Retain,
        Release,
        Autorelease,
        Offer,
        Claim,
        Drain,
        Push,
        Pop,
        ZeroWeak,
        Dealloc,
        DestroyIvars,
        ReleaseAssociations,
        Free,
        Send,
        Call,
    }
}

variants! {
    /// Where an object was put in a pool.
    Origin {
        Unknown,
        Autorelease { stack: u32 },
        /// A function returned it to this address.
        Return { site: u64 },
    }
}

variants! {
    /// What the setter of the property that an ivar backs does.
    Setter {
        None,
        Retains,
        Assigns,
    }
}

impl<'a> Message<'a> {
    /// Passes `out` the message's length and then its bytes.
    #[inline]
    pub fn send(&self, out: &mut impl FnMut(&[u8])) {
        let mut length = 0;
        self.write(&mut |bytes| length += bytes.len() as u32);
        length.write(out);
        self.write(out);
    }

    /// Reads the next message into `buffer`.
    pub fn receive(input: &mut impl BufRead, buffer: &'a mut Vec<u8>) -> io::Result<Self> {
        let mut length = [0; 4];
        input.read_exact(&mut length)?;
        let length = u32::from_ne_bytes(length) as usize;
        buffer.clear();
        if let Some(whole) = input.fill_buf()?.get(..length) {
            buffer.extend_from_slice(whole);
            input.consume(length);
        } else if input.take(length as u64).read_to_end(buffer)? < length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Self::read(&mut &buffer[..]).ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, "a message is damaged"))
    }
}
