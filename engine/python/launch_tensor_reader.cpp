#include "engine/python/launch_tensor_reader.h"

#include "engine/api/text.h"
#include "engine/history/history.h"

namespace warplight::python {
namespace {

// The ranges are read again after each step, which has to wait for them.
constexpr qint64 mostBytesForRange = 4 << 20;

const auto& pointersOf(const Launch& launch, const History& history) {
    const auto& ring = history.journal().launchPointers;
    const agent::LaunchPointers& record = ring[size_t(launch.number) % ring.size()];
    if (record.launch == quint64(launch.number))
        return record;
    if (launch.node > 0)
        throw Failure(Tr::tr("A graph has made launch %L1, so Python has passed it nothing.").arg(launch.number));
    if (launch.pythonFrames.isEmpty())
        throw Failure(Tr::tr("Launch %L1 was not made from Python.").arg(launch.number));
    if (history.launchCount() - launch.number >= qint64(ring.size()))
        throw Failure(Tr::tr("Arguments are kept only for the last %L1 launches.").arg(ring.size()));
    throw Failure(Tr::tr("The arguments of launch %L1 are not known. They are noted under a debugger, with a driver "
                         "for CUDA 12.4 or later.")
                      .arg(launch.number));
}

QString withoutBrackets(const QList<qint64>& numbers) {
    return listText(numbers).sliced(1).chopped(1);
}

} // namespace

LaunchTensors LaunchTensorReader::chooseLaunch(qint64 number, const Stop& stop) const {
    History& history = *debuggee_.context.history;
    if (history.launchCount() == 0)
        throw Failure(Tr::tr("No kernel has been launched."));
    const LaunchSpan ofFinding = stop.findings.value(0).launches;
    bool isGuessed = false;
    if (number == 0 && stop.reason == StopReason::Check && ofFinding.last > 0) {
        number = ofFinding.last;
    } else if (number == 0 && navigator_.focus().gpu) {
        const Kernel& kernel = navigator_.selection().kernel;
        const std::optional<History::Origin> origin = history.originOf(kernel);
        if (!origin)
            throw Failure(Tr::tr("The launch of this kernel is not known."));
        const LaunchSpan span = history.spanOf(kernel);
        number = origin->launch.number;
        isGuessed = span.first != span.last;
    } else if (number == 0) {
        number = history.launchCount();
    }
    if (!history.keepsLaunch(number))
        throw Failure(Tr::tr("Launch %L1 is not among those that are kept.").arg(number));
    return {.launch = history.launch(number), .isLaunchGuessed = isGuessed};
}

QList<Frame> LaunchTensorReader::presentFramesOf(const Launch& launch) {
    QList<Frame> running = python_.framesOfAllThreads();
    QList<Frame> frames;
    for (const Frame& then : launch.pythonFrames) {
        const auto isOfThatFunction = [&then](const Frame& now) {
            return then.usersCode && now.place.function == then.place.function && now.place.file == then.place.file;
        };
        std::ranges::copy_if(running, std::back_inserter(frames), isOfThatFunction);
        running.removeIf(isOfThatFunction);
    }
    return frames;
}

const LaunchTensorReader::Search& LaunchTensorReader::searchFor(const Launch& launch, const QSet<quint64>& addresses,
                                                                Arrays& arrays) {
    if (!searches_.contains(launch.number)) {
        const QList<Frame> frames = presentFramesOf(launch);
        searches_.insert(launch.number, {.holders = TensorSearch(python_.objects(), arrays).find(addresses, frames),
                                         .isAtSameLine = !frames.isEmpty() &&
                                                         usersPlaceIn(launch.pythonFrames) == frames.first().place});
    }
    return searches_[launch.number];
}

BufferView LaunchTensorReader::viewOf(const DenseTensor& tensor) {
    const Element element = plainElementOf(tensor);
    const Result<BufferInfo> table = attempt([&] { return tensor.asBuffer(true); });
    const BufferInfo info = table ? *table : tensor.inMemoryOrder().asBuffer(true);
    return {QString("(%1 char*)%2").arg(qualifierOf(memory_.spaceOf(tensor)), hexAddress(tensor.address)), element,
            withoutBrackets(info.extents), withoutBrackets(info.strides)};
}

void LaunchTensorReader::describe(const NamedTensor& holder, PassedTensor& passed) {
    const DenseTensor& tensor = holder.tensor;
    passed.name = holder.name;
    passed.frame = holder.frame;
    passed.offset = holder.offset;
    passed.dtype = tensor.dtype;
    passed.shape = listText(tensor.shape);
    passed.strides = listText(tensor.strides);
    passed.isContiguous = tensor.isContiguous();
    passed.view = attempt([&] { return viewOf(tensor); }).valueOr({});
}

LaunchTensors LaunchTensorReader::read(const LaunchTensorsRequest& request, const Stop& stop) {
    LaunchTensors answer = chooseLaunch(request.launch, stop);
    const History& history = *debuggee_.context.history;
    const agent::LaunchPointers record = pointersOf(answer.launch, history);
    const auto pointers = std::span(record.pointers).first(std::min<size_t>(record.count, record.pointers.size()));
    answer.pointersLeftOut = qint64(record.count - pointers.size());

    QSet<quint64> addresses;
    for (const agent::PointerArgument& pointer : pointers)
        addresses << pointer.address;
    Arrays arrays(debuggee_, python_.objects(), memory_);
    const Search& search = searchFor(answer.launch, addresses, arrays);
    answer.hasMovedOn = !search.isAtSameLine || answer.launch.number != history.launchCount();
    for (const agent::PointerArgument& pointer : pointers) {
        const QList<NamedTensor> found = search.holders.value(pointer.address);
        PassedTensor passed{.argument = int(pointer.argument),
                            .isWholeArgument = pointer.isWhole != 0,
                            .pointer = pointer.address,
                            .hasRivals = found.size() > 1};
        if (found.isEmpty())
            answer.items << passed;
        for (const NamedTensor& holder : found) {
            describe(holder, passed);
            const Result<QString> range = attempt(
                [&] { return request.withRanges ? arrays.rangeOf(holder.tensor, mostBytesForRange) : QString(); });
            passed.range = range.valueOr({});
            passed.rangeError = range.error();
            answer.items << passed;
        }
    }
    return answer;
}

} // namespace warplight::python
