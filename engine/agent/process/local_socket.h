#pragma once

#include <string_view>

// Unix sockets in the abstract namespace. Each function returns a descriptor, or -1.
namespace warplight::agent {

int listenAt(std::string_view name);
// Only to a process of this user. `flags` are those of socket().
int connectTo(std::string_view name, int flags = 0);

} // namespace warplight::agent
