//! Instance variables: placing them, adding them, and describing which hold objects.

use super::table::Registry;
use super::{Class, flag};
use crate::selector;
use crate::sys::heap;
use crate::sys::text::Text;
use objarc_abi::WORD;
use objarc_abi::member::{IvarList, Ownership, RawIvar};
use std::ffi::{CStr, CString};
use std::ptr::NonNull;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// An `Ivar` that is not null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Ivar(pub &'static RawIvar);

impl Ivar {
    pub fn name(self) -> Option<Text<'static>> {
        // SAFETY: the field is null or a constant C string.
        unsafe { Text::from_ptr(self.0.name) }
    }

    pub fn types(self) -> Option<Text<'static>> {
        // SAFETY: the field is null or a constant C string.
        unsafe { Text::from_ptr(self.0.types) }
    }

    pub fn offset(self) -> isize {
        // SAFETY: the variable lives as long as the class, and changes only before the class is realized.
        unsafe { *self.0.offset as isize }
    }

    fn end(self) -> isize {
        self.offset() + self.0.size.max(1) as isize
    }

    fn word(self) -> usize {
        self.offset() as usize / WORD
    }
}

impl Class {
    /// This class's own ivars, in order.
    pub fn ivars(self) -> impl Iterator<Item = Ivar> {
        // SAFETY: the field holds null or a whole list.
        NonNull::new(self.0.ivars.load(Acquire))
            .into_iter()
            .flat_map(|list| unsafe { IvarList::entries(list.as_ptr()) })
            .map(Ivar)
    }

    pub fn find_ivar(self, name: Text) -> Option<Ivar> {
        self.realized().ancestry().flat_map(Self::ivars).find(|ivar| ivar.name() == Some(name))
    }

    /// Where a subclass's ivars may start. It may be in the padding that rounds up an instance's size.
    fn data_end(self) -> usize {
        let size = self.instance_size();
        let owner = self
            .ancestry()
            .take_while(|class| class.instance_size() == size)
            .find(|class| class.ivars().next().is_some());
        let end = owner.and_then(|class| class.ivars().map(Ivar::end).max()).map_or(size, |end| end as usize);
        // A class may also have bytes that no ivar describes.
        if end + WORD <= size { size } else { end.min(size) }
    }

    /// Slides the ivars, as one block, past those that the superclass really has. Keeping clang's relative offsets
    /// keeps bit-fields and padding as compiled code expects them.
    pub(super) fn place_ivars(self) {
        let superclass = self.superclass();
        let inherited_size = superclass.map_or(0, Self::instance_size) as isize;
        let inherited_alignment = superclass.map_or(WORD, Self::instance_alignment);
        let added_size = -self.0.instance_size.load(Relaxed).min(0);

        let Some(widest) = self.ivars().max_by_key(|ivar| ivar.0.alignment()) else {
            return self.set_layout(((inherited_size + added_size) as usize).max(WORD), inherited_alignment);
        };
        let first = self.ivars().map(Ivar::offset).min().unwrap_or(0);
        let mut slide =
            ((superclass.map_or(0, Self::data_end) as isize - first).max(0) as usize).next_multiple_of(WORD) as isize;
        let alignment = widest.0.alignment().max(WORD);
        slide += (-(slide + (widest.offset() & -(WORD as isize)))).rem_euclid(alignment as isize);

        let (mut size, mut gap, mut previous) = (inherited_size, 0, 0..0);
        let mut ivars = self.ivars().peekable();
        while let Some(ivar) = ivars.next() {
            let (span, own_alignment) = (ivar.offset()..ivar.offset() + ivar.0.size as isize, ivar.0.alignment());
            // A bit-field's encoding is its declared type, and key-value coding writes that many bytes. So the ivar
            // after a run of them moves out of reach. Only a bit-field is misaligned, or overlaps the next ivar.
            if ((slide + span.start) as usize).is_multiple_of(own_alignment) {
                let is_whole = ivars.peek().is_none_or(|next| next.offset() >= span.end);
                if is_whole && previous.start < span.start && previous.contains(&span.start) {
                    gap += (previous.end - span.start) as usize;
                }
                gap = gap.next_multiple_of(own_alignment);
            }
            previous = span;
            // SAFETY: nothing reads the variable until the class is realized.
            unsafe { *ivar.0.offset += slide as i32 + gap as i32 };
            // Only a zero-length array may lie at the very end.
            size = size.max(ivar.offset() + ivar.0.size as isize);
        }
        self.set_layout((size.max(slide + added_size) as usize).max(WORD), alignment.max(inherited_alignment));
    }

    /// Adds an ivar to a class that is still under construction.
    pub fn add_ivar(self, registry: &mut Registry, name: Text, size: usize, alignment: usize, types: &CStr) -> bool {
        let is_open = self.flags() & (flag::RUNTIME_MADE | flag::REGISTERED | flag::META) == flag::RUNTIME_MADE;
        if !is_open || self.first_subclass().is_some() || self.ivars().any(|ivar| ivar.name() == Some(name)) {
            return false;
        }
        let start = if self.ivars().next().is_some() { self.data_end() } else { self.instance_size() };
        let offset = start.next_multiple_of(alignment);
        let Some(end) = offset.checked_add(size).filter(|&end| i32::try_from(end).is_ok()) else { return false };
        let count = self.ivars().count();
        let list = heap::allocate_or_abort::<IvarList>(size_of::<IvarList>() + (count + 1) * size_of::<RawIvar>());
        let ivar = RawIvar {
            name: selector::keep(name.get()).as_ptr(),
            types: selector::keep(types).as_ptr(),
            offset: Box::into_raw(Box::new(offset as i32)),
            size: size as u32,
            flags: RawIvar::flags_for(Ownership::Unknown, alignment),
        };
        // SAFETY: the new list has room for the old entries and one more, and the old one was made here too.
        unsafe {
            list.write(IvarList { count: count as i32 + 1, stride: size_of::<RawIvar>(), first: [] });
            let entries = list.add(1).cast::<RawIvar>();
            entries.add(count).write(ivar);
            if let Some(old) = NonNull::new(self.0.ivars.load(Relaxed)) {
                entries.copy_from_nonoverlapping(old.add(1).cast(), count);
                heap::free(old.cast());
            }
        }
        self.0.ivars.store(list.as_ptr(), Release);
        self.set_layout(end, alignment.max(self.instance_alignment()));
        self.derive_traits(registry);
        true
    }

    /// # Safety
    /// The ivars must all be from [`Self::add_ivar`], and are not used again.
    pub(super) unsafe fn free_ivars(self) {
        // SAFETY: the caller's promise.
        unsafe {
            self.ivars().for_each(|ivar| drop(Box::from_raw(ivar.0.offset)));
            NonNull::new(self.0.ivars.load(Relaxed)).inspect(|list| heap::free(list.cast()));
        }
    }

    /// The word from which this class's ivar layouts count.
    fn first_own_word(self) -> usize {
        self.superclass().map_or(0, Self::instance_size) / WORD
    }

    /// Apple's description of the ivars with `ownership`: each byte's high half skips words, and its low half counts
    /// such words.
    pub fn ivar_layout(self, ownership: Ownership) -> Option<Text<'static>> {
        let mut layout: Vec<u8> = Vec::new();
        let mut next_word = self.first_own_word();
        for ivar in self.realized().ivars().filter(|ivar| ivar.0.ownership() == ownership) {
            for word in ivar.word()..ivar.end() as usize / WORD {
                let skipped = word - next_word;
                layout.extend(std::iter::repeat_n(0xf0, skipped / 15));
                match layout.last_mut() {
                    Some(last) if skipped.is_multiple_of(15) && *last & 15 < 15 => *last += 1,
                    _ => layout.push(((skipped % 15) as u8) << 4 | 1),
                }
                next_word = word + 1;
            }
        }
        CString::new(layout).ok().filter(|layout| !layout.is_empty()).map(|layout| selector::keep(&layout))
    }

    /// Gives `ownership` to the ivars that `layout` counts, in a class that is still under construction.
    pub fn set_ivar_layout(self, _: &mut Registry, ownership: Ownership, layout: &CStr) {
        if self.flags() & (flag::RUNTIME_MADE | flag::REGISTERED) != flag::RUNTIME_MADE {
            return;
        }
        let mut word = self.first_own_word();
        for byte in layout.to_bytes() {
            let start = word + usize::from(byte >> 4);
            word = start + usize::from(byte & 15);
            for index in
                (0..).zip(self.ivars()).filter(|(_, ivar)| (start..word).contains(&ivar.word())).map(|(index, _)| index)
            {
                // SAFETY: the list is the runtime's own, and the class has no instances yet.
                let ivar = unsafe { &mut *self.0.ivars.load(Relaxed).add(1).cast::<RawIvar>().add(index) };
                ivar.flags = RawIvar::flags_for(ownership, ivar.alignment());
            }
        }
    }
}
