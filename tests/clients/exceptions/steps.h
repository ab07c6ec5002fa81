// A trial is a chain of steps, each calling the next: one catches, two pass the exception on, and one throws.
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

enum role { CATCHES_OBJECT, CATCHES_CXX, CATCHES_ALL, PASSES, THROWS_OBJECT, THROWS_CXX };

void add_step(enum role role, const char *name, void (*step)(void));
void next_step(void);
void expect(int condition, const char *what);

/// Clean-ups that are owed, and handlers that caught the trial's exception.
extern int owed, caught;

#ifdef __cplusplus
}
#endif

#define EXPECT(condition) expect(!!(condition), #condition)

#define STEP(role, name)                                                                                               \
    static void name(void);                                                                                            \
    __attribute__((constructor)) static void add_##name(void) { add_step(role, __BASE_FILE__ ": " #name, name); }      \
    static void name(void)
