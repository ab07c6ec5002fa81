// Reading type encodings. A malformed one aborts the program with a message that quotes it.
#ifndef OBJARC_ENCODING_H
#define OBJARC_ENCODING_H

#include <objc/objc.h>

OBJC_BEGIN_DECLS

/// The size and alignment of the first type in `type`.
size_t objc_sizeof_type(const char *type);
size_t objc_alignof_type(const char *type);
/// The size, rounded up to the alignment or to a word.
size_t objc_aligned_size(const char *type);
size_t objc_promoted_size(const char *type);

/// What follows the qualifiers, the first type, or the first type and its frame offset.
const char *objc_skip_type_qualifiers(const char *type);
const char *objc_skip_typespec(const char *type);
const char *objc_skip_argspec(const char *type);

/// The _F_ bits of the qualifiers that `type` starts with.
unsigned objc_get_type_qualifiers(const char *type);
#define _F_CONST 0x01
#define _F_IN 0x01
#define _F_OUT 0x02
#define _F_INOUT 0x03
#define _F_BYCOPY 0x04
#define _F_BYREF 0x08
#define _F_ONEWAY 0x10
#define _F_GCINVISIBLE 0x20

/// The GNU runtime's name for method_getNumberOfArguments.
unsigned method_get_number_of_arguments(struct objc_method *method);

/// A place in a struct's encoding.
struct objc_struct_layout {
    const char *original_type;
    const char *type;
    const char *prev_type;
    unsigned record_size;
    unsigned record_align;
};

/// Starts before the first member.
void objc_layout_structure(const char *type, struct objc_struct_layout *layout);
/// Moves to the next member. Returns NO after the last.
BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout);
/// Describes the current member. Any result may be NULL.
void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned *offset, unsigned *alignment,
                                    const char **type);

OBJC_END_DECLS

#endif
