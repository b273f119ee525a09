#pragma once

#include "engine/agent/driver/driver.h"
#include "engine/protocol/shared_memory.h"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Which module each of the program's kernels came from. Handles are those of modules and functions, or of libraries and
// their kernels.
namespace warplight::agent {

// A module or library as the program loaded it.
struct Image {
    void* handle = nullptr;
    bool isLibrary = false;
    uint64_t serial = 0;
    std::string kept;       // A copy, where the program might free its own.
    std::string_view bytes; // Empty unless it is the user's own and has lines, or there are checks.
    bool isDebugBuild = false;
    bool hasLines = false;
    uint32_t sentTo = 0;      // The Mailbox::introduction of the last engine that got it.
    bool isDescribed = false; // Python has been asked whether it is Triton's.
    bool isInstalled = false;
    bool isOfNvidia = false; // It lies in one of NVIDIA's libraries.
    // Known only with checks. Libraries do not hand out memory of the device heap, but the user's own kernels may.
    // A debug build's symbols are compressed, so it always counts as one that does.
    bool mayUseHeap = false;
};

struct Parameter {
    size_t offset = 0;
    size_t size = 0;
};

struct KnownParameters {
    bool isKnown = false;
    std::vector<Parameter> list;
};

struct Kernel {
    std::shared_ptr<Image> image; // Null if the agent has not seen the kernel being looked up.
    std::string name;
    uint64_t digest = 0;
    void* handle = nullptr;
    bool isOfLibrary = false;                   // The handle is a CUkernel, and not a CUfunction.
    mutable Names::Entry* inJournal = nullptr;  // Saves each launch the lookup of its name.
    mutable CoverageRecord* coverage = nullptr; // Likewise.
    mutable uint64_t lacksCopyIn = 0;           // A plan and a context, in one number.
    mutable uint32_t checkedInside = 0;         // The CheckBits of those that have looked inside its last launch.
    mutable KnownParameters counted;
    mutable KnownParameters declared;

    // Null if the driver is too old to tell.
    const std::vector<Parameter>* parameters() const;
    // Counting them takes a driver call that fails, and a debugger halts the process at each of those. This takes the
    // count from the kernel's name where that has it, and so serves where nothing is launched again by them.
    const std::vector<Parameter>* declaredParameters() const;
    // In the current context. The driver loads it, if it has not yet.
    CUfunction function() const;
};

void addImage(void* handle, bool isLibrary, const void* data);
void addImageFile(void* handle, bool isLibrary, const char* path);
void removeImage(void* handle);
void addKernel(void* kernel, bool isOfLibrary, void* owner, const char* name);
// Another handle for the same image or kernel.
void addAlias(void* alias, void* known);
std::shared_ptr<Kernel> kernelOf(void* handle);

struct ImageContents {
    std::string_view bytes;
    bool isDebugBuild = false;
    bool hasLines = false;
};

// Of a fatbin, cubin or PTX text that the driver has just taken. Looks only at headers, so that the hundreds of release
// modules in a framework cost nothing.
ImageContents inspectImage(const void* data);

} // namespace warplight::agent
