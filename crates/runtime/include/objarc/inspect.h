// Looks inside an object, from code or from a debugger.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Describes any address on standard error: whether it is in text, data, bss, heap or stack, and for an object its
/// class, header word, counts and associations. It sends no message, allocates nothing, and gives up on a lock that
/// stays held, so it is safe wherever a debugger has stopped: `call (void)objarc_inspect(object)`.
void objarc_inspect(const void *address);

#ifdef __cplusplus
}
#endif

/// Takes an object, a block, a function or any other pointer, with no bridging cast.
#define objarc_inspect(...) objarc_inspect((const void *)(uintptr_t)(__VA_ARGS__))
