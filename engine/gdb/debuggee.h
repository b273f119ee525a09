#pragma once

#include "engine/api/text.h"
#include "engine/gdb/connection.h"
#include "engine/gdb/pause_flag.h"
#include "engine/machine/fatbin.h"
#include "engine/machine/processes.h"
#include "engine/protocol/mailbox.h"

#include <QVersionNumber>

namespace warplight {

// What the lower layers have to ask of higher ones. Backend connects them.
struct GpuLocator {
    virtual ~GpuLocator() = default;
    // Nothing for a value that the host can watch. Throws a Failure for one that neither side can.
    virtual std::optional<GpuCell> locateOnGpu(const QString& expression) = 0;
};

struct RebuiltSources {
    virtual ~RebuiltSources() = default;
    virtual bool covers(const QString& source) const = 0;
};

struct ShownKernels {
    virtual ~ShownKernels() = default;
    // Whether the kernel runs as code that only shows its values, and whose result is thrown away.
    virtual bool isOnlyForShowing(const QString& kernel) const = 0;
};

struct MisplacedLocals {
    virtual ~MisplacedLocals() = default;
    // Those for which the compiler names a wrong register.
    virtual QStringList misplacedLocalsOf(const Selection& selection) = 0;
};

// What has compiled a kernel, and so decides how it gets debug information.
enum class Builder { Nvcc, CMake, TorchExtension, Nvrtc, Numba, Triton, Package };

struct KernelBuilder {
    virtual ~KernelBuilder() = default;
    virtual Builder builderOfFocus() = 0;
};

// What every part of the engine needs to know about the run.
struct Debuggee {
    RunContext& context;
    Connection& gdb;
    Target target;
    bool hasCudaGdb = false;
    QVersionNumber release;        // Of cuda-gdb.
    bool hasUnknownPython = false; // The program runs in one whose stack cannot be read.
    bool hasPython = false;
    bool usesCuda = false;
    bool hasHost = true; // Not in a GPU dump alone.
    bool inConsoleCommand = false;
    qint64 pid = 0;
    qint64 binariesModified = 0;
    QList<AddressRange> unreadableInDump;
    QList<EmbeddedImage> programImages;
    bool programLacksLines = false;
    QStringList escapedSources; // For which matchGpuSpellingOf() has been called.
    GpuLocator* gpuLocator = nullptr;
    const RebuiltSources* rebuiltSources = nullptr;
    const ShownKernels* shownKernels = nullptr;
    MisplacedLocals* misplacedLocals = nullptr;
    KernelBuilder* kernelBuilder = nullptr;
    int radix = 10;
    PauseFlag pauseFlag{context};

    bool isLive() const { return target.kind != TargetKind::Dump; }
    bool canSeeGpu() const { return hasCudaGdb && usesCuda; }
    bool isRebuilt(const QString& source) const { return rebuiltSources->covers(source); }
    // Any kernel, so far.
    bool mayHaveLaunched() const {
        return context.agentMemory ? context.agentMemory->journal.launchCount > 0 : pid != 0 && usesCuda;
    }
    // By the program, so far.
    quint32 graphChanges() const { return context.agentMemory ? context.agentMemory->mailbox.graphChanges : 0; }
    QString newestOutput() const {
        return (context.streams ? context.streams->newestOutput() : QString()) + newestErrorOutputOf(pid);
    }
};

} // namespace warplight
