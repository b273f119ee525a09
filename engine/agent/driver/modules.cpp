#include "engine/agent/driver/modules.h"

#include "engine/agent/late/late_debugger.h"
#include "engine/agent/process/loaded_files.h"
#include "engine/agent/process/mailbox.h"
#include "engine/protocol/family.h"
#include "engine/protocol/parameter_count.h"

#include <dlfcn.h>
#include <elf.h>
#include <fstream>
#include <unordered_map>

namespace warplight::agent {
namespace {

struct Registry {
    std::mutex lock;
    std::unordered_map<void*, std::shared_ptr<Image>> images;
    std::unordered_map<void*, std::shared_ptr<Kernel>> kernels;
    std::unordered_multimap<uint64_t, std::shared_ptr<Kernel>> ofLibrariesByDigest;
    uint64_t lastSerial = 0;
};

constexpr auto registry = neverDestroyed<Registry>;

std::shared_ptr<Kernel> makeKernel(std::shared_ptr<Image> image, const char* name, void* handle, bool isOfLibrary) {
    return std::make_shared<Kernel>(Kernel{std::move(image), name, digestOf(name), handle, isOfLibrary});
}

// A graph's node names the function that the driver made of a library's kernel, which the program has never seen.
std::shared_ptr<Kernel> identify(void* handle) {
    const char* name = nullptr;
    if (DRIVER(cuFuncGetName)(&name, static_cast<CUfunction>(handle)) != CUDA_SUCCESS)
        DRIVER(cuKernelGetName)(&name, static_cast<CUkernel>(handle));
    if (!name)
        return makeKernel(nullptr, "?", handle, false);
    const auto [first, end] = registry().ofLibrariesByDigest.equal_range(digestOf(name));
    for (auto candidate = first; candidate != end; ++candidate)
        if (candidate->second->function() == handle)
            return candidate->second;
    return makeKernel(nullptr, name, handle, false);
}

const std::vector<Parameter>* learnParameters(const Kernel& kernel, size_t most, KnownParameters& known) {
    const std::lock_guard locked(registry().lock);
    if (known.isKnown)
        return &known.list;
    std::vector<Parameter> found;
    // The driver tells their count only by refusing the index after the last.
    const auto readAll = [&](const auto& read, auto handle) {
        while (found.size() < most) {
            Parameter next;
            const CUresult status = read(handle, found.size(), &next.offset, &next.size);
            if (status != CUDA_SUCCESS)
                return status == CUDA_ERROR_INVALID_VALUE;
            found.push_back(next);
        }
        return true;
    };
    const auto readOfFunction = [&] {
        return readAll(DRIVER(cuFuncGetParamInfo), static_cast<CUfunction>(kernel.handle));
    };
    const auto readOfKernel = [&] {
        return readAll(DRIVER(cuKernelGetParamInfo), static_cast<CUkernel>(kernel.handle));
    };
    bool isKnown = kernel.isOfLibrary ? false : asAgent(readOfFunction);
    // A handle that the agent has not seen being looked up may be of either kind.
    if (kernel.isOfLibrary || (!isKnown && !kernel.image))
        isKnown = asAgent(readOfKernel);
    if (!isKnown)
        return nullptr;
    known.list = std::move(found);
    std::atomic_ref(known.isKnown).store(true);
    return &known.list;
}

} // namespace

CUfunction Kernel::function() const {
    auto function = static_cast<CUfunction>(handle);
    if (isOfLibrary && DRIVER(cuKernelGetFunction)(&function, static_cast<CUkernel>(handle)) != CUDA_SUCCESS)
        return nullptr;
    return function;
}

const std::vector<Parameter>* Kernel::parameters() const {
    return std::atomic_ref(counted.isKnown) ? &counted.list : learnParameters(*this, SIZE_MAX, counted);
}

const std::vector<Parameter>* Kernel::declaredParameters() const {
    if (std::atomic_ref(counted.isKnown))
        return &counted.list;
    if (std::atomic_ref(declared.isKnown))
        return &declared.list;
    const std::optional<size_t> count = parameterCountIn(name);
    return count ? learnParameters(*this, *count, declared) : parameters();
}

void addImage(void* handle, bool isLibrary, const void* data) {
    if (!mailbox())
        return;
    const ImageContents contents = inspectImage(data);
    if (contents.hasLines || contents.isDebugBuild)
        noteModuleWithLines();
    auto image = std::make_shared<Image>(Image{handle, isLibrary, 0, {}, {}, contents.isDebugBuild, contents.hasLines});
    Dl_info owner{};
    if (!contents.isDebugBuild && dladdr(data, &owner) != 0) {
        image->isInstalled = isInstalledFile(owner.dli_fname);
        image->isOfNvidia = isMathLibrary(owner.dli_fname);
    }
    if (contents.isDebugBuild || hasChecks(~0U) || (contents.hasLines && !image->isInstalled))
        image->bytes = contents.bytes;
    const bool isInLoadedFile = image->bytes.empty() || dladdr(image->bytes.data(), &owner) != 0;
    if (!isInLoadedFile) {
        image->kept = image->bytes;
        image->bytes = image->kept;
    }
    if (hasChecks(MemoryCheck) && !image->isInstalled)
        image->mayUseHeap = contents.isDebugBuild || image->bytes.find("malloc") != std::string_view::npos;
    const std::lock_guard locked(registry().lock);
    image->serial = ++registry().lastSerial;
    registry().images[handle] = image;
}

void addImageFile(void* handle, bool isLibrary, const char* path) {
    if (!mailbox())
        return;
    std::ifstream file(path, std::ios::binary);
    const std::string contents(std::istreambuf_iterator<char>(file), {});
    if (contents.size() >= sizeof(Elf64_Ehdr))
        addImage(handle, isLibrary, contents.c_str());
}

void removeImage(void* handle) {
    const auto isGone = [handle](const auto& entry) {
        return !entry.second->image || entry.second->image->handle == handle;
    };
    const std::lock_guard locked(registry().lock);
    std::erase_if(registry().images, [&](const auto& entry) { return entry.second->handle == handle; });
    std::erase_if(registry().kernels, isGone);
    std::erase_if(registry().ofLibrariesByDigest, isGone);
}

void addKernel(void* kernel, bool isOfLibrary, void* owner, const char* name) {
    const std::lock_guard locked(registry().lock);
    const auto image = registry().images.find(owner);
    if (image == registry().images.end())
        return;
    std::shared_ptr<Kernel>& known = registry().kernels[kernel];
    if (known && known->image == image->second && known->name == name)
        return;
    known = makeKernel(image->second, name, kernel, isOfLibrary);
    if (isOfLibrary)
        registry().ofLibrariesByDigest.emplace(known->digest, known);
}

void addAlias(void* alias, void* known) {
    const std::lock_guard locked(registry().lock);
    if (registry().images.contains(known))
        registry().images[alias] = registry().images[known];
    if (registry().kernels.contains(known))
        registry().kernels[alias] = registry().kernels[known];
}

std::shared_ptr<Kernel> kernelOf(void* handle) {
    const std::lock_guard locked(registry().lock);
    std::shared_ptr<Kernel>& known = registry().kernels[handle];
    if (!known)
        known = asAgent([handle] { return identify(handle); });
    return known;
}

} // namespace warplight::agent
