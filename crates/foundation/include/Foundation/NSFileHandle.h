// Open files, and the standard streams.
#pragma once

#include <Foundation/NSData.h>

NS_ASSUME_NONNULL_BEGIN

/// A read, a write or a seek that fails raises this.
FOUNDATION_EXPORT NSExceptionName const NSFileHandleOperationException;

@interface NSFileHandle : NSObject

@property (class, readonly, strong) NSFileHandle *fileHandleWithStandardInput;
@property (class, readonly, strong) NSFileHandle *fileHandleWithStandardOutput;
@property (class, readonly, strong) NSFileHandle *fileHandleWithStandardError;
/// The file must exist. It is closed when the handle dies.
+ (nullable instancetype)fileHandleForReadingAtPath:(NSString *)path;
+ (nullable instancetype)fileHandleForWritingAtPath:(NSString *)path;
+ (nullable instancetype)fileHandleForUpdatingAtPath:(NSString *)path;

/// It waits for some data, and is empty at the end of the file.
@property (readonly, copy) NSData *availableData;
- (NSData *)readDataOfLength:(NSUInteger)length;
- (NSData *)readDataToEndOfFile;
- (void)writeData:(NSData *)data;

@property (readonly) int fileDescriptor;
@property (readonly) unsigned long long offsetInFile;
- (void)seekToFileOffset:(unsigned long long)offset;
- (unsigned long long)seekToEndOfFile;
- (void)truncateFileAtOffset:(unsigned long long)offset;
- (void)synchronizeFile;
- (void)closeFile;

@end

NS_ASSUME_NONNULL_END
