// The steps in plain C++, and the loop that tries every chain.
#include "steps.h"
#include <exception>
#include <stdexcept>
#include <thread>

int owed, caught;

namespace {

struct Owed {
    Owed() { owed++; }
    Owed(const Owed &) { owed++; }
    ~Owed() { owed--; }
};

struct Failure : std::runtime_error {
    Failure() : runtime_error("7") {}
    Owed until_freed;
};

struct Step {
    role what;
    const char *name;
    void (*run)();
} steps[64], *chain[4];
int step_count, depth;

} // namespace

void add_step(role what, const char *name, void (*run)()) { steps[step_count++] = {what, name, run}; }

void next_step() { chain[depth++]->run(); }

void expect(int condition, const char *what) {
    if (condition)
        return;
    fprintf(stderr, "failed: %s\n", what);
    for (Step *step : chain)
        fprintf(stderr, "  in %s\n", step->name);
    exit(1);
}

STEP(THROWS_CXX, throws) { throw Failure(); }

STEP(CATCHES_CXX, catches_by_base) {
    try {
        next_step();
    } catch (const std::exception &failure) {
        caught += *failure.what() == '7';
    }
}

STEP(CATCHES_ALL, catches_all) {
    try {
        next_step();
    } catch (...) {
        caught++;
    }
}

STEP(PASSES, has_destructor) {
    struct Watcher : Owed {
        ~Watcher() { EXPECT(std::uncaught_exceptions() == 1); }
    } watcher;
    next_step();
}

STEP(PASSES, catches_other_types) {
    try {
        next_step();
    } catch (const std::bad_alloc &) {
        EXPECT(!"the wrong handler ran");
    } catch (void *) {
        EXPECT(!"the wrong handler ran");
    } catch (Owed *) {
        EXPECT(!"the wrong handler ran");
    }
}

STEP(PASSES, rethrows) {
    try {
        next_step();
    } catch (...) {
        throw;
    }
}

STEP(PASSES, rethrows_later) {
    std::exception_ptr kept;
    try {
        next_step();
    } catch (...) {
        kept = std::current_exception();
    }
    std::rethrow_exception(kept);
}

STEP(PASSES, runs_inside_a_handler) {
    try {
        throw Owed();
    } catch (const Owed &) {
        next_step();
    }
}

extern "C" void in_pool(void (*trial)());

static bool fit(role catcher, role thrower) {
    return (thrower == THROWS_OBJECT && (catcher == CATCHES_OBJECT || catcher == CATCHES_ALL)) ||
           (thrower == THROWS_CXX && (catcher == CATCHES_CXX || catcher == CATCHES_ALL));
}

static int try_chains(int length) {
    if (length == 4) {
        if (!fit(chain[0]->what, chain[3]->what))
            return 0;
        depth = caught = 0;
        in_pool(next_step);
        EXPECT(caught == 1 && owed == 0);
        EXPECT(std::uncaught_exceptions() == 0 && !std::current_exception());
        return 1;
    }
    int count = 0;
    for (chain[length] = steps; chain[length] < steps + step_count; chain[length]++)
        if ((chain[length]->what == PASSES) == (length == 1 || length == 2))
            count += try_chains(length + 1);
    return count;
}

extern "C" void try_every_chain() {
    std::thread([] { printf("%d chains\n", try_chains(0)); }).join();
}
