#pragma once

#include "engine/api/buffer.h"
#include "engine/api/stop.h"

// One value for every thread of a launch. Threads are numbered block by block, from the first block that is recorded.
namespace warplight {

struct RecordingPlan {
    static constexpr qint64 maxThreads = qint64(1) << 25;
    static constexpr int lastPass = 0;

    QString file;
    int line = 0;
    QString expression;
    int pass = 1; // Which of a thread's arrivals at the line.
    qint64 firstBlock = 0;
    qint64 blocks = 0; // 0 for all.

    // From "FIRST-LAST", one number, or nothing for all. Returns whether it is one of those.
    bool setBlocks(const QString& range);
};

struct Recording {
    static constexpr bool isBulk = true;

    RecordingPlan plan; // As it was carried out.
    QString kernel;
    Dim3 grid;
    Dim3 block;
    Element element = Element::Float;
    QByteArray values;
    QByteArray reached; // 1 for each thread that has a value.

    qint64 threads() const { return plan.blocks * qint64(block.volume()); }
    const char* valueOf(qint64 index) const {
        return reached[index] ? values.constData() + index * sizeOf(element) : nullptr;
    }
    GpuThread threadAt(qint64 index) const;
    // The threads as they lie in the launch, with slices one below the other. A line, or a part of a grid, is folded.
    bool isFolded() const;
    qint64 columns() const;
    qint64 rows() const { return (threads() + columns() - 1) / columns(); }
    // -1 past the last thread.
    qint64 indexAt(qint64 row, qint64 column) const;
    std::pair<qint64, qint64> cellOf(qint64 index) const;
    // A thread without a value is a NaN there, and integers then become doubles.
    QByteArray toNpy() const;
};

struct RecordingRequest {
    using Answer = Recording;
    static constexpr bool aboutHistory = true;
    static constexpr qint64 pageSize = 1 << 21;
    qint64 from = 0;
};

struct RecordingSummary {
    static constexpr int bins = 64;

    Statistics statistics; // firstNan is a thread's number.
    qint64 unreached = 0;
    QList<qint64> histogram;

    static RecordingSummary of(const Recording& recording);
};

} // namespace warplight
