// flags: -fno-objc-arc
// abort: malformed type encoding "{Point=dz}": unexpected 'z' at offset 8
#include "root.h"
#include <objc/encoding.h>

int main(void) { return (int)objc_sizeof_type("{Point=dz}"); }
