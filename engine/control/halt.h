#pragma once

#include "engine/api/stop.h"
#include "engine/cuda/returned_value.h"
#include "engine/gdb/mi.h"

namespace warplight {

// One time that the target came to rest. The user may never see it: a step can take several.
struct Halt {
    enum class Kind {
        Arrival, // A step or a run to a place has ended, and nothing else has happened.
        Breakpoint,
        Logged, // Only logpoints were hit.
        Check,
        Past, // At an earlier statement, or after a write that the user has asked about.
        ValueChanged,
        WatchEnded, // The value has gone out of scope.
        Interrupt,  // Warplight's own.
        Trap,
        ApiError,
        Throw, // Of a C++ exception.
        PythonException,
        GpuException,
        Signal,
        LaunchEnded, // The agent holds the host after a pass, as it was asked to.
        Exit
    };

    Kind kind = Kind::Arrival;
    int breakpoint = 0;
    quint32 matchingLanes = 0;
    QString description; // Where the kind does not say enough.
    QString signalName;  // Also of one that has ended the program.
    QString signalMeaning;
    int exitCode = 0;
    QString watched;
    QString oldValue;
    QString newValue;
    QString remarks;
    Finding finding;       // Of a check, or of Python's exception.
    bool isAtCall = false; // That finding was made between kernels, and the host has stopped for it.
    ReturnedValue returned;
    qint64 statement = -1; // Before which a thread has been stopped in its past.

    // From the debugger's *stopped record.
    static Halt from(const mi::Value& record);
    static Halt restingAt(const QString& description) { return {Kind::Arrival, 0, 0, description}; }

    bool isExit() const { return kind == Kind::Exit; }
    bool isArrival() const { return kind == Kind::Arrival; }
};

} // namespace warplight
