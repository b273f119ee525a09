#pragma once

#include "engine/api/breakpoint.h"
#include "engine/api/history.h"
#include "engine/api/launch_tensors.h"
#include "engine/api/log.h"
#include "engine/api/machine_requests.h"
#include "engine/api/past.h"
#include "engine/api/process_state.h"
#include "engine/api/rank_stacks.h"
#include "engine/api/recording.h"
#include "engine/api/requests.h"
#include "engine/api/target.h"

#include <variant>

// All that passes between a Session and the Server that drives the debugger. It is also the monitor's protocol.
namespace warplight {

using Request =
    std::variant<LocalsRequest, EvaluateRequest, ChildrenRequest, AssignRequest, StacksRequest, GpuStateRequest,
                 LanesRequest, BufferRequest, ReadMemoryRequest, WriteMemoryRequest, RegistersRequest, ListingRequest,
                 SourceFilesRequest, SaveDumpRequest, ReadFileRequest, CheckupRequest, ProcessListRequest,
                 LaunchesRequest, AllocationsRequest, TraceRequest, ModulesRequest, CopyMonitorRequest,
                 RecordingRequest, FunctionsRequest, PastRequest, LocateRequest, WritersRequest, RankStackRequest,
                 DefinedFunctionsRequest, CompareRunsRequest, CompareResultsRequest, LaunchTensorsRequest>;
using Answer =
    std::variant<Done, Variables, Stacks, GpuState, Lanes, BufferInfo, Memory, Registers, Listing, SourceFiles,
                 MachineFile, Checkup, ProcessList, Launches, Allocations, Trace, Modules, Recording, Functions, Past,
                 GpuCell, Writers, RankStack, RunComparison, RunDifference, LaunchTensors>;

template <typename R>
concept MachineRequest = R::aboutMachine;
template <typename R>
concept HistoryRequest = R::aboutHistory;
template <typename R>
concept ChangeRequest = R::changesProgram;

enum class Motion {
    Continue,
    Over,
    Into,
    Out,
    Instruction,
    Block,
    NextHitInThread,
    RunTo,
    JumpTo, // On the host: go on from the destination, without running what lies between.
    // These need a launch whose memory was saved.
    FinishLaunch,
    RestartLaunch,
    ReplayTo,
    ReplayToRecorded, // In the pass that the last recording took its value from.
    Record,
    // These need a saved launch too, and lead into the past of the focused GPU thread.
    BackOver,
    BackInto,
    BackOut,
    BackToHit,
    ToStatement,
    RecordPast,  // Records its past, and comes back.
    FindWriters, // Likewise for the writes to a cell.
    ToWriter,
    ToLastWriter, // Of a cell, in the whole launch.
    SaveLaunch,   // To `file`, and comes back if it can.
    // These change the code of later passes and launches, and move nothing.
    Rebuild,
    RevertEdits,
    // These replay the saved launch with other code, and compare the results.
    ReplayEdited,
    CompareBuilds
};

namespace command {

struct SetBreakpoints {
    QList<Breakpoint> breakpoints;
    BreakOptions options;
};
struct Start {
    int run = 0;
    Target target;
    SetBreakpoints breakpoints;
    bool hexadecimal = false;
    Streams streams = Streams::Terminal;
};
struct End {
    bool killsAttached = false;
};
struct Resume {
    Motion motion = Motion::Continue;
    Breakpoint destination; // For RunTo and the like.
    RecordingPlan recording;
    qint64 statement = 0;
    SideThreads sides;
    GpuCell cell;
    Writer writer;
    QString file;                   // To rebuild, or to save to.
    std::optional<QString> oldText; // What it was before an edit.
    QList<CompileCommand> commands;
    QStringList elements; // Of local arrays, which RecordPast is to hold too.
};
struct Pause {
    bool wantsStacks = false; // Even if there is only one process. Several always answer with event::StacksMerged.
};
struct Select {
    Focus focus;
};
struct SetHexadecimal {
    bool on = false;
};
struct SetSources {
    SourceSearch sources;
};
struct Console {
    QString text;
};
struct Input {
    QByteArray bytes; // With Streams::Relayed, none mean the end of the input.
};
struct Ask {
    quint64 id = 0;
    Request request;
};
struct Cancel {
    quint64 id = 0;
};

// The answer to event::LineWanted.
struct SourceLine {
    QString text;
};
// The answer to event::CompileWanted.
struct Compiled {
    quint64 id = 0;
    std::optional<CompiledFile> file; // Nothing if this machine does not have the source.
};
struct ControlProcess {
    ProcessId process;
    ProcessAction action = ProcessAction::Follow;
};

// For the first process. A run without a debugger answers with event::Interim.
struct Signal {
    int number = 0;
    bool isForGroup = false;
};
// A process without a debugger goes on alone, and its part in the run ends.
struct Release {};

} // namespace command

using Command = std::variant<command::Start, command::End, command::Resume, command::Pause, command::Select,
                             command::SetBreakpoints, command::SetHexadecimal, command::SetSources, command::Console,
                             command::Input, command::Ask, command::Cancel, command::SourceLine,
                             command::ControlProcess, command::Signal, command::Release, command::Compiled>;

enum class Remedy { Restart, Reconnect };

namespace event {

// Events before this one belong to an earlier run.
struct Began {
    int run = 0;
};
struct Progress {
    QString text;
};
struct Running {};
struct Stopped {
    Stop stop;
    Selection selection;
};
// The same stop, but the focus or the values may have changed.
struct Selected {
    Selection selection;
    QString refusal; // Why the command that led here was not carried out.
};
struct Ended {
    std::optional<Stop> exit;
    QString failure;
    bool badInput = false;
    Remedy remedy = Remedy::Restart;
};
struct BreakpointStates {
    QList<BreakpointState> states;
};
// Made, changed or deleted in the console.
struct BreakpointEdited {
    Breakpoint breakpoint;
    bool deleted = false;
};
struct Output {
    QString text;
    qint64 droppedBytes = 0; // Before the text.
    ProcessId process;       // Unless it is the first.
};
struct ConsoleText {
    QString text;
};
struct Warning {
    QString text;
};
struct Silence {
    bool silent = false;
};
// What is known of a stop at once, while the search for the rest goes on.
struct Alert {
    QString text;
};
struct Attached {
    ProcessInfo process;
};
// Only from a monitor, and never seen by a Session.
struct LineWanted {
    Place place;
};
struct CompileWanted {
    quint64 id = 0;
    CompileJob job;
};
struct Answered {
    quint64 id = 0;
    std::optional<Answer> answer;
    QString error;
};
// Only once a run has more than one. The first comes first.
struct Processes {
    QList<ProcessState> processes;
};
// From a Pause until the next Continue, whenever more is known. Then comes an empty one.
struct StacksMerged {
    MergedStacks stacks;
};
struct Logged {
    LogRow row;
};
struct GpuLogged {
    GpuLogBatch batch;
};
struct Rebuilt {
    RebuildOutcome outcome;
};
struct Compared {
    Differences differences;
};

// How a run stands that has not stopped.
struct Interim {
    Stop stop;
};
struct LaunchSaved {
    SavedLaunch saved;
};

// At the start of a launch from a file.
struct LaunchOpened {
    LaunchContents contents;
};

// The file of a FingerprintGoal has the result, or else is missing.
struct ResultFetched {
    Place calledAt;
};
struct CausesFound {
    Causes causes;
};

// With Streams::Relayed, the program has room for more.
struct InputWanted {};

} // namespace event

using Event =
    std::variant<event::Began, event::Progress, event::Running, event::Stopped, event::Selected, event::Ended,
                 event::BreakpointStates, event::BreakpointEdited, event::Output, event::ConsoleText, event::Warning,
                 event::Silence, event::Answered, event::Alert, event::Attached, event::LineWanted, event::Processes,
                 event::Logged, event::GpuLogged, event::Rebuilt, event::Compared, event::Interim, event::InputWanted,
                 event::StacksMerged, event::CompileWanted, event::LaunchSaved, event::LaunchOpened, event::CausesFound,
                 event::ResultFetched>;

template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};
template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

} // namespace warplight
