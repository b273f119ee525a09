#pragma once

#include "engine/agent/operations/launch.h"
#include "engine/protocol/mailbox.h"

#include <variant>
#include <vector>

// A hook turns each driver call that does something on the GPU into an Operation, and passes it to perform(). That
// hands it to the first observer. Each observer calls `next` to hand it on, and after the last comes the driver. So an
// observer can act before and after the call, change what the driver is given, repeat the call, or answer in its place.
namespace warplight::agent {

// Runs of bytes at equal distances.
struct Rows {
    uint64_t start = 0;
    uint64_t width = 0;
    uint64_t pitch = 0;
    uint64_t count = 0;

    static Rows one(uint64_t start, uint64_t size) { return {start, size, size, 1}; }
    bool isEmpty() const { return width == 0 || count == 0; }
    uint64_t end() const { return start + (count - 1) * pitch + width; }
};

struct MemoryRange {
    enum class Extent { Exact, PartFromStart, Unknown };

    uint64_t start = 0;
    uint64_t size = 0; // 0 unless it is exact.
    Extent extent = Extent::Exact;
    Rows rows; // Of a part. Empty if its bytes are not known.

    // Some of the bytes from there to the end of the allocation, as for rows and slices.
    static MemoryRange from(uint64_t start, Rows rows) { return {start, 0, Extent::PartFromStart, rows}; }
    static MemoryRange unknown() { return {0, 0, Extent::Unknown}; }
};

// By a deprecated call, which takes the shape and the arguments beforehand. No copy can stand in for these kernels.
struct LegacyLaunch {
    std::vector<CUfunction> functions;
};

struct GraphLaunch {
    CUgraphExec executable = nullptr;
    std::vector<LaunchRecord> kernels;
    uint64_t firstNumber = 0; // From the journal.
};

// A copy or a fill.
struct Transfer {
    WriterKind kind = WriterKind::Copy;
    MemoryRange read;
    MemoryRange written;
};

// What a framework's pool has handed out.
struct PoolBlock {
    uint64_t start = 0;
    uint64_t size = 0;
    bool isOfGraph = false; // A graph may go on using it after the pool has had it back.
    bool mayMove = false;   // The framework can be given another address for it.
};

struct Allocation {
    enum class Source {
        New,
        Existing,  // It is mapped, registered or imported.
        Physical,  // It gets no address, and its size is a guess that errs upwards.
        Captured,  // It belongs to a graph, which may give the address to several.
        GraphNode, // Likewise, but the program has added the node itself.
        Pool       // The driver is not called.
    };

    MemoryKind kind = MemoryKind::Device;
    Source source = Source::New;
    uint64_t size = 0;
    uint64_t address = 0;
    uint64_t pitch = 0;
    uint64_t redzone = 0;               // From an observer: so many more bytes are to be allocated.
    bool isFenced = false;              // From an observer, which has then chosen the address.
    uint64_t serial = 0;                // From the journal.
    AllocationRecord* record = nullptr; // Likewise. Null if that is full.
    PoolBlock block;
    TensorFacts tensor{};
};

// Of every allocation that starts within the span.
struct Release {
    uint64_t address = 0;
    uint64_t span = 1;
    bool mayBeDelayed = false; // The program could not tell if the memory stayed for a while.
    bool isOfPool = false;     // Of one block. The driver is not called.
};

// What puts other operations in order.
struct Ordering {
    enum class Kind { Record, StreamWait, HostWait, HostFunction };

    Kind kind = Kind::Record;
    CUevent event = nullptr;     // Without one, the host waits for the stream or context, and a stream for a value.
    bool isOfContext = false;    // And not of one stream.
    CUcontext context = nullptr; // Null for the current one.
};

// From now on, another process, API or device may use the memory.
struct Sharing {
    enum class Kind { Export, Import, Descriptor, Graphics, Device };

    Kind kind = Kind::Export;
    uint64_t address = 0;    // 0 if it is not known.
    std::string_view handle; // Of an export or import.
};

struct ModuleUnload {
    void* handle = nullptr;
};

// Or the release of a primary context, which ends it if it is the last.
struct ContextEnd {
    CUcontext context = nullptr; // Null for a primary one.
};

struct Effects;

struct Operation {
    // As an aggregate it would first be zeroed, which costs a launch a tenth of the agent's time.
    template <typename Details>
    Operation(Details given, CUstream stream = nullptr, bool namesStream = false)
        : details(std::move(given)), stream(stream), namesStream(namesStream) {}

    std::variant<Launch, LegacyLaunch, GraphLaunch, Transfer, Allocation, Release, Ordering, Sharing, ModuleUnload,
                 ContextEnd>
        details;
    CUstream stream;
    bool namesStream;                // If not, `stream` is the caller's default one.
    const void* hostFrame = nullptr; // The host's stack from here outwards tells who has made the call.
    mutable uint32_t stack = 0;      // From the journal, which says the same in one number.
    Effects* effects = nullptr;      // From an observer. Null without checks, and for what goes into a graph.

    // Null if it is of another kind.
    template <typename Details>
    Details* as() {
        return std::get_if<Details>(&details);
    }
    template <typename... Details>
    bool isAnyOf() const {
        return (std::holds_alternative<Details>(details) || ...);
    }
};

// The remaining observers, and then the driver.
struct Next {
    Operation& operation;
    const std::function<CUresult()>& driver;
    uint32_t checks = 0;
    CUresult (*handOn)(const Next&) = nullptr;

    CUresult operator()() const { return handOn(*this); }
};

CUresult perform(Operation& operation, const std::function<CUresult()>& driver);
// For what only the driver's answer has shown.
void announce(Operation operation);

// The observers. operation.cpp has their order, and the kinds of operation that each is given.
CUresult holdOtherThreads(Operation& operation, const Next& next);
CUresult observeForReplay(Operation& operation, const Next& next);
CUresult followWatchedMemory(Operation& operation, const Next& next);
CUresult findEffects(Operation& operation, const Next& next);
CUresult writeJournal(Operation& operation, const Next& next);
CUresult checkOrder(Operation& operation, const Next& next);
CUresult checkBounds(Operation& operation, const Next& next);
CUresult inspectBuffers(Operation& operation, const Next& next);
CUresult takeFingerprints(Operation& operation, const Next& next);
CUresult mapBuffers(Operation& operation, const Next& next);
CUresult collectFindings(Operation& operation, const Next& next);
CUresult makeRoomForAllocation(Operation& operation, const Next& next);
CUresult guardMemory(Operation& operation, const Next& next);
CUresult placeFences(Operation& operation, const Next& next);
CUresult keepOperation(Operation& operation, const Next& next);
CUresult runCopies(Operation& operation, const Next& next);

} // namespace warplight::agent
