// Checks what objarc_inspect writes.
#pragma once

#include <errno.h>
#include <objarc/inspect.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#import "check.h"

static char text[1 << 14];

static const char *inspected(uintptr_t address) {
    FILE *capture = tmpfile();
    int original = dup(STDERR_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
    errno = EDOM;
    objarc_inspect(address);
    int after = errno;
    dup2(original, STDERR_FILENO);
    close(original);
    CHECK(after == EDOM);
    rewind(capture);
    text[fread(text, 1, sizeof text - 1, capture)] = 0;
    fclose(capture);
    return text;
}

#define SAYS(address, wanted) CHECK(strstr(inspected((uintptr_t)(address)), wanted) || (fputs(text, stderr), 0))
