#pragma once

#include "engine/control/comparer.h"
#include "engine/control/late_debugger.h"
#include "engine/control/reverse_stepper.h"
#include "engine/control/stepper.h"
#include "engine/control/stop_reader.h"
#include "engine/cuda/cell_reader.h"
#include "engine/cuda/code_reader.h"
#include "engine/cuda/memory_reader.h"
#include "engine/cuda/variable_reader.h"
#include "engine/diagnosis/build_advice.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/run_context.h"
#include "engine/launch_file/launch_saving.h"
#include "engine/python/launch_tensor_reader.h"
#include "engine/triton/triton_kernels.h"

namespace warplight {

// One run of the debugger, from its start to the target's end. Does one job at a time.
class Backend : public QObject {
    Q_OBJECT
public:
    Backend(RunContext& context, const Target& target);
    ~Backend() override;

    // Set once the target has ended.
    const std::optional<Stop>& exit() const { return exit_; }
    Selection selection() const { return python_.selection(); }

    void start(bool hexadecimal);
    // cuda-gdb falls back to the innermost frame whenever it lists warps, even without a change of focus.
    void beginJob() {
        if (navigator_.focus().frame > 0)
            navigator_.restoreFrame();
    }
    // A call from a pane would run the program behind the user's back, and a read from nowhere would give zeros.
    template <typename R>
    typename R::Answer read(const R& request) {
        allowCalls(false);
        const auto restore = qScopeGuard([this] { allowCalls(true); });
        const auto fence = hostMap_.fence();
        return answer(request);
    }
    // Before a detach: leaves nothing in the process that needs a debugger.
    void release();

    void perform(const command::Resume& resume);
    void perform(const command::SetBreakpoints&) { breakpoints_.sync(); }
    void perform(const command::Select& select);
    void perform(const command::SetHexadecimal& setting);
    void perform(const command::SetSources& setting);
    void perform(const command::Console& command);

    Variables answer(const LocalsRequest& request);
    Variables answer(const EvaluateRequest& request);
    Variables answer(const ChildrenRequest& request);
    Done answer(const AssignRequest& request) {
        replay_.noteEdit();
        variables_.assign(request);
        return {};
    }
    Stacks answer(const StacksRequest& request);
    RankStack answer(const RankStackRequest& request);
    Modules answer(const ModulesRequest&) { return readModules(debuggee_); }
    GpuState answer(const GpuStateRequest&) { return gpu_.state(); }
    Lanes answer(const LanesRequest& request) { return lanes_.read(request); }
    BufferInfo answer(const BufferRequest& request);
    Memory answer(const ReadMemoryRequest& request) { return memory_.read(request); }
    Done answer(const WriteMemoryRequest& request) {
        replay_.noteEdit();
        variables_.forgetValues();
        memory_.write(request);
        return {};
    }
    Registers answer(const RegistersRequest&) { return code_.registers(); }
    Listing answer(const ListingRequest& request) { return request.ptx ? code_.ptx() : code_.machineCode(); }
    SourceFiles answer(const SourceFilesRequest& request);
    Functions answer(const FunctionsRequest& request) { return usersFunctions(gdb_, request); }
    Past answer(const PastRequest& request) { return reverseStepper_.page(request); }
    GpuCell answer(const LocateRequest& request) { return cells_.locate(request); }
    Writers answer(const WritersRequest&) { return probes_.writerFinder.answer(); }
    LaunchTensors answer(const LaunchTensorsRequest& request) { return launchTensors_.read(request, stop_); }
    Done answer(const SaveDumpRequest& request);

signals:
    void debuggerEnded();

private:
    Halt runWithLateDebugger();
    void adoptChild();
    void noticeNewProgram();
    void allowCalls(bool allowed);
    // At a halt that the user does not see.
    Variables readInPassing(const QStringList& expressions);
    Variables readLocalsInPassing();
    void runUntilStop(const std::function<Halt()>& motion);
    void announce(const Stop& stop, const Halt& halt = {});
    void changeCode(const command::Resume& resume);
    Halt saveLaunch(const QString& file);
    void beginGoal(const RunGoal& goal);
    void beginSearch(const RunGoal& goal);
    void endSearch();
    void addReplaysFindings(Stop& stop) const;
    void sayHowLongItLasts(const QString& command);
    void onNotification(const QByteArray& name, const mi::Value& results);

    RunContext& context_;
    Connection gdb_;
    Debuggee debuggee_;
    Navigator navigator_{debuggee_};
    BuildAdvice advice_{debuggee_, navigator_};
    HostMap hostMap_{debuggee_};
    DevicePointers pointers_{debuggee_, navigator_, hostMap_};
    VariableReader variables_{debuggee_, pointers_};
    MemoryReader memory_{debuggee_, pointers_};
    CellReader cells_{debuggee_, navigator_, pointers_, memory_};
    python::PythonFocus python_{debuggee_, navigator_, memory_};
    python::LaunchTensorReader launchTensors_{debuggee_, navigator_, memory_, python_};
    GpuReader gpu_{debuggee_, navigator_};
    LaneReader lanes_{debuggee_, navigator_, pointers_};
    CodeReader code_{debuggee_, navigator_, lanes_};
    BreakpointTable breakpoints_{debuggee_};
    AgentLink agent_{context_, debuggee_.target, &gdb_};
    DebugImages images_{context_, debuggee_.target, agent_};
    Checker checker_{context_, debuggee_.target};
    Rebuilder rebuilder_{context_, debuggee_.target, debuggee_.pid, agent_, images_};
    triton::TritonKernels triton_{debuggee_, breakpoints_, agent_, images_};
    FaultGuard guard_{agent_, debuggee_.target};
    LaunchSaving saving_{context_, debuggee_.target, agent_, images_};
    Replay replay_{debuggee_, agent_, images_, rebuilder_};
    Traps traps_{debuggee_, navigator_, breakpoints_, memory_};
    Probes probes_{debuggee_, agent_, images_};
    BreakpointCopies breakpointCopies_{debuggee_, navigator_, breakpoints_, agent_, images_, traps_, probes_.watches};
    CopyPipeline pipeline_{
        context_,
        agent_,
        images_,
        {&rebuilder_, &triton_, &breakpointCopies_, &probes_, &guard_, &replay_, &checker_, &saving_}};
    Instrumenter instrumenter_{debuggee_, breakpoints_, agent_,  pipeline_, breakpointCopies_,
                               traps_,    replay_,      probes_, rebuilder_};
    MissedHits missed_{debuggee_, navigator_, breakpoints_,         gpu_,  lanes_,
                       traps_,    checker_,   probes_.writerFinder, guard_};
    Logger logger_{debuggee_, navigator_, breakpoints_,
                   [this](const QStringList& expressions) { return readInPassing(expressions); }};
    PythonStops pythonStops_{debuggee_, breakpoints_, logger_, python_};
    Executor executor_{debuggee_,     navigator_, breakpoints_, gpu_,     missed_,
                       instrumenter_, traps_,     logger_,      checker_, pythonStops_};
    LateDebugger late_{debuggee_, breakpoints_, agent_, instrumenter_, pythonStops_};
    Stepper stepper_{debuggee_, navigator_, breakpoints_, gpu_, executor_, missed_, traps_};
    Replayer replayer_{debuggee_, navigator_, breakpoints_, executor_, missed_, instrumenter_, replay_};
    Comparer comparer_{debuggee_, agent_, images_, rebuilder_, replay_, replayer_};
    ReverseStepper reverseStepper_{
        debuggee_,
        navigator_,
        breakpoints_,
        replayer_,
        replay_,
        probes_,
        traps_,
        {[this] { return readLocalsInPassing(); }, [this](const GpuCell& cell) { return cells_.savedValueOf(cell); }}};
    StopReader stops_{debuggee_, navigator_, breakpoints_, gpu_, lanes_, hostMap_, memory_};
    QString changedSetting_; // By the last command of the Console.
    Stop stop_;
    Halt halt_;                                       // That has led to it.
    std::optional<command::SetBreakpoints> heldBack_; // While the run heads for a goal.
    std::optional<Stop> exit_;
    qint64 launchedGroup_ = 0;
};

// Runs the program to its end without a debugger, with checks or for a goal that needs none.
Stop runChecked(RunContext& context, const Target& target);

} // namespace warplight
