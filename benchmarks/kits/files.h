/* Reading a kit's files, for the two programs here. Each buffer has its exact size, so that Valgrind sees an overrun. */

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "team_yankee.h"

typedef struct {
    char *bytes;
    int32_t size;
} Buffer;

static Buffer read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    assert(file);
    fseek(file, 0, SEEK_END);
    int32_t size = ftell(file);
    Buffer content = {malloc(size), size};
    rewind(file);
    assert(fread(content.bytes, 1, size, file) == (size_t)size);
    fclose(file);
    return content;
}

static void *load(const char *path) {
    Buffer file = read_file(path);
    int32_t size = ty_load(file.bytes, file.size, NULL, 0);
    assert(size > 0);
    void *memory = malloc(size);
    assert(ty_load(file.bytes, file.size, memory, size) == size);
    free(file.bytes);
    return memory;
}
