#pragma once

#include "engine/api/stop.h"
#include "engine/gdb/connection.h"

namespace warplight {

// The user's line for an address of GPU code. In an optimised kernel, cuda-gdb has no frames for inlined calls, and so
// names a line of whichever header the code came from. `shown` is what it names, and is kept if nothing better is
// known.
Place usersPlaceAt(Connection& gdb, quint64 address, const Place& shown);

} // namespace warplight
