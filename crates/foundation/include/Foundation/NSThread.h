// Threads, and messages that are sent on another thread.
#pragma once

#include <Foundation/NSDate.h>
#include <Foundation/NSNotification.h>

@class NSArray<ObjectType>, NSMutableDictionary<KeyType, ObjectType>;

NS_ASSUME_NONNULL_BEGIN

FOUNDATION_EXPORT NSNotificationName const NSWillBecomeMultiThreadedNotification;
FOUNDATION_EXPORT NSNotificationName const NSThreadWillExitNotification;

typedef NS_ENUM(NSInteger, NSQualityOfService) {
    NSQualityOfServiceDefault = -1,
    NSQualityOfServiceBackground = 9,
    NSQualityOfServiceUtility = 17,
    NSQualityOfServiceUserInitiated = 25,
    NSQualityOfServiceUserInteractive = 33,
};

@interface NSThread : NSObject

@property (class, readonly, strong) NSThread *currentThread;
@property (class, readonly, strong) NSThread *mainThread;
@property (class, readonly) BOOL isMainThread;
+ (BOOL)isMultiThreaded;
@property (class, readonly, copy) NSArray<NSString *> *callStackSymbols;

+ (void)detachNewThreadSelector:(SEL)selector toTarget:(id)target withObject:(nullable id)argument;
+ (void)detachNewThreadWithBlock:(void (^)(void))block;
+ (void)sleepForTimeInterval:(NSTimeInterval)interval;
+ (void)sleepUntilDate:(NSDate *)date;
+ (void)exit;

- (instancetype)initWithTarget:(id)target selector:(SEL)selector object:(nullable id)argument;
- (instancetype)initWithBlock:(void (^)(void))block;
- (void)start;
/// What the thread does. A subclass may override it.
- (void)main;
- (void)cancel;

@property (readonly, getter=isExecuting) BOOL executing;
@property (readonly, getter=isFinished) BOOL finished;
@property (readonly, getter=isCancelled) BOOL cancelled;
@property (readonly) BOOL isMainThread;
@property (readonly, retain) NSMutableDictionary *threadDictionary;
@property (copy, nullable) NSString *name;
@property NSUInteger stackSize;

/// These are hints. They are kept, and do not change how the thread is scheduled.
@property double threadPriority;
@property NSQualityOfService qualityOfService;
+ (double)threadPriority;
+ (BOOL)setThreadPriority:(double)priority;

@end

@interface NSObject (NSThreadPerformAdditions)

- (void)performSelectorInBackground:(SEL)selector withObject:(nullable id)argument;
- (void)performSelectorOnMainThread:(SEL)selector withObject:(nullable id)argument waitUntilDone:(BOOL)wait;
- (void)performSelectorOnMainThread:(SEL)selector
                         withObject:(nullable id)argument
                      waitUntilDone:(BOOL)wait
                              modes:(nullable NSArray<NSString *> *)modes;
- (void)performSelector:(SEL)selector
               onThread:(NSThread *)thread
             withObject:(nullable id)argument
          waitUntilDone:(BOOL)wait;
- (void)performSelector:(SEL)selector
               onThread:(NSThread *)thread
             withObject:(nullable id)argument
          waitUntilDone:(BOOL)wait
                  modes:(nullable NSArray<NSString *> *)modes;

@end

NS_ASSUME_NONNULL_END
