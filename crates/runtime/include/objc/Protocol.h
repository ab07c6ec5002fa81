// The class of protocol objects, so that a Foundation can add categories to it.
#ifndef OBJARC_PROTOCOL_H
#define OBJARC_PROTOCOL_H

#include <objc/runtime.h>

#ifdef __OBJC__
OBJC_ROOT_CLASS
@interface Protocol {
    Class isa;
}
@end
#endif

#endif
