#pragma once

#include "engine/agent/driver/driver.h"
#include "engine/protocol/nvidia_libraries.h"

#include <elf.h>
#include <optional>
#include <span>
#include <string>
#include <vector>

// The program and its libraries, as files. The agent brings no library into the program, so it reads them itself.
namespace warplight::agent {

struct LoadedFile {
    std::string path;
    uint64_t bias = 0; // How far its addresses in memory are from those in the file.
};

std::vector<LoadedFile> loadedFiles();
// Empty for the program itself, and for an address in no file.
std::string pathOfCodeAt(uint64_t address);
// The driver, or its part for debuggers.
bool isDriverFile(std::string_view path);
// Whether the code of any frame on this thread's stack lies in such a file.
bool isCalledFrom(bool (*isWanted)(std::string_view path));

// For a library that the program has loaded, even if only for one of its plug-ins. Null if there is none.
void* functionInLibrary(const char* library, const char* name);

class SymbolTable : NotCopyable {
public:
    explicit SymbolTable(const LoadedFile& file);
    ~SymbolTable();

    // Also of a function that it does not export, unless it is stripped.
    std::optional<uint64_t> addressOf(std::string_view name) const;
    bool imports(std::string_view name) const;
    // Whether its code has a direct call or jump to the address.
    bool calls(uint64_t address) const;
    bool mentions(std::string_view text) const { return bytes_.find(text) != std::string_view::npos; }

private:
    template <typename T>
    std::span<const T> itemsAt(uint64_t offset, uint64_t size) const;
    std::span<const Elf64_Shdr> sections() const;
    const Elf64_Sym* symbolNamed(std::string_view name) const;

    std::string_view bytes_;
    uint64_t bias_;
};

} // namespace warplight::agent
