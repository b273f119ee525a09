#include "engine/traps/gpu_log_reader.h"

namespace warplight {

using agent::GpuLog;
using agent::LogEntry;

void GpuLogReader::expect(quint32 copy, const QList<LogSite>& sites) {
    passOnRows(false);
    sitesByCopy_[copy] = sites;
    hasLogpoints_ |= std::ranges::any_of(sites, [](const LogSite& site) { return !site.values.isEmpty(); });
}

void GpuLogReader::open() {
    if (const int descriptor = agent_.probeBox().logDescriptor; !log_.get() && descriptor > 0)
        log_.open(QString("/proc/%1/fd/%2").arg(debuggee_.pid).arg(descriptor));
}

QList<quint32> GpuLogReader::takeWholeRows(bool isThorough) {
    // More than any GPU has resident.
    constexpr quint32 mostUnfinished = 1 << 19;
    const auto isWhole = [this](quint32 row) { return __atomic_load_n(&log_.get()->rows[row].site, __ATOMIC_ACQUIRE); };
    QList<quint32> whole;
    const QList<quint32> earlierHoles = std::exchange(holes_, {});
    for (const quint32 row : earlierHoles) {
        if (isWhole(row))
            whole << row;
        else
            holes_ << row;
    }
    for (quint32 row = end_; row < GpuLog::mostRows && row - end_ <= (isThorough ? mostUnfinished : 0); ++row) {
        if (!isWhole(row))
            continue;
        for (; end_ < row; ++end_)
            holes_ << end_;
        whole << row;
        ++end_;
    }
    return whole;
}

GpuLogBatch GpuLogReader::batchOf(const QList<quint32>& rows) const {
    GpuLogBatch batch;
    QHash<quint32, quint32> firstSiteByCopy;
    qsizetype values = 0;
    for (const auto& [copy, sites] : sitesByCopy_.asKeyValueRange()) {
        firstSiteByCopy[copy] = quint32(batch.sites.size());
        batch.sites << sites;
    }
    for (const LogSite& site : std::as_const(batch.sites))
        values = std::max(values, site.values.size());
    batch.entrySize = int(offsetof(LogEntry, values) + size_t(values) * sizeof(quint64));
    batch.entries.reserve(rows.size() * batch.entrySize);
    for (const quint32 row : rows) {
        LogEntry entry = log_.get()->rows[row];
        entry.site += firstSiteByCopy.value(entry.copy);
        batch.entries.append(reinterpret_cast<const char*>(&entry), batch.entrySize);
    }
    return batch;
}

void GpuLogReader::passOnRows(bool isThorough) {
    constexpr qsizetype rowsInABatch = 1 << 15;
    if (!log_.get() || !hasLogpoints_)
        return;
    const QList<quint32> rows = takeWholeRows(isThorough);
    for (qsizetype first = 0; first < rows.size(); first += rowsInABatch)
        debuggee_.context.tell(event::GpuLogged{batchOf(rows.mid(first, rowsInABatch))});
    const qint64 dropped = qint64(log_.get()->counters.rows) - GpuLog::mostRows;
    if (dropped <= dropped_)
        return;
    debuggee_.context.tell(event::GpuLogged{{.dropped = dropped - dropped_}});
    dropped_ = dropped;
}

quint64 GpuLogReader::writeCount() const {
    return log_.get() ? log_.get()->counters.writes : 0;
}

QList<GpuLogReader::Write> GpuLogReader::writesFrom(quint64 number) const {
    QList<Write> writes;
    for (const LogEntry& entry : log_.get() ? std::span(log_.get()->writes) : std::span<LogEntry>())
        if (entry.site != 0 && entry.sequence >= number)
            writes << Write{entry, sitesByCopy_.value(entry.copy).value(entry.site - 1).place};
    std::ranges::sort(writes, {}, [](const Write& write) { return write.entry.sequence; });
    return writes;
}

} // namespace warplight
