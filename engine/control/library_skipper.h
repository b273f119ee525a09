#pragma once

#include "engine/control/executor.h"

namespace warplight {

// Whether a library's function has the user's types or a callable among its template arguments.
bool mayCallUsersCode(const QString& function);

// Just My Code: takes a step that has ended in a library on to the user's own code.
class LibrarySkipper {
public:
    // Made before the step.
    LibrarySkipper(Debuggee& debuggee, Navigator& navigator, Executor& executor, bool isOn);

    // After Step Into. It ends in the next function of the user's that the line calls, or on the next line.
    Halt goIn(Halt halt);
    // After Step Over or Step Out. It ends in the nearest caller that is the user's.
    Halt goOut(Halt halt);

private:
    bool isInLibrary(const Halt& halt) const;
    bool isBackOnOrigin(const Halt& halt) const;
    Halt finish(int frame);

    Debuggee& debuggee_;
    Navigator& navigator_;
    Executor& executor_;
    bool isOn_;
    Place origin_;
    qsizetype originsDepth_;
};

} // namespace warplight
