// Two processes share a page on the stand-in driver. Usage: sharing_client PTX MODE
// The child's kernel adds 1 to the first word. As soon as that has begun, the parent fills the second word with 7.
// In the mode "alone" there is no child, and in "outside" the child has an altered handle, which no process exported.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>
#include <sys/wait.h>
#include <unistd.h>

struct Handle {
    std::array<char, 64> path;
};

extern "C" {
int cuInit(unsigned flags);
int cuModuleLoadData(void** module, const void* image);
int cuModuleGetFunction(void** function, void* module, const char* name);
int cuLaunchKernel(void* function, int, int, int, int, int, int, int, void* stream, void** parameters, void** extra);
int cuMemAlloc_v2(int** address, size_t size);
int cuMemsetD8Async(int* address, unsigned char value, size_t count, void* stream);
int cuStreamSynchronize(void* stream);
int cuIpcGetMemHandle(Handle* handle, int* address);
int cuIpcOpenMemHandle_v2(int** address, Handle handle, unsigned flags);
void standInSetDevice(int device);
}

int* page = nullptr;

namespace {

constexpr size_t pageSize = 4096;
constexpr useconds_t timeForTheFill = 200000;

void addOne() {
    ++page[0];
    usleep(timeForTheFill);
}

void launch(const char* path) {
    std::ifstream file(path);
    const std::string ptx(std::istreambuf_iterator<char>(file), {});
    void* module = nullptr;
    void* kernel = nullptr;
    cuModuleLoadData(&module, ptx.c_str());
    cuModuleGetFunction(&kernel, module, "_Z4fillPf");
    std::array<void*, 2> argument{reinterpret_cast<void*>(&addOne), getenv("HIDES_PAGE") ? nullptr : page};
    void* parameter = argument.data();
    cuLaunchKernel(kernel, 4, 1, 1, 256, 1, 1, 0, nullptr, &parameter, nullptr);
    cuStreamSynchronize(nullptr);
}

void runChild(char** argv) {
    Handle handle{};
    std::strncpy(handle.path.data(), argv[3], handle.path.size() - 1);
    handle.path.back() = char(std::string(argv[2]) == "outside");
    cuIpcOpenMemHandle_v2(&page, handle, 0);
    launch(argv[1]);
}

void runParent(char** argv) {
    // So that the parent alone can be made to have work in flight.
    standInSetDevice(1);
    Handle handle{};
    cuMemAlloc_v2(&page, pageSize);
    cuIpcGetMemHandle(&handle, page);
    if (std::string(argv[2]) == "alone")
        launch(argv[1]);
    else if (fork() == 0)
        execl(argv[0], argv[0], argv[1], argv[2], handle.path.data(), nullptr);
    while (*static_cast<volatile int*>(page) == 0)
        usleep(timeForTheFill / 10);
    cuMemsetD8Async(page + 1, 7, 1, nullptr);
    wait(nullptr);
    printf("%d %d", page[0], page[1]);
}

} // namespace

int main(int argc, char** argv) {
    cuInit(0);
    if (argc > 3)
        runChild(argv);
    else
        runParent(argv);
}
