#pragma once

#include "engine/agent/protocol.h"

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace warplight::agent {

// The driver's handles are opaque and its results are small numbers, so no CUDA header is needed.
using Handle = void*;
using Status = int;

// The driver's own function of this name, or null.
void* driverFunction(const char* name);

template <typename... Arguments>
Status callDriver(const char* name, Arguments... arguments) {
    constexpr Status notFound = 500;
    const auto function = reinterpret_cast<Status (*)(Arguments...)>(driverFunction(name));
    return function ? function(arguments...) : notFound;
}

// A module or library as the program loaded it.
struct Image {
    Handle handle = nullptr;
    bool isLibrary = false;
    uint64_t serial = 0;
    std::string kept;       // A copy, where the program might free its own.
    std::string_view bytes; // Empty if it cannot hold debug PTX.
};

struct Kernel {
    std::shared_ptr<Image> image;
    std::string name;
    uint32_t launches = 0;
};

// Null outside a debugged process.
Mailbox* mailbox();
std::string pathOf(const char* file);

void addImage(Handle handle, bool isLibrary, const void* data);
void addImageFile(Handle handle, bool isLibrary, const char* path);
void removeImage(Handle handle);
void addKernel(Handle kernel, Handle owner, const char* name);
// Another handle for the same image or kernel.
void addAlias(Handle alias, Handle known);
// Counts the launch. The image is null for a kernel that the agent has not seen being looked up.
Kernel noteLaunch(Handle kernel);

// Launches a copy of the kernel with the user's conditions in it if there is one, and the kernel itself otherwise.
Status redirect(Handle kernel, Handle stream, unsigned sharedBytes, const std::function<Status(Handle)>& launch);
void noteGraphLaunch();

} // namespace warplight::agent
