#include "engine/history/history.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/gdb/frames.h"

#include <QLocale>

namespace warplight {
namespace {

Dim3 extentAt(const agent::LaunchRecord& record, size_t first) {
    return {record.gridAndBlock[first], record.gridAndBlock[first + 1], record.gridAndBlock[first + 2]};
}

bool isNode(const agent::LaunchRecord& record) {
    return record.node != agent::noNode && record.node != agent::capturedNode;
}

// Where the kernel's launch is written down in the program.
uint32_t originalStackOf(const agent::LaunchRecord& record) {
    return record.captureStack != 0 ? record.captureStack : record.stack;
}

// From the nearest byte of the allocation.
quint64 distanceTo(const agent::AllocationRecord& record, quint64 address) {
    return address < record.address                 ? record.address - address
           : address - record.address < record.size ? 0
                                                    : address - record.address - record.size + 1;
}

} // namespace

const agent::Journal& History::journal() const {
    if (!memory.get())
        throw Failure(Tr::tr("This is recorded by the agent, which is in programs that Warplight launches for "
                             "debugging or starts with --standby."));
    return memory.get()->journal;
}

qint64 History::launchCount() const {
    return qint64(journal().launchCount % (quint64(1) << 62));
}

qint64 History::firstKept() const {
    // One slot is left out: it may be half overwritten.
    return std::max<qint64>(1, launchCount() - qint64(journal().launches.size()) + 2);
}

const agent::LaunchRecord& History::recordOf(qint64 number) const {
    return journal().launches[size_t(number - 1) % journal().launches.size()];
}

QList<Frame> History::pythonFramesOf(uint32_t stack) const {
    QList<Frame> frames;
    for (uint32_t number = stack >> agent::hostStackBits; number != 0;) {
        const agent::PythonCall call = journal().pythonCalls[number];
        frames << pythonFrameAt(
            {textAt(journal().texts, call.function), textAt(journal().texts, call.file), call.line});
        number = call.caller < number ? call.caller : 0;
    }
    return frames;
}

QList<Frame> History::framesOf(uint32_t stack, const QList<Frame>& python) {
    QList<Frame> host = hostFramesOf(stack % journal().stacks.size());
    if (python.isEmpty())
        return host;
    return host.value(0).usersCode ? host + python : python.sliced(usersFrame(python));
}

QList<Frame> History::hostFramesOf(uint32_t stack) {
    if (stacks_.contains(stack) || !symbolize)
        return stacks_.value(stack);
    QList<quint64> calls;
    QList<quint64> unknown;
    for (void* returnAddress : journal().stacks[stack])
        if (returnAddress && !places_.contains(calls.emplace_back(quint64(returnAddress) - 1)))
            unknown << calls.last();
    const QList<Place> found = symbolize(unknown);
    for (qsizetype i = 0; i < unknown.size(); ++i)
        places_[unknown[i]] = found[i];
    QList<Frame> frames;
    for (const quint64 call : std::as_const(calls))
        frames << Frame{places_[call], call};
    markUsersCode(frames);
    frames.remove(0, usersFrame(frames));
    while (!frames.isEmpty() && frames.first().usersCode && !frames.last().usersCode)
        frames.removeLast();
    frames.removeIf([](const Frame& frame) {
        return frame.place.function == "??" || frame.place.function.contains("warplight::");
    });
    return stacks_[stack] = frames;
}

void History::symbolizeAll() {
    constexpr qsizetype mostAddresses = 1500;
    for (uint32_t stack = 1; memory.get() && stack < journal().stacks.size() && journal().stacks[stack][0] &&
                             places_.size() < mostAddresses;
         ++stack)
        hostFramesOf(stack);
}

Launch History::launch(qint64 number) {
    const agent::LaunchRecord record = recordOf(number);
    const QString symbol = textAt(journal().texts, record.name);
    const uint32_t stack = originalStackOf(record);
    const QList<Frame> python = pythonFramesOf(stack);
    return {number,
            demangled(symbol),
            {symbol, qint64(record.ordinal)},
            extentAt(record, 0),
            extentAt(record, 3),
            record.sharedBytes,
            record.stream,
            record.status,
            framesOf(stack, python),
            python,
            isNode(record) ? record.node : 0,
            isNode(record) ? framesOf(record.stack) : QList<Frame>(),
            record.captureStack != 0,
            record.node == agent::capturedNode};
}

Launches History::answer(const LaunchesRequest& request) {
    Launches page{launchCount(), firstKept()};
    for (qint64 number = std::max(request.first, page.firstKept);
         request.first > 0 && number < request.first + LaunchesRequest::pageSize && number <= page.total; ++number)
        page.items << launch(number);
    return page;
}

std::optional<Launch> History::lastLaunch() {
    if (!memory.get() || launchCount() == 0 || isNode(recordOf(launchCount())))
        return std::nullopt;
    return launch(launchCount());
}

// The driver numbers grids as the agent numbers launches, but replays and its own kernels take numbers too.
std::optional<History::Origin> History::originOf(const Kernel& kernel) {
    constexpr qint64 deepestQueue = 4096;
    if (!memory.get())
        return std::nullopt;
    const qint64 newest = launchCount();
    QHash<uint32_t, bool> isNamed;
    qint64 best = 0;
    QSet<uint32_t> stacks;
    for (qint64 number = newest; number >= firstKept() && number > newest - deepestQueue; --number) {
        const agent::LaunchRecord& record = recordOf(number);
        if (!isNamed.contains(record.name))
            isNamed[record.name] = isSameFunction(demangled(textAt(journal().texts, record.name)), kernel.name);
        if (!isNamed[record.name] || extentAt(record, 0) != kernel.grid || extentAt(record, 3) != kernel.block)
            continue;
        stacks << originalStackOf(record);
        best = best == 0 || best > kernel.gridId ? number : best;
    }
    return best ? std::optional(Origin{launch(best), stacks.size() == 1}) : std::nullopt;
}

std::optional<Place> History::pythonPlaceOf(const LaunchChoice& launch) const {
    if (!hasPythonStacks() || launch.ordinal == 0)
        return std::nullopt;
    for (qint64 number = launchCount(); number >= firstKept(); --number) {
        const agent::LaunchRecord& record = recordOf(number);
        if (qint64(record.ordinal) == launch.ordinal && textAt(journal().texts, record.name) == launch.symbol)
            return usersPlaceIn(pythonFramesOf(record.stack));
    }
    return std::nullopt;
}

QString History::lastKernelName() const {
    return memory.get() && launchCount() > 0 ? demangled(textAt(journal().texts, recordOf(launchCount()).name))
                                             : QString();
}

qsizetype History::kernelCount() const {
    return memory.get() ? qsizetype(std::min<size_t>(journal().kernelCount, journal().kernels.size())) : 0;
}

History::KernelUse History::kernelUse(qsizetype index) const {
    const agent::KernelRecord& record = journal().kernels[size_t(index)];
    return {demangled(textAt(journal().texts, record.name)),
            record.launches,
            record.isInGraph != 0,
            record.lacksDebugInfo != 0,
            record.lacksLines != 0,
            textAt(journal().texts, record.name).toUtf8(),
            record.image,
            record.isInstalled != 0};
}

History::KernelUse History::useOf(const QString& function) const {
    KernelUse sum;
    for (qsizetype index = 0; index < kernelCount(); ++index) {
        const KernelUse use = kernelUse(index);
        if (isSameFunction(use.name, function)) {
            sum.launches += use.launches;
            sum.isInGraph |= use.isInGraph;
            sum.lacksDebugInfo |= use.lacksDebugInfo;
        }
    }
    return sum;
}

std::span<const agent::AllocationRecord> History::allocationSlots() const {
    return std::span(journal().allocations)
        .first(std::min<size_t>(journal().allocationCount, journal().allocations.size()));
}

// The name of a function inside the CUDA runtime would tell nobody anything.
Place History::usersPlaceOf(uint32_t stack) {
    const Place place = framesOf(stack).value(0).place;
    return place.function.contains("cudart") ? Place{} : place;
}

quint64 History::addressOfLive(quint64 serial, quint64 size) const {
    for (const agent::AllocationRecord& record : allocationSlots())
        if (record.serial == serial && record.size == size && !record.isFreed)
            return record.address;
    return 0;
}

Allocation History::allocation(const agent::AllocationRecord& record) {
    const QStringList kinds{Tr::tr("device"),  Tr::tr("pitched"), Tr::tr("stream-ordered"),
                            Tr::tr("managed"), Tr::tr("mapped"),  Tr::tr("pinned host")};
    return {record.address,
            qint64(record.size),
            qint64(record.pitch),
            kinds.value(int(record.kind)),
            record.kind == agent::MemoryKind::PinnedHost,
            usersPlaceOf(record.stack),
            record.isFreed ? std::optional(usersPlaceOf(record.freeStack)) : std::nullopt,
            record.serial};
}

Allocations History::answer(const AllocationsRequest&) {
    QList<const agent::AllocationRecord*> records;
    for (const agent::AllocationRecord& record : allocationSlots())
        if (record.serial != 0)
            records << &record;
    std::ranges::sort(records, {}, [](const auto* record) { return std::pair(record->isFreed, ~record->serial); });
    Allocations list{qint64(journal().allocationCount)};
    for (const agent::AllocationRecord* record : records.mid(0, AllocationsRequest::mostListed))
        list.items << allocation(*record);
    return list;
}

std::optional<Allocation> History::allocationAt(quint64 address, bool orNearby) {
    // An overrun faults within a page of its buffer. Further out, or beside a freed one, the neighbour is chance.
    constexpr quint64 nearby = 2 << 20;
    const auto records = memory.get() ? allocationSlots() : std::span<const agent::AllocationRecord>();
    const auto isUnrelated = [&](const agent::AllocationRecord& record) {
        return record.serial == 0 || distanceTo(record, address) > (orNearby && !record.isFreed ? nearby : 0);
    };
    const auto nearest = std::ranges::min_element(records, {}, [&](const agent::AllocationRecord& record) {
        return std::tuple(isUnrelated(record), distanceTo(record, address), record.isFreed, ~record.serial);
    });
    if (nearest == records.end() || isUnrelated(*nearest))
        return std::nullopt;
    return allocation(*nearest);
}

QString describe(const Allocation& allocation) {
    const QString size = QLocale(QLocale::English).toString(allocation.size);
    QString buffer = allocation.allocatedAt.toString().isEmpty()
                         ? Tr::tr("a %1-byte buffer").arg(size)
                         : Tr::tr("the %1-byte buffer allocated at %2").arg(size, allocation.allocatedAt.toString());
    if (!allocation.freedAt)
        return buffer;
    return allocation.freedAt->toString().isEmpty()
               ? Tr::tr("%1, since freed").arg(buffer)
               : Tr::tr("%1 and freed at %2").arg(buffer, allocation.freedAt->toString());
}

QString History::describeAddress(quint64 address, bool orNearby) {
    const std::optional<Allocation> nearest = allocationAt(address, orNearby);
    if (!nearest)
        return {};
    const Allocation& found = *nearest;
    const QString buffer = describe(found);
    const QLocale digits(QLocale::English);
    const auto offset = qint64(address - found.address);
    if (offset == 0)
        return Tr::tr("the start of %1").arg(buffer);
    return (offset < 0            ? Tr::tr("%1 bytes before %2")
            : offset < found.size ? Tr::tr("%1 bytes into %2")
                                  : Tr::tr("%1 bytes past the end of %2"))
        .arg(digits.toString(offset < found.size ? std::abs(offset) : offset - found.size), buffer);
}

std::pair<MemoryAddress, qint64> History::savedCopyOf(MemoryAddress address) const {
    const agent::ReplayBox* box = memory.get() ? &memory.get()->mailbox.replay : nullptr;
    if (!box || box->ranges.size() == 0 || box->savedLaunch != box->launch)
        throw Failure(
            Tr::tr("There is nothing to compare with: memory was not saved before the last launch with a breakpoint."));
    const bool isGlobal = address.space == AddressSpace::Global || address.space == AddressSpace::Generic ||
                          address.space == AddressSpace::Host;
    for (const agent::SavedRange& range : box->ranges)
        if (const quint64 offset = address.address - range.address; isGlobal && offset < range.size)
            return {{box->isOnHost ? AddressSpace::Host : AddressSpace::Global, range.copy + offset},
                    qint64(range.size - offset)};
    throw Failure(Tr::tr("This is not in the GPU memory that was saved before the launch."));
}

QStringList History::generatedSources() const {
    QStringList paths;
    for (size_t i = 0; memory.get() && i < std::min<size_t>(journal().sourceCount, journal().sources.size()); ++i)
        paths << textAt(journal().texts, journal().sources[i]);
    paths.removeDuplicates();
    return paths;
}

} // namespace warplight
