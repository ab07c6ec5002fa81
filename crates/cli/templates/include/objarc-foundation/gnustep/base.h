// The search path leads to GNUstep Base.
#import <Foundation/Foundation.h>
