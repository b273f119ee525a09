#pragma once

#include "engine/api/requests.h"

namespace warplight {

// What a SASS load, store or atomic does.
struct MemoryAccess {
    enum class Kind { Read, Write, Update };
    Kind kind = Kind::Read;
    int size = 4;
    AddressSpace space = AddressSpace::Generic;
    // Expressions over registers. The address is empty if they no longer hold it.
    QString address;
    QString predicate;
};

// Of the first instruction. The others are those that the warp has run since.
std::optional<MemoryAccess> memoryAccessOf(const QStringList& instructions);

} // namespace warplight
