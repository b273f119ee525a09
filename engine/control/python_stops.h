#pragma once

#include "engine/control/logger.h"
#include "engine/python/hooks.h"
#include "engine/python/python_focus.h"

namespace warplight {

// One process's end of engine/python/hooks.h.
class PythonStops {
public:
    PythonStops(Debuggee& debuggee, BreakpointTable& breakpoints, Logger& logger, python::PythonFocus& focus)
        : debuggee_(debuggee), breakpoints_(breakpoints), logger_(logger), focus_(focus) {}

    // Before each resume.
    void sync();
    void noteBoundWithoutDebugger();
    // At each halt.
    void forgetStop();
    static bool isMessage(const Halt& halt);
    // Turns the halt into what the message says. Returns whether the user is to see it.
    bool take(Halt& halt);

    // For each motion of the user's. Returns whether it is a step of theirs, for which the program is only to continue.
    // Throws a Failure for one that cannot be made.
    bool beginMotion(Motion motion);

private:
    QString messageFile() const;
    const BreakpointEntry* entryWith(int id) const;
    bool takeLine(const python::Message& message, Halt& halt);
    bool takeException(const python::Message& message, Halt& halt);

    Debuggee& debuggee_;
    BreakpointTable& breakpoints_;
    Logger& logger_;
    python::PythonFocus& focus_;
    QList<Breakpoint> known_; // To the hooks.
    bool isAtLine_ = false;   // After which they read the breakpoints by themselves.
    bool isStepping_ = false;
};

} // namespace warplight
