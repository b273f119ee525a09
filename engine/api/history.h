#pragma once

#include "engine/api/stop.h"

// What the agent or a traced run has recorded. It can be asked for until the next run begins.
namespace warplight {

struct Launch {
    qint64 number = 0; // From 1, over all kernels.
    QString kernel;
    LaunchChoice choice;
    Dim3 grid;
    Dim3 block;
    qint64 sharedBytes = 0;
    quint64 stream = 0;
    int status = 0;      // The driver's.
    QList<Frame> frames; // The host's, from the user's own code outwards.
    QList<Frame> pythonFrames;
    // For a kernel that a graph has launched. `frames` are then those of its capture, if `hasCaptureFrames`.
    qint64 node = 0; // From 1.
    QList<Frame> graphFrames;
    bool hasCaptureFrames = false;
    bool isCaptured = false; // It has not run, but gone into a graph.
};

struct Launches {
    qint64 total = 0;
    qint64 firstKept = 1;
    QList<Launch> items;
    bool areFromPython = false; // Some of them.
};

struct LaunchesRequest {
    using Answer = Launches;
    static constexpr bool aboutHistory = true;
    static constexpr qint64 pageSize = 128;
    qint64 first = 0; // A number; 0 asks for the totals alone.
};

struct Allocation {
    quint64 address = 0;
    qint64 size = 0;
    qint64 pitch = 0;
    QString kind;
    bool onHost = false;
    Place allocatedAt;
    std::optional<Place> freedAt;
    quint64 serial = 0; // From 1, in the order of their making.
    // Of a tensor, as far as they are known.
    std::optional<Element> element;
    QList<qint64> shape;
    bool isInPool = false;
    bool isOfGraph = false; // It comes and goes with each launch of that.

    bool mayBeInUse() const { return !freedAt || isOfGraph; }
    BufferView view() const;
};

// The live buffers that one place has allocated. Its pools' segments count only through their blocks.
struct AllocatingPlace {
    Place place;
    qint64 buffers = 0;
    qint64 bytes = 0;
    qint64 growth = 0;             // Of those bytes, since Allocations::growthSince.
    std::optional<qint64> lastUse; // The number of the last launch by then. Only checks follow the uses.
};

// Live ones first, and the newest first among them.
struct Allocations {
    qint64 total = 0;
    QList<Allocation> items;
    QList<AllocatingPlace> places; // The largest first.
    qint64 growthSince = 0;        // A launch.
    qint64 launches = 0;
    bool knowsUses = false;
};

struct AllocationsRequest {
    using Answer = Allocations;
    static constexpr bool aboutHistory = true;
    static constexpr qint64 mostListed = 20000;
};

enum class TraceEventKind { Kernel, Copy, Fill, Failure, Wait, Other };

struct TraceEvent {
    qint64 start = 0;     // In ns from the first event.
    qint64 duration = -1; // -1 where the GPU gave no time; `start` is then that of the call.
    qint64 value = 0;     // A launch's ordinal (0 in a graph), the bytes moved, or the error code.
    TraceEventKind kind = TraceEventKind::Kernel;
    int name = 0; // Index into Trace::names.
    int stream = 0;
    // Indices into Trace::events, or -1.
    int awaited = -1;
    int racesWith = -1;

    static constexpr int hostStream = -4;
    static constexpr int defaultStream = -3;
};

struct TraceName {
    QString text;
    QString symbol;
};

// Kernels stand in the order of their launches.
struct Trace {
    static constexpr bool isBulk = true;
    static constexpr qint64 untimedStep = 1000;
    qint64 kept = 0;
    qint64 dropped = 0;
    QList<TraceName> names;
    QList<TraceEvent> events;
    bool isUntimed = false; // It is from the `order` check, and each event takes one step in the order of the calls.
};

struct TraceRequest {
    using Answer = Trace;
    static constexpr bool aboutHistory = true;
    static constexpr qint64 pageSize = 1 << 15;
    qint64 from = 0;
};

// "cudaErrorIllegalAddress", or the number where the name is not known.
QString cudaErrorName(int code);
// From now on, a lack of memory, threads or descriptors ends the process with this status and one line that names it,
// where Qt or the C++ library would abort. Call it once the translations are installed.
void explainShortages(int status);

} // namespace warplight
