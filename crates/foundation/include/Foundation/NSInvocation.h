// A message as an object. It owns nothing until it is sent -retainArguments.
#pragma once

#include <Foundation/NSMethodSignature.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSInvocation : NSObject

+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature;

@property (readonly, retain) NSMethodSignature *methodSignature;
@property (assign, nullable) id target;
@property SEL selector;

/// These copy bytes and change no count, so under ARC an object is read into an __unsafe_unretained variable.
- (void)getArgument:(void *)buffer atIndex:(NSInteger)index;
- (void)setArgument:(void *)buffer atIndex:(NSInteger)index;
- (void)getReturnValue:(void *)buffer;
- (void)setReturnValue:(void *)buffer;

/// From now on it retains its target, result and object arguments, and copies blocks and C strings.
- (void)retainArguments;
@property (readonly) BOOL argumentsRetained;

- (void)invoke;
- (void)invokeWithTarget:(nullable id)target;

@end

NS_ASSUME_NONNULL_END
