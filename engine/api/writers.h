#pragma once

#include "engine/api/gpu_cell.h"
#include "engine/api/requests.h"

// The question of who has written a value in GPU memory.
namespace warplight {

struct LocateRequest {
    using Answer = GpuCell;
    QString expression;              // "out[5]", or "out[5]@10" for ten from there.
    std::optional<MemoryAddress> at; // With this, the expression is only a name.
    Element element = Element::Float;
};

struct Writer {
    enum class Kind { Kernel, Copy, Fill };

    Kind kind = Kind::Kernel;
    QString kernel;
    LaunchChoice launch;
    qint64 launchNumber = 0;
    Place place;                     // For a kernel without a thread, or a copy or fill, that of the host's call.
    std::optional<GpuThread> thread; // Not known for a kernel without -G.
    quint64 bits = 0;
    int occurrence = 0; // Among that thread's writes to it in that launch, from 1. 0 if it is not known.
};

struct Writers {
    static constexpr qsizetype mostListed = 200;

    GpuCell cell;
    QList<Writer> items;    // The one that has written the present value comes first, and earlier ones after it.
    bool coversRun = false; // Otherwise only the held launch was searched.
    QString doubt;          // Why the writer is not known, if that is so.
    qint64 moment = 0;      // Of the question, for a WriterQuery.
    qint64 nodes = 0;       // Likewise.
};

// The answer to the last search. It can be asked for at a stop.
struct WritersRequest {
    using Answer = Writers;
};

// Runs a program with a watch on the cell. It halts at the moment, or else after the write that is its goal.
struct WriterQuery {
    GpuCell cell;
    qint64 moment = 0;
    bool wasRunning = false; // A kernel was, so the value may have come from any time before the moment.
    std::optional<Writer> goal;
    bool knowsValue = true; // Nothing can be read once the program has ended.
    qint64 nodes = 0;       // If not 0, the moment lies within a graph, after so many of its nodes.
};

// One sentence.
QString describe(const Writer& writer, const GpuCell& cell);

} // namespace warplight
