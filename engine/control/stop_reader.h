#pragma once

#include "engine/control/halt.h"
#include "engine/diagnosis/diagnosis.h"
#include "engine/gdb/breakpoint_table.h"
#include "engine/history/history.h"

namespace warplight {

// Says why the program stopped, and selects the frame that the user cares about.
class StopReader {
public:
    StopReader(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, GpuReader& gpu,
               LaneReader& lanes, HostMap& hostMap, MemoryReader& memory)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), gpu_(gpu),
          diagnosis_(debuggee, navigator, gpu, lanes, hostMap, memory) {}

    Stop ofHalt(const Halt& halt);
    // The program has moved, and ofHalt() has failed.
    Stop ofUnreadableHalt();
    Stop ofDump(const QString& remarks);
    Stop ofAttach();
    // Returns the exception, or nothing if no warp stands at one.
    QString focusOnHeldFault();
    // On a thread that stands behind a trap, or else on any.
    void focusOnTrap();

private:
    Stop ofCheck(const Halt& halt);
    Stop ofThrow();
    Stop ofPythonException(const Halt& halt);
    void readSignal(Stop& stop, const QString& name, const QString& meaning);
    void readApiError(Stop& stop, const QString& meaning);
    void readGpuException(Stop& stop, const QString& exception);
    void showUsersFrame();
    void readBreakpoint(Stop& stop, const Halt& halt);
    Stop completed(Stop stop);
    Stop located(Stop stop) const;
    void addPythonLine(Stop& stop, const std::optional<History::Origin>& origin) const;
    void focusOnWorstWarp(bool onlyIfFaulted);
    QString exceptionOfFocus();

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    GpuReader& gpu_;
    Diagnosis diagnosis_;
    bool hasReadGpuException_ = false;
};

} // namespace warplight
