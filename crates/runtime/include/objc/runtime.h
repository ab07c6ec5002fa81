// Inspecting, changing and creating classes, protocols and objects. Pass the result of a `copy` function to free().
#ifndef OBJARC_RUNTIME_H
#define OBJARC_RUNTIME_H

#include <objc/objc.h>

OBJC_BEGIN_DECLS

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_property *objc_property_t;
typedef struct objc_category *Category;

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_protocol Protocol;
#endif

struct objc_method_description {
    SEL name;
    const char *types;
};

/// One attribute of a property, such as {"V", "_title"}.
typedef struct {
    const char *name;
    const char *value;
} objc_property_attribute_t;

// Finding classes

/// The class with this name, or nil. If there is none, this asks the _objc_lookup_class hook.
id objc_getClass(const char *name);
id objc_getMetaClass(const char *name);
/// As objc_getClass, without the hook.
Class objc_lookUpClass(const char *name);
/// As objc_getClass, but aborts if there is no such class.
Class objc_getRequiredClass(const char *name);
/// Fills `buffer` with at most `capacity` classes. With no buffer, returns how many there are.
int objc_getClassList(Class *buffer, int capacity);
Class *objc_copyClassList(unsigned *count);
/// Makes `alias` another name for the class.
BOOL class_registerAlias_np(Class cls, const char *alias);

/// The GNU runtime's names for objc_getClass, which has two, and objc_getMetaClass.
id objc_get_class(const char *name);
id objc_get_meta_class(const char *name);
id objc_lookup_class(const char *name);
/// Each class in turn, and then Nil. Start with `*state` NULL.
Class objc_next_class(void **state);

// Creating classes

/// A new class and its metaclass, or Nil if the name is taken. Add its ivars, and then register it.
Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes);
void objc_registerClassPair(Class cls);
/// Destroys a class from objc_allocateClassPair. It must have no instances or subclasses.
void objc_disposeClassPair(Class cls);
/// Makes `cls` the class of the tagged pointers with this tag. Fails if the tag is taken.
BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag);
/// Sends +initialize to the object's class, unless that has been done.
void objc_send_initialize(id object);

// Classes

const char *class_getName(Class cls);
BOOL class_isMetaClass(Class cls);
Class class_getSuperclass(Class cls);
/// Returns the old superclass. The new one must have the same layout.
Class class_setSuperclass(Class cls, Class superclass);
int class_getVersion(Class cls);
void class_setVersion(Class cls, int version);
size_t class_getInstanceSize(Class cls);

// Methods

/// These search the superclasses too.
Method class_getInstanceMethod(Class cls, SEL selector);
Method class_getClassMethod(Class cls, SEL selector);
BOOL class_respondsToSelector(Class cls, SEL selector);
/// The method's code, or else a forwarding function. Unlike a send, it runs no +initialize and no resolver.
IMP class_getMethodImplementation(Class cls, SEL selector);
IMP class_getMethodImplementation_stret(Class cls, SEL selector);
/// The methods of the class and its categories, without the inherited ones.
Method *class_copyMethodList(Class cls, unsigned *count);
/// Fails if the class itself already has the method.
BOOL class_addMethod(Class cls, SEL selector, IMP imp, const char *types);
/// Adds the method and returns NULL, or replaces the class's own and returns the old implementation.
IMP class_replaceMethod(Class cls, SEL selector, IMP imp, const char *types);
/// As class_addMethod and class_replaceMethod, for one object. object_getClass still returns its class.
BOOL object_addMethod_np(id object, SEL selector, IMP imp, const char *types);
IMP object_replaceMethod_np(id object, SEL selector, IMP imp, const char *types);

SEL method_getName(Method method);
SEL method_getTypedSelector_np(Method method);
IMP method_getImplementation(Method method);
/// Returns the old implementation.
IMP method_setImplementation(Method method, IMP imp);
void method_exchangeImplementations(Method first, Method second);
const char *method_getTypeEncoding(Method method);
/// Arguments 0 and 1 are self and _cmd.
unsigned method_getNumberOfArguments(Method method);
char *method_copyReturnType(Method method);
char *method_copyArgumentType(Method method, unsigned index);
/// These fill `buffer` as strncpy does.
void method_getReturnType(Method method, char *buffer, size_t size);
void method_getArgumentType(Method method, unsigned index, char *buffer, size_t size);

/// A method implementation that calls a copy of `block` with self and the method's arguments, but not _cmd.
IMP imp_implementationWithBlock(id block);
/// The block behind such an implementation, or nil.
id imp_getBlock(IMP imp);
/// Releases the block. The implementation must not be called again.
BOOL imp_removeBlock(IMP imp);
/// The type encoding of the method that `block` would implement, or NULL if its first parameter is not an object.
char *block_copyIMPTypeEncoding_np(id block);

// Instance variables

Ivar class_getInstanceVariable(Class cls, const char *name);
Ivar class_getClassVariable(Class cls, const char *name);
Ivar *class_copyIvarList(Class cls, unsigned *count);
/// Only for a class that is not yet registered.
BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t log2Alignment, const char *types);
const uint8_t *class_getIvarLayout(Class cls);
const uint8_t *class_getWeakIvarLayout(Class cls);
void class_setIvarLayout(Class cls, const uint8_t *layout);
void class_setWeakIvarLayout(Class cls, const uint8_t *layout);

const char *ivar_getName(Ivar ivar);
const char *ivar_getTypeEncoding(Ivar ivar);
ptrdiff_t ivar_getOffset(Ivar ivar);

/// These respect the ownership of an ivar that was compiled with ARC.
id object_getIvar(id object, Ivar ivar);
void object_setIvar(id object, Ivar ivar, id value);
/// As in libobjc2 and unlike Apple's, these deal in addresses: that of the ivar, and that of the value to copy to it.
Ivar object_getInstanceVariable(id object, const char *name, void **address);
Ivar object_setInstanceVariable(id object, const char *name, void *address);

// Properties

objc_property_t class_getProperty(Class cls, const char *name);
objc_property_t *class_copyPropertyList(Class cls, unsigned *count);
BOOL class_addProperty(Class cls, const char *name, const objc_property_attribute_t *attributes, unsigned count);
void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes, unsigned count);

const char *property_getName(objc_property_t property);
/// Such as `T@,C,V_title`.
const char *property_getAttributes(objc_property_t property);
objc_property_attribute_t *property_copyAttributeList(objc_property_t property, unsigned *count);
char *property_copyAttributeValue(objc_property_t property, const char *name);

// Protocols

Protocol *objc_getProtocol(const char *name);
Protocol *__unsafe_unretained *objc_copyProtocolList(unsigned *count);
BOOL class_conformsToProtocol(Class cls, Protocol *protocol);
BOOL class_addProtocol(Class cls, Protocol *protocol);
Protocol *__unsafe_unretained *class_copyProtocolList(Class cls, unsigned *count);

const char *protocol_getName(Protocol *protocol);
BOOL protocol_isEqual(Protocol *first, Protocol *second);
BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other);
Protocol *__unsafe_unretained *protocol_copyProtocolList(Protocol *protocol, unsigned *count);
struct objc_method_description protocol_getMethodDescription(Protocol *protocol, SEL selector, BOOL required,
                                                             BOOL instance);
struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol, BOOL required, BOOL instance,
                                                                   unsigned *count);
/// The method's encoding with class names and block signatures.
const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL selector, BOOL required, BOOL instance);
objc_property_t protocol_getProperty(Protocol *protocol, const char *name, BOOL required, BOOL instance);
/// The required instance properties.
objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned *count);
objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned *count, BOOL required, BOOL instance);

/// A new protocol, or nil if the name is taken. Add its members, and then register it.
Protocol *objc_allocateProtocol(const char *name);
void protocol_addMethodDescription(Protocol *protocol, SEL selector, const char *types, BOOL required, BOOL instance);
void protocol_addProtocol(Protocol *protocol, Protocol *adopted);
void protocol_addProperty(Protocol *protocol, const char *name, const objc_property_attribute_t *attributes,
                          unsigned count, BOOL required, BOOL instance);
void objc_registerProtocol(Protocol *protocol);

// Objects

/// A zeroed instance with a count of one. object_getIndexedIvars finds the extra bytes.
id class_createInstance(Class cls, size_t extraBytes) OBJC_RETURNS_RETAINED;
/// `size` is that of the whole copy. Anything less than an instance's size means that size.
id object_copy(id object, size_t size) OBJC_RETURNS_RETAINED;
/// Destroys the object's ivars and associations, and frees it. Returns nil.
id object_dispose(id object);
/// Makes an instance in zeroed memory of the caller's, which objc_destructInstance hands back.
id objc_constructInstance(Class cls, void *memory) OBJC_RETURNS_RETAINED;
void *objc_destructInstance(id object);
void *object_getIndexedIvars(id object);

Class object_getClass(id object);
const char *object_getClassName(id object);
/// Returns the old class.
Class object_setClass(id object, Class cls);

/// Whether the object is a class or a metaclass.
static __inline__ BOOL object_isClass(id object) { return object && class_isMetaClass(object_getClass(object)); }

/// A for...in loop calls this when its collection changes.
void objc_enumerationMutation(id collection);
/// Without a handler, that aborts.
void objc_setEnumerationMutationHandler(void (*handler)(id collection));

// Weak references for manual counting. <objc/objc-arc.h> has the rest.

id objc_storeWeak(OBJC_WEAK_SLOT id *slot, id value);
id objc_loadWeak(OBJC_WEAK_SLOT id *slot);

// Associated objects

typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 01401,
    OBJC_ASSOCIATION_COPY = 01403
};

/// A nil value removes the association.
void objc_setAssociatedObject(id object, const void *key, id value, objc_AssociationPolicy policy);
id objc_getAssociatedObject(id object, const void *key);
void objc_removeAssociatedObjects(id object);

/// Chooses whether a C++ `catch` matches an object from __cxa_throw by its class (nonzero, the default) or by the type
/// it was thrown as. Objects from `@throw` and `throw` always match by class. Returns the old setting.
int objc_set_apple_compatible_objcxx_exceptions(int enabled);

// The characters of a type encoding

#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_BOOL 'B'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_PTR '^'
#define _C_BFLD 'b'
#define _C_COMPLEX 'j'
#define _C_ATOMIC 'A'
#define _C_VECTOR '!'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_UNION_B '('
#define _C_UNION_E ')'

#define _C_CONST 'r'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'

OBJC_END_DECLS

#include <objc/message.h>
#include <objc/slot.h>

#endif
