//! `NSFileHandle`, whose reads and writes block and have no buffer.

use crate::data::NSData;
use crate::data::file::native;
use crate::prelude::*;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::sync::Arc;

constants!(NSFileHandleOperationException);

class!(NSFileHandle: NSObject, state = Handle);

/// `None` once it is closed. A read that is under way shares the file, which then closes after it.
#[derive(Default)]
struct Handle(Locked<Option<Arc<File>>>);

impl State for Handle {}

impl NSFileHandle {
    fn of(file: File) -> Owned<Self> {
        Self::create(Handle(Locked::new(Some(Arc::new(file)))))
    }

    fn standard(descriptor: RawFd) -> &'static Self {
        static HANDLES: [Once<Owned<NSFileHandle>>; 3] = [const { Once::new() }; _];
        // SAFETY: the handle never dies, so only a program that asks to closes the descriptor.
        HANDLES[descriptor as usize].get_or_init(|| Self::of(unsafe { File::from_raw_fd(descriptor) }))
    }

    fn open(path: Option<&NSString>, options: &OpenOptions) -> Option<Owned<Self>> {
        native(path).and_then(|path| options.open(path)).ok().map(Self::of)
    }

    fn with_file<T>(&self, work: impl FnOnce(&File) -> io::Result<T>) -> T {
        let file = self.state().0.lock().clone().ok_or_else(|| io::Error::from_raw_os_error(libc::EBADF));
        file.and_then(|file| work(&file)).unwrap_or_else(|error| {
            crate::exception::raise(NSFileHandleOperationException, format_args!("*** NSFileHandle: {error}"))
        })
    }
}

methods!(
    impl Class<NSFileHandle> {
        fn fileHandleWithStandardInput(&self) -> &NSFileHandle {
            NSFileHandle::standard(libc::STDIN_FILENO)
        }

        fn fileHandleWithStandardOutput(&self) -> &NSFileHandle {
            NSFileHandle::standard(libc::STDOUT_FILENO)
        }

        fn fileHandleWithStandardError(&self) -> &NSFileHandle {
            NSFileHandle::standard(libc::STDERR_FILENO)
        }

        fn fileHandleForReadingAtPath(&self, path: Option<&NSString>) -> Option<Owned<NSFileHandle>> {
            NSFileHandle::open(path, File::options().read(true))
        }

        fn fileHandleForWritingAtPath(&self, path: Option<&NSString>) -> Option<Owned<NSFileHandle>> {
            NSFileHandle::open(path, File::options().write(true))
        }

        fn fileHandleForUpdatingAtPath(&self, path: Option<&NSString>) -> Option<Owned<NSFileHandle>> {
            NSFileHandle::open(path, File::options().read(true).write(true))
        }
    }
);

methods!(
    impl NSFileHandle {
        fn fileDescriptor(&self) -> i32 {
            self.with_file(|file| Ok(file.as_raw_fd()))
        }

        fn readDataOfLength(&self, length: usize) -> Owned<NSData> {
            let mut bytes = Vec::new();
            self.with_file(|file| file.take(length as u64).read_to_end(&mut bytes));
            NSData::from_vec(bytes)
        }

        fn readDataToEndOfFile(&self) -> Owned<NSData> {
            self.readDataOfLength(usize::MAX)
        }

        fn availableData(&self) -> Owned<NSData> {
            if self.with_file(File::metadata).is_file() {
                return self.readDataToEndOfFile();
            }
            let mut bytes = vec![0; 1 << 16];
            let length = self.with_file(|mut file| loop {
                match file.read(&mut bytes) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    outcome => break outcome,
                }
            });
            NSData::from_vec(bytes[..length].to_vec())
        }

        fn writeData(&self, data: Option<&NSData>) {
            self.with_file(|mut file| file.write_all(data.map_or(&[], NSData::contents)))
        }

        fn offsetInFile(&self) -> u64 {
            self.with_file(|mut file| file.stream_position())
        }

        fn seekToFileOffset(&self, offset: u64) {
            self.with_file(|mut file| file.seek(SeekFrom::Start(offset)));
        }

        fn seekToEndOfFile(&self) -> u64 {
            self.with_file(|mut file| file.seek(SeekFrom::End(0)))
        }

        fn truncateFileAtOffset(&self, offset: u64) {
            self.with_file(|file| file.set_len(offset));
            self.seekToFileOffset(offset)
        }

        fn synchronizeFile(&self) {
            self.with_file(File::sync_all)
        }

        fn closeFile(&self) {
            self.state().0.replace(None);
        }
    }
);
