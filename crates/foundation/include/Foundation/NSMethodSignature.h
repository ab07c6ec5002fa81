// The types of a method's result and arguments. Arguments 0 and 1 are the receiver and the selector.
#pragma once

#include <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSMethodSignature : NSObject

+ (nullable NSMethodSignature *)signatureWithObjCTypes:(const char *)types;

@property (readonly) NSUInteger numberOfArguments;
- (const char *)getArgumentTypeAtIndex:(NSUInteger)index;
@property (readonly) const char *methodReturnType;
@property (readonly) NSUInteger methodReturnLength;
@property (readonly) NSUInteger frameLength;
- (BOOL)isOneway;

@end

NS_ASSUME_NONNULL_END
