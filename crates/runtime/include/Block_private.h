// The layout of a block, for a Foundation or a language bridge.
#ifndef OBJARC_BLOCK_PRIVATE_H
#define OBJARC_BLOCK_PRIVATE_H

#include <objc/blocks_runtime.h>
#include <objc/objc.h>

OBJC_BEGIN_DECLS

/// The helpers are there only if the block's flags say so. The encoding then moves up.
struct Block_descriptor {
    unsigned long reserved;
    unsigned long size;
    void (*copy_helper)(void *to, void *from);
    void (*dispose_helper)(void *block);
    const char *encoding;
};

/// The start of every block. Its captures follow.
struct Block_layout {
    void *isa;
    int flags;
    int reserved;
    void (*invoke)(void *block, ...);
    struct Block_descriptor *descriptor;
};

/// The classes of blocks. Only their addresses are of use.
extern void *_NSConcreteGlobalBlock[], *_NSConcreteStackBlock[], *_NSConcreteMallocBlock[];

/// Retains a heap block unless its last release has begun.
bool _Block_tryRetain(const void *block);
bool _Block_isDeallocating(const void *block);

/// Puts the classes of blocks under a root class. Only the first call succeeds.
BOOL objc_create_block_classes_as_subclasses_of(Class superclass);

OBJC_END_DECLS

#endif
