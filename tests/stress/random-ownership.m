// flags: -fno-objc-arc
// Seeded random ownership operations agree with a plain model, on one thread and on several.
// Arguments, all optional: the operations in all, the threads, and the seed. With any, memory must also stay flat.
#include "root.h"
#include "random-world.h"

static void set_strong(World *world, int slot, int cell) {
    objc_storeStrong(&world->strong[slot], object_of(world, cell));
    model_store(world, &world->strong_cell[slot], cell);
}

/// A heap block's death shows in that of an object which only it holds.
static id make_block(World *world, long serial, id captured) {
    id token = make_object(world, world, serial);
    __block long variable = serial;
    long (^plain)(void) = ^{ return (void)captured, ((Fields *)token)->serial; };
    long (^nested)(void) = ^{ return variable == plain() ? variable : 0; };
    id block = (id)Block_copy(below(world, 2) ? plain : nested);
    objc_release(token);
    return block;
}

static void create(World *world, int slot, int child) {
    int index = world->next_cell = (world->next_cell + 1) % CELLS;
    if (world->cells[index].count)
        return;
    Cell *cell = &world->cells[index];
    *cell = (Cell){nil, ++world->serial, 1, below(world, 4) == 0, model_retain(world, child), {NONE, NONE, NONE}};
    if (cell->is_block) {
        cell->object = make_block(world, cell->serial, object_of(world, child));
    } else {
        cell->object = make_object(world, world, cell->serial);
        objc_storeStrong(&((Fields *)cell->object)->child, object_of(world, child));
    }
    set_strong(world, slot, index);
    objc_release(cell->object);
    model_release(world, index);
}

static void pop_pools(World *world, int depth) {
    objc_autoreleasePoolPop(world->pool[depth]);
    while (world->pending_count > world->pool_start[depth])
        model_release(world, world->pending[--world->pending_count]);
    world->depth = depth;
}

static void push_pool(World *world) {
    world->pool_start[world->depth] = world->pending_count;
    world->pool[world->depth++] = objc_autoreleasePoolPush();
}

static void model_autorelease(World *world, int cell) { world->pending[world->pending_count++] = model_retain(world, cell); }

static void burst(id object, int times) {
    for (int i = 0; i < times; i++)
        objc_retain(object);
    CHECK(object_getRetainCount_np(object) > (size_t)times);
    for (int i = 0; i < times; i++)
        objc_release(object);
}

static void use_weak(World *world, int slot, int other, int cell) {
    switch (below(world, 5)) {
    case 0:
    case 1:
        CHECK(objc_storeWeak(&world->weak[slot], object_of(world, cell)) == object_of(world, cell));
        world->weak_cell[slot] = cell, world->weak_serial[slot] = cell == NONE ? 0 : world->cells[cell].serial;
        break;
    case 2:
        if (slot == other)
            break;
        objc_destroyWeak(&world->weak[slot]);
        objc_copyWeak(&world->weak[slot], &world->weak[other]);
        world->weak_cell[slot] = world->weak_cell[other], world->weak_serial[slot] = world->weak_serial[other];
        break;
    case 3:
        CHECK(objc_loadWeak(&world->weak[slot]) == object_of(world, model_weak(world, slot)));
        model_autorelease(world, model_weak(world, slot));
        break;
    default: {
        id loaded = objc_loadWeakRetained(&world->weak[slot]);
        CHECK(loaded == object_of(world, model_weak(world, slot)));
        set_strong(world, other, model_weak(world, slot));
        objc_release(loaded);
    }
    }
}

static void use_associations(World *world, Cell *owner, int value) {
    int key = below(world, KEYS), choice = below(world, 8);
    if (choice == 0) {
        objc_removeAssociatedObjects(owner->object);
        for (key = 0; key < KEYS; key++)
            model_store(world, &owner->associated[key], NONE);
    } else if (choice < 4) {
        // Only the first key's policy is atomic, which leaves the value in the pool.
        CHECK(objc_getAssociatedObject(owner->object, &keys[key]) == object_of(world, owner->associated[key]));
        if (key == 0)
            model_autorelease(world, owner->associated[key]);
    } else if (value == NONE || world->cells[value].serial < owner->serial) {
        int policy = key == 0 ? OBJC_ASSOCIATION_RETAIN : OBJC_ASSOCIATION_RETAIN_NONATOMIC;
        objc_setAssociatedObject(owner->object, &keys[key], object_of(world, value), policy);
        model_store(world, &owner->associated[key], value);
    }
}

/// Objects that every thread reaches. Their order of use is not known, so each is only checked to be alive.
static struct {
    id hub, properties[SLOTS], weak[SLOTS];
} shared;

static void use_shared(World *world, int slot) {
    void *pool = objc_autoreleasePoolPush();
    id object = nil;
    switch (below(world, 4)) {
    case 0: object = objc_getProperty((id)shared.properties, NULL, slot * sizeof(id), YES); break;
    case 1: object = objc_getAssociatedObject(shared.hub, &shared.weak[slot]); break;
    case 2: object = objc_loadWeak(&shared.weak[slot]); break;
    default:
        shared_objects++;
        object = objc_autorelease(make_object(world, NULL, 0));
    }
    CHECK(!object || ((Fields *)object)->state == ALIVE);
    slot = below(world, SLOTS);
    switch (below(world, 6)) {
    case 0: objc_setProperty_atomic((id)shared.properties, NULL, object, slot * sizeof(id)); break;
    case 1: objc_setAssociatedObject(shared.hub, &shared.weak[slot], object, OBJC_ASSOCIATION_RETAIN); break;
    case 2: CHECK(objc_storeWeak(&shared.weak[slot], object) == object); break;
    case 3: objc_setAssociatedObject(object, keys, shared.hub, OBJC_ASSOCIATION_RETAIN); break;
    case 4:
        @synchronized(object) {
            if (object)
                change_class(world, object);
        }
        break;
    default: burst(shared.hub, below(world, 4000) ? 2 : 14000);
    }
    objc_autoreleasePoolPop(pool);
}

static void step(World *world) {
    int slot = below(world, SLOTS), other = below(world, SLOTS), held = world->strong_cell[other];
    Cell *cell = world->strong_cell[slot] == NONE ? NULL : &world->cells[world->strong_cell[slot]];
    switch (below(world, 16)) {
    case 0 ... 2: create(world, slot, below(world, 3) ? NONE : held); break;
    case 3: set_strong(world, slot, below(world, 2) ? NONE : held); break;
    case 4 ... 6: use_weak(world, slot, other, held); break;
    case 7:
        objc_retainAutorelease(object_of(world, held));
        model_autorelease(world, held);
        break;
    case 8:
        if (world->depth < DEPTH && below(world, 3))
            push_pool(world);
        else if (world->depth > 1)
            pop_pools(world, 1 + below(world, world->depth - 1));
        break;
    case 9 ... 10:
        if (cell)
            use_associations(world, cell, held);
        break;
    case 11:
        if (cell && cell->is_block)
            CHECK(((long (^)(void))cell->object)() == cell->serial);
        else if (cell)
            change_class(world, cell->object);
        break;
    case 12:
        if (cell)
            burst(cell->object, below(world, 4000) ? 2 : 14000);
        break;
    default: use_shared(world, slot);
    }
    if (world->pending_count == PENDING)
        pop_pools(world, 0), push_pool(world);
    CHECK(world->real_deaths == world->modelled_deaths);
    cell = &world->cells[held == NONE ? below(world, CELLS) : held];
    CHECK(!cell->count || object_getRetainCount_np(cell->object) == (size_t)cell->count);
}

static void live_in_a_world(long operations, uint64_t seed) {
    World *world = calloc(1, sizeof *world);
    world->random = seed * 0x9e3779b97f4a7c15u;
    for (int slot = 0; slot < SLOTS; slot++)
        world->strong_cell[slot] = world->weak_cell[slot] = NONE;
    push_pool(world);
    for (long i = 0; i < operations; i++)
        step(world);
    pop_pools(world, 0);
    for (int slot = 0; slot < SLOTS; slot++)
        set_strong(world, slot, NONE);
    for (int slot = 0; slot < SLOTS; slot++)
        CHECK(objc_loadWeakRetained(&world->weak[slot]) == nil);
    CHECK(world->real_deaths == world->serial * (world->serial + 1) / 2);
    free(world);
}

static void run_round(long operations, int threads, uint64_t seed) {
    shared_objects++;
    shared.hub = make_object(&(World){.random = seed}, NULL, 0);
    run_threads(threads, ^(int index) { live_in_a_world(operations / threads, seed * 1000 + index); });
    objc_removeAssociatedObjects(shared.hub);
    for (int slot = 0; slot < SLOTS; slot++)
        objc_storeStrong(&shared.properties[slot], nil);
    CHECK(object_getRetainCount_np(shared.hub) == 1);
    objc_release(shared.hub);
    CHECK(shared_objects == 0);
}

static long resident_kilobytes(void) {
    long pages;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return pages * (getpagesize() / 1024);
}

int main(int argc, char **argv) {
    if (argc == 1) {
        run_round(300000, 1, 1);
        run_round(300000, 6, 2);
        return 0;
    }
    enum { ROUNDS = 20, SLACK_KILOBYTES = 4096 };
    long operations = atol(argv[1]), seed = argc > 3 ? atol(argv[3]) : 1, settled = 0;
    int threads = argc > 2 ? atoi(argv[2]) : 4 * sysconf(_SC_NPROCESSORS_ONLN);
    for (int round = 1; round <= ROUNDS; round++) {
        run_round(operations / ROUNDS, threads, seed * ROUNDS + round);
        long resident = resident_kilobytes();
        printf("%ld operations on %d threads: %ld KB resident\n", operations / ROUNDS * round, threads, resident);
        fflush(stdout);
        if (round <= ROUNDS / 4 && resident > settled)
            settled = resident;
        CHECK(resident <= settled + SLACK_KILOBYTES);
    }
}
