#pragma once

#include <QString>

namespace warplight {

// What a function that was stepped out of has returned.
struct ReturnedValue {
    QString expression; // Such as "$1", in the debugger's history. Empty if there is none.
    QString function;
};

} // namespace warplight
