// Under the driver's name, it makes a process look as if it used CUDA, and has as much of the driver as the agent
// calls. It offers two devices, whose memory is the host's. A launch's one parameter holds two pointers.
// The first is a host function, which runs once its thread waits for it. A module that is loaded from a file is taken
// for a copy: it gets a control block, and a launch of it traps for the lowest slot that is armed, in block 3 and in
// thread 5 unless the slot names another. The log says what was loaded, unloaded and launched. These variables change
// it:
//   COPIES_FAIL_FROM  The number of the first copy of memory that fails.
//   COPY_MS           How long each takes.
//   THREAD_IF_SKIPPED Which thread traps in a launch that came too soon to be saved.
//   TOUCHES           A copy with checks reads the byte that is so far into the first allocation.
//   TRAPS_EVERY       Traps and checks fail only if the first allocation's int, plus 1, is a multiple of this.
//   MORE_PARAMETERS   A kernel has so many more, of eight bytes each.
//   DRIVER_VERSION, BUSY_DEVICE, GPU_MIB
#include "engine/protocol/control_block.h"
#include "engine/protocol/mailbox.h"
#include "tests/debuggees/graph_stand_in.h"
#include "tests/debuggees/log_stand_in.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fcntl.h>
#include <fstream>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <sys/mman.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <utility>

namespace {

using namespace warplight::agent;

constexpr int invalidValue = 1;
constexpr int outOfMemory = 2;
constexpr int invalidImage = 200;
constexpr int notReady = 600;
constexpr int maxDynamicSharedAttribute = 8;
constexpr size_t pageSize = 4096;

// Only an allocation of one page can be shared.
struct SharedHandle {
    std::array<char, 64> path;
};

struct Module {
    bool isCopy = false;
    bool takesDigests = false;
    ControlBlock control{};
    std::map<int, int> attributes; // It is its own only function.
};

std::array<int, 2> contexts{0, 1};
thread_local int* current = &contexts[0];
thread_local int* pushedOver = nullptr;
thread_local std::deque<std::function<void()>> queued;
thread_local Module* lastLaunched = nullptr;
std::atomic<bool> hasRunKernel;
std::atomic<bool> isCopyWaiting;
std::atomic<int> refusedParameters;
std::string record;
uint64_t firstAllocation = 0;
std::map<uint64_t, size_t> sizes;
std::map<uint64_t, int> devices;

int setting(const char* name, int otherwise) {
    return getenv(name) ? atoi(getenv(name)) : otherwise;
}

void trap(ControlBlock& control, uint32_t slot) {
    constexpr uint64_t grid = 7;
    constexpr int usual = 5;
    const uint32_t first = control.skippedLaunch != 0 ? setting("THREAD_IF_SKIPPED", usual) : usual;
    const uint32_t named = slot < maxTraps ? control.filters.at(slot).thread[0] : 0;
    const uint32_t thread = named != 0 ? named : first;
    control.hit = {HitRecord::Filled, slot, 1U << thread, {3}, {thread}, grid};
    raise(SIGTRAP);
}

Flaw flawOfReading(const CheckControl& checks, uint64_t address) {
    const uint64_t leaf = checks.blankLeaf + reinterpret_cast<uint64_t*>(checks.regions)[address >> regionShift];
    const uint16_t state = reinterpret_cast<uint16_t*>(leaf)[address % regionSize >> granuleShift];
    if (state & FreedGranule)
        return Flaw::Freed;
    const bool isValid = address % granuleSize < validBytesIn(state);
    const auto& question = *reinterpret_cast<AddressQuestion*>(checks.addressQuestion);
    if (!isValid && ((state & RedzoneGranule) || question.answer.use == AddressUse::Unmapped))
        return Flaw::OutsideAllocation;
    const bool hasBits = sizes[checks.blankLeaf] > unwrittenBitsOffset;
    const bool isUnwritten =
        hasBits && reinterpret_cast<uint8_t*>(leaf + unwrittenBitsOffset)[address % regionSize / 8] != 0;
    return isUnwritten ? Flaw::UnwrittenGlobal : Flaw::None;
}

uint64_t touchedAddress() {
    return firstAllocation + setting("TOUCHES", 0);
}

// A GPU would ask only about an address of which the map knows nothing. Returns whether the agent has answered.
bool askAboutAddress(const CheckControl& checks) {
    auto& question = *reinterpret_cast<AddressQuestion*>(checks.addressQuestion);
    if (checks.regions == 0 || !question.isListening)
        return true;
    if (!question.wasAsked)
        question = {.isListening = 1, .isOpen = 1, .wasAsked = 1, .address = touchedAddress()};
    return !question.isOpen;
}

void runChecks(ControlBlock& control) {
    constexpr uint32_t site = 1;
    const uint64_t address = touchedAddress();
    const Flaw flaw = flawOfReading(control.checks, address);
    if (flaw == Flaw::None)
        return;
    ++reinterpret_cast<Tally*>(control.checks.tallies)[site].count;
    auto* evidence = reinterpret_cast<Evidence*>(control.checks.evidence);
    if (evidence[site].flaw != Flaw::None)
        return;
    evidence[0].flaw = flaw;
    evidence[site] = {flaw, {4, 1, 1}, {256, 1, 1}, 3 * 256 + 5, {address}};
    if (control.checks.stops)
        trap(control, maxTraps + site);
}

void runKernel(ControlBlock& control, void (*work)()) {
    const int period = setting("TRAPS_EVERY", 1);
    const bool isDue = period == 1 || (*reinterpret_cast<int*>(firstAllocation) + 1) % period == 0;
    if (isDue && control.armed != 0)
        trap(control, uint32_t(std::countr_zero(control.armed)));
    if (isDue && control.checks.regions != 0)
        runChecks(control);
    work();
    hasRunKernel = true;
}

void takeDigests(SavedRange* table, int count) {
    for (SavedRange& range : std::span(table, size_t(count)))
        range.copy = std::hash<std::string_view>()({reinterpret_cast<const char*>(range.address), range.size});
}

int drain() {
    if (lastLaunched && !queued.empty() && !askAboutAddress(lastLaunched->control.checks))
        return notReady;
    while (!queued.empty()) {
        const std::function<void()> work = std::move(queued.front());
        queued.pop_front();
        work();
    }
    return 0;
}

auto allocationAround(uint64_t address) {
    return std::ranges::find_if(sizes, [address](const auto& entry) { return address - entry.first < entry.second; });
}

size_t freeMemory() {
    size_t left = size_t(setting("GPU_MIB", 1 << 20)) << 20;
    for (const auto& [address, size] : sizes)
        left -= size;
    return left;
}

template <typename T>
int answer(T* place, T value) {
    *place = value;
    return 0;
}

void* idle(void*) {
    pause();
    return nullptr;
}

[[gnu::constructor]] void startThread() {
    pthread_t thread{};
    pthread_create(&thread, nullptr, idle, nullptr);
}

} // namespace

void enqueueKernel(void* function, void* work) {
    auto* module = static_cast<Module*>(function);
    if (record.size() < 1000)
        record += module->isCopy ? 'c' : 'o';
    lastLaunched = module;
    queued.emplace_back([module, work] { runKernel(module->control, reinterpret_cast<void (*)()>(work)); });
}

extern "C" {

const char* standInLog() {
    return record.c_str();
}
bool standInIsCopyWaiting() {
    return isCopyWaiting;
}
void standInSetDevice(int device) {
    current = &contexts.at(device);
}

int cuDriverGetVersion(int* version) {
    return answer(version, setting("DRIVER_VERSION", 13000));
}
// Under a debugger, the real one starts a helper that has debug information.
int cuInit(unsigned) {
    noteDriverStart();
    const char* helper = getenv("DRIVERS_HELPER");
    if (helper && fork() == 0)
        execl(helper, helper, "1", nullptr);
    if (helper)
        wait(nullptr);
    return 0;
}

int cuModuleLoadData(Module** module, const char* image) {
    return answer(module, new Module{false, std::string_view(image).find(digestSymbol) != std::string::npos});
}
int cuModuleLoad(Module** module, const char* path) {
    std::ifstream file(path, std::ios::binary);
    const std::string code(std::istreambuf_iterator<char>(file), {});
    if (!code.starts_with("\177ELF") || code.find(warplight::agent::controlSymbol) == std::string::npos)
        return invalidImage;
    record += 'L';
    return answer(module, new Module{true});
}
int cuModuleUnload(Module* module) {
    record += 'U';
    lastLaunched = nullptr;
    delete module;
    return 0;
}
int cuModuleGetGlobal_v2(void** address, size_t*, Module* module, const char*) {
    return answer<void*>(address, &module->control);
}
int cuModuleGetFunction(Module** function, Module* module, const char*) {
    return answer(function, module);
}
int cuFuncGetAttribute(int* value, int attribute, Module* function) {
    constexpr int ptxVersionAttribute = 5;
    return answer(value, attribute == ptxVersionAttribute ? 90 : function->attributes[attribute]);
}
int cuFuncSetAttribute(Module* function, int attribute, int value) {
    return answer(&function->attributes[attribute], value);
}
int standInRefusedParameters() {
    return refusedParameters;
}
int cuFuncGetParamInfo(Module*, size_t index, size_t* offset, size_t* size) {
    if (index > size_t(setting("MORE_PARAMETERS", 0))) {
        ++refusedParameters;
        return invalidValue;
    }
    *offset = index == 0 ? 0 : (index + 1) * sizeof(void*);
    return answer(size, (index == 0 ? 2 : 1) * sizeof(void*));
}
int cuPointerGetAttribute(void* value, int attribute, uint64_t address) {
    constexpr int rangeStart = 11;
    constexpr int rangeSize = 12;
    constexpr int readAndWrite = 3;
    if (attribute == rangeStart || attribute == rangeSize)
        return answer(static_cast<uint64_t*>(value), attribute == rangeStart ? address : pageSize);
    return answer(static_cast<int*>(value),
                  !devices.contains(address) || devices[address] == *current ? readAndWrite : 0);
}
// Only the first of them is answered, which is the kind of memory.
int cuPointerGetAttributes(unsigned, const int*, unsigned** values, uint64_t address) {
    constexpr unsigned ofDevice = 2;
    return answer(values[0], allocationAround(address) == sizes.end() ? 0 : ofDevice);
}
int cuMemGetAddressRange_v2(uint64_t* start, size_t* size, uint64_t address) {
    const auto found = allocationAround(address);
    if (found == sizes.end())
        return invalidValue;
    *start = found->first;
    return answer(size, found->second);
}
int cuLaunchKernel(Module* function, int blocks, int rows, int, int threads, int, int, int sharedBytes, void*,
                   void** parameters, void**) {
    if (function->takesDigests) {
        takeDigests(*static_cast<SavedRange**>(parameters[0]), rows);
        return 0;
    }
    if (sharedBytes > function->attributes[maxDynamicSharedAttribute])
        return invalidValue;
    const bool isCaptured = captureLaunch(function, blocks, threads, parameters);
    if (!isCaptured)
        enqueueKernel(function, *static_cast<void**>(parameters[0]));
    return 0;
}
int cuMemAlloc_v2(void** address, size_t size) {
    const size_t alignment = size == pageSize ? pageSize : 512;
    if (posix_memalign(address, alignment, size) != 0)
        return invalidValue;
    std::memset(*address, 0, size);
    sizes[reinterpret_cast<uint64_t>(*address)] = size;
    devices[reinterpret_cast<uint64_t>(*address)] = *current;
    if (!firstAllocation)
        firstAllocation = reinterpret_cast<uint64_t>(*address);
    return 0;
}
int cuIpcGetMemHandle(SharedHandle* handle, void* address) {
    const int file = memfd_create("exported", 0);
    if (write(file, address, pageSize) != pageSize ||
        mmap(address, pageSize, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) == MAP_FAILED)
        return invalidValue;
    *handle = {};
    snprintf(handle->path.data(), handle->path.size(), "/proc/%d/fd/%d", getpid(), file);
    return 0;
}
int cuIpcOpenMemHandle_v2(void** address, SharedHandle handle, unsigned) {
    *address = mmap(nullptr, pageSize, PROT_READ | PROT_WRITE, MAP_SHARED, open(handle.path.data(), O_RDWR), 0);
    return *address == MAP_FAILED ? invalidValue : 0;
}
int cuMemCreate(void*, size_t size) {
    return size <= freeMemory() ? 0 : outOfMemory;
}
int cuArrayCreate_v2(void*, const size_t* width) {
    return *width <= freeMemory() ? 0 : outOfMemory;
}
int cuMemHostAlloc(void** address, size_t size) {
    return answer(address, calloc(1, size));
}
int cuMemsetD8Async(uint8_t* to, uint8_t value, size_t count) {
    std::fill_n(to, count, value);
    return 0;
}
int cuMemsetD16Async(uint16_t* to, uint16_t value, size_t count) {
    std::fill_n(to, count, value);
    return 0;
}
int cuMemcpyHtoDAsync_v2(char* to, const char* from, size_t size) {
    if (queued.empty())
        std::memcpy(to, from, size);
    else
        queued.emplace_back([to, staged = std::string(from, size)] { staged.copy(to, staged.size()); });
    return 0;
}
// It returns only once some kernel has run.
int cuMemcpyDtoH_v2() {
    isCopyWaiting = true;
    while (!hasRunKernel)
        usleep(1000);
    return 0;
}
int cuMemcpyDtoHAsync_v2(void* to, const void* from, size_t size) {
    std::memcpy(to, from, size);
    return 0;
}
int cuMemFree_v2(void* address) {
    sizes.erase(reinterpret_cast<uint64_t>(address));
    free(address);
    return 0;
}
int cuDevicePrimaryCtxRelease_v2() {
    sizes.clear();
    return 0;
}
int cuMemGetInfo_v2(size_t* unused, size_t*) {
    return answer(unused, freeMemory());
}
int cuMemcpyAsync(void* to, const void* from, size_t size, void*) {
    static int copies = 0;
    ++copies;
    if (copies >= setting("COPIES_FAIL_FROM", INT32_MAX))
        return invalidValue;
    std::this_thread::sleep_for(std::chrono::milliseconds(setting("COPY_MS", 0)));
    std::memcpy(to, from, size);
    return 0;
}
int cuDeviceGetAttribute(int* value, int attribute, int) {
    constexpr int major = 75;
    constexpr int pageableAccess = 88;
    if (attribute == pageableAccess)
        return answer(value, setting("READS_PAGEABLE", 0));
    return answer(value, attribute == major ? 9 : 0);
}
int cuCtxGetCurrent(int** context) {
    return answer(context, current);
}
int cuStreamGetCtx(void*, int** context) {
    return answer(context, current);
}
int cuCtxGetDevice(int* device) {
    return answer(device, *current);
}
int cuCtxGetId(const int* context, unsigned long long* id) {
    return answer<unsigned long long>(id, 1 + *(context ? context : current));
}
int cuCtxPushCurrent_v2(int* context) {
    pushedOver = std::exchange(current, context);
    return 0;
}
int cuCtxPopCurrent_v2(int** context) {
    return answer(context, std::exchange(current, pushedOver));
}
int cuEventQuery() {
    return *current == setting("BUSY_DEVICE", -1) ? notReady : drain();
}
int cuStreamQuery() {
    return drain();
}
int cuStreamSynchronize() {
    lastLaunched = nullptr;
    return drain();
}

#define SUCCEEDS(NAME)                                                                                                 \
    int NAME() {                                                                                                       \
        return 0;                                                                                                      \
    }
SUCCEEDS(cuCtxRecordEvent)
SUCCEEDS(cuCtxSynchronize)
SUCCEEDS(cuPointerSetAttribute)
SUCCEEDS(cuEventCreate)
SUCCEEDS(cuGraphicsResourceGetMappedPointer_v2)
SUCCEEDS(cuMemHostRegister_v2)
SUCCEEDS(cuMemImportFromShareableHandle)
SUCCEEDS(cuMemMap)
}
