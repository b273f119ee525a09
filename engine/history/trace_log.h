#pragma once

#include "engine/api/history.h"
#include "engine/history/mapped_file.h"

#include <QHash>

namespace warplight {

// Reads what the trace library has written, once the program has ended.
class TraceLog {
public:
    MappedFile<agent::TraceJournal> memory;

    // Throws a Failure if this was not a traced run.
    Trace page(qint64 from);
    QList<Finding> findings() const;

private:
    qint64 kept() const;
    Finding explainFailure(qint64 index) const;

    quint64 origin_ = 0;
    QHash<uint32_t, int> nameIndex_;
    QList<TraceName> names_;
};

} // namespace warplight
