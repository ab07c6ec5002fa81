// Queues of blocks, which start in the order that they were added.
#pragma once

#include <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

static const NSInteger NSOperationQueueDefaultMaxConcurrentOperationCount = -1;

@interface NSOperationQueue : NSObject

/// Its blocks run when the main thread runs its run loop in the default mode.
@property (class, readonly, strong) NSOperationQueue *mainQueue;
@property (class, readonly, strong, nullable) NSOperationQueue *currentQueue;

- (void)addOperationWithBlock:(void (^)(void))block;
/// Drops the blocks that have not started.
- (void)cancelAllOperations;
- (void)waitUntilAllOperationsAreFinished;

@property (readonly) NSUInteger operationCount;
@property NSInteger maxConcurrentOperationCount;
@property (getter=isSuspended) BOOL suspended;
@property (copy, nullable) NSString *name;

@end

NS_ASSUME_NONNULL_END
