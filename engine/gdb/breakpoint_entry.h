#pragma once

#include "engine/api/breakpoint.h"
#include "engine/gdb/mi.h"

#include <QSet>

namespace warplight {

// One address that the debugger has bound a breakpoint to.
struct BreakpointLocation {
    // Until a kernel is loaded its addresses start at zero, where cuda-gdb takes them for other kernels' and finds no
    // variables.
    static constexpr quint64 firstLoadedAddress = 0x400000;

    QString number; // "3.1"
    quint64 address = 0;
    int line = 0;
    QString function;
    bool enabled = false;
    bool conditionInvalid = false;
    QString file;

    bool isLoaded() const { return address >= firstLoadedAddress; }
};

// A breakpoint as it is wanted, and as the debugger has it.
struct BreakpointEntry {
    Breakpoint wanted;
    bool isTemporary = false; // Warplight's own, for one motion.
    int number = 0;           // 0 if the debugger does not have it.
    bool isOnInDebugger = false;
    QList<BreakpointLocation> locations;
    int debuggerHits = 0;
    int ownHits = 0; // Hits that the debugger did not count.
    QString problem;
    bool isSuspendedOnGpu = false;
    QSet<quint64> trapAddresses;
    QSet<quint64> addressesInOtherKernels; // To which a line of a Triton kernel has slid.
    bool fast = false;
    QString speedNote;
    // What is known of why it may never be hit. This outlasts the locations, which go when their module unloads.
    QString function; // Where it has bound, or else what it has slid to.
    bool wasBound = false;
    bool wasLive = false; // It was bound where its condition makes sense.
    bool isBoundInPython = false;
    bool wasSetLate = false; // Its code may have run before it was set.
    QString rebindingError;  // The debugger's last, while it has not bound since.
    bool wasDropped = false; // The debugger switched it off by itself, and the program ran on.
    QString lackOfDebugInfo;
    QString pastTheEnd; // Says so, if its file has no such line.

    bool isAt(quint64 address) const;
    bool debuggerStopsAt(quint64 address) const {
        return !trapAddresses.contains(address) && !addressesInOtherKernels.contains(address);
    }
    bool isConditional() const { return wanted.launch > 0 || !wanted.fullCondition().isEmpty(); }
    // The debugger cannot serve it in GPU code, or only slowly.
    bool needsCopy() const { return isConditional() || wanted.isLogpoint() || wanted.cell; }
    // From the debugger's description of it.
    void read(const mi::Value& record);
};

// Its whole condition in terms that the debugger can evaluate. Throws a Failure if that is not an expression.
QString conditionForDebugger(const Breakpoint& breakpoint);
// By the name of its file. A kernel can be in any other too.
bool isInCudaSource(const Breakpoint& breakpoint);

} // namespace warplight
