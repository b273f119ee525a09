#pragma once

#include "engine/protocol/family.h"

// The agent's end of engine/protocol/family.h.
namespace warplight::agent {

// Returns once this process has a debugger, or is known to get none.
void announceProcess(Reason reason);
// For a process that has loaded all that it is linked to.
void announceIfProgramIsUsers();
void announceIfLibraryIsUsers(const char* path);

} // namespace warplight::agent
