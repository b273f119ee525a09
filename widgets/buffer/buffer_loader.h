#pragma once

#include "engine/api/latest.h"
#include "engine/api/npy_file.h"
#include "widgets/buffer/matrix_views.h"

namespace warplight {

// A file to compare a buffer with.
struct ReferenceQuery {
    QString path;                   // Empty for none.
    std::optional<double> relative; // Absent for what the types' rounding explains.
    double absolute = 0;
};

// What the user has typed about a buffer.
struct BufferQuery {
    QString expression;
    std::optional<Element> element; // Absent to follow the type.
    QString shape;                  // "COUNT" or "ROWS, COLUMNS"; both are expressions.
    QString strides;                // "ROW" or "ROW, COLUMN", in elements.
    int page = 0;
    bool sinceLaunch = false; // Changes count from before the launch, and not from the last stop.
    ReferenceQuery reference;
};

// Reads one page of a buffer in pieces, so that it shows progress, can be cancelled, and lets other requests through.
class BufferLoader : public QObject {
    Q_OBJECT
public:
    static constexpr qint64 pageBytes = qint64(64) << 20;

    explicit BufferLoader(Session& session);
    void load(const BufferQuery& query);
    void cancel();
    AddressSpace space() const { return start_.space; }

signals:
    void progressed(int percent);
    // `note` says what was assumed, or what could not be read.
    void loaded(const warplight::BufferPage& page, int pageCount, const QString& note);
    void failed(const QString& reason);

private:
    void describe(const BufferQuery& query);
    QList<qint64> naturalShape(const BufferInfo& info, Element shown);
    void plan(const BufferQuery& query, const BufferInfo& info, qsizetype shapeCount);
    void readMore();
    void readSaved();
    void finish();

    Session& session_;
    Latest request_;
    BufferPage page_;
    MemoryAddress start_;
    qint64 wantedBytes_ = 0;
    bool sinceLaunch_ = false;
    ReferenceQuery wantedReference_;
    std::optional<NpyFile> reference_;
    int pageCount_ = 1;
    QString note_;
    quint64 turn_ = 0;
    struct Snapshot {
        quint64 address = 0;
        GpuThread owner;
        QByteArray bytes;
        quint64 stop = 0;
    } latest_, earlier_;
};

} // namespace warplight
