#include "engine/agent/process/loaded_files.h"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

namespace warplight::agent {

std::vector<LoadedFile> loadedFiles() {
    std::vector<LoadedFile> files;
    const auto add = [](dl_phdr_info* file, size_t, void* list) {
        const char* path = *file->dlpi_name ? file->dlpi_name : "/proc/self/exe";
        static_cast<std::vector<LoadedFile>*>(list)->push_back({path, file->dlpi_addr});
        return 0;
    };
    dl_iterate_phdr(add, &files);
    return files;
}

// dladdr() would also search the file's symbols, which for a framework takes milliseconds.
std::string pathOfCodeAt(uint64_t address) {
    using Search = std::pair<uint64_t, std::string>;
    Search search{address, {}};
    const auto look = [](dl_phdr_info* file, size_t, void* argument) {
        auto& [wanted, path] = *static_cast<Search*>(argument);
        for (const Elf64_Phdr& segment : std::span(file->dlpi_phdr, file->dlpi_phnum))
            if (segment.p_type == PT_LOAD && wanted - file->dlpi_addr - segment.p_vaddr < segment.p_memsz)
                path = file->dlpi_name;
        return path.empty() ? 0 : 1;
    };
    dl_iterate_phdr(look, &search);
    return search.second;
}

bool isDriverFile(std::string_view path) {
    return path.find("/libcuda.so") != path.npos || path.find("/libcudadebugger.so") != path.npos;
}

bool isCalledFrom(bool (*isWanted)(std::string_view path)) {
    struct Search {
        bool (*isWanted)(std::string_view path);
        bool isFound = false;
    };
    const auto look = [](_Unwind_Context* frame, void* argument) {
        Search& search = *static_cast<Search*>(argument);
        search.isFound = search.isWanted(pathOfCodeAt(_Unwind_GetIP(frame)));
        return search.isFound ? _URC_END_OF_STACK : _URC_NO_REASON;
    };
    Search search{isWanted};
    _Unwind_Backtrace(look, &search);
    return search.isFound;
}

void* functionInLibrary(const char* library, const char* name) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    void* function = handle ? dlsym(handle, name) : nullptr;
    if (handle)
        dlclose(handle);
    // Or the program's next dlerror() would tell of our search.
    if (!function)
        dlerror();
    return function;
}

SymbolTable::SymbolTable(const LoadedFile& file) : bias_(file.bias) {
    const int descriptor = open(file.path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    const auto size = size_t(lseek(descriptor, 0, SEEK_END));
    if (void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0); start != MAP_FAILED)
        bytes_ = {static_cast<const char*>(start), size};
    close(descriptor);
}

SymbolTable::~SymbolTable() {
    if (!bytes_.empty())
        munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

template <typename T>
std::span<const T> SymbolTable::itemsAt(uint64_t offset, uint64_t size) const {
    if (offset > bytes_.size() || size > bytes_.size() - offset)
        return {};
    return {reinterpret_cast<const T*>(bytes_.data() + offset), size / sizeof(T)};
}

std::span<const Elf64_Shdr> SymbolTable::sections() const {
    const std::span header = itemsAt<Elf64_Ehdr>(0, sizeof(Elf64_Ehdr));
    if (header.empty())
        return {};
    return itemsAt<Elf64_Shdr>(header[0].e_shoff, header[0].e_shnum * sizeof(Elf64_Shdr));
}

const Elf64_Sym* SymbolTable::symbolNamed(std::string_view name) const {
    const std::string wanted = std::string(name) + '\0';
    for (const Elf64_Shdr& table : sections()) {
        if ((table.sh_type != SHT_SYMTAB && table.sh_type != SHT_DYNSYM) || table.sh_link >= sections().size())
            continue;
        const std::span letters = itemsAt<char>(sections()[table.sh_link].sh_offset, sections()[table.sh_link].sh_size);
        const std::string_view names(letters.data(), letters.size());
        for (const Elf64_Sym& symbol : itemsAt<Elf64_Sym>(table.sh_offset, table.sh_size))
            if (symbol.st_name < names.size() && names.substr(symbol.st_name).starts_with(wanted))
                return &symbol;
    }
    return nullptr;
}

std::optional<uint64_t> SymbolTable::addressOf(std::string_view name) const {
    const Elf64_Sym* symbol = symbolNamed(name);
    return symbol && symbol->st_shndx != SHN_UNDEF ? std::optional(symbol->st_value + bias_) : std::nullopt;
}

bool SymbolTable::imports(std::string_view name) const {
    const Elf64_Sym* symbol = symbolNamed(name);
    return symbol && symbol->st_shndx == SHN_UNDEF;
}

bool SymbolTable::calls(uint64_t address) const {
    constexpr uint8_t call = 0xe8;
    constexpr uint8_t jump = 0xe9;
    constexpr size_t length = 1 + sizeof(int32_t);
    for (const Elf64_Shdr& section : sections()) {
        if ((section.sh_flags & SHF_EXECINSTR) == 0)
            continue;
        const std::span code = itemsAt<uint8_t>(section.sh_offset, section.sh_size);
        for (size_t at = 0; at + length <= code.size(); ++at) {
            int32_t distance = 0;
            std::memcpy(&distance, &code[at + 1], sizeof distance);
            if ((code[at] == call || code[at] == jump) && bias_ + section.sh_addr + at + length + distance == address)
                return true;
        }
    }
    return false;
}

} // namespace warplight::agent
