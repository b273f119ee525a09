#include "engine/replay/replay.h"

#include "engine/api/text.h"

#include <QLocale>

namespace warplight {
namespace {

using agent::Refusal;

QString sizeText(quint64 bytes) {
    return QLocale().formattedDataSize(qint64(bytes));
}

QString overBudget(const agent::ReplayBox& box) {
    return Tr::
        tr("The launch can write to %1 of GPU memory, and the budget for saving it is %2. The project's properties can "
           "raise it.")
            .arg(sizeText(box.bytes), sizeText(box.allowedBytes));
}

QString changedAllocationIn(const agent::ReplayBox& box, History& history) {
    const quint64 address = box.isVetoed() ? box.changedHostMemory : box.changedAllocation;
    const std::optional<Allocation> allocation = history.allocationAt(address, false);
    return allocation ? describe(*allocation) : hexAddress(address);
}

QString tooFrequent() {
    return Tr::tr("Launches came too fast to save each. Switch on “Save every launch” in the project's properties, and "
                  "restart.");
}

// Where no setting helps.
QString withRestart(const QString& cause) {
    return Tr::tr("%1 To reach another block, restart with a breakpoint that is limited to it.").arg(cause);
}

} // namespace

QString faultRefusal() {
    return Tr::tr("A launch has faulted, and after that the GPU runs nothing more for this process.");
}

QString skippedRefusal(const LaunchChoice& launch) {
    return Tr::tr("This is launch %L1 of the kernel, and launches came too fast to save each. Choose Debug → Run Again "
                  "and Save This Launch.")
        .arg(launch.ordinal);
}

QString explainGraphRefusal(Refusal refusal) {
    if (refusal == Refusal::TooFrequent)
        return tooFrequent();
    if (refusal != Refusal::WholeGraph)
        return withRestart(Tr::tr("Its graph could not be run one node at a time, since other work was in flight."));
    return withRestart(Tr::tr("Its graph cannot be run one node at a time. The GPU may change or launch it, or a node "
                              "may wait for another branch or for the host."));
}

QString whyNotHeld(const agent::ReplayBox& box, History& history) {
    switch (box.isVetoed() ? Refusal::HostMemory : box.refusal) {
    case Refusal::None:
        if (box.isHeld() && box.isDisturbed)
            return withRestart(Tr::tr("Another host thread could not be kept waiting any longer, and has "
                                      "gone on with a CUDA call."));
        return {};
    case Refusal::WrongState:
        return withRestart(Tr::tr("The agent has lost track of it. This is a fault in Warplight."));
    case Refusal::Faulted:
        return faultRefusal();
    case Refusal::OverBudget:
        return overBudget(box);
    case Refusal::TooManyAllocations:
        return withRestart(Tr::tr("The launch points into more than %L1 allocations.").arg(box.ranges.items.size()));
    case Refusal::HostMemory:
        return Tr::tr(
                   "Pinned or managed memory has changed since it began, in %1. Another host thread may have written "
                   "there, so it cannot be put back safely. Restart, and stop in the block that you want.")
            .arg(changedAllocationIn(box, history));
    case Refusal::WroteOutside:
        return Tr::tr(
                   "It has written to %1, which was not saved because no argument points into it. Choose Debug → Run "
                   "Again and Save This Launch.")
            .arg(changedAllocationIn(box, history));
    case Refusal::NoDigest:
        return withRestart(Tr::tr("The driver would not run the kernel that checks the memory which is not saved."));
    case Refusal::WholeGraph:
        return explainGraphRefusal(box.refusal);
    case Refusal::OtherWork:
        return Tr::tr("Other work was in flight on the GPU when it began, and did not end within a second. Call "
                      "cudaDeviceSynchronize() before the launch.");
    case Refusal::OtherGpu:
        return Tr::tr("Another GPU or context had work in flight when it began, and a replay would undo that work. "
                      "Let the program wait for that work before the launch.");
    case Refusal::OtherThread:
        return Tr::tr("Another host thread was in a CUDA call when it began, and did not return within a second. Let "
                      "the program wait for that thread before the launch.");
    case Refusal::Exported:
        return withRestart(Tr::tr("It points into memory that the program has exported, and that a process outside "
                                  "this run may be using."));
    case Refusal::Imported:
        return withRestart(Tr::tr("The program has imported memory from a process that Warplight cannot keep waiting, "
                                  "and a replay could undo that process's work."));
    case Refusal::SharedByDescriptor:
        return withRestart(Tr::tr("It points into memory from cuMemMap, and the program shares such memory with other "
                                  "processes, which Warplight cannot keep waiting."));
    case Refusal::SharedChanged:
        return withRestart(
            Tr::tr("Memory that is shared with another process or a device has changed since it began, in %1. That "
                   "was not saved, because no argument points into it.")
                .arg(changedAllocationIn(box, history)));
    case Refusal::BusyPeer:
        return Tr::tr("Another process that shares its memory did not come to rest when it began. Let that process "
                      "run, and have the program wait for its GPU work before the launch.");
    case Refusal::Rdma:
        return withRestart(Tr::tr("A network card or a drive writes into the program's GPU memory, and a replay could "
                                  "undo what has arrived."));
    case Refusal::PageableMemory:
        return withRestart(Tr::tr("An argument points into the host's ordinary memory, which this GPU can write and "
                                  "which cannot be saved."));
    case Refusal::Graphics:
        return withRestart(Tr::tr("The program shares GPU memory with a graphics API, and that is not saved."));
    case Refusal::OldDriver:
        return Tr::tr("The NVIDIA driver is too old. Replay needs driver 555 or later.");
    case Refusal::Capture:
        return Tr::tr("A graph was being captured, and saving memory would have spoiled the capture. Stop in a launch "
                      "from before or after the capture.");
    case Refusal::TooFrequent:
        // The last launch that was tried tells whether any would have fitted.
        if (box.bytes > box.allowedBytes)
            return overBudget(box);
        return tooFrequent();
    case Refusal::NeverStopped:
        return withRestart(
            Tr::tr("It ran for %1 s without a stop, so the host was let go. It may have been waiting for "
                   "the host.")
                .arg(agent::defaultHoldSeconds));
    case Refusal::NeverEnded:
        return Tr::tr("It did not end while the host was held, so the host was let go. It may be waiting for the host. "
                      "If it is only slow, raise replayPatienceSeconds in the project file.");
    case Refusal::NoRoom:
        return Tr::tr("There was no room to save its %1 of memory, on the GPU or the host. Free some, or use a "
                      "smaller input.")
            .arg(sizeText(box.bytes));
    case Refusal::CopyFailed:
        return withRestart(Tr::tr("The driver would not copy its memory."));
    case Refusal::RestoreFailed:
        return Tr::tr("The driver would not put the saved memory back, so the program's GPU memory is now from two "
                      "different moments. Restart the program. If it goes on, the launch fails.");
    }
    return {};
}

QString notRepeatable(const QString& kernel, const agent::Difference& difference, History& history) {
    const QString described = history.describeAddress(difference.first, false);
    return Tr::tr("%1 is not repeatable. On the same input, the replay has left other values. Bytes that differ: "
                  "%2, the first at %3. A race or the order of atomics can do that, and so can reading a clock. The "
                  "program goes on "
                  "with the result of the first run.")
        .arg(kernel, QLocale().toString(qint64(difference.bytes)),
             described.isEmpty() ? hexAddress(difference.first) : described);
}

} // namespace warplight
