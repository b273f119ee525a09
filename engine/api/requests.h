#pragma once

#include "engine/api/gpu_state.h"
#include "engine/api/machine_requests.h"

#include <QStringList>

// Questions about the stopped program, and changes to it. Each names its Answer.
// They apply to the focus and frame that are selected when they are made.
namespace warplight {

struct Variable {
    QString name;
    QString expression;
    QString type;
    QString value;
    QString error;  // Why there is no value.
    QString handle; // Valid until the next stop or change of focus.
    bool hasChildren = false;
    bool editable = false;
    bool isBuffer = false;
    bool unknown = false; // The text names nothing here, as a keyword or a word in a comment would.
    QString buffer;       // Where a pointer points, as the agent knows it.
};

struct Variables {
    QList<Variable> items;
    bool more = false;
};

struct LocalsRequest {
    using Answer = Variables;
};

struct EvaluateRequest {
    using Answer = Variables;
    QStringList expressions;
};

struct ChildrenRequest {
    using Answer = Variables;
    QString handle;
    int from = 0;
};

struct AssignRequest {
    using Answer = Done;
    static constexpr bool changesProgram = true;
    QString handle;
    QString value;
};

struct ThreadStack {
    Focus focus;
    QString name;
    QList<Frame> frames;
    bool truncated = false;
    QString launchCaption; // For the GPU thread, where the agent knows its launch.
    QList<Frame> launchFrames;
    QList<Frame> pythonFrames; // For the GPU thread, those of its launch.
};

// The GPU thread first, if one is or was last in focus.
struct Stacks {
    QList<ThreadStack> threads;
};

struct StacksRequest {
    using Answer = Stacks;
};

struct GpuStateRequest {
    using Answer = GpuState;
};

enum class LaneState { Active, Diverged, Exited, Absent };

struct LaneValue {
    QString text; // The value, or why there is none.
    bool valid = false;
};

struct Lane {
    Dim3 thread;
    LaneState state = LaneState::Absent;
    QList<LaneValue> values; // One for each expression, in lanes that are active or diverged.
};

// Always whole warps: lanes past the end of the block are Absent.
struct Lanes {
    int firstWarp = 0;
    QStringList expressions;
    QList<Lane> lanes;
};

struct LanesRequest {
    using Answer = Lanes;
    QStringList expressions;
    bool wholeBlock = false;
    QString sourceLine; // Adds the variables and array elements that this text mentions.
};

enum class AddressSpace { Host, Global, Generic, Shared, Local, Constant };

struct MemoryAddress {
    AddressSpace space = AddressSpace::Host;
    quint64 address = 0;

    bool operator==(const MemoryAddress&) const = default;
};

struct BufferInfo {
    MemoryAddress start;
    QString elementType;        // Without typedefs.
    QList<qint64> extents;      // Outermost first, where they are known.
    QList<qint64> numbers;      // The values of BufferRequest::numbers.
    qint64 allocatedLength = 0; // For a pointer, the outermost extent that the rest of its allocation has room for.
    QList<qint64> strides;      // In elements, for each of a tensor's one or two extents.
};

struct BufferRequest {
    using Answer = BufferInfo;
    QString expression;
    QStringList numbers;
};

struct Memory {
    static constexpr bool isBulk = true;
    QByteArray bytes;
    QString shortfall; // Why there are fewer bytes than were asked for.
};

struct ReadMemoryRequest {
    using Answer = Memory;
    static constexpr qint64 maxSize = qint64(8) << 20;
    MemoryAddress start;
    qint64 size = 0;
    bool beforeLaunch = false; // As it was saved for the last launch that had a breakpoint.
};

struct WriteMemoryRequest {
    using Answer = Done;
    static constexpr bool changesProgram = true;
    MemoryAddress start;
    QByteArray bytes; // 1, 2, 4 or 8.
};

struct Register {
    QString name;
    QString value;
    std::optional<quint32> lanes; // For a predicate: where in the warp it is true.
};

struct Registers {
    QList<Register> items;
    quint32 liveLanes = 0;
};

struct RegistersRequest {
    using Answer = Registers;
};

struct Instruction {
    quint64 address = 0; // 0 in PTX.
    QString text;
    Place place;
};

struct Listing {
    QList<Instruction> instructions;
};

struct ListingRequest {
    using Answer = Listing;
    bool ptx = false;
};

struct SourceFiles {
    QStringList paths;
};

struct SourceFilesRequest {
    using Answer = SourceFiles;
};

struct Functions {
    QList<Place> places;
};

// The user's own functions and kernels whose names contain the text, in either case.
struct FunctionsRequest {
    using Answer = Functions;
    static constexpr qsizetype mostPlaces = 500;
    QString text;
};

// The same from the text of these files, for when no debugger can be asked.
struct DefinedFunctionsRequest {
    using Answer = Functions;
    static constexpr bool aboutMachine = true;
    QStringList files;
    QString text;
};

enum class DebugLevel { None, Lines, Full };
enum class ModuleSide { Generated, Gpu, Embedded, Host };

struct Module {
    ModuleSide side = ModuleSide::Host;
    QString name;
    QString path; // A host file, or the source of GPU code.
    QStringList architectures;
    DebugLevel level = DebugLevel::None;
    std::optional<bool> hasPtx;
};

struct Modules {
    QList<Module> items;
};

struct ModulesRequest {
    using Answer = Modules;
};

struct SaveDumpRequest {
    using Answer = Done;
    QString path;
    bool gpu = true;
};

} // namespace warplight
