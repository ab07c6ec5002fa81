// One thread's objects, and a plain model of what their counts, weak references and deaths must be.
#include "root.h"
#include <objc/objc-accessors.h>

enum { CELLS = 512, SLOTS = 24, KEYS = 3, PENDING = 64, DEPTH = 6, NONE = -1 };
enum { ALIVE = 0x600d, DEAD = 0xdead };

/// What the model knows of an object. Objects own only older ones, so there is no cycle.
typedef struct {
    id object;
    long serial, count;
    int is_block, child, associated[KEYS];
} Cell;

typedef struct {
    uint64_t random;
    long serial, modelled_deaths, real_deaths;
    Cell cells[CELLS];
    int next_cell;
    id strong[SLOTS], weak[SLOTS];
    int strong_cell[SLOTS], weak_cell[SLOTS];
    long weak_serial[SLOTS];
    int pending[PENDING], pending_count, depth, pool_start[DEPTH];
    void *pool[DEPTH];
} World;

/// The ivars of every class here, after the isa.
typedef struct {
    Class isa;
    long state, serial;
    World *world;
    id child;
} Fields;

static _Atomic long shared_objects;
static const char keys[KEYS];

static void destroy(id object) {
    Fields *fields = (Fields *)object;
    CHECK(fields->state == ALIVE);
    fields->state = DEAD;
    if (fields->world)
        fields->world->real_deaths += fields->serial;
    else
        shared_objects--;
    objc_storeStrong(&fields->child, nil);
    object_dispose(object);
}

#define FAMILY(Name, MARKER)                                \
    __attribute__((objc_root_class)) @interface Name {      \
        Class isa;                                          \
        long room[4];                                       \
    }                                                       \
    @end                                                    \
    @implementation Name                                    \
    MARKER                                                  \
    + (Class)class { return self; }                         \
    - (void)dealloc { destroy(self); }                      \
    - (id)retain { return objc_retain_fast_np(self); }      \
    - (oneway void)release { objc_release_fast_np(self); }  \
    - (void)_ARCCompliantRetainRelease {}                   \
    @end                                                    \
    @interface Name##Variant : Name                         \
    @end                                                    \
    @implementation Name##Variant                           \
    @end                                                    \
    @interface Name##Counting : Name                        \
    @end                                                    \
    @implementation Name##Counting                          \
    - (id)retain { return objc_retain_fast_np(self); }      \
    - (oneway void)release { objc_release_fast_np(self); }  \
    @end

FAMILY(Packed, +(void)_objarcPackedIsa{})
FAMILY(Prefixed, )

static unsigned below(World *world, unsigned limit) {
    world->random = world->random * 6364136223846793005u + 1442695040888963407u;
    return (world->random >> 32) * limit >> 32;
}

static Class any_class(World *world, int is_packed) {
    switch (below(world, 4)) {
    case 0: return is_packed ? [PackedVariant class] : [PrefixedVariant class];
    case 1: return is_packed ? [PackedCounting class] : [PrefixedCounting class];
    default: return is_packed ? [Packed class] : [Prefixed class];
    }
}

static id make_object(World *world, World *owner, long serial) {
    Fields *fields = (Fields *)class_createInstance(any_class(world, below(world, 2)), 8 * below(world, 4));
    CHECK(fields && fields->state == 0 && !fields->child);
    fields->state = ALIVE, fields->serial = serial, fields->world = owner;
    return (id)fields;
}

static void change_class(World *world, id object) {
    Class old = object_getClass(object), root = class_getSuperclass(old) ?: old;
    CHECK(object_setClass(object, any_class(world, root == [Packed class])) == old);
}

static id object_of(World *world, int cell) { return cell == NONE ? nil : world->cells[cell].object; }

static int model_retain(World *world, int cell) {
    if (cell != NONE)
        world->cells[cell].count++;
    return cell;
}

static void model_release(World *world, int index) {
    if (index == NONE || --world->cells[index].count > 0)
        return;
    Cell *cell = &world->cells[index];
    world->modelled_deaths += cell->serial;
    model_release(world, cell->child);
    for (int key = 0; key < KEYS; key++)
        model_release(world, cell->associated[key]);
}

static void model_store(World *world, int *place, int cell) {
    int old = *place;
    *place = model_retain(world, cell);
    model_release(world, old);
}

static int model_weak(World *world, int slot) {
    int cell = world->weak_cell[slot];
    return cell != NONE && world->cells[cell].count && world->cells[cell].serial == world->weak_serial[slot] ? cell : NONE;
}
