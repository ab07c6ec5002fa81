// Files and folders.
#pragma once

#include <Foundation/NSDate.h>
#include <Foundation/NSDictionary.h>
#include <Foundation/NSEnumerator.h>
#include <Foundation/NSURL.h>

NS_ASSUME_NONNULL_BEGIN

typedef NSString *NSFileAttributeKey;
typedef NSString *NSFileAttributeType;

FOUNDATION_EXPORT NSFileAttributeKey const NSFileSize, NSFileModificationDate, NSFilePosixPermissions, NSFileType;
FOUNDATION_EXPORT NSFileAttributeType const NSFileTypeRegular, NSFileTypeDirectory, NSFileTypeSymbolicLink, NSFileTypeUnknown;

/// It gives the path of each thing below a folder, relative to that, and follows no symbolic link.
@interface NSDirectoryEnumerator<ObjectType> : NSEnumerator <ObjectType>
- (void)skipDescendants;
@end

@interface NSFileManager : NSObject

@property (class, readonly, strong) NSFileManager *defaultManager;
@property (readonly, copy) NSURL *temporaryDirectory, *homeDirectoryForCurrentUser;
@property (readonly, copy) NSString *currentDirectoryPath;
- (BOOL)changeCurrentDirectoryPath:(NSString *)path;

- (BOOL)fileExistsAtPath:(NSString *)path;
- (BOOL)fileExistsAtPath:(NSString *)path isDirectory:(nullable BOOL *)isFolder;
- (BOOL)isReadableFileAtPath:(NSString *)path;
- (BOOL)isWritableFileAtPath:(NSString *)path;
- (BOOL)isExecutableFileAtPath:(NSString *)path;
- (nullable NSDictionary<NSFileAttributeKey, id> *)attributesOfItemAtPath:(NSString *)path error:(NSError **)error;

- (nullable NSData *)contentsAtPath:(NSString *)path;
- (nullable NSArray<NSString *> *)contentsOfDirectoryAtPath:(NSString *)path error:(NSError **)error;
- (nullable NSArray<NSString *> *)subpathsOfDirectoryAtPath:(NSString *)path error:(NSError **)error;
- (nullable NSDirectoryEnumerator<NSString *> *)enumeratorAtPath:(NSString *)path;

/// Of the attributes, these set only NSFilePosixPermissions.
- (BOOL)createFileAtPath:(NSString *)path
                contents:(nullable NSData *)data
              attributes:(nullable NSDictionary<NSFileAttributeKey, id> *)attributes;
- (BOOL)createDirectoryAtPath:(NSString *)path
    withIntermediateDirectories:(BOOL)makesParents
                     attributes:(nullable NSDictionary<NSFileAttributeKey, id> *)attributes
                          error:(NSError **)error;
- (BOOL)createDirectoryAtURL:(NSURL *)url
    withIntermediateDirectories:(BOOL)makesParents
                     attributes:(nullable NSDictionary<NSFileAttributeKey, id> *)attributes
                          error:(NSError **)error;

/// These take a folder with all that is in it. Copying and moving replace nothing.
- (BOOL)copyItemAtPath:(NSString *)source toPath:(NSString *)target error:(NSError **)error;
- (BOOL)copyItemAtURL:(NSURL *)source toURL:(NSURL *)target error:(NSError **)error;
- (BOOL)moveItemAtPath:(NSString *)source toPath:(NSString *)target error:(NSError **)error;
- (BOOL)moveItemAtURL:(NSURL *)source toURL:(NSURL *)target error:(NSError **)error;
- (BOOL)removeItemAtPath:(NSString *)path error:(NSError **)error;
- (BOOL)removeItemAtURL:(NSURL *)url error:(NSError **)error;

@end

@interface NSDictionary<KeyType, ObjectType> (NSFileAttributes)
- (unsigned long long)fileSize;
- (nullable NSString *)fileType;
- (nullable NSDate *)fileModificationDate;
@end

NS_ASSUME_NONNULL_END
