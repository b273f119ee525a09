#pragma once

#include "engine/control/executor.h"

namespace warplight {

// Turns each motion into as many resumes as it takes, across the border between host and GPU too.
class Stepper {
public:
    Stepper(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, GpuReader& gpu, Executor& executor,
            MissedHits& missed, Traps& traps)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), gpu_(gpu), executor_(executor),
          missed_(missed), traps_(traps) {}

    Halt move(const command::Resume& resume);

private:
    Halt moveWithin(Scope scope, const command::Resume& resume);
    Halt moveAsUsual(const command::Resume& resume);
    Halt endingScope(const std::function<Halt()>& motion);
    Halt stepProgram(Motion motion);
    Halt stepByGates(Motion motion);
    Halt step(const QString& command);
    Halt stepOut();
    Halt jumpTo(const Breakpoint& destination);
    Halt runTo(const Breakpoint& destination);
    Halt stepIntoLaunch();
    Halt leaveKernel();
    Halt stepBlock();
    Halt nextHitInThread();
    Halt returnToUsersCode();
    Halt letGpuRun();
    bool lineLaunchesKernel();
    bool isAtKernelEnd();
    bool hasKernel(int id) const;
    bool focusOn(const GpuThread& thread);
    bool isUsersBusiness(const Halt& halt) const;

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    GpuReader& gpu_;
    Executor& executor_;
    MissedHits& missed_;
    Traps& traps_;
};

} // namespace warplight
