// URLs. Only a file's can be read or written.
#pragma once

#include <Foundation/NSData.h>
#include <Foundation/NSString.h>
#include <Foundation/NSValue.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSURL : NSObject <NSCopying>

/// These give nil for text with a character that should have been percent-encoded.
+ (nullable instancetype)URLWithString:(NSString *)string;
- (nullable instancetype)initWithString:(NSString *)string;
/// A relative path is taken from the current folder.
+ (NSURL *)fileURLWithPath:(NSString *)path;
+ (NSURL *)fileURLWithPath:(NSString *)path isDirectory:(BOOL)isFolder;
- (instancetype)initFileURLWithPath:(NSString *)path;
- (instancetype)initFileURLWithPath:(NSString *)path isDirectory:(BOOL)isFolder;

@property (readonly, copy, nullable) NSString *absoluteString, *scheme, *user, *password, *host, *path, *query, *fragment;
@property (readonly, copy, nullable) NSNumber *port;
@property (readonly, getter=isFileURL) BOOL fileURL;
@property (readonly) BOOL hasDirectoryPath;
@property (readonly) const char *fileSystemRepresentation NS_RETURNS_INNER_POINTER;

@property (readonly, copy, nullable) NSArray<NSString *> *pathComponents;
@property (readonly, copy, nullable) NSString *lastPathComponent, *pathExtension;
- (nullable NSURL *)URLByAppendingPathComponent:(NSString *)name;
- (nullable NSURL *)URLByAppendingPathComponent:(NSString *)name isDirectory:(BOOL)isFolder;
- (nullable NSURL *)URLByAppendingPathExtension:(NSString *)extension;
@property (readonly, copy, nullable) NSURL *URLByDeletingLastPathComponent, *URLByDeletingPathExtension;
@property (readonly, copy, nullable) NSURL *URLByStandardizingPath;

@end

@interface NSString (NSURLContents)

+ (nullable instancetype)stringWithContentsOfURL:(NSURL *)url encoding:(NSStringEncoding)encoding error:(NSError **)error;
- (nullable instancetype)initWithContentsOfURL:(NSURL *)url encoding:(NSStringEncoding)encoding error:(NSError **)error;
- (BOOL)writeToURL:(NSURL *)url atomically:(BOOL)isAtomic encoding:(NSStringEncoding)encoding error:(NSError **)error;

@end

@interface NSData (NSURLContents)

+ (nullable instancetype)dataWithContentsOfURL:(NSURL *)url;
+ (nullable instancetype)dataWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error;
- (BOOL)writeToURL:(NSURL *)url atomically:(BOOL)isAtomic;
- (BOOL)writeToURL:(NSURL *)url options:(NSDataWritingOptions)options error:(NSError **)error;

@end

NS_ASSUME_NONNULL_END
