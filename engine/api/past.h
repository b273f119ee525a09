#pragma once

#include "engine/api/gpu_cell.h"
#include "engine/api/stop.h"

// The record of the statements that one GPU thread has begun in one launch. They are numbered from 0.
namespace warplight {

// One statement of the source.
struct PastSite {
    Place place;
    int inlineDepth = 0;
    int function = 0;
    bool isEntry = false; // It runs once, at the start of each call.
    QList<ValueForm> variables;
    QList<Element> loads;
};

struct Past {
    static constexpr bool isBulk = true;
    static constexpr qint64 mostRows = 1 << 17;
    static constexpr qint64 mostRowsOfALane = 1 << 12;

    GpuThread thread;
    QList<PastSite> sites;
    int rowSize = 0;
    qint64 first = 0; // The number of the first statement that is kept.
    qint64 count = 0; // Of the rows.
    QByteArray rows;  // Each is an agent::TraceRow with its variables, as they were before the statement.
};

// What is to be recorded beside the focused thread.
struct SideThreads {
    bool wholeWarp = false;
    std::optional<GpuThread> other;
};

struct PastRequest {
    using Answer = Past;
    static constexpr qint64 pageRows = 1 << 14;
    qint64 from = 0; // A row.
    int side = -1;   // Or the index of a side record.
};

} // namespace warplight
