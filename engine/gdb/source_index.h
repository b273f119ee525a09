#pragma once

#include "engine/gdb/connection.h"

// What the program's debug information lists of the user's own code.
namespace warplight {

QStringList usersSourceFiles(Connection& gdb);
Functions usersFunctions(Connection& gdb, const FunctionsRequest& request);

} // namespace warplight
