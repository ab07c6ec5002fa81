// A port keeps a run loop running while it has nothing else to wait for. It carries no messages.
#pragma once

#include <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSPort : NSObject

+ (instancetype)port;
- (void)invalidate;
@property (readonly, getter=isValid) BOOL valid;

@end

@interface NSMachPort : NSPort
@end

NS_ASSUME_NONNULL_END
