#pragma once

#include "engine/api/rank_stacks.h"
#include "engine/api/requests.h"
#include "engine/history/recording_file.h"
#include "engine/history/trace_log.h"
#include "engine/protocol/mailbox.h"

#include <functional>
#include <span>

namespace warplight {

// "the 4,096-byte buffer allocated at main.cu:12"
QString describe(const Allocation& allocation);
std::optional<Element> elementOf(const agent::ElementType& type);

// The program may have scribbled on the journal, and no sum of these overflows.
inline qint64 sizeIn(const agent::AllocationRecord& record) {
    constexpr quint64 greatest = quint64(1) << 44;
    return qint64(std::min<quint64>(record.size, greatest));
}

// Reads the agent's journal: launches, allocations and generated sources.
class History {
public:
    struct Origin {
        Launch launch;
        bool isCertain = false;
    };

    struct KernelUse {
        QString name;
        quint64 launches = 0; // Outside graphs.
        bool isInGraph = false;
        bool lacksDebugInfo = false;
        bool lacksLines = false;
        QByteArray symbol;
        quint64 image = 0;
        bool isInstalled = false; // It has come with a package.
    };

    MappedFile<agent::Shared> memory;
    TraceLog trace;
    RecordingFile recording;
    // Set for as long as a debugger can say where host addresses are.
    std::function<QList<QList<Place>>(const QList<quint64>&)> symbolize;

    Launches answer(const LaunchesRequest& request);
    Allocations answer(const AllocationsRequest& request);
    // Without a traced run, it is what the `order` check has followed.
    Trace answer(const TraceRequest& request);
    Recording answer(const RecordingRequest& request) const { return recording.page(request.from); }

    bool keepsLaunch(qint64 number) const { return number >= firstKept() && number <= launchCount(); }
    Launch launch(qint64 number);
    // Where the agent has saved what was at a GPU address, and how much follows it. Throws a Failure if it has not.
    std::pair<MemoryAddress, qint64> savedCopyOf(MemoryAddress address) const;
    std::optional<Origin> originOf(const Kernel& kernel);
    LaunchSpan spanOf(const LaunchChoice& launch) const;
    // The launches that a running kernel may be.
    LaunchSpan spanOf(const Kernel& kernel);
    bool hasPythonStacks() const { return memory.get() && journal().pythonCalls[1].file != 0; }
    // The user's Python line that has made this launch.
    std::optional<Place> pythonPlaceOf(const LaunchChoice& launch) const;
    // Of pytest's, at the time of a launch or now. Empty if there was none, or it is no longer known.
    QString testOfLaunch(qint64 number) const;
    QString currentTest() const { return memory.get() ? testOfLaunch(launchCount() + 1) : QString(); }
    // Gives a finding its test, and says so in its message. `otherwise` is for one that names no launch.
    void nameTestIn(Finding& finding, const QString& otherwise = {});
    std::optional<Launch> lastLaunch();
    // Asks the debugger nothing.
    QString lastKernelName() const;
    NcclLaunches ncclLaunches() const;
    // The kernels that this process has launched or put into a graph, in the order of their first use.
    qsizetype kernelCount() const;
    KernelUse kernelUse(qsizetype index) const;
    // The launches and graphs of all the kernels with this name.
    KernelUse useOf(const QString& function) const;
    // The one that the address is in, or that it has overrun.
    std::optional<Allocation> allocationAt(quint64 address, bool orNearby);
    Allocation allocation(const agent::AllocationRecord& record);
    // One with a serial of 0 is being written.
    std::span<const agent::AllocationRecord> allocationSlots() const;
    bool isOutOfMemory() const { return memory.get() && journal().operations.isOutOfMemory != 0; }
    // 0 if there is no such allocation now.
    quint64 addressOfLive(quint64 serial, quint64 size) const;
    Place usersPlaceOf(uint32_t stack);
    // "8 bytes past the end of the 4,096-byte buffer allocated at main.cu:12", or empty.
    QString describeAddress(quint64 address, bool orNearby);
    // Of a launch that has touched an address without memory.
    QString describeSuspects(const agent::NamedBuffers& buffers);
    // Empty unless checks have noted them.
    agent::NamedBuffers buffersOfLaunch(qint64 number) const;
    QStringList generatedSources() const;
    // Before the debugger goes.
    void symbolizeAll();

    // These throw a Failure without the agent.
    const agent::Journal& journal() const;
    qint64 launchCount() const;

private:
    void groupByPlace(Allocations& list);
    qint64 firstKept() const;
    // 0 if it is no longer kept.
    qint64 numberOf(const LaunchChoice& launch) const;
    const agent::LaunchRecord& recordOf(qint64 number) const;
    QList<Frame> framesOf(uint32_t stack) { return framesOf(stack, pythonFramesOf(stack)); }
    QList<Frame> framesOf(uint32_t stack, const QList<Frame>& python);
    QList<Frame> hostFramesOf(uint32_t stack);
    QList<Frame> pythonFramesOf(uint32_t stack) const;

    QHash<uint32_t, QList<Frame>> stacks_;
    QHash<quint64, QList<Place>> places_;
    QHash<std::pair<QString, qint64>, QString> testsOfLaunches_;
    mutable QHash<std::pair<QString, qint64>, qint64> numbersOfLaunches_; // They outlast the journal's records.
};

} // namespace warplight
