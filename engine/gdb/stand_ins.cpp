#include "engine/gdb/stand_ins.h"

#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/machine/files.h"

namespace warplight {
namespace {

bool hasSlid(const Breakpoint& wanted, const BreakpointLocation& location) {
    return wanted.kind == BreakpointKind::Line && location.line != wanted.line;
}

// Each Triton kernel is a module of its own, so a line of one that has not loaded slides into the next one that has.
bool hasSlidIntoOtherKernel(const Breakpoint& wanted, const BreakpointLocation& location) {
    const QByteArrayList lines = contentsOf(location.file).split('\n');
    const bool isOnDecorator = lines.value(wanted.line - 1).trimmed().startsWith('@');
    const auto opensFunction = [](const QByteArray& line) { return line.trimmed().startsWith("def "); };
    return std::ranges::count_if(lines.mid(wanted.line, location.line - wanted.line), opensFunction) >
           int(isOnDecorator);
}

} // namespace

bool StandIns::seemsStandIn(const Breakpoint& wanted, const BreakpointLocation& location) const {
    return hasSlid(wanted, location) && verdicts_.value({location.address, wanted.line}, isInCudaSource(wanted));
}

bool StandIns::isStandIn(const Breakpoint& wanted, const BreakpointLocation& location) {
    if (wanted.kind != BreakpointKind::Line || (!debuggee_.usesCuda && !isInCudaSource(wanted)))
        return false;
    const std::pair key(location.address, wanted.line);
    if (!hasSlid(wanted, location)) {
        if (location.conditionInvalid && !sharedLines_.contains(key))
            sharedLines_.insert(key, !isOnGpu(location) && isGpuCodeUpTo(wanted.line, wanted, location));
        return false;
    }
    if (!verdicts_.contains(key))
        verdicts_.insert(key, examine(wanted, location));
    return verdicts_.value(key);
}

bool StandIns::examine(const Breakpoint& wanted, const BreakpointLocation& location) {
    Connection& gdb = debuggee_.gdb;
    if (isOnGpu(location))
        return wanted.isOnPythonLine() && hasSlidIntoOtherKernel(wanted, location);
    if (prose::isHostCopyOfDeviceFunction(gdb, location.address))
        return true;
    if (isInCudaSource(wanted) && prose::firstLineOf(gdb, location.function) > wanted.line)
        return true;
    // A device lambda lies inside a host function, so only the GPU code itself can tell.
    if (isGpuCodeUpTo(location.line - 1, wanted, location))
        return true;
    // A kernel without -G has no lines at all, but its host function does.
    return isInCudaSource(wanted) && prose::hasKernelStub(gdb, bareName(functionNameIn(location.function)));
}

bool StandIns::isGpuCodeUpTo(int line, const Breakpoint& wanted, const BreakpointLocation& location) {
    const QString library = prose::symbolAt(debuggee_.gdb, hexAddress(location.address)).objectFile;
    const QString hostFile = library.isEmpty() ? debuggee_.target.program : library;
    return attempt([&] { return gpuLines_.hasCode(hostFile, wanted.subject, wanted.line, line); }).valueOr(false);
}

bool StandIns::isOnGpu(const BreakpointLocation& location) {
    if (!debuggee_.canSeeGpu())
        return false;
    const std::pair key(location.address, location.function);
    if (!onGpu_.contains(key))
        onGpu_.insert(key, prose::symbolAt(debuggee_.gdb, hexAddress(location.address)).isOnGpu());
    return onGpu_.value(key);
}

} // namespace warplight
