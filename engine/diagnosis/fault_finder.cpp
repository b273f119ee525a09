#include "engine/diagnosis/fault_finder.h"
#include "engine/diagnosis/source_line.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/history/history.h"

namespace warplight {
namespace {

QString deedOf(const MemoryAccess& access) {
    return QStringList{Tr::tr("a read of %1 bytes"), Tr::tr("a write of %1 bytes"),
                       Tr::tr("an atomic update of %1 bytes")}[int(access.kind)]
        .arg(access.size);
}

// The one value that lies far outside the range of all the others, or -1.
qsizetype loneOutlier(const QList<double>& values) {
    constexpr double farOutside = 8;
    QList<double> sorted = values;
    std::ranges::sort(sorted);
    const qsizetype last = sorted.size() - 1;
    if (last >= 3 && sorted[last] - sorted[last - 1] > farOutside * (sorted[last - 1] - sorted[0] + 1))
        return values.indexOf(sorted[last]);
    if (last >= 3 && sorted[1] - sorted[0] > farOutside * (sorted[last] - sorted[1] + 1))
        return values.indexOf(sorted[0]);
    return -1;
}

} // namespace

std::optional<MemoryAccess> FaultFinder::faultingAccess() {
    constexpr quint64 longestOverrun = 64 * instructionSize;
    const quint64 fault = debuggee_.gdb.tryRun(evaluation("$errorpc"))["value"].toAddress();
    const quint64 now = navigator_.frames().value(0).pc;
    const bool ranStraightOn = now >= fault && now - fault <= longestOverrun;
    if (fault == 0)
        return std::nullopt;
    const quint64 end = std::max(ranStraightOn ? now : 0, fault + instructionSize);
    QStringList instructions;
    for (const Disassembled& instruction : disassembled(debuggee_.gdb, fault, end))
        instructions << instruction.text;
    std::optional<MemoryAccess> access = memoryAccessOf(instructions);
    if (access && !ranStraightOn) {
        access->address.clear();
        access->upperHalf.clear();
    }
    return access;
}

QList<FaultFinder::Culprit> FaultFinder::addressesUsed(const MemoryAccess& access) {
    if (access.address.isEmpty())
        return {};
    QList<Culprit> used;
    for (const Lane& lane : lanes_.read({{"(int)(" + access.predicate + ')', access.address}}).lanes) {
        if (lane.state != LaneState::Active || !lane.values[1].valid || lane.values[0].text.toInt(nullptr, 0) == 0)
            continue;
        const quint64 address = lane.values[1].text.toULongLong(nullptr, 0);
        used << Culprit{lane.thread, hexAddress(address), address};
    }
    return used;
}

// The warp has run on a little, so its variables may have changed since: this only names a suspect.
std::optional<FaultFinder::Culprit> FaultFinder::bySubscript(const Place& place, Whose wanted) {
    LanesRequest request;
    for (const QString& value : mentionedValues(sourceLineAt(debuggee_, place)))
        if (value.endsWith(']'))
            request.expressions << '&' + value;
    const Lanes warp = lanes_.read(request);
    for (qsizetype column = 0; column < request.expressions.size(); ++column) {
        // Shared and local addresses are offsets, which would not be found among the generic ones.
        const QString type = prose::typeOf(debuggee_.gdb, request.expressions[column]).valueOr({});
        if (type.contains("@shared") || type.contains("@local") || type.contains("@constant"))
            continue;
        std::optional<Culprit> suspect;
        // In a caller, cuda-gdb may read garbage from registers that the callee has reused. A lane with a good address
        // shows that it does not.
        bool isCredible = navigator_.focus().frame == 0;
        for (const Lane& lane : warp.lanes) {
            bool isAddress = false;
            const quint64 address = lane.values.value(column).text.section(' ', 0, 0).toULongLong(&isAddress, 0);
            if (lane.state != LaneState::Active || !isAddress)
                continue;
            const Whose owner = ownerOf(address);
            isCredible |= owner == Whose::Gpus;
            if (owner == wanted && !suspect)
                suspect = Culprit{lane.thread, request.expressions[column].sliced(1), address};
            if (suspect && isCredible)
                return suspect;
        }
    }
    return std::nullopt;
}

FaultFinder::Whose FaultFinder::ownerOf(quint64 address, AddressSpace space) {
    const auto canRead = [&](AddressSpace through) {
        return debuggee_.gdb
            .tryRun(evaluation(QString("*(%1 unsigned char*)%2").arg(qualifierOf(through), hexAddress(address))))
            .ok;
    };
    if (space == AddressSpace::Generic && canRead(AddressSpace::Global))
        return Whose::Gpus;
    // A generic read also reaches the windows onto shared and local memory, and falls back on the host.
    if (!canRead(space))
        return Whose::Nobodys;
    const bool isPinned = !debuggee_.context.history->describeAddress(address, false).isEmpty();
    return hostMap_.isHostMemory(address) && !isPinned ? Whose::Hosts : Whose::Gpus;
}

QString FaultFinder::whereIs(quint64 address) const {
    const QString where = debuggee_.context.history->describeAddress(address, true);
    return where.isEmpty() ? where : ' ' + Tr::tr("That is %1.").arg(where);
}

std::optional<FaultFinder::Culprit> FaultFinder::byOutlier() {
    const Reply locals = debuggee_.gdb.tryRun("-stack-list-variables --simple-values");
    LanesRequest request;
    for (const mi::Value& local : locals["variables"])
        if (local.has("value") && !local["type"].text.contains("float") && !local["type"].text.contains("double"))
            request.expressions << local["name"].text;
    const Lanes warp = lanes_.read(request);
    std::optional<Culprit> suspect;
    for (qsizetype column = 0; column < warp.expressions.size(); ++column) {
        QList<const Lane*> lanes;
        QList<double> values;
        for (const Lane& lane : warp.lanes) {
            if (lane.state != LaneState::Active || !lane.values[column].valid)
                continue;
            const QString text = lane.values[column].text.section(' ', 0, 0);
            lanes << &lane;
            values << (text.startsWith("0x") ? double(text.toULongLong(nullptr, 16)) : text.toDouble());
        }
        const qsizetype odd = loneOutlier(values);
        if (odd >= 0 && suspect && suspect->thread != lanes[odd]->thread)
            return std::nullopt;
        if (odd >= 0 && !suspect)
            suspect = Culprit{lanes[odd]->thread, warp.expressions[column] + " = " + lanes[odd]->values[column].text};
    }
    return suspect;
}

std::optional<FaultFinder::Culprit> FaultFinder::byUpperHalf(MemoryAccess access) {
    constexpr int halfBits = 32;
    access.address = access.upperHalf;
    const QList<Culprit> lanes = addressesUsed(access);
    QList<double> halves;
    for (const Culprit& lane : lanes)
        halves << double(lane.address);
    const qsizetype odd = loneOutlier(halves);
    if (odd < 0)
        return std::nullopt;
    return Culprit{lanes[odd].thread, hexAddress(lanes[odd].address << halfBits)};
}

FaultFinder::Verdict FaultFinder::blame(const Culprit& culprit, const QString& sentence) const {
    return {culprit.thread,
            sentence.arg(culprit.thread.toString(), navigator_.focus().gpu.value().block.toString(), culprit.evidence)};
}

std::optional<FaultFinder::Verdict> FaultFinder::judgeAddresses(QList<Culprit> lanes, const MemoryAccess& access,
                                                                bool misaligned) {
    lanes.removeIf([&](const Culprit& lane) {
        return misaligned ? lane.address % quint64(access.size) == 0
                          : ownerOf(lane.address, access.space) != Whose::Nobodys;
    });
    if (lanes.isEmpty())
        return std::nullopt;
    Verdict verdict =
        blame(lanes[0], misaligned ? Tr::tr("Thread %1 of block %2 used address %3, which is not a multiple "
                                            "of that size. Check its offset and pointer casts.")
                                   : Tr::tr("Thread %1 of block %2 used address %3, where there is no "
                                            "memory. Check its index and the buffer's size."));
    verdict.sentence += access.space == AddressSpace::Generic ? whereIs(lanes[0].address) : QString();
    if (lanes.size() > 1)
        verdict.sentence += ' ' + Tr::tr("In all, %1 lanes of its warp did likewise.").arg(lanes.size());
    return verdict;
}

std::optional<FaultFinder::Verdict> FaultFinder::suspectAnElement(const Place& place) {
    const std::optional<Culprit> element = bySubscript(place, Whose::Nobodys);
    if (!element)
        return std::nullopt;
    return Verdict{element->thread,
                   Tr::tr("The suspect is thread %1 of block %2, whose %3 is at %4, where there is no memory.")
                           .arg(element->thread.toString(), navigator_.focus().gpu.value().block.toString(),
                                element->evidence, hexAddress(element->address)) +
                       whereIs(element->address)};
}

std::optional<FaultFinder::Verdict> FaultFinder::suspectAHostPointer(const QList<Culprit>& lanes, const Place& place) {
    const auto found =
        std::ranges::find(lanes, Whose::Hosts, [this](const Culprit& lane) { return ownerOf(lane.address); });
    const std::optional<Culprit> suspect = found != lanes.end() ? *found : bySubscript(place, Whose::Hosts);
    if (!suspect)
        return std::nullopt;
    return blame(*suspect, Tr::tr("The suspect is thread %1 of block %2, for which %3 is in the host's memory. A "
                                  "kernel needs a pointer from cudaMalloc or cudaMallocManaged."));
}

std::optional<FaultFinder::Verdict> FaultFinder::findBadAddress(const std::optional<MemoryAccess>& access,
                                                                bool misaligned, const Place& place) {
    hostMap_.forget();
    const auto fence = hostMap_.fence();
    const QList<Culprit> lanes = access ? addressesUsed(*access) : QList<Culprit>();
    std::optional<Verdict> verdict = access ? judgeAddresses(lanes, *access, misaligned) : std::nullopt;
    // A dump may have left out the memory that a read would have found.
    if (verdict || misaligned || !debuggee_.isLive())
        return verdict;
    // The host's memory comes last, since the GPU can reach some of it.
    verdict = suspectAnElement(place);
    return verdict ? verdict : suspectAHostPointer(lanes, place);
}

// The GPU reports this one for a lane, and the debugger has focused on it.
Finding FaultFinder::explainStackOverflow() {
    const Place place = navigator_.selection().frame.place;
    const GpuThread thread = navigator_.focus().gpu.value();
    QStringList sentences{Tr::tr("Thread %1 of block %2 has overflowed its stack in %3.")
                              .arg(thread.thread.toString(), thread.block.toString(), shortName(place.function))};
    const QList<Frame>& frames = navigator_.frames();
    if (frames.size() > 1 && frames[1].place.function == frames[0].place.function)
        sentences << Tr::tr("That function calls itself at %1.").arg(frames[1].place.toString());
    const agent::Shared* memory = debuggee_.context.history->memory.get();
    if (memory && memory->mailbox.stackLimit > 0)
        sentences << Tr::tr("The limit was set to %L1 bytes for each thread.").arg(memory->mailbox.stackLimit);
    sentences << Tr::tr("Raise the limit with cudaDeviceSetLimit(cudaLimitStackSize, bytes) before the launch, or use "
                        "less stack.");
    return {"device-exception", sentences.join(' '), place, thread};
}

QString FaultFinder::aboutDynamicSharedMemory() const {
    const std::optional<History::Origin> origin = debuggee_.context.history->originOf(navigator_.selection().kernel);
    if (!origin || !origin->isCertain || origin->launch.sharedBytes == 0)
        return {};
    return ' ' +
           Tr::tr("The launch gave %L1 bytes of dynamic shared memory. The memory check says how many are needed.")
               .arg(origin->launch.sharedBytes);
}

void FaultFinder::addBuffersOfLaunch(Finding& finding) const {
    History& history = *debuggee_.context.history;
    const std::optional<History::Origin> origin = history.originOf(navigator_.selection().kernel);
    const agent::NamedBuffers buffers =
        origin && origin->isCertain ? history.buffersOfLaunch(origin->launch.number) : agent::NamedBuffers{};
    if (buffers.count == 0)
        return;
    finding.message += ' ' + history.describeSuspects(buffers);
    for (const agent::NamedBuffer& named : buffers.listed())
        if (!named.record.isFreed && named.record.size > 0)
            finding.buffers << history.allocation(named.record).view();
}

Finding FaultFinder::explain(const QString& exception) {
    if (exception.contains("Lane User Stack Overflow"))
        return explainStackOverflow();
    const bool misaligned = exception.contains("Misaligned");
    const Place place = navigator_.selection().frame.place;
    GpuThread thread = navigator_.focus().gpu.value();
    // The disassembler takes over half a second to start.
    debuggee_.context.tell(event::Alert{Tr::tr("%1 at %2, in block %3. Finding the thread…")
                                            .arg(exception, place.toString(), thread.block.toString())});
    const std::optional<MemoryAccess> access = faultingAccess();
    const bool namesAddress = misaligned || (exception.contains("Address") && !exception.contains("Space"));
    // An atomic on a wild address is reported as an illegal instruction, and so is an access far beyond shared memory.
    const bool aboutAddress =
        namesAddress ||
        (access && (access->kind == MemoryAccess::Kind::Update || exception.contains("Illegal Instruction")));
    std::optional<Verdict> verdict = aboutAddress ? findBadAddress(access, misaligned, place) : std::nullopt;
    Finding finding{misaligned                ? "misaligned-address"
                    : namesAddress || verdict ? "illegal-address"
                                              : "device-exception",
                    access ? Tr::tr("%1 at %2, in %3.").arg(exception, place.toString(), deedOf(*access))
                           : Tr::tr("%1 at %2.").arg(exception, place.toString()),
                    place};
    if (exception.contains("Out of Range") || exception.contains("Out-of-range"))
        finding.message += aboutDynamicSharedMemory();
    if (const std::optional<Culprit> far =
            namesAddress && !misaligned && !verdict && access ? byUpperHalf(*access) : std::nullopt)
        verdict = blame(*far, Tr::tr("The suspect is thread %1 of block %2, whose address lies in the 4 GiB from %3 "
                                     "on, far from the other lanes'."));
    if (const std::optional<Culprit> outlier = aboutAddress && !verdict ? byOutlier() : std::nullopt)
        verdict = blame(*outlier, Tr::tr("The address is not known. The suspect is thread %1 of block %2, whose %3 is "
                                         "far from the other lanes'."));
    if (!verdict) {
        finding.message +=
            ' ' + Tr::tr("It was in warp %1 of block %2; which lane is not known.")
                      .arg(QString::number(thread.thread.flatIn(navigator_.selection().kernel.block) / warpSize),
                           thread.block.toString());
        if (namesAddress && !misaligned)
            addBuffersOfLaunch(finding);
        return finding;
    }
    thread.thread = verdict->thread;
    finding.message += ' ' + verdict->sentence;
    finding.thread = thread;
    navigator_.select({thread, navigator_.focus().hostThread});
    return finding;
}

} // namespace warplight
