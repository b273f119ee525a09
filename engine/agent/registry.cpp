#include "engine/agent/agent.h"

#include <cstring>
#include <dlfcn.h>
#include <elf.h>
#include <fstream>
#include <mutex>
#include <unordered_map>

namespace warplight::agent {
namespace {

struct Registry {
    std::mutex lock;
    std::unordered_map<Handle, std::shared_ptr<Image>> images;
    std::unordered_map<Handle, std::shared_ptr<Kernel>> kernels;
    uint64_t lastSerial = 0;
};

// Never destroyed: the CUDA runtime unloads its modules after static objects are gone.
Registry& registry() {
    static auto* instance = new Registry;
    return *instance;
}

template <typename T>
T peek(const char* bytes, size_t offset) {
    T value;
    std::memcpy(&value, bytes + offset, sizeof value);
    return value;
}

// Looks only at the headers, so that the hundreds of release modules in a framework cost nothing.
std::string_view debuggablePart(const char* data) {
    constexpr uint32_t wrapperMagic = 0x466243b1;
    constexpr uint32_t fatbinMagic = 0xba55ed50;
    constexpr uint64_t debugFlag = 2;
    if (peek<uint32_t>(data, 0) == wrapperMagic)
        data = peek<const char*>(data, 8);
    if (!data || std::memcmp(data, ELFMAG, SELFMAG) == 0)
        return {};
    if (peek<uint32_t>(data, 0) != fatbinMagic)
        return std::strstr(data, ".debug_info") ? data : std::string_view();
    const size_t size = peek<uint16_t>(data, 6) + peek<uint64_t>(data, 8);
    for (size_t entry = peek<uint16_t>(data, 6); entry + 48 <= size && peek<uint32_t>(data, entry + 4) != 0;
         entry += peek<uint32_t>(data, entry + 4) + peek<uint64_t>(data, entry + 8))
        if (peek<uint64_t>(data, entry + 40) & debugFlag)
            return {data, size};
    return {};
}

} // namespace

void addImage(Handle handle, bool isLibrary, const void* data) {
    if (!mailbox())
        return;
    auto image =
        std::make_shared<Image>(Image{handle, isLibrary, 0, {}, debuggablePart(static_cast<const char*>(data))});
    if (Dl_info owner{}; !image->bytes.empty() && dladdr(image->bytes.data(), &owner) == 0)
        image->bytes = image->kept = image->bytes;
    const std::lock_guard locked(registry().lock);
    image->serial = ++registry().lastSerial;
    registry().images[handle] = image;
}

void addImageFile(Handle handle, bool isLibrary, const char* path) {
    std::ifstream file(path, std::ios::binary);
    if (const std::string contents(std::istreambuf_iterator<char>(file), {}); contents.size() > 16)
        addImage(handle, isLibrary, contents.c_str());
}

void removeImage(Handle handle) {
    const std::lock_guard locked(registry().lock);
    std::erase_if(registry().images, [&](const auto& entry) { return entry.second->handle == handle; });
    std::erase_if(registry().kernels,
                  [&](const auto& entry) { return !entry.second->image || entry.second->image->handle == handle; });
}

void addKernel(Handle kernel, Handle owner, const char* name) {
    const std::lock_guard locked(registry().lock);
    const auto image = registry().images.find(owner);
    std::shared_ptr<Kernel> known = registry().kernels.contains(kernel) ? registry().kernels[kernel] : nullptr;
    if (image != registry().images.end() && (!known || known->image != image->second || known->name != name))
        registry().kernels[kernel] = std::make_shared<Kernel>(Kernel{image->second, name});
}

void addAlias(Handle alias, Handle known) {
    const std::lock_guard locked(registry().lock);
    if (registry().images.contains(known))
        registry().images[alias] = registry().images[known];
    if (registry().kernels.contains(known))
        registry().kernels[alias] = registry().kernels[known];
}

std::shared_ptr<Kernel> kernelOf(Handle kernel) {
    const std::lock_guard locked(registry().lock);
    std::shared_ptr<Kernel>& known = registry().kernels[kernel];
    if (known)
        return known;
    const char* name = nullptr;
    warplight_agent_work([&] {
        return callDriver("cuFuncGetName", &name, kernel) == 0 || callDriver("cuKernelGetName", &name, kernel) == 0;
    });
    return known = std::make_shared<Kernel>(Kernel{nullptr, name ? name : "?"});
}

} // namespace warplight::agent
