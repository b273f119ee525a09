#include "engine/diagnosis/mbarrier_wait.h"

#include "engine/api/text.h"
#include "engine/diagnosis/memory_access.h"
#include "engine/gdb/prose.h"
#include "engine/history/history.h"
#include "engine/ptx/images/cubin.h"

#include <QRegularExpression>
#include <QtEndian>

namespace warplight {
namespace {

// How much code after a thread's place may still belong to its loop.
constexpr quint64 bytesAhead = 24 * instructionSize;

QString whatItLacks(const MbarrierState& barrier) {
    QStringList sentences{
        Tr::tr("%L1 of its %L2 arrivals are outstanding.").arg(barrier.missingArrivals).arg(barrier.expectedArrivals)};
    if (barrier.missingBytes > 0)
        sentences << Tr::tr("It expects %L1 more bytes from asynchronous copies.").arg(barrier.missingBytes);
    if (barrier.missingBytes < 0)
        sentences << Tr::tr("Asynchronous copies have brought %L1 bytes more than it was told to expect.")
                         .arg(-barrier.missingBytes);
    return sentences.join(' ');
}

} // namespace

// Each count is kept negated, and runs up to zero.
std::optional<MbarrierState> MbarrierState::from(quint64 word) {
    constexpr int arrivalBits = 20;
    constexpr int byteBits = 21;
    constexpr int expectedAt = 1;
    constexpr int bytesAt = 21;
    constexpr int missingAt = 43;
    constexpr int phaseAt = 63;
    const auto countAt = [word](int first, int bits) { return qint64(-(word >> first) & ((quint64(1) << bits) - 1)); };
    MbarrierState state{countAt(expectedAt, arrivalBits), countAt(missingAt, arrivalBits), countAt(bytesAt, byteBits),
                        int(word >> phaseAt)};
    // Bytes may land before they are announced.
    if (state.missingBytes >> (byteBits - 1) != 0)
        state.missingBytes -= qint64(1) << byteBits;
    const bool lacksSomething = state.missingArrivals > 0 || state.missingBytes != 0;
    if (state.expectedArrivals == 0 || state.missingArrivals > state.expectedArrivals || !lacksSomething)
        return std::nullopt;
    return state;
}

QList<Finding> MbarrierWaits::find() {
    constexpr qsizetype mostAddresses = 8;
    const GpuState state = gpu_.state();
    const Focus origin = navigator_.focus();
    QSet<quint64> tried;
    QList<Finding> findings;
    for (const Warp& warp : state.warps) {
        if (warp.state != WarpState::Running)
            return {}; // They may wait for a warp that the debugger holds.
    }
    for (const Warp& warp : state.warps) {
        const quint64 pc = warp.branches.first().pc;
        const auto device = std::ranges::find(state.devices, warp.device, &Device::id);
        if (tried.size() == mostAddresses || tried.contains(pc) || device == state.devices.end() ||
            !device->architecture.startsWith("sm_90"))
            continue;
        tried << pc;
        const GpuThread thread = state.threadOf(warp, warp.activeLanes());
        const std::optional<Finding> finding =
            attempt([&] { return mayPoll(pc) ? explain(thread) : std::nullopt; }).valueOr({});
        const auto isAtSameLine = [&](const Finding& known) {
            return known.place.toString() == finding->place.toString();
        };
        if (finding && std::ranges::none_of(findings, isAtSameLine))
            findings << *finding;
    }
    if (navigator_.focus() != origin)
        navigator_.select(origin);
    return findings;
}

// Spares most programs the half second that the disassembler takes to start.
bool MbarrierWaits::mayPoll(quint64 pc) {
    const QString module = prose::symbolAt(debuggee_.gdb, hexAddress(pc)).objectFile;
    if (!modulePolls_.contains(module)) {
        const auto polls = [](const ptx::Cubin::Text& text) {
            return std::ranges::any_of(text.lines, [](const QByteArray& line) { return line.contains("mbarrier.t"); });
        };
        modulePolls_[module] = std::ranges::any_of(ptx::Cubin(module).loadedTexts(), polls);
    }
    return modulePolls_[module];
}

std::optional<Finding> MbarrierWaits::explain(const GpuThread& thread) {
    const int hostThread = navigator_.focus().hostThread;
    navigator_.select({thread, hostThread});
    const Frame shown = navigator_.selection().frame;
    const Place place = usersPlaceAt(debuggee_.gdb, shown.pc, shown.place);
    navigator_.select({thread, hostThread, 0});
    std::optional<MbarrierState> barrier = polledNearby();
    if (!barrier)
        barrier = awaitedByCaller();
    if (!barrier)
        return std::nullopt;
    const QString wait =
        Tr::tr("Thread %1 of block %2 waits at the mbarrier on %3, for the end of a phase of parity %4.")
            .arg(thread.thread.toString(), thread.block.toString(), place.toString(), QString::number(barrier->phase));
    return Finding{"barrier-wait", wait + ' ' + whatItLacks(*barrier), place, thread};
}

QList<Finding> MbarrierWaits::findBeforeTrap(const Finding& trap) {
    constexpr qsizetype mostListed = 4;
    const auto isKnownGpu = [](const Device& device) { return device.architecture.startsWith("sm_90"); };
    if (!mayPoll(navigator_.frames().last().pc) || !std::ranges::all_of(gpu_.state().devices, isKnownGpu))
        return {};
    const Focus origin = navigator_.focus();
    navigator_.select({origin.gpu, origin.hostThread, 0});
    const std::optional<MbarrierState> awaited = polledBeforeTrap();
    navigator_.select(origin);
    if (awaited)
        return {{"barrier-wait",
                 Tr::tr("It has given up waiting at an mbarrier, for the end of a phase of parity %1.")
                         .arg(awaited->phase) +
                     ' ' + whatItLacks(*awaited),
                 trap.place, trap.thread}};
    const QMap<qint64, MbarrierState> candidates = wordsLikeBarriers();
    if (candidates.isEmpty())
        return {};
    QStringList sentences{
        Tr::tr("It may have given up waiting at an mbarrier, but its registers no longer tell at which. "
               "Words of its block's shared memory that look like one with an open phase: %L1.")
            .arg(candidates.size())};
    // Those that wait for a copy are the likeliest.
    QList<qint64> offsets = candidates.keys();
    std::stable_partition(offsets.begin(), offsets.end(),
                          [&](qint64 offset) { return candidates[offset].missingBytes != 0; });
    for (const qint64 offset : offsets.mid(0, mostListed))
        sentences << Tr::tr("At byte %L1: %2").arg(offset).arg(whatItLacks(candidates[offset]));
    return {{"barrier-wait", sentences.join(' '), trap.place, trap.thread}};
}

std::optional<MbarrierState> MbarrierWaits::stateIfAwaited(const std::optional<BarrierPoll>& poll) {
    constexpr int parityAt = 31;
    if (!poll)
        return std::nullopt;
    const std::optional<quint64> parity = numberOf(poll->parity);
    const std::optional<MbarrierState> barrier =
        MbarrierState::from(numberOf(QString("*(@shared unsigned long*)(%1)").arg(poll->address)).value_or(0));
    const bool isWaiting = parity && barrier && barrier->phase == int(*parity >> parityAt & 1);
    return isWaiting ? barrier : std::nullopt;
}

std::optional<MbarrierState> MbarrierWaits::polledNearby() {
    constexpr int behind = 2;
    const quint64 pc = navigator_.frames().value(0).pc;
    const QList<Disassembled> before = disassembled(debuggee_.gdb, pc - behind * instructionSize, pc);
    QStringList instructions;
    for (const Disassembled& each : before + disassembled(debuggee_.gdb, pc, pc + bytesAhead))
        instructions << each.text;
    return stateIfAwaited(barrierPollIn(instructions, before.size()));
}

// The compiler may give several loops one trap. Then it is not known from which the thread has come.
std::optional<MbarrierState> MbarrierWaits::polledBeforeTrap() {
    constexpr quint64 reach = 2048 * instructionSize;
    const quint64 pc = navigator_.frames().value(0).pc;
    const quint64 start = pc - std::min(reach, prose::symbolAt(debuggee_.gdb, hexAddress(pc)).offset);
    const QList<Disassembled> code =
        disassembled(debuggee_.gdb, start, pc) + disassembled(debuggee_.gdb, pc, pc + bytesAhead);
    // The thread stands at its trap, or just behind it.
    const auto trap = std::ranges::find_if(code, [pc](const Disassembled& each) {
        return each.text.contains("BPT.TRAP") && (each.address == pc || each.address == pc - instructionSize);
    });
    const QList<BarrierPoll> polls =
        trap == code.end() ? QList<BarrierPoll>() : barrierPollsBefore(trap->address, code);
    const auto isAsFirst = [&polls](const BarrierPoll& each) { return each.address == polls.first().address; };
    return !polls.isEmpty() && std::ranges::all_of(polls, isAsFirst) ? stateIfAwaited(polls.first()) : std::nullopt;
}

QMap<qint64, MbarrierState> MbarrierWaits::wordsLikeBarriers() {
    constexpr qint64 mostThreadsOfACluster = 16 << 10;
    const QByteArray shared = sharedMemoryOfBlock();
    QMap<qint64, MbarrierState> barriers;
    for (qsizetype at = 0; at + qsizetype(sizeof(quint64)) <= shared.size(); at += sizeof(quint64)) {
        const std::optional<MbarrierState> barrier =
            MbarrierState::from(qFromUnaligned<quint64>(&shared.constData()[at]));
        if (barrier && barrier->expectedArrivals <= mostThreadsOfACluster)
            barriers[at] = *barrier;
    }
    return barriers;
}

// In a -G build, cuda::barrier spends its time several calls away from the instruction that polls, where the debugger
// shows reused registers as `this`. The barrier is known all the same if no other word of the block's looks like one.
std::optional<MbarrierState> MbarrierWaits::awaitedByCaller() {
    static const QRegularExpression wait(
        R"(^cuda::(\w+::)*barrier<\(cuda::[\w:]*thread_scope\)2,.*>::(arrive_and_wait|wait|wait_parity)\b)");
    const auto waits = [](const Frame& frame) { return frame.place.function.contains(wait); };
    if (std::ranges::none_of(navigator_.frames(), waits))
        return std::nullopt;
    const QMap<qint64, MbarrierState> candidates = wordsLikeBarriers();
    return candidates.size() == 1 ? std::optional(candidates.first()) : std::nullopt;
}

// Without the driver's own part at its start, and if possible without what earlier kernels have left behind its end.
QByteArray MbarrierWaits::sharedMemoryOfBlock() {
    constexpr qint64 driversPart = 1024;
    constexpr qint64 dynamicAlignment = 16;
    qint64 end = 228 << 10;
    const std::optional<History::Origin> origin = debuggee_.context.history->originOf(navigator_.selection().kernel);
    const prose::Symbol kernel = prose::symbolAt(debuggee_.gdb, hexAddress(navigator_.frames().last().pc));
    const auto staticEnd =
        qint64(ElfFile(kernel.objectFile).sizeOfSection(".nv.shared." + kernel.gpuSymbol().toUtf8()));
    if (origin && origin->isCertain && staticEnd > 0) {
        const qint64 dynamicBytes = origin->launch.sharedBytes;
        end = staticEnd + (dynamicBytes > 0 ? dynamicAlignment + dynamicBytes : 0);
    }
    return memory_.read({{AddressSpace::Shared, driversPart}, end - driversPart}).bytes;
}

std::optional<quint64> MbarrierWaits::numberOf(const QString& expression) {
    bool isNumber = false;
    const Reply reply = debuggee_.gdb.tryRun(evaluation("(unsigned long)(" + expression + ')'));
    const quint64 number = reply["value"].text.toULongLong(&isNumber, 0);
    return isNumber ? std::optional(number) : std::nullopt;
}

} // namespace warplight
