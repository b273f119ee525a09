// A user's own preloaded library. It works only if RTLD_NEXT still means "after this library".
#include <cstdio>
#include <dlfcn.h>

extern "C" int puts(const char* text) {
    printf("mine:");
    return reinterpret_cast<int (*)(const char*)>(dlsym(RTLD_NEXT, "puts"))(text);
}
