#include "engine/instrument/recall.h"

#include "engine/gdb/frames.h"

namespace warplight {

bool isUsersFile(const QString& path) {
    return !isSystemFile(path);
}

void Recall::prepare(const Launch& launch) {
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
    ptx::addTracer(trial, isUsersFile, {}, layout_);
    preparedKernel_ = kernel;
}

qint64 Recall::rowsOfAThread() const {
    return wish_.value().threads > 1 ? Past::mostRowsOfALane : Past::mostRows;
}

qint64 Recall::recordingSize() const {
    return wish_ && wish_->recordUntil > 0 ? wish_->threads * rowsOfAThread() * layout_.rowSize : 0;
}

std::optional<agent::TracerControl> Recall::amend(ptx::KernelCopy& copy, const QList<Breakpoint>& breakpoints,
                                                  QList<LogSite>& sites) const {
    if (!wish_)
        return std::nullopt;
    Past unused;
    ptx::addWriteLog(copy, isUsersFile, sites);
    ptx::addTracer(copy, isUsersFile, breakpoints, unused);
    const Dim3 block = wish_->thread.block;
    return agent::TracerControl{{block.x, block.y, block.z},  uint32_t(wish_->thread.thread.flatIn(block_)),
                                uint32_t(wish_->threads),     uint32_t(rowsOfAThread() - 1),
                                uint32_t(wish_->recordUntil), uint32_t(wish_->stopBefore + 1)};
}

QList<Past> Recall::collect(const QList<quint32>& counts) const {
    QFile file(agent_.recordingPath());
    if (!agent_.replayBox().isRecorded || !file.open(QIODevice::ReadOnly) || file.size() != recordingSize())
        throw Failure(Tr::tr("Nothing was recorded: the copy of the kernel could not be run, or there was no room for "
                             "the values on the GPU or the disk."));
    const Wish& wish = wish_.value();
    const qint64 capacity = rowsOfAThread();
    QList<Past> pasts;
    for (qsizetype index = 0; index < std::min<qsizetype>(wish.threads, counts.size()); ++index) {
        Past past = layout_;
        past.thread = {-1, wish.thread.block,
                       Dim3::fromFlat(wish.thread.thread.flatIn(block_) + quint64(index), block_)};
        const qint64 end = std::min<qint64>(counts[index], wish.recordUntil);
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
