#pragma once

#include "engine/protocol/family.h"

#include <string_view>

// The agent's end of engine/protocol/family.h.
namespace warplight::agent {

// Returns once this process has a debugger, or is known to get none.
void announceProcess(Reason reason);
// For a process that has loaded all that it is linked to.
void announceIfProgramIsUsers();
void announceIfLibraryIsUsers(const char* path);
// Returns the job's folder, or nothing if there is none.
std::string announceLauncher();

std::string ownProgram();

// Unix sockets in the abstract namespace. Each function returns a descriptor, or -1.
int listenAt(std::string_view name);
// Only to a process of this user. `flags` are those of socket().
int connectTo(std::string_view name, int flags = 0);

} // namespace warplight::agent
