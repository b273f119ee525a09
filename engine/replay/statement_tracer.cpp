#include "engine/replay/statement_tracer.h"

#include "engine/gdb/frames.h"

namespace warplight {

void StatementTracer::prepare(const Launch& launch) {
    block_ = launch.block;
    const DebugImage* image = images_.codeOf(agent_.replayBox().image, launch.choice);
    if (!image)
        throw Failure(Tr::tr("The kernel's code is not known."));
    if (image->isOptimised())
        throw Failure(Tr::tr(
            "The kernel is optimised, and its past can be followed only with -G. Rebuild its file for debugging."));
    const std::pair kernel(image, launch.choice.symbol);
    if (kernel == preparedKernel_)
        return;
    preparedKernel_ = {};
    ptx::KernelCopy trial(image->survey, launch.choice.symbol.toUtf8());
    ptx::addTracer(trial, isUsersFile, {}, layout_, elements_);
    preparedKernel_ = kernel;
}

bool StatementTracer::follow(const QStringList& elements, const Launch& launch) {
    constexpr qsizetype mostElements = 32;
    const QStringList before = elements_;
    if (std::ranges::all_of(elements, [&before](const QString& name) { return before.contains(name); }))
        return false;
    elements_ = elements + before;
    elements_.removeDuplicates();
    elements_.resize(std::min(elements_.size(), std::max(mostElements, elements.size())));
    preparedKernel_ = {};
    prepare(launch);
    return true;
}

qint64 StatementTracer::rowsOfAThread() const {
    return request_.value().threads > 1 ? Past::mostRowsOfALane : Past::mostRows;
}

qint64 StatementTracer::recordingSize() const {
    return request_ && request_->recordUntil > 0 ? request_->threads * rowsOfAThread() * layout_.rowSize : 0;
}

std::optional<agent::TracerControl> StatementTracer::amend(ptx::KernelCopy& copy, const QList<Breakpoint>& breakpoints,
                                                           QList<LogSite>& sites) const {
    if (!request_)
        return std::nullopt;
    Past unused;
    ptx::addWriteLog(copy, isUsersFile, sites);
    ptx::addTracer(copy, isUsersFile, breakpoints, unused, elements_);
    const Dim3 block = request_->thread.block;
    return agent::TracerControl{{block.x, block.y, block.z},     uint32_t(request_->thread.thread.flatIn(block_)),
                                uint32_t(request_->threads),     uint32_t(rowsOfAThread() - 1),
                                uint32_t(request_->recordUntil), uint32_t(request_->stopBefore + 1)};
}

QList<Past> StatementTracer::collect(const QList<quint32>& counts) const {
    QFile file(agent_.recordingPath());
    if (!agent_.replayBox().isRecorded || !file.open(QIODevice::ReadOnly) || file.size() != recordingSize())
        throw Failure(Tr::tr("Nothing was recorded: the copy of the kernel could not be run, or there was no room for "
                             "the values on the GPU or the disk."));
    const Request& request = request_.value();
    const qint64 capacity = rowsOfAThread();
    QList<Past> pasts;
    for (qsizetype index = 0; index < std::min<qsizetype>(request.threads, counts.size()); ++index) {
        Past past = layout_;
        past.thread = {-1, request.thread.block,
                       Dim3::fromFlat(request.thread.thread.flatIn(block_) + quint64(index), block_)};
        const qint64 end = std::min<qint64>(counts[index], request.recordUntil);
        past.count = std::min(end, capacity);
        past.first = end - past.count;
        file.seek(index * capacity * past.rowSize);
        past.rows = file.read(past.count * past.rowSize);
        std::rotate(past.rows.begin(), past.rows.begin() + past.first % capacity * past.rowSize, past.rows.end());
        pasts << past;
    }
    return pasts;
}

} // namespace warplight
