// Copying and releasing blocks.
#ifndef OBJARC_BLOCK_H
#define OBJARC_BLOCK_H

#include <objc/objc-visibility.h>

OBJC_BEGIN_DECLS

/// Moves a stack block to the heap, or retains one that is there.
void *_Block_copy(const void *block);
void _Block_release(const void *block);

// Variadic, because a block literal may hold commas.
#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))

/// What a block's copy and dispose helpers call for each capture.
void _Block_object_assign(void *to, const void *from, int kind);
void _Block_object_dispose(const void *captured, int kind);

OBJC_END_DECLS

#endif
