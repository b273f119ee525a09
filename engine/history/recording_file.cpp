#include "engine/history/recording_file.h"

#include "engine/api/text.h"

namespace warplight {

bool RecordingFile::open(const QString& path, const Recording& layout) {
    close();
    layout_ = layout;
    file_.setFileName(path);
    if (file_.open(QIODevice::ReadOnly) && file_.size() == sizeOf(layout))
        bytes_ = reinterpret_cast<const char*>(file_.map(0, file_.size()));
    return bytes_ != nullptr;
}

void RecordingFile::close() {
    file_.close();
    bytes_ = nullptr;
}

Recording RecordingFile::page(qint64 from) const {
    if (!bytes_)
        throw Failure(Tr::tr("Nothing has been recorded."));
    from = std::clamp<qint64>(from, 0, layout_.threads());
    const qint64 count = std::min(RecordingRequest::pageSize, layout_.threads() - from);
    const qint64 size = warplight::sizeOf(layout_.element);
    Recording part = layout_;
    part.values = QByteArray(bytes_ + agent::recordedValuesOffset(layout_.threads()) + from * size, count * size);
    part.reached.resize(count);
    const auto* arrivals = reinterpret_cast<const quint32*>(bytes_) + from;
    std::transform(arrivals, arrivals + count, part.reached.begin(),
                   [least = quint32(std::max(1, layout_.plan.pass))](quint32 each) { return char(each >= least); });
    return part;
}

int RecordingFile::passOf(const Dim3& block, const Dim3& thread) const {
    const quint64 index = (block.flatIn(layout_.grid) - quint64(layout_.plan.firstBlock)) * layout_.block.volume() +
                          thread.flatIn(layout_.block);
    if (!bytes_ || layout_.plan.pass != RecordingPlan::lastPass || index >= quint64(layout_.threads()))
        return std::max(1, layout_.plan.pass);
    return std::max(1, int(reinterpret_cast<const quint32*>(bytes_)[index]));
}

} // namespace warplight
