// The root class, the protocols for copying, and the C functions that allocate objects and change their counts.
#pragma once

#include <Foundation/NSObjCRuntime.h>
#include <Foundation/NSZone.h>

@class NSInvocation, NSMethodSignature;

NS_ASSUME_NONNULL_BEGIN

@protocol NSObject

- (BOOL)isEqual:(nullable id)other;
@property (readonly) NSUInteger hash;

@property (readonly, nullable) Class superclass;
- (Class)class;
- (instancetype)self;

- (null_unspecified id)performSelector:(SEL)selector;
- (null_unspecified id)performSelector:(SEL)selector withObject:(nullable id)object;
- (null_unspecified id)performSelector:(SEL)selector withObject:(nullable id)first withObject:(nullable id)second;

- (BOOL)isProxy;
- (BOOL)isKindOfClass:(nullable Class)aClass;
- (BOOL)isMemberOfClass:(nullable Class)aClass;
- (BOOL)conformsToProtocol:(nullable Protocol *)protocol;
- (BOOL)respondsToSelector:(nullable SEL)selector;

- (instancetype)retain NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
- (oneway void)release NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
- (instancetype)autorelease NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
- (NSUInteger)retainCount NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
- (NSZone *)zone NS_AUTOMATED_REFCOUNT_UNAVAILABLE;

@property (readonly, copy) NSString *description;
@optional
@property (readonly, copy) NSString *debugDescription;

@end

@protocol NSCopying
- (id)copyWithZone:(nullable NSZone *)zone;
@end

@protocol NSMutableCopying
- (id)mutableCopyWithZone:(nullable NSZone *)zone;
@end

NS_ROOT_CLASS
@interface NSObject <NSObject> {
@private
    /// This word holds the count too. Use -class or object_getClass.
    Class isa;
}

+ (void)load;
+ (void)initialize;

+ (instancetype)alloc;
+ (instancetype)allocWithZone:(nullable NSZone *)zone;
+ (instancetype)new;
- (null_unspecified instancetype)init NS_DESIGNATED_INITIALIZER;
- (void)dealloc;

- (id)copy;
- (id)mutableCopy;
+ (id)copyWithZone:(nullable NSZone *)zone NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
+ (id)mutableCopyWithZone:(nullable NSZone *)zone NS_AUTOMATED_REFCOUNT_UNAVAILABLE;

/// Answering NO makes it an error to store a weak reference to the object.
- (BOOL)allowsWeakReference;
/// Each read of a weak reference asks this. Answering NO gives the reader nil.
- (BOOL)retainWeakReference;

+ (Class)class;
+ (nullable Class)superclass;
+ (BOOL)isSubclassOfClass:(nullable Class)aClass;
+ (BOOL)conformsToProtocol:(nullable Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(nullable SEL)selector;

- (IMP)methodForSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
+ (BOOL)resolveInstanceMethod:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;
- (null_unspecified id)forwardingTargetForSelector:(SEL)selector;
- (null_unspecified NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
+ (null_unspecified NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
- (void)doesNotRecognizeSelector:(SEL)selector;

@property (readonly, copy) NSString *className;
+ (NSString *)className;
- (BOOL)isEqualTo:(nullable id)other;

+ (NSUInteger)hash;
+ (NSString *)description;
+ (NSString *)debugDescription;

@end

/// The caller owns the result. No message is sent to make or to free the object.
FOUNDATION_EXPORT id NSAllocateObject(Class aClass, NSUInteger extraBytes, NSZone *_Nullable zone)
    NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
FOUNDATION_EXPORT void NSDeallocateObject(id object) NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
FOUNDATION_EXPORT BOOL NSShouldRetainWithZone(id object, NSZone *_Nullable zone) NS_AUTOMATED_REFCOUNT_UNAVAILABLE;

/// The extra count is one less than the retain count.
FOUNDATION_EXPORT NSUInteger NSExtraRefCount(id object) NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
FOUNDATION_EXPORT void NSIncrementExtraRefCount(id object) NS_AUTOMATED_REFCOUNT_UNAVAILABLE;
FOUNDATION_EXPORT BOOL NSDecrementExtraRefCountWasZero(id object) NS_AUTOMATED_REFCOUNT_UNAVAILABLE;

NS_ASSUME_NONNULL_END
