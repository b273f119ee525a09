#include "engine/control/stepper.h"

#include "engine/api/text.h"
#include "engine/control/library_skipper.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"

#include <QDeadlineTimer>
#include <algorithm>

namespace warplight {

Halt Stepper::move(const command::Resume& resume) {
    const bool isInTriton = navigator_.isInTritonKernel();
    const Scope chosen = breakpoints_.options().scope;
    const Scope scope = isInTriton && chosen == Scope::Warp ? Scope::Block : chosen;
    const bool isStep = QList{Motion::Over, Motion::Into, Motion::Out, Motion::Block}.contains(resume.motion);
    if (isInTriton && isStep)
        return stepProgram(resume.motion == Motion::Block ? Motion::Over : resume.motion);
    const bool runs =
        resume.motion == Motion::Continue || (resume.motion == Motion::RunTo && !resume.destination.block);
    const bool isScoped = scope == Scope::Everything ? isStep && resume.motion != Motion::Block : isStep || runs;
    if (scope == Scope::Usual || !isScoped || !navigator_.focus().gpu)
        return moveAsUsual(resume);
    const bool hasGates = traps_.setScope(resume.motion == Motion::Block ? Scope::Block : scope);
    // A step of the debugger's own comes close enough to the two narrow scopes.
    if (!hasGates && (runs || scope == Scope::Everything))
        throw Failure(
            Tr::tr("What moves cannot be chosen in this launch. That takes a kernel with -G, and a breakpoint in "
                   "it. If the launch began before your choice, use Restart Launch."));
    return endingScope([&] { return moveWithin(scope, resume); });
}

Halt Stepper::endingScope(const std::function<Halt()>& motion) {
    const Result<Halt> halt = attempt(motion);
    if (!halt || !halt->isExit())
        traps_.endScope();
    return halt.orThrow();
}

// The debugger's own step would take each of the thousands of instructions that a line of tiles has. Only the first
// warp of a program comes to the gates.
Halt Stepper::stepProgram(Motion motion) {
    Focus leader = navigator_.focus();
    leader.gpu.value().thread = {};
    navigator_.select(leader);
    const qsizetype calls = navigator_.frames().size() - 1 - leader.frame;
    const qsizetype deepestCall = motion == Motion::Out ? std::max<qsizetype>(0, calls - 1) : calls;
    const bool hasGates = traps_.setProgramStep(motion == Motion::Into ? UINT32_MAX : quint32(deepestCall));
    if (!hasGates)
        return moveAsUsual({.motion = motion});
    return endingScope([&] { return stepByGates(motion); });
}

Halt Stepper::moveWithin(Scope scope, const command::Resume& resume) {
    if (scope == Scope::Everything)
        return stepByGates(resume.motion);
    return scope == Scope::Block && resume.motion == Motion::Over ? stepBlock() : moveAsUsual(resume);
}

// The GPU runs, and the thread traps before each of its statements.
Halt Stepper::stepByGates(Motion motion) {
    const std::optional<GpuThread> thread = navigator_.focus().gpu;
    const qsizetype depth = navigator_.frames().size() - (motion == Motion::Into ? 0 : navigator_.focus().frame);
    const Place line = navigator_.frames().value(navigator_.frames().size() - depth).place;
    if (isAtKernelEnd() || (motion == Motion::Out && depth == 1)) {
        traps_.endScope();
        return leaveKernel();
    }
    while (true) {
        Halt halt = executor_.go("-exec-continue");
        if (!halt.isArrival() || navigator_.focus().gpu != thread || debuggee_.context.pauseWanted)
            return halt;
        const qsizetype now = navigator_.frames().size();
        const bool isOnOtherLine = now == depth && navigator_.frames().first().place != line;
        if (now < depth || (motion != Motion::Out && isOnOtherLine) || (motion == Motion::Into && now > depth))
            return halt;
    }
}

Halt Stepper::moveAsUsual(const command::Resume& resume) {
    const bool onGpu = navigator_.focus().gpu.has_value();
    if (!onGpu && (resume.motion == Motion::Block || resume.motion == Motion::NextHitInThread))
        throw Failure(Tr::tr("The focus is on a host thread. Focus on a GPU thread first."));
    LibrarySkipper libraries(debuggee_, navigator_, executor_, breakpoints_.options().justMyCode);
    switch (resume.motion) {
    case Motion::Over:
        return libraries.goOut(step("-exec-next"));
    case Motion::Into:
        return !onGpu && lineLaunchesKernel() ? stepIntoLaunch() : libraries.goIn(step("-exec-step"));
    case Motion::Out:
        return onGpu && navigator_.focus().frame + 1 >= navigator_.frames().size() ? leaveKernel()
                                                                                   : libraries.goOut(stepOut());
    case Motion::JumpTo:
        return jumpTo(resume.destination);
    case Motion::Instruction:
        return executor_.go("-exec-step-instruction");
    case Motion::Block:
        return stepBlock();
    case Motion::NextHitInThread:
        return nextHitInThread();
    case Motion::RunTo:
        return runTo(resume.destination);
    default:
        return executor_.go("-exec-continue");
    }
}

bool Stepper::hasKernel(int id) const {
    return std::ranges::find(navigator_.kernels(), id, &Kernel::id) != navigator_.kernels().end();
}

bool Stepper::focusOn(const GpuThread& thread) {
    return bool(attempt([&] { navigator_.select({thread, navigator_.focus().hostThread, 0}); }));
}

// Whether a halt on the way must end the motion.
bool Stepper::isUsersBusiness(const Halt& halt) const {
    const BreakpointTable::Entry* entry = breakpoints_.find(halt.breakpoint);
    return debuggee_.context.pauseWanted || (!halt.isArrival() && !(entry && entry->isTemporary));
}

Halt Stepper::step(const QString& command) {
    if (navigator_.focus().gpu && isAtKernelEnd())
        return leaveKernel();
    // After a pause the host is usually deep in a library, where there are no lines to step.
    if (!navigator_.focus().gpu && navigator_.focus().frame > 0 && !navigator_.frames().first().usersCode) {
        if (Halt halt = returnToUsersCode(); isUsersBusiness(halt))
            return halt;
    }
    return executor_.go(command);
}

Halt Stepper::stepOut() {
    const QString function = navigator_.selection().frame.place.function;
    Halt halt = executor_.go("-exec-finish");
    halt.returned.function = function;
    return halt;
}

Halt Stepper::jumpTo(const Breakpoint& destination) {
    if (navigator_.focus().gpu || navigator_.focus().frame != 0)
        throw Failure(Tr::tr("The next statement can be set only in the innermost frame of a host thread."));
    const Frame here = navigator_.selection().frame;
    const QString function = prose::symbolAt(debuggee_.gdb, hexAddress(here.pc)).function;
    const int arrival = breakpoints_.insertTemporary(destination);
    const QList<BreakpointLocation> locations = breakpoints_.find(arrival)->locations;
    // Another function's code would run on this one's stack frame.
    for (const BreakpointLocation& location : locations) {
        const bool isInThisFunction = prose::symbolAt(debuggee_.gdb, hexAddress(location.address)).function == function;
        if (!isInThisFunction || !isSameFunction(functionNameIn(location.function), here.place.function))
            continue;
        const Halt halt = executor_.go("-exec-jump *" + hexAddress(location.address));
        return halt.breakpoint == arrival ? Halt{} : halt;
    }
    throw Failure(Tr::tr("%1 is not a line of %2, so the next statement cannot be set there.")
                      .arg(destination.location(), shortName(here.place.function)));
}

Halt Stepper::runTo(const Breakpoint& destination) {
    // On the way to one block, the hits of all the others are in the way.
    if (destination.block)
        breakpoints_.suspendAllOnGpu();
    breakpoints_.insertTemporary(destination);
    return executor_.goPastSuspended();
}

bool Stepper::lineLaunchesKernel() {
    if (!debuggee_.canSeeGpu())
        return false;
    const Reply code = debuggee_.gdb.tryRun(R"(-data-disassemble -s $pc -e "$pc+2048" -- 4)");
    for (const mi::Value& line : code["asm_insns"]) {
        if (line["line"].toInt() != navigator_.frames().value(0).place.line && !line["line_asm_insn"].children.empty())
            break;
        for (const mi::Value& instruction : line["line_asm_insn"])
            if (instruction["inst"].text.contains("__cudaPushCallConfiguration"))
                return true;
    }
    return false;
}

Halt Stepper::stepIntoLaunch() {
    // The stack inside the runtime's launch function names the kernel, whatever template or pointer led there.
    for (const char* launcher :
         {"__cudaLaunchKernel", "__cudaLaunchKernel_ptsz", "cudaLaunchKernel", "cudaLaunchKernel_ptsz"})
        attempt([&] { return breakpoints_.insertTemporary(launcher); });
    Halt halt = executor_.go("-exec-next");
    const qsizetype stub = halt.isExit() ? -1 : kernelStubFrame(navigator_.frames());
    if (isUsersBusiness(halt) || halt.isArrival() || stub < 0)
        return halt;
    const QString kernel = navigator_.frames()[stub].place.function;
    breakpoints_.removeTemporaries();
    breakpoints_.insertTemporary({0, BreakpointKind::Function, kernel});

    // Launches are asynchronous. The host goes on to its next line and is held there until the kernel starts.
    const auto isDone = [&] { return isUsersBusiness(halt) || navigator_.focus().gpu; };
    halt = returnToUsersCode();
    if (isDone())
        return halt;
    halt = executor_.go("-exec-next");
    if (isDone())
        return halt;
    debuggee_.context.progress(Tr::tr("Waiting for %1 to start").arg(kernel));
    for (QDeadlineTimer patience(3000); !patience.hasExpired() || !navigator_.kernels().isEmpty();) {
        halt = letGpuRun();
        if (isDone())
            return halt;
    }
    debuggee_.context.tell(
        event::Warning{Tr::tr("%1 did not start: its launch failed, was captured into a graph, or has no "
                              "debug information (-G).")
                           .arg(kernel)});
    return Halt{};
}

// Resumes the GPU for a moment while the host stays where it is.
Halt Stepper::letGpuRun() {
    const QString here = '*' + hexAddress(navigator_.frames().value(0).pc);
    const int parking = breakpoints_.insertTemporary(here);
    const qsizetype usersHits = std::ranges::count_if(breakpoints_.armed(), [&](const BreakpointTable::Entry& entry) {
        return !entry.isTemporary && entry.isAt(navigator_.frames().value(0).pc);
    });
    Halt halt = executor_.go("-exec-jump " + here);
    breakpoints_.removeTemporary(parking);
    const bool parked =
        !halt.isExit() && !navigator_.focus().gpu && '*' + hexAddress(navigator_.frames().value(0).pc) == here;
    return parked && (halt.breakpoint == parking || usersHits > 0) ? Halt{} : halt;
}

Halt Stepper::returnToUsersCode() {
    const int frame = usersFrame(navigator_.frames());
    if (frame == 0)
        return Halt{};
    const int landing = breakpoints_.insertTemporary(
        QString("-p %1 *%2").arg(navigator_.focus().hostThread).arg(hexAddress(navigator_.frames()[frame].pc)));
    Halt halt = executor_.go("-exec-continue");
    breakpoints_.removeTemporary(landing);
    return halt.breakpoint == landing ? Halt{} : halt;
}

bool Stepper::isAtKernelEnd() {
    if (navigator_.frames().size() != 1)
        return false;
    // Debug builds have one exit, on the last line. That line ends where the function does.
    return prose::isInLastLine(debuggee_.gdb, "$pc");
}

Halt Stepper::leaveKernel() {
    if (!debuggee_.hasHost)
        throw Failure(Tr::tr("There is no host thread to return to."));
    const int kernel = navigator_.selection().kernel.id;
    const Focus host{std::nullopt, navigator_.focus().hostThread, 0};
    debuggee_.context.progress(Tr::tr("Letting %1 finish").arg(navigator_.selection().kernel.name));
    // A kernel may be waiting for the host, so the host does not wait for ever.
    for (QDeadlineTimer patience(3000);;) {
        navigator_.select(host);
        const bool inUsersCode = usersFrame(navigator_.frames()) == 0;
        if (inUsersCode && (!hasKernel(kernel) || patience.hasExpired() || !navigator_.frames().value(0).usersCode))
            return Halt{};
        Halt halt = inUsersCode ? letGpuRun() : returnToUsersCode();
        if (!halt.isExit() && halt.breakpoint && navigator_.focus().gpu && navigator_.focus().gpu->kernel == kernel)
            breakpoints_.suspendOnGpu(halt.breakpoint);
        else if (isUsersBusiness(halt))
            return halt;
    }
}

Halt Stepper::stepBlock() {
    if (isAtKernelEnd())
        return leaveKernel();
    constexpr int mostStepsToCatchUp = 64;
    const GpuThread leader = navigator_.focus().gpu.value();
    const Frame origin = navigator_.frames().first();
    const qsizetype depth = navigator_.frames().size();
    const QList<Warp> warps = gpu_.state().warpsOf(leader.kernel, leader.block);
    QList<GpuThread> threads{leader};
    for (const Warp& warp : warps)
        if (warp.index != gpu_.state().warpOf(leader)->index)
            threads << gpu_.state().threadOf(warp, warp.activeLanes());

    const auto isOnLine = [&] {
        return navigator_.frames().size() == depth && navigator_.frames().first().place == origin.place;
    };
    const auto isBehind = [&] {
        const Frame& frame = navigator_.frames().first();
        return !isOnLine() && frame.place.function == origin.place.function && frame.pc < origin.pc;
    };
    // First every warp comes up to the line, and only then does any pass it, since it may hold a barrier.
    for (const bool passing : {false, true}) {
        for (qsizetype i = 0; i < threads.size(); ++i) {
            debuggee_.context.progress(Tr::tr("Stepping warp %1 of %2").arg(i + 1).arg(threads.size()));
            for (int steps = 0; steps < (passing ? 1 : mostStepsToCatchUp); ++steps) {
                if (!focusOn(threads[i]) || !(passing ? isOnLine() : isBehind()))
                    break;
                Halt halt = executor_.go("-exec-next");
                if (debuggee_.context.pauseWanted ||
                    (!halt.isArrival() && !(halt.breakpoint && navigator_.focus().gpu)))
                    return halt;
            }
        }
    }
    focusOn(leader);
    return Halt{};
}

Halt Stepper::nextHitInThread() {
    const GpuThread wanted = navigator_.focus().gpu.value();
    debuggee_.context.progress(Tr::tr("Skipping other warps' hits"));
    missed_.forget();
    while (true) {
        Halt halt = executor_.go("-exec-continue");
        if (halt.isExit() || !halt.breakpoint || !navigator_.focus().gpu || debuggee_.context.pauseWanted)
            return halt;
        const Focus other = navigator_.focus();
        if (other.gpu == wanted)
            return halt;
        if (!focusOn(wanted)) {
            debuggee_.context.tell(event::Warning{Tr::tr("Thread %1 of block %2 ended without another hit.")
                                                      .arg(wanted.thread.toString(), wanted.block.toString())});
            return halt;
        }
        if (const int number = missed_.breakpointHitByFocus()) {
            halt.breakpoint = number;
            return halt;
        }
        missed_.forget();
    }
}

} // namespace warplight
