// GNUstep Base's configure includes this. objarc has no class named Object: a root class needs no superclass.
#include <objc/runtime.h>
