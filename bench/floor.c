// The least that a runtime could do for calls.m and programs.m: the same calls, the atomic operations that they cannot
// avoid, and a free list. It checks nothing, never zeroes a weak variable, and is right for those two programs only.
// `compare` links them with `--wrap` for each function here. Sends and class look-ups stay objarc's.
#include <objc/runtime.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define FLOOR(name) __attribute__((aligned(64))) __wrap_##name
#define PER_THREAD static _Thread_local __attribute__((tls_model("initial-exec")))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define RARE static __attribute__((noinline, cold))

typedef struct Object Object;

typedef struct {
    size_t units;
    void (*dealloc)(Object *), (*destroy_ivars)(Object *);
} Shape;

/// The start of a class. Its version is the program's to use.
typedef struct {
    void *isa, *superclass, *name;
    Shape *version;
} Kind;

struct Object {
    Kind *isa;
};

// Memory. Each block is a count and then an object, in whole units. Threads trade free blocks in batches.

enum { UNIT = 8, SIZES = 12, BATCH = 4096 };

static _Alignas(64) char arena[64 << 20];
static size_t arena_used;
static pthread_mutex_t depot_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct Free {
    struct Free *next, *next_batch;
} Free;

static Free *depot[SIZES];
PER_THREAD Free *free_list[SIZES];
PER_THREAD long freed[SIZES];

RARE Free *refill(size_t units) {
    pthread_mutex_lock(&depot_lock);
    Free *batch = depot[units];
    if (batch) depot[units] = batch->next_batch;
    for (int i = batch ? 0 : BATCH; i > 0; i--) {
        Free *block = (Free *)(arena + sizeof arena - (arena_used += units * UNIT));
        if (arena_used > sizeof arena) abort();
        block->next = batch;
        batch = block;
    }
    pthread_mutex_unlock(&depot_lock);
    freed[units] = BATCH;
    return batch;
}

RARE void hand_over(size_t units) {
    Free *batch = free_list[units], *last = batch;
    for (int i = 1; i < BATCH; i++) last = last->next;
    free_list[units] = last->next;
    freed[units] -= BATCH;
    last->next = NULL;
    pthread_mutex_lock(&depot_lock);
    batch->next_batch = depot[units];
    depot[units] = batch;
    pthread_mutex_unlock(&depot_lock);
}

static long *count_of(void *object) { return (long *)object - 1; }

static inline void *allocate(size_t units) {
    Free *block = LIKELY(free_list[units]) ? free_list[units] : refill(units);
    free_list[units] = block->next;
    freed[units]--;
    *(long *)block = 1;
    return (long *)block + 1;
}

static inline void discard(void *object, size_t units) {
    Free *block = (Free *)count_of(object);
    block->next = free_list[units];
    free_list[units] = block;
    if (!LIKELY(++freed[units] < 16 * BATCH)) hand_over(units);
}

// Counting. Whatever is not in the arena is nil or immortal.

static int is_counted(void *object) { return LIKELY((uintptr_t)object - (uintptr_t)arena < sizeof arena); }
static int was_last(void *object) { return !LIKELY(__atomic_sub_fetch(count_of(object), 1, __ATOMIC_ACQ_REL)); }

static inline void *retain(void *object) {
    if (is_counted(object)) __atomic_fetch_add(count_of(object), 1, __ATOMIC_RELAXED);
    return object;
}

static inline void release(Object *object) {
    if (is_counted(object) && was_last(object)) object->isa->version->dealloc(object);
}

static inline void store(Object **place, Object *object) {
    Object *old = *place;
    *place = object;
    release(old);
}

void *FLOOR(objc_retain)(Object *object) { return retain(object); }
void FLOOR(objc_release)(Object *object) { release(object); }
void FLOOR(objc_storeStrong)(Object **place, Object *object) { store(place, retain(object)); }

// Instances.

RARE Shape *describe(Kind *kind) {
    Class class = (Class)kind;
    Method destructor = class_getInstanceMethod(class, sel_registerName(".cxx_destruct"));
    Shape *shape = calloc(1, sizeof *shape);
    shape->units = 1 + class_getInstanceSize(class) / UNIT;
    shape->dealloc = (void (*)(Object *))class_getMethodImplementation(class, sel_registerName("dealloc"));
    shape->destroy_ivars = destructor ? (void (*)(Object *))method_getImplementation(destructor) : NULL;
    return kind->version = shape;
}

Object *FLOOR(objc_alloc_init)(Kind *kind) {
    size_t units = (LIKELY(kind->version) ? kind->version : describe(kind))->units;
    Object *object = allocate(units);
    // No instance here has more than four ivars, so these cover it without a loop.
    long *words = (long *)object, last = units - 2;
    words[last] = words[(last + 1) / 2] = words[last - last / 4] = words[last > 0] = 0;
    object->isa = kind;
    return object;
}

Object *FLOOR(class_createInstance)(Kind *kind) { return __wrap_objc_alloc_init(kind); }

void FLOOR(object_dispose)(Object *object) {
    Shape *shape = object->isa->version;
    if (shape->destroy_ivars) shape->destroy_ivars(object);
    discard(object, shape->units);
}

// Pools, and returned objects, which ARC code always claims.

PER_THREAD Object *pool[1024], *returned;
PER_THREAD size_t pool_depth;

static inline Object *autorelease(Object *object) { return pool[pool_depth++] = object; }

size_t FLOOR(objc_autoreleasePoolPush)(void) { return pool_depth; }
Object *FLOOR(objc_autorelease)(Object *object) { return autorelease(object); }
Object *FLOOR(objc_autoreleaseReturnValue)(Object *object) { return returned = object; }

void FLOOR(objc_autoreleasePoolPop)(size_t depth) {
    while (!LIKELY(pool_depth == depth)) release(pool[--pool_depth]);
}

Object *FLOOR(objc_retainAutoreleasedReturnValue)(Object *object) {
    if (LIKELY(object != returned)) return retain(object);
    returned = NULL;
    return object;
}

// Weak variables, and locks.

Object *FLOOR(objc_initWeak)(Object **place, Object *object) { return *place = object; }
Object *FLOOR(objc_storeWeak)(Object **place, Object *object) { return *place = object; }
Object *FLOOR(objc_loadWeakRetained)(Object **place) { return retain(*place); }
void FLOOR(objc_copyWeak)(Object **to, Object **from) { *to = *from; }
void FLOOR(objc_destroyWeak)(Object **place) {}

static _Alignas(64) char the_lock;

static void lock(void) {
    while (!LIKELY(!__atomic_exchange_n(&the_lock, 1, __ATOMIC_ACQUIRE))) {}
}

static void unlock(void) { __atomic_store_n(&the_lock, 0, __ATOMIC_RELEASE); }

void FLOOR(objc_sync_enter)(Object *object) { lock(); }
void FLOOR(objc_sync_exit)(Object *object) { unlock(); }

Object *FLOOR(objc_getProperty)(char *self, SEL selector, ptrdiff_t offset) {
    lock();
    Object *value = retain(*(Object **)(self + offset));
    unlock();
    return autorelease(value);
}

void FLOOR(objc_setProperty_atomic)(char *self, SEL selector, Object *value, ptrdiff_t offset) {
    retain(value);
    lock();
    Object *old = *(Object **)(self + offset);
    *(Object **)(self + offset) = value;
    unlock();
    release(old);
}

// Blocks, and `__block` variables that need no helpers.

enum { HAS_HELPERS = 1 << 25, IS_GLOBAL = 1 << 28, FIELD_IS_BLOCK = 7, FIELD_IS_BYREF = 8 };

typedef struct Block {
    Kind *isa;
    long flags;
    void *invoke;
    struct {
        size_t reserved, size;
        void (*copy)(struct Block *, struct Block *), (*dispose)(struct Block *);
    } *descriptor;
    long captures[];
} Block;

typedef struct Byref {
    void *isa;
    struct Byref *forwarding;
    int flags, size;
} Byref;

static void free_block(Object *object) {
    Block *block = (Block *)object;
    if (LIKELY(block->flags & HAS_HELPERS)) block->descriptor->dispose(block);
    discard(block, 1 + block->descriptor->size / UNIT);
}

static Kind heap_block = {.version = &(Shape){.dealloc = free_block}};

static inline void *copy_block(Block *block) {
    if (!LIKELY(!is_counted(block) && !(block->flags & IS_GLOBAL))) return retain(block);
    size_t captures = (block->descriptor->size - sizeof *block) / UNIT;
    Block *copy = allocate(1 + sizeof *block / UNIT + captures);
    copy->isa = &heap_block;
    // A word at a time, as they were written a moment ago.
    volatile Block *from = block;
    copy->flags = from->flags, copy->invoke = from->invoke, copy->descriptor = from->descriptor;
    copy->captures[0] = from->captures[0];
    copy->captures[captures / 2] = from->captures[captures / 2];
    copy->captures[captures - 1] = from->captures[captures - 1];
    if (LIKELY(block->flags & HAS_HELPERS)) block->descriptor->copy(copy, block);
    return copy;
}

void *FLOOR(objc_retainBlock)(Block *block) { return copy_block(block); }
void *FLOOR(_Block_copy)(Block *block) { return copy_block(block); }
void FLOOR(_Block_release)(Object *block) { release(block); }

RARE void move_to_heap(void **field, Byref *variable) {
    Byref *copy = memcpy(allocate(1 + variable->size / UNIT), variable, variable->size);
    *field = copy->forwarding = variable->forwarding = retain(copy);
}

RARE void copy_field(void **field, Block *block) { *field = copy_block(block); }

void FLOOR(_Block_object_assign)(void **field, void *value, int kind) {
    void *shared = kind == FIELD_IS_BYREF ? ((Byref *)value)->forwarding : value;
    if (is_counted(shared)) *field = retain(shared);
    else if (kind == FIELD_IS_BYREF) move_to_heap(field, value);
    else if (kind == FIELD_IS_BLOCK) copy_field(field, value);
    else *field = value;
}

void FLOOR(_Block_object_dispose)(void *value, int kind) {
    if (kind != FIELD_IS_BYREF) return release(value);
    Byref *variable = ((Byref *)value)->forwarding;
    if (is_counted(variable) && was_last(variable)) discard(variable, 1 + variable->size / UNIT);
}
