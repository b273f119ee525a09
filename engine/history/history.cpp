#include "engine/history/history.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/gdb/frames.h"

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
    const QList<QList<Place>> found = symbolize(unknown);
    for (qsizetype i = 0; i < unknown.size(); ++i)
        places_[unknown[i]] = found[i];
    QList<Frame> frames;
    for (const quint64 call : std::as_const(calls))
        for (const Place& place : std::as_const(places_[call]))
            frames << Frame{place, call};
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
    Launches page{.total = launchCount(), .firstKept = firstKept(), .areFromPython = hasPythonStacks()};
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
        if (!isNamed[record.name] || record.node == agent::capturedNode || extentAt(record, 0) != kernel.grid ||
            extentAt(record, 3) != kernel.block)
            continue;
        stacks << originalStackOf(record);
        best = best == 0 || best > kernel.gridId ? number : best;
    }
    return best ? std::optional(Origin{launch(best), stacks.size() == 1}) : std::nullopt;
}

LaunchSpan History::spanOf(const Kernel& kernel) {
    // The driver makes the host wait when this many launches are queued.
    constexpr qint64 longestQueue = 1024;
    const std::optional<Origin> origin = originOf(kernel);
    if (!origin)
        return {};
    const Launch& last = origin->launch;
    LaunchSpan span{last.choice.symbol, last.number, last.number};
    // A captured launch takes a number but no grid, so then the grid's number sets no limit.
    const auto kernels =
        std::span(journal().kernels).first(std::min<size_t>(journal().kernelCount, journal().kernels.size()));
    const bool hasGraphs = std::ranges::any_of(kernels, &agent::KernelRecord::isInGraph);
    const qint64 oldest = std::max(firstKept(), launchCount() - longestQueue);
    for (qint64 number = hasGraphs ? launchCount() : last.number; number >= oldest; --number) {
        if (recordOf(number).name != recordOf(last.number).name)
            continue;
        span.first = std::min(span.first, number);
        span.last = std::max(span.last, number);
    }
    return span;
}

LaunchSpan History::spanOf(const LaunchChoice& launch) const {
    const std::pair key(launch.symbol, launch.ordinal);
    if (memory.get() && !numbersOfLaunches_.contains(key))
        numbersOfLaunches_[key] = numberOf(launch);
    return {launch.symbol, numbersOfLaunches_.value(key), numbersOfLaunches_.value(key)};
}

qint64 History::numberOf(const LaunchChoice& launch) const {
    for (qint64 number = launchCount(); launch.ordinal != 0 && number >= firstKept(); --number) {
        const agent::LaunchRecord& record = recordOf(number);
        if (qint64(record.ordinal) == launch.ordinal && textAt(journal().texts, record.name) == launch.symbol)
            return number;
    }
    return 0;
}

std::optional<Place> History::pythonPlaceOf(const LaunchChoice& launch) const {
    const qint64 number = spanOf(launch).last;
    return hasPythonStacks() && keepsLaunch(number) ? usersPlaceIn(pythonFramesOf(recordOf(number).stack))
                                                    : std::nullopt;
}

QString History::testOfLaunch(qint64 number) const {
    const auto& tests = journal().tests;
    const quint64 count = journal().testCount;
    for (quint64 age = 1; age <= std::min<quint64>(count, tests.size()); ++age)
        if (const agent::TestRecord& test = tests[(count - age) % tests.size()]; test.launchesBefore < quint64(number))
            return QString::fromUtf8(test.name.data(), qsizetype(strnlen(test.name.data(), test.name.size())));
    return {};
}

void History::nameTestIn(Finding& finding, const QString& otherwise) {
    if (!memory.get() || journal().testCount == 0 || !finding.test.isEmpty())
        return;
    const LaunchChoice launch = finding.launch.value_or(LaunchChoice{});
    const std::pair key(launch.symbol, launch.ordinal);
    if (!testsOfLaunches_.contains(key))
        testsOfLaunches_[key] = testOfLaunch(numberOf(launch));
    finding.test = launch.ordinal == 0 ? otherwise : testsOfLaunches_[key];
    if (!finding.test.isEmpty())
        finding.message += ' ' + Tr::tr("The test was %1.").arg(finding.test);
}

QString History::lastKernelName() const {
    return memory.get() && launchCount() > 0 ? demangled(textAt(journal().texts, recordOf(launchCount()).name))
                                             : QString();
}

NcclLaunches History::ncclLaunches() const {
    if (!memory.get())
        return {};
    QSet<uint32_t> names;
    qint64 count = 0;
    bool areInGraphs = false;
    for (qsizetype index = 0; index < kernelCount(); ++index) {
        const agent::KernelRecord& kernel = journal().kernels[size_t(index)];
        if (!bareName(demangled(textAt(journal().texts, kernel.name))).startsWith("nccl"))
            continue;
        names << kernel.name;
        count += qint64(kernel.launches % (quint64(1) << 40));
        areInGraphs |= kernel.isInGraph != 0;
    }
    NcclLaunches launches;
    for (qint64 number = launchCount(); !names.isEmpty() && number >= firstKept(); --number) {
        const agent::LaunchRecord& record = recordOf(number);
        if (!names.contains(record.name))
            continue;
        // A launch that has gone into a graph is counted with its kernel, and runs only as the graph's node.
        const bool hasRun = record.node != agent::capturedNode && record.status == 0;
        count += int(isNode(record)) - int(!hasRun);
        if (hasRun && launches.last.isEmpty())
            launches.last = demangled(textAt(journal().texts, record.name));
    }
    const bool isAllKept = firstKept() == 1;
    if (isAllKept || names.isEmpty() || (!areInGraphs && !launches.last.isEmpty()))
        launches.count = count;
    return launches;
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

// The name of a function inside the CUDA runtime would tell nobody anything.
Place History::usersPlaceOf(uint32_t stack) {
    const Place place = framesOf(stack).value(0).place;
    return place.function.contains("cudart") ? Place{} : place;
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
