// Launches the probe kernel through the driver API, then runs the main() of a library. Usage: driver PTX LIBRARY
#include <cuda.h>
#include <dlfcn.h>

int main(int, char** argv) {
    CUcontext context;
    CUmodule module;
    CUfunction probe;
    CUdeviceptr buffer;
    int n = 40;
    cuInit(0);
    cuDevicePrimaryCtxRetain(&context, 0);
    cuCtxSetCurrent(context);
    cuModuleLoad(&module, argv[1]);
    cuModuleGetFunction(&probe, module, "probe");
    cuMemAlloc(&buffer, 1024);
    void* arguments[] = {&buffer, &buffer, &n};
    cuLaunchKernel(probe, 2, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr);
    cuCtxSynchronize();
    return reinterpret_cast<int (*)()>(dlsym(dlopen(argv[2], RTLD_NOW), "main"))();
}
