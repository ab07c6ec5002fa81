// Looking inside blocks.
#ifndef OBJARC_BLOCKS_RUNTIME_H
#define OBJARC_BLOCKS_RUNTIME_H

#include <Block.h>
#include <objc/objc-visibility.h>
#include <stdbool.h>

OBJC_BEGIN_DECLS

/// The block's type encoding, or NULL if it has none. Its first argument is the block itself.
const char *_Block_signature(void *block);
const char *block_getType_np(const void *block);
bool _Block_has_signature(void *block);

OBJC_END_DECLS

#endif
