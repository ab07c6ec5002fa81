// Units of work, and queues that start them in order of priority and then of arrival.
#pragma once

#include <Foundation/NSObject.h>
#include <Foundation/NSThread.h>

NS_ASSUME_NONNULL_BEGIN

@class NSArray<ObjectType>, NSInvocation;

typedef NS_ENUM(NSInteger, NSOperationQueuePriority) {
    NSOperationQueuePriorityVeryLow = -8,
    NSOperationQueuePriorityLow = -4,
    NSOperationQueuePriorityNormal = 0,
    NSOperationQueuePriorityHigh = 4,
    NSOperationQueuePriorityVeryHigh = 8,
};

/// A subclass overrides -main. One that goes on after it returns overrides -start, -isExecuting and -isFinished instead.
@interface NSOperation : NSObject

- (void)start;
- (void)main;
- (void)cancel;
- (void)waitUntilFinished;

@property (readonly, getter=isReady) BOOL ready;
@property (readonly, getter=isExecuting) BOOL executing;
@property (readonly, getter=isFinished) BOOL finished;
@property (readonly, getter=isCancelled) BOOL cancelled;
@property (readonly, getter=isAsynchronous) BOOL asynchronous;
@property (readonly, getter=isConcurrent) BOOL concurrent;

/// A subclass sends these around each change to its own isFinished or isReady. No setter sends them for it.
- (void)willChangeValueForKey:(NSString *)key;
- (void)didChangeValueForKey:(NSString *)key;

- (void)addDependency:(NSOperation *)operation;
- (void)removeDependency:(NSOperation *)operation;
@property (readonly, copy) NSArray<NSOperation *> *dependencies;

/// It runs on the thread that finishes the operation, and is then released.
@property (copy, nullable) void (^completionBlock)(void);
@property NSOperationQueuePriority queuePriority;
@property NSQualityOfService qualityOfService;
@property (copy, nullable) NSString *name;

@end

/// Its blocks run one after another.
@interface NSBlockOperation : NSOperation

+ (instancetype)blockOperationWithBlock:(void (^)(void))block;
- (void)addExecutionBlock:(void (^)(void))block;
@property (readonly, copy) NSArray<void (^)(void)> *executionBlocks;

@end

@interface NSInvocationOperation : NSOperation

- (instancetype)initWithInvocation:(NSInvocation *)invocation;
- (nullable instancetype)initWithTarget:(id)target selector:(SEL)selector object:(nullable id)argument;
@property (readonly, strong) NSInvocation *invocation;

@end

static const NSInteger NSOperationQueueDefaultMaxConcurrentOperationCount = -1;

@interface NSOperationQueue : NSObject

/// Its operations start when the main thread runs its run loop in the default mode.
@property (class, readonly, strong) NSOperationQueue *mainQueue;
@property (class, readonly, strong, nullable) NSOperationQueue *currentQueue;

- (void)addOperation:(NSOperation *)operation;
- (void)addOperations:(NSArray<NSOperation *> *)operations waitUntilFinished:(BOOL)waits;
- (void)addOperationWithBlock:(void (^)(void))block;
/// The block waits for all that was added before it, and all that is added later waits for the block.
- (void)addBarrierBlock:(void (^)(void))block;
/// A cancelled operation still waits its turn, and then finishes without running.
- (void)cancelAllOperations;
- (void)waitUntilAllOperationsAreFinished;

@property (readonly, copy) NSArray<__kindof NSOperation *> *operations;
@property (readonly) NSUInteger operationCount;
@property NSInteger maxConcurrentOperationCount;
@property (getter=isSuspended) BOOL suspended;
@property NSQualityOfService qualityOfService;
@property (copy, nullable) NSString *name;

@end

NS_ASSUME_NONNULL_END
