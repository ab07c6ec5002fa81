// Runs the trials that are linked in, or else those of the plug-in that is the argument.
#include <dlfcn.h>
#include <stdio.h>

__attribute__((weak)) void try_every_chain(void);

int main(int count, char **arguments) {
    void (*trials)(void) = try_every_chain;
    if (count > 1) {
        void *plugin = dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL);
        if (!plugin)
            return puts(dlerror()), 1;
        trials = (void (*)(void))dlsym(plugin, "try_every_chain");
    }
    trials();
}
