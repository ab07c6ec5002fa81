// Runs the checks that declarations.rs generates, and prints a line for each fault.
#define _GNU_SOURCE
#include "all.h"
#include <dlfcn.h>

/// Copies an encoding without its offsets and qualifiers.
static void append_essentials(char *to, const char *types) {
    to += strlen(to);
    for (int depth = 0; *types; types++) {
        depth += !!strchr("{[(", *types) - !!strchr("}])", *types);
        if (depth == 0 && (isdigit(*types) || strchr("rnNoORV", *types))) continue;
        // Only its typedef's name tells `BOOL *` from a C string.
        if (strncmp(types, "^C", 2) == 0) *to++ = '*', types++;
        else *to++ = *types;
    }
    *to = 0;
}

/// Whether a C function's type may be implemented as `actual`. A Core Foundation reference is an object in Rust.
static bool is_bridged(const char *declared, const char *actual) {
    bool is_reference = strcmp(declared, "^v") == 0 || (strncmp(declared, "^{__CF", 6) == 0 && strstr(declared, "=}"));
    return is_reference && actual[0] == '@' && actual[1] != '?';
}

static void compare(const char *name, const char **declared, const char *types, bool may_bridge) {
    if (!types) {
        printf("%s is missing\n", name);
        return;
    }
    char wanted[1024] = "", actual[1024] = "";
    append_essentials(actual, types);
    for (; *declared; declared++) {
        char *part = wanted + strlen(wanted);
        append_essentials(part, *declared);
        char *pointee = part + (strncmp(part, "^^", 2) == 0);
        if (may_bridge && is_bridged(pointee, actual + (pointee - wanted))) strcpy(pointee, "@");
    }
    if (strcmp(wanted, actual)) printf("%s is declared as %s but implemented as %s\n", name, wanted, actual);
}

static void check_class(const char *name, const char *superclass) {
    Class found = objc_getClass(name);
    if (!found || class_getSuperclass(found) != objc_getClass(superclass))
        printf("%s is missing, or is no subclass of %s\n", name, superclass);
}

static void check_protocol(const char *name, const char *protocol) {
    for (Class class = objc_getClass(name); class; class = class_getSuperclass(class))
        if (class_conformsToProtocol(class, objc_getProtocol(protocol))) return;
    printf("%s does not adopt %s\n", name, protocol);
}

static void check_method(char sign, const char *class, const char *selector, const char **declared) {
    char name[512];
    snprintf(name, sizeof name, "%c[%s %s]", sign, class, selector);
    Class owner = sign == '+' ? object_getClass(objc_getClass(class)) : objc_getClass(class);
    Method method = class_getInstanceMethod(owner, sel_registerName(selector));
    compare(name, declared, method ? method_getTypeEncoding(method) : NULL, false);
}

static void check_symbol(const char *name) {
    if (!dlsym(RTLD_DEFAULT, name)) printf("%s is missing\n", name);
}

static void check_function(const char *name, const char **declared) {
    const char *(*types)(const char *) = dlsym(RTLD_DEFAULT, "objarc_function_types");
    compare(name, declared, dlsym(RTLD_DEFAULT, name) ? types(name) : NULL, true);
}

#define instancetype id

int main(void) {
#include "checks.h"
}
