#pragma once

#include "engine/copies/agent_link.h"

namespace warplight {

// Reads what copies have written into the agent::GpuLog, and passes the rows of logpoints on.
class GpuLogReader {
public:
    struct Write {
        agent::LogEntry entry;
        Place place;
    };

    GpuLogReader(Debuggee& debuggee, AgentLink& agent) : debuggee_(debuggee), agent_(agent) {}

    // What the sites of a copy stand for from now on.
    void expect(quint32 copy, const QList<LogSite>& sites);
    // While the agent waits, so that the log can be read after the program has ended.
    void open();
    // A warp that has halted may have begun a row before others that are whole. Only `isThorough` looks past those.
    void passOnRows(bool isThorough);

    // The number that the next write will have, once a launch has ended.
    quint64 writeCount() const;
    // The newest of those from that number on, in their order.
    QList<Write> writesFrom(quint64 number) const;

private:
    QList<quint32> takeWholeRows(bool isThorough);
    GpuLogBatch batchOf(const QList<quint32>& rows) const;

    Debuggee& debuggee_;
    AgentLink& agent_;
    MappedFile<agent::GpuLog> log_;
    QHash<quint32, QList<LogSite>> sitesByCopy_;
    bool hasLogpoints_ = false;
    quint32 end_ = 0;
    QList<quint32> holes_;
    qint64 dropped_ = 0;
};

} // namespace warplight
