// libobjc2's name for <Block_private.h>.
#include <Block_private.h>
