#include "engine/agent/copies/triton.h"

#include "engine/agent/driver/contexts.h"

#include <cstring>
#include <elf.h>
#include <span>

namespace warplight::agent {
namespace {

using Describer = void (*)(uint64_t function, int architecture, const char* path);

std::atomic<Describer> tritonDescriber;

std::string hiddenNameOf(std::string name) {
    name[0] = name[0] == '_' ? 'w' : '_';
    return name;
}

// In the names of its symbol and its sections, such as ".text.NAME".
void rename(std::span<char> strings, const std::string& name) {
    const std::string_view text(strings.data(), strings.size());
    const std::string_view ending(name.c_str(), name.size() + 1);
    for (size_t at = text.find(ending, 1); at != std::string_view::npos; at = text.find(ending, at + 1))
        if (text[at - 1] == 0 || text[at - 1] == '.')
            strings[at] = hiddenNameOf(name)[0];
}

// The driver has taken the cubin, so its headers are sound.
std::string hiddenCubinOf(const Kernel& kernel) {
    std::string cubin(kernel.image->bytes);
    const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(cubin.data());
    const std::span sections(reinterpret_cast<Elf64_Shdr*>(&cubin[header.e_shoff]), header.e_shnum);
    for (Elf64_Shdr& section : sections) {
        const std::string_view name = &cubin[sections[header.e_shstrndx].sh_offset + section.sh_name];
        if (name.ends_with(".debug_line") || name.ends_with(".debug_info"))
            section.sh_size = 0;
        if (section.sh_type == SHT_STRTAB)
            rename({&cubin[section.sh_offset], section.sh_size}, kernel.name);
    }
    return cubin;
}

} // namespace

void describeIfTriton(const Kernel& kernel, CUfunction function) {
    const Describer describe = tritonDescriber;
    if (!describe || !kernel.image || !kernel.image->hasLines)
        return;
    const bool wasDescribed = std::atomic_ref(kernel.image->isDescribed).exchange(true);
    if (wasDescribed)
        return;
    const std::string path = pathOf(tritonFile) + std::to_string(kernel.image->serial);
    describe(uint64_t(function), asAgent(currentArchitecture), path.c_str());
}

bool loadHiddenOriginal(const Kernel& kernel, Copy& copy) {
    if (!copy.hiddenOriginal && kernel.image->bytes.starts_with(ELFMAG)) {
        auto hidden = std::make_unique<LoadedKernel>();
        if (DRIVER(cuModuleLoadData)(&hidden->module, hiddenCubinOf(kernel).data()) != CUDA_SUCCESS)
            return false;
        hidden->lookUp(hiddenNameOf(kernel.name));
        copy.hiddenOriginal = std::move(hidden);
    }
    LoadedKernel* hidden = copy.hiddenOriginal.get();
    return hidden && hidden->function ? hidden->takeAttributesOf(kernel.function()) : false;
}

extern "C" [[gnu::visibility("default")]] void warplight_agent_set_triton_describer(Describer describer) {
    tritonDescriber = describer;
}

} // namespace warplight::agent
