// Learns PyTorch's blocks, in C++ programs as in Python, from three places:
//   - c10::reportMemoryUsageToProfiler, which the pool calls for each block that comes or goes;
//   - at::detail::empty_generic and empty_strided_generic, which know a new tensor's type and shape;
//   - two virtual functions of the pool: allocate(), for the exact size and to put a tensor behind a fence, and
//     recordStream(), which must be given the pool's own address again.
// The agent exports the first three under PyTorch's mangled names. Those hold the signature, so a release that changes
// one is simply not followed there. PyTorch's exceptions pass through these functions, and the agent has a C++ library
// of its own, so no object with a destructor lives across a call into PyTorch.
#include "engine/agent/pools/pools.h"

#include "engine/agent/buffers/buffer_map.h"
#include "engine/agent/process/loaded_files.h"
#include "engine/agent/process/mailbox.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <dlfcn.h>
#include <map>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

#define WARPLIGHT_TORCH_REPORT "_ZN3c1027reportMemoryUsageToProfilerEPvlmmNS_6DeviceE"
#define WARPLIGHT_TORCH_EMPTY                                                                                          \
    "_ZN2at6detail13empty_genericEN3c108ArrayRefIlEEPNS1_9AllocatorENS1_14DispatchKeySetENS1_10ScalarTypeESt8optional" \
    "INS1_12MemoryFormatEE"
#define WARPLIGHT_TORCH_EMPTY_STRIDED                                                                                  \
    "_ZN2at6detail21empty_strided_genericEN3c108ArrayRefIlEES3_PNS1_9AllocatorENS1_14DispatchKeySetENS1_10ScalarTypeE"

namespace warplight::agent {
namespace torch {

using Word = uintptr_t;

struct Sizes {
    const int64_t* values;
    size_t count;
};

// Only its first member is read, which is the address that the tensor uses.
struct DataPointer {
    uint64_t data;
    std::array<Word, 3> owner;
};

struct Stream {
    Word device;
    Word id;
};

using Allocate = DataPointer*(DataPointer* result, void* pool, size_t size);
using RecordStream = void(void* pool, const DataPointer* pointer, Stream stream);

} // namespace torch
namespace {

constexpr const char* poolLibrary = "libc10_cuda.so";

std::atomic<torch::Allocate*> poolsAllocate;
std::atomic<torch::RecordStream*> poolsRecordStream;
std::atomic<bool> hasReportedBlock;

// What this thread's calls into PyTorch have said so far of the block that is being made.
struct BlockInMaking {
    bool isOfTensor = false;
    bool isInAllocate = false;
    TensorFacts tensor{};
    uint64_t reportedSize = 0;
    int8_t reportedDevice = 0;
};

thread_local BlockInMaking blockInMaking;

template <typename Function>
[[gnu::noinline]] Function* torchsOwn(const char* library, const char* name, const void* caller) {
    void* function = functionInLibrary(library, name);
    Dl_info file{};
    const bool knowsCaller = dladdr(caller, &file) != 0;
    // A build that has renamed its libraries is found through whoever calls it.
    if (!function)
        function = dlsym(RTLD_NEXT, name);
    if (!function && knowsCaller)
        function = functionInLibrary(file.dli_fname, name);
    return reinterpret_cast<Function*>(function);
}

ElementType elementOf(uint8_t scalarType) {
    using enum NumberKind;
    constexpr uint8_t bfloat = 15;
    constexpr std::array<ElementType, 8> first{
        {{Unsigned, 1}, {Signed, 1}, {Signed, 2}, {Signed, 4}, {Signed, 8}, {Half, 2}, {Float, 4}, {Float, 8}}};
    if (scalarType == bfloat)
        return {BFloat16, 2};
    return scalarType < first.size() ? first[scalarType] : ElementType{};
}

// Nothing if this release has no such functions.
[[gnu::noinline]] std::optional<CUstream> currentStream(int8_t device) {
    static auto* const current = reinterpret_cast<torch::Stream (*)(int8_t)>(
        functionInLibrary(poolLibrary, "_ZN3c104cuda20getCurrentCUDAStreamEa"));
    static auto* const handleOf = reinterpret_cast<CUstream (*)(const torch::Stream*)>(
        functionInLibrary(poolLibrary, "_ZNK3c104cuda10CUDAStream6streamEv"));
    if (!current || !handleOf)
        return std::nullopt;
    const torch::Stream stream = current(device);
    return handleOf(&stream);
}

[[gnu::noinline]] uint64_t announceTorchBlock(int8_t device, uint64_t start, uint64_t size, uint64_t wantedSize,
                                              bool mayMove, const TensorFacts& tensor) {
    const std::optional<CUstream> stream = currentStream(device);
    if (!stream)
        return start;
    notePoolState(TorchPoolIsKnown);
    return announceBlock({start, size, wantedSize, *stream, mayMove, tensor});
}

// It then resizes a tensor, or wants a workspace. Other callers may insist on the pool's own address.
[[gnu::noinline]] bool isTorchsOwnCall(const void* caller) {
    static std::mutex lock;
    auto& known = neverDestroyed<std::map<const void*, bool>>();
    const std::lock_guard locked(lock);
    const auto [entry, isNew] = known.try_emplace(caller);
    if (isNew)
        entry->second = pathOfCodeAt(reinterpret_cast<uint64_t>(caller)).ends_with("/libtorch_cuda.so");
    return entry->second;
}

torch::DataPointer* allocate(torch::DataPointer* result, void* pool, size_t size) {
    const BlockInMaking asked = std::exchange(blockInMaking, {.isInAllocate = true});
    const bool mayMove = asked.isOfTensor || isTorchsOwnCall(__builtin_return_address(0));
    // A pool that is off makes an allocation of each, which has its redzone already.
    poolsAllocate.load()(result, pool, hasReportedBlock ? paddedSizeFor(size, mayMove) : size);
    const BlockInMaking made = std::exchange(blockInMaking, {});
    if (made.reportedSize != 0)
        result->data =
            announceTorchBlock(made.reportedDevice, result->data, made.reportedSize, size, mayMove, asked.tensor);
    return result;
}

[[gnu::noinline]] uint64_t poolAddressOfShared(uint64_t address) {
    const std::shared_ptr<Buffer> buffer = bufferAt(address);
    if (!buffer || buffer->isFreed || buffer->kind != MemoryKind::Pooled || buffer->address != address)
        return address;
    buffer->isUsedElsewhere = true;
    return buffer->block.start;
}

void recordStream(void* pool, const torch::DataPointer* pointer, torch::Stream stream) {
    torch::DataPointer inPool = *pointer;
    inPool.data = poolAddressOfShared(pointer->data);
    poolsRecordStream.load()(pool, &inPool, stream);
}

void replaceEntry(uint64_t* entry, uint64_t function) {
    const auto pageSize = uintptr_t(getpagesize());
    void* page = reinterpret_cast<void*>(reinterpret_cast<uintptr_t>(entry) / pageSize * pageSize);
    if (mprotect(page, pageSize, PROT_READ | PROT_WRITE) == 0)
        __atomic_store_n(entry, function, __ATOMIC_RELEASE);
}

void wrapVirtualFunctions(void* pool) {
    constexpr size_t mostEntries = 64;
    const std::string prefix = "_ZN3c104cuda20CUDACachingAllocator6Native22NativeCachingAllocator";
    const std::vector<LoadedFile> files = loadedFiles();
    const auto library = std::ranges::find_if(files, [](const auto& file) { return file.path.ends_with(poolLibrary); });
    if (library == files.end())
        return;
    const SymbolTable symbols(*library);
    const std::optional<uint64_t> allocator = symbols.addressOf(prefix + "8allocateEm");
    const std::optional<uint64_t> recorder =
        symbols.addressOf(prefix + "12recordStreamERKNS_7DataPtrENS0_10CUDAStreamE");
    // The two destructors come first.
    uint64_t* allocatorEntry = *static_cast<uint64_t**>(pool) + 2;
    if (!allocator || !recorder || *allocatorEntry != *allocator)
        return;
    uint64_t* recorderEntry = std::find(allocatorEntry, allocatorEntry + mostEntries, *recorder);
    if (recorderEntry == allocatorEntry + mostEntries)
        return;
    poolsAllocate = reinterpret_cast<torch::Allocate*>(*allocator);
    poolsRecordStream = reinterpret_cast<torch::RecordStream*>(*recorder);
    replaceEntry(recorderEntry, reinterpret_cast<uint64_t>(recordStream));
    if (*recorderEntry != *recorder)
        replaceEntry(allocatorEntry, reinterpret_cast<uint64_t>(allocate));
}

// Null until the library is loaded.
void* cudaPool() {
    static std::atomic<std::atomic<void*>*> variable;
    if (!variable)
        variable = static_cast<std::atomic<void*>*>(
            functionInLibrary(poolLibrary, "_ZN3c104cuda20CUDACachingAllocator9allocatorE"));
    return variable ? variable.load()->load() : nullptr;
}

[[gnu::noinline]] void beginTensor(torch::Sizes sizes, void* allocator, uint8_t scalarType) {
    static std::once_flag wrapped;
    // A build without CUDA must not search for the library at each tensor.
    thread_local void* otherAllocator = nullptr;
    if (allocator == otherAllocator || !hasChecks(checksAtBuffers))
        return;
    if (allocator != cudaPool()) {
        otherAllocator = allocator;
        return;
    }
    std::call_once(wrapped, wrapVirtualFunctions, allocator);
    blockInMaking = {.isOfTensor = true, .tensor = {elementOf(scalarType)}};
    const auto fits = [](int64_t extent) { return uint64_t(extent) <= UINT32_MAX; };
    if (sizes.count > TensorFacts::mostDimensions || !std::all_of(sizes.values, sizes.values + sizes.count, fits))
        return;
    blockInMaking.tensor.rank = uint32_t(sizes.count);
    std::copy_n(sizes.values, sizes.count, blockInMaking.tensor.shape.begin());
}

[[gnu::noinline]] void takeReport(int8_t device, uint64_t start, int64_t size) {
    if (size < 0)
        return announceFreedBlock(start);
    if (!hasReportedBlock)
        hasReportedBlock = true;
    blockInMaking.reportedDevice = device;
    if (blockInMaking.isInAllocate)
        blockInMaking.reportedSize = uint64_t(size);
    else if (size > 0 && hasChecks(checksAtBuffers))
        announceTorchBlock(device, start, uint64_t(size), uint64_t(size), false, blockInMaking.tensor);
}

template <typename Function>
Function* cached(std::atomic<Function*>& function, const char* library, const char* name, const void* caller) {
    if (!function)
        function = torchsOwn<Function>(library, name, caller);
    return function;
}

} // namespace

void lookForTorchPool() {
    const char* setting = getenv("PYTORCH_NO_CUDA_MEMORY_CACHING");
    if ((!setting || std::strcmp(setting, "1") != 0) && cudaPool())
        notePoolState(TorchPoolIsOn);
}

#pragma GCC visibility push(default)
void reportMemoryUsage(uint64_t start, int64_t size, size_t allocated, size_t reserved,
                       uint16_t device) asm(WARPLIGHT_TORCH_REPORT);
void* makeTensor(void* result, torch::Sizes sizes, void* allocator, torch::Word keys, uint8_t scalarType,
                 uint16_t format) asm(WARPLIGHT_TORCH_EMPTY);
void* makeStridedTensor(void* result, torch::Sizes sizes, torch::Sizes strides, void* allocator, torch::Word keys,
                        uint8_t scalarType) asm(WARPLIGHT_TORCH_EMPTY_STRIDED);
#pragma GCC visibility pop

void reportMemoryUsage(uint64_t start, int64_t size, size_t allocated, size_t reserved, uint16_t device) {
    constexpr uint8_t cudaDevice = 1;
    static std::atomic<decltype(reportMemoryUsage)*> own;
    // The kind of device comes first, and then its number.
    if (uint8_t(device) == cudaDevice)
        takeReport(int8_t(device >> CHAR_BIT), start, size);
    cached(own, "libc10.so", WARPLIGHT_TORCH_REPORT, __builtin_return_address(0))(start, size, allocated, reserved,
                                                                                  device);
}

void* makeTensor(void* result, torch::Sizes sizes, void* allocator, torch::Word keys, uint8_t scalarType,
                 uint16_t format) {
    static std::atomic<decltype(makeTensor)*> own;
    auto* make = cached(own, "libtorch_cpu.so", WARPLIGHT_TORCH_EMPTY, __builtin_return_address(0));
    beginTensor(sizes, allocator, scalarType);
    make(result, sizes, allocator, keys, scalarType, format);
    blockInMaking = {};
    return result;
}

void* makeStridedTensor(void* result, torch::Sizes sizes, torch::Sizes strides, void* allocator, torch::Word keys,
                        uint8_t scalarType) {
    static std::atomic<decltype(makeStridedTensor)*> own;
    auto* make = cached(own, "libtorch_cpu.so", WARPLIGHT_TORCH_EMPTY_STRIDED, __builtin_return_address(0));
    beginTensor(sizes, allocator, scalarType);
    make(result, sizes, strides, allocator, keys, scalarType);
    blockInMaking = {};
    return result;
}

} // namespace warplight::agent
