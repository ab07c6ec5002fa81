// The root class of objects that stand for others. It has no -init.
#pragma once

#include <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

NS_ROOT_CLASS
@interface NSProxy <NSObject> {
@private
    /// This word holds the count too. Use -class or object_getClass.
    Class isa;
}

+ (id)alloc;
+ (id)allocWithZone:(nullable NSZone *)zone;
- (void)dealloc;
+ (Class)class;
+ (BOOL)respondsToSelector:(SEL)selector;

/// A subclass overrides these two. It may also define -forwardingTargetForSelector:, which is asked first.
- (nullable NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;

- (BOOL)allowsWeakReference;
- (BOOL)retainWeakReference;

@property (readonly, copy) NSString *description;
@property (readonly, copy) NSString *debugDescription;

@end

NS_ASSUME_NONNULL_END
