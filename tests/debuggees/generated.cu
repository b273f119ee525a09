// Compiles a kernel that was never a file, without debug flags, and runs it. With an argument, -G fails it.
#include <cstdio>
#include <nvrtc.h>
#include <string>

int main(int count, char**) {
    const char* source = "#include \"twice.h\"\n"
                         "extern \"C\" __global__ void ramp(int* out) {\n"
                         "    int i = threadIdx.x + 100;\n"
                         "    out[threadIdx.x] = twice(i);\n"
                         "}\n";
    const char* header = count > 1 ? "#ifndef __CUDACC_DEBUG__\n#define twice(value) value\n#endif\n"
                                   : "__device__ int twice(int value) { return 2 * value; }\n";
    const char* headerName = "twice.h";
    nvrtcProgram program;
    nvrtcCreateProgram(&program, source, nullptr, 1, &header, &headerName);
    nvrtcCompileProgram(program, 0, nullptr);
    size_t size = 0;
    nvrtcGetPTXSize(program, &size);
    std::string ptx(size, 0);
    nvrtcGetPTX(program, ptx.data());
    puts(ptx.find(".debug_info") == ptx.npos ? "release" : "debug"); // COMPILED
    int* out;
    cudaLibrary_t library;
    cudaKernel_t ramp;
    if (cudaMalloc(&out, 128) != cudaSuccess)
        return 0;
    cudaLibraryLoadData(&library, ptx.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0);
    cudaLibraryGetKernel(&ramp, library, "ramp");
    void* arguments[] = {&out};
    cudaLaunchKernel(ramp, 1, 32, arguments, 0, nullptr);
    cudaDeviceSynchronize();
}
