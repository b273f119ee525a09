#include "engine/control/executor.h"

#include <QRegularExpression>
#include <QScopedValueRollback>
#include <algorithm>

namespace warplight {

namespace {

// Whether a failed call is a question that its caller expects a no to, or the echo of an earlier failure.
bool isProbe(const QString& meaning, const QList<Frame>& frames) {
    static const QRegularExpression code(R"(\((?:CUresult=)?(0x[0-9a-f]+|\d+)\))");
    static const QRegularExpression nvidiasLibrary(
        R"(/lib(cublas|cudnn|cufft|curand|cusolver|cusparse|cutensor|nccl|npp)[^/]*$)");
    return isHarmlessError(code.match(meaning).captured(1).toInt(nullptr, 0)) || meaning.contains("LastError") ||
           std::ranges::any_of(frames, [](const Frame& frame) { return frame.library.contains(nvidiasLibrary); });
}

} // namespace

bool Halt::isArrival() const {
    return reason() == "end-stepping-range" || reason() == "function-finished" || reason() == "location-reached";
}

Halt Halt::arrival() {
    return {{{}, {}, {{"reason", "location-reached", {}}}}};
}

Halt Executor::go(const QString& command) {
    const Focus origin = navigator_.focus();
    const qsizetype depth = navigator_.frames().size();
    // Stepping a warp leaves all the others where they are.
    if (!origin.gpu || command == "-exec-continue") {
        if (std::optional<Halt> hit = unreportedHit())
            return *hit;
        gpuRan_ = true;
    }
    const QScopedValueRollback running(debuggee_.context.targetRunning, true);
    while (debuggee_.gdb.takeStop()) {
    }
    fast_.sync();
    debuggee_.gdb.run(command);
    Halt halt = awaitHalt();
    return isSpurious(halt) ? carryOn(command, origin, depth) : halt;
}

Halt Executor::await() {
    gpuRan_ = true;
    const QScopedValueRollback running(debuggee_.context.targetRunning, true);
    Halt halt = awaitHalt();
    return isSpurious(halt) ? carryOn("-exec-continue", {}, 0) : halt;
}

// Picks up a motion that a spurious halt has cut short.
Halt Executor::carryOn(const QString& command, const Focus& origin, qsizetype depth) {
    const bool stepping =
        command.startsWith("-exec-next") || command.startsWith("-exec-step") || command == "-exec-finish";
    while (true) {
        breakpoints_.sync();
        if (debuggee_.context.pauseWanted)
            return {{{}, {}, {{"reason", "signal-received", {}}, {"signal-name", "SIGINT", {}}}}};
        if (std::optional<Halt> hit = unreportedHit())
            return *hit;
        gpuRan_ = true;
        QString next = "-exec-continue";
        bool isLast = true;
        if (stepping && attempt([&] { return navigator_.select({origin.gpu, origin.hostThread, 0}), true; })) {
            const qsizetype wantedDepth = command == "-exec-finish" ? depth - origin.frame - 1 : depth;
            const qsizetype excess = navigator_.frames().size() - wantedDepth;
            isLast = excess <= 0 || command == "-exec-finish";
            next = excess > 0 ? "-exec-finish" : command;
            debuggee_.gdb.post(QString("-stack-select-frame %1").arg(std::max<qsizetype>(0, excess - 1)));
        }
        fast_.sync();
        debuggee_.gdb.run(next);
        Halt halt = awaitHalt();
        if (!isSpurious(halt) && (isLast || !halt.isArrival()))
            return halt;
    }
}

Halt Executor::awaitHalt() {
    // A quick step ends by itself sooner than an interrupt would help.
    constexpr int graceMs = 100;
    constexpr int deafMs = 1500;
    RunContext& context = debuggee_.context;
    QElapsedTimer clock;
    clock.start();
    QElapsedTimer sincePublish = clock;
    bool interrupted = false;
    while (true) {
        if (std::optional<mi::Value> record = debuggee_.gdb.takeStop()) {
            Halt halt{std::move(*record), 0, debuggee_.gdb.takeRemarks()};
            halt.breakpoint = (halt.record.has("wpt") ? halt.record["wpt"]["number"] : halt.record["bkptno"]).toInt();
            take(halt);
            return halt.isTrap() && navigator_.focus().gpu ? trapHit().value_or(halt) : halt;
        }
        if (!interrupted && (context.pauseWanted || (context.newBreakpoints && clock.hasExpired(graceMs)))) {
            debuggee_.gdb.post("-exec-interrupt");
            interrupted = interruptOwed_ = true;
            clock.restart();
        } else if (interrupted && context.pauseWanted && clock.hasExpired(deafMs)) {
            // cuda-gdb reads no command while it steps a warp that waits for others.
            debuggee_.gdb.interruptDebugger();
            clock.restart();
        } else if (sincePublish.hasExpired(200)) {
            breakpoints_.publishKnown();
            sincePublish.restart();
        }
        debuggee_.gdb.waitForNews();
    }
}

void Executor::take(const Halt& halt) {
    if (halt.isExit())
        return;
    navigator_.arrive(0);
    gpu_.arrive({}, breakpoints_.addresses());
    if (std::exchange(gpuRan_, false))
        for (const BreakpointTable::Entry& entry : breakpoints_.armed())
            unreported_ << entry.number;
    unreported_.remove(halt.breakpoint);
}

bool Executor::isSpurious(const Halt& halt) {
    // An interrupt that loses the race with a real halt is delivered at the next resume.
    if (halt.isInterrupt())
        return std::exchange(interruptOwed_, false) && !debuggee_.context.pauseWanted;
    if (fast_.serves(halt.breakpoint, halt.record["signal-name"].text))
        return true;
    if (halt.record["signal-name"].text == "CUDA API ERROR")
        return isProbe(halt.record["signal-meaning"].text, navigator_.frames());
    const BreakpointTable::Entry* found = breakpoints_.find(halt.breakpoint);
    if (!found || navigator_.focus().gpu)
        return false;
    const BreakpointTable::Entry entry = *found;
    return std::ranges::any_of(entry.locations, [&](const BreakpointTable::Location& location) {
        return location.address == navigator_.selection().frame.pc && breakpoints_.isStandIn(entry, location);
    });
}

std::optional<Halt> Executor::unreportedHit() {
    if (navigator_.kernels().isEmpty())
        return std::nullopt;
    if (std::optional<Halt> hit = trapHit())
        return hit;
    const Focus origin = navigator_.focus();
    for (const BreakpointTable::Entry& entry : breakpoints_.armed()) {
        if (!unreported_.remove(entry.number) || entry.locations.isEmpty())
            continue;
        for (const Warp& warp : gpu_.state().warps) {
            const QList<GpuThread> threads = threadsThatHit(entry, warp);
            if (threads.isEmpty())
                continue;
            if (!breakpoints_.countHit(entry.number))
                break;
            navigator_.select({threads.first(), origin.hostThread, 0});
            return Halt{{{}, {}, {{"reason", "breakpoint-hit", {}}}}, entry.number};
        }
    }
    if (navigator_.focus() != origin)
        navigator_.select(origin);
    return std::nullopt;
}

std::optional<Halt> Executor::trapHit() {
    const std::optional<FastConditions::Hit> hit = fast_.takeHit();
    if (!hit || !breakpoints_.countHit(hit->breakpoint))
        return std::nullopt;
    if (navigator_.focus().gpu != hit->thread)
        navigator_.select({hit->thread, navigator_.focus().hostThread, 0});
    return Halt{{{}, {}, {{"reason", "breakpoint-hit", {}}}}, hit->breakpoint, {}, hit->lanes};
}

int Executor::breakpointHitByFocus() {
    const Focus origin = navigator_.focus();
    const std::optional<Warp> warp = gpu_.state().warpOf(origin.gpu.value());
    for (const BreakpointTable::Entry& entry : breakpoints_.armed()) {
        const bool hits = warp && threadsThatHit(entry, *warp).contains(*origin.gpu);
        navigator_.select(origin);
        if (hits)
            return entry.number;
    }
    return 0;
}

// May move the focus into the warp.
QList<GpuThread> Executor::threadsThatHit(const BreakpointTable::Entry& entry, const Warp& warp) {
    if (!entry.isAt(warp.branches.first().pc) || entry.wanted.block.value_or(warp.block) != warp.block)
        return {};
    navigator_.select({gpu_.state().threadOf(warp, warp.activeLanes()), navigator_.focus().hostThread, 0});
    const QString condition = entry.wanted.fullCondition();
    QList<GpuThread> threads;
    for (const Lane& lane : lanes_.read({{condition.isEmpty() ? "1" : "(int)!!(" + condition + ')'}}).lanes)
        if (lane.state == LaneState::Active && lane.values[0].valid && lane.values[0].text.toInt(nullptr, 0) != 0)
            threads << GpuThread{warp.kernel, warp.block, lane.thread};
    return threads;
}

} // namespace warplight
