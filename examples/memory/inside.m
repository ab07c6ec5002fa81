// Any address can be placed.
#import "Thing.h"

static long initialised = 1, zeroed;

int main(void) {
    long local;
    void *memory = malloc(8);
    DO(objarc_inspect(main));
    DO(objarc_inspect(&initialised));
    DO(objarc_inspect(&zeroed));
    DO(objarc_inspect(memory));
    DO(objarc_inspect(&local));
    free(memory);
}
