#include "engine/agent/agent.h"

#include <cstring>
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <fstream>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>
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

std::string pathOf(const char* file) {
    static const auto* folder = new std::string(getenv(folderVariable) ? getenv(folderVariable) : "/dev/null");
    return *folder + file;
}

Mailbox* mailbox() {
    static Mailbox* const mapped = [] {
        const int file = open(pathOf(mailboxFile).c_str(), O_RDWR | O_CLOEXEC);
        if (file < 0)
            return static_cast<Mailbox*>(nullptr);
        void* memory = mmap(nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        close(file);
        return static_cast<Mailbox*>(memory == MAP_FAILED ? nullptr : memory);
    }();
    return mapped;
}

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
    ++mailbox()->modules;
}

void addImageFile(Handle handle, bool isLibrary, const char* path) {
    std::ifstream file(path, std::ios::binary);
    if (const std::string contents(std::istreambuf_iterator<char>(file), {}); contents.size() > 16)
        addImage(handle, isLibrary, contents.c_str());
}

void removeImage(Handle handle) {
    const std::lock_guard locked(registry().lock);
    std::erase_if(registry().images, [&](const auto& entry) { return entry.second->handle == handle; });
    std::erase_if(registry().kernels, [&](const auto& entry) { return entry.second->image->handle == handle; });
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

Kernel noteLaunch(Handle kernel) {
    const std::lock_guard locked(registry().lock);
    ++mailbox()->launches;
    const auto found = registry().kernels.find(kernel);
    if (found == registry().kernels.end())
        return {};
    ++found->second->launches;
    return mailbox()->plan ? *found->second : Kernel{};
}

} // namespace warplight::agent
