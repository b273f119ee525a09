#include "engine/loader/driver.h"

#include <dlfcn.h>

namespace warplight::loader {

void* driverFunction(const char* name) {
    static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver)
        throw Obstacle(LoaderState::NoGpu);
    void* function = dlsym(driver, name);
    require(function ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND);
    return function;
}

void require(CUresult status) {
    if (status != CUDA_SUCCESS)
        throw Obstacle(LoaderState::Refused, status);
}

} // namespace warplight::loader
