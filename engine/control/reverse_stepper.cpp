#include "engine/control/reverse_stepper.h"

#include "engine/gdb/prose.h"

namespace warplight {
namespace {

constexpr qint64 none = PastIndex::none;

GpuThread withoutKernel(const GpuThread& thread) {
    return {-1, thread.block, thread.thread};
}

QString endOfPast() {
    return Tr::tr("This is the start of the launch, and the thread's past ends here.");
}

} // namespace

void ReverseStepper::leaveTracedPass() {
    if (state_.is(Traced))
        state_.enter(Untraced, Traced);
}

void ReverseStepper::forgetRecord() {
    index_ = {};
    sides_.clear();
    leaveTracedPass();
}

Halt ReverseStepper::move(const command::Resume& resume, const ReplayState& state) {
    const std::optional<GpuThread> focus = navigator_.focus().gpu;
    const bool isAboutLaunch =
        QList{Motion::FindWriters, Motion::ToWriter, Motion::ToLastWriter, Motion::SaveLaunch}.contains(resume.motion);
    if (!focus && !isAboutLaunch)
        throw Failure(Tr::tr("The focus is on a host thread. Focus on a GPU thread first."));
    probes_.writerFinder.forgetAnswer();
    Replayer::requirePossible(state);
    const Result<Done> traceable = attempt([this] { probes_.tracer.prepare(replay_.heldLaunch()); });
    if (resume.motion != Motion::SaveLaunch)
        traceable.orThrow();
    if (state.launch != launch_ || (focus && withoutKernel(*focus) != thread_))
        forgetRecord();
    launch_ = state.launch;
    thread_ = withoutKernel(focus.value_or(thread_));
    const auto endMotion = qScopeGuard([this] {
        probes_.tracer.want(std::nullopt);
        if (state_.is(Replaying))
            state_.reset();
    });
    try {
        return resume.motion == Motion::SaveLaunch ? saveLaunch(focus && traceable) : perform(resume);
    } catch (const Interruption& interruption) {
        return interruption.halt;
    } catch (const Failure& failure) {
        if (!state_.is(Replaying))
            throw;
        warn(failure.message);
        return Halt::restingAt(Tr::tr("The launch has ended"));
    }
}

Halt ReverseStepper::perform(const command::Resume& resume) {
    if (resume.motion == Motion::FindWriters)
        return findWriters(resume.cell);
    if (resume.motion == Motion::ToWriter)
        return goToWriter(resume.cell, resume.writer);
    if (resume.motion == Motion::ToLastWriter)
        return goToLastWriter(resume.cell);
    if (resume.motion == Motion::ToStatement && index_.has(resume.statement))
        return stopBefore(resume.statement);
    const bool hasNewElements = probes_.tracer.follow(resume.elements, replay_.heldLaunch());
    const auto oldRecord = recordNumber_;
    const PastPosition from = locate();
    if (hasNewElements)
        sides_.clear();
    if (hasNewElements && recordNumber_ == oldRecord)
        record(index_.end());
    if (resume.motion == Motion::RecordPast)
        recordSides(resume.sides);
    const qint64 destination = destinationOf(resume, from);
    if (destination != none)
        return stopBefore(destination);
    const bool isOutermost = resume.motion == Motion::BackOut && from.next > 0;
    const QString why =
        isOutermost ? Tr::tr("The thread is in the kernel itself, which nothing has called.") : endOfPast();
    if (!state_.is(Replaying))
        throw Failure(why);
    warn(why);
    return stopBefore(from.current);
}

qint64 ReverseStepper::destinationOf(const command::Resume& resume, const PastPosition& from) {
    switch (resume.motion) {
    case Motion::BackOver:
        return index_.backOver(from);
    case Motion::BackInto:
        return index_.backInto(from);
    case Motion::BackOut:
        return index_.backOut(from);
    case Motion::BackToHit:
        break;
    default:
        return from.current;
    }
    if (recordedBreakpoints_ != usersBreakpoints())
        record(from.next + 1);
    PastPosition before = from;
    while (index_.previousHit(before) == none && index_.first() > 0) {
        before.next = index_.first();
        record(before.next);
    }
    const qint64 hit = index_.previousHit(before);
    if (hit != none || from.next == 0)
        return hit;
    warn(endOfPast());
    return 0;
}

Halt ReverseStepper::findWriters(const GpuCell& cell) {
    const std::optional<quint64> before = cell.block ? std::nullopt : readers_.savedValue(cell);
    const bool isInKernel = navigator_.focus().gpu.has_value();
    const PastPosition from = isInKernel ? locate() : PastPosition{.next = StatementTracer::everything};
    if (const std::optional<Halt> halt = replayer_.endPass(); halt)
        return *halt;
    probes_.writerFinder.watchReplay(cell);
    runPass({.thread = thread_, .threads = int(isInKernel)},
            Tr::tr("Looking for the writer of %1").arg(cell.expression));
    probes_.writerFinder.concludeReplay(from.next, before);
    probes_.writerFinder.end();
    return isInKernel ? stopBefore(from.current) : Halt::restingAt(Tr::tr("The launch has ended"));
}

// The agent reads the launch's inputs and its result while it holds the launch at its end.
Halt ReverseStepper::saveLaunch(bool comesBack) {
    const PastPosition from = comesBack ? attempt([this] { return locate(); }).valueOr({}) : PastPosition{};
    leaveTracedPass();
    if (const std::optional<Halt> halt = replayer_.endPass(); halt)
        return *halt;
    if (Halt halt = replayer_.adviseAtEnd(agent::Advice::SaveLaunch); halt.kind != Halt::Kind::LaunchEnded)
        return halt;
    return from.record != 0 ? stopBefore(from.current) : Halt::restingAt(Tr::tr("The launch has ended"));
}

Halt ReverseStepper::goToLastWriter(const GpuCell& cell) {
    if (const std::optional<Halt> halt = replayer_.endPass(); halt)
        return *halt;
    probes_.writerFinder.watchReplay(cell);
    runPass({.thread = thread_, .threads = 0}, Tr::tr("Looking for the writer of %1").arg(cell.expression));
    const std::optional<Writer> writer = probes_.writerFinder.lastWriterInReplay();
    if (!writer)
        throw Failure(Tr::tr("No thread has written %1 in this replay, unless with a bulk copy.").arg(cell.expression));
    return goToWriter(cell, *writer);
}

Halt ReverseStepper::goToWriter(const GpuCell& cell, const Writer& write) {
    const GpuThread writer = withoutKernel(write.thread.value_or(GpuThread{}));
    if (writer != thread_)
        forgetRecord();
    thread_ = writer;
    if (const std::optional<Halt> halt = replayer_.endPass(); halt)
        return *halt;
    probes_.writerFinder.watchReplay(cell, write);
    Halt halt = runPass({thread_}, Tr::tr("Replaying the launch"));
    if (halt.kind == Halt::Kind::LaunchEnded)
        throw Failure(
            Tr::tr("In the replay, that thread did not write there. The kernel does not do the same each time."));
    state_.enter(Traced, Replaying);
    return halt;
}

Moment ReverseStepper::readMoment(bool withValues) {
    const Focus origin = navigator_.focus();
    const QList<Frame> frames = navigator_.frames();
    const quint64 pc = frames.value(0).pc;
    Moment moment{{}, frames.value(0).usersCode && (pc == pcAtLineStart_ || prose::startsLine(debuggee_.gdb, pc))};
    for (int frame = 0; frame < frames.size(); ++frame) {
        if (!frames[frame].usersCode)
            continue;
        moment.calls << Moment::Call{frames[frame].place};
        if (!withValues)
            break;
        if (frame != navigator_.focus().frame)
            navigator_.select({origin.gpu, origin.hostThread, frame});
        moment.calls.last().locals = attempt(readers_.locals).valueOr({}).items;
    }
    return moment;
}

// Without `current`, which needs the record.
std::optional<PastPosition> ReverseStepper::countedPosition() {
    const QList<agent::TracedThread> states = state_.is(Traced) ? traps_.tracedThreads() : QList<agent::TracedThread>();
    if (states.isEmpty())
        return std::nullopt;
    const qint64 begun = states[0].count;
    // The user may have changed a value that decides the path.
    if (index_.has(begun - 1) && index_.pathAt(begun - 1) != states[0].path)
        return std::nullopt;
    return PastPosition{recordNumber_, thread_, trappedBefore_ == begun - 1 && begun > 0 ? begun - 1 : begun, none,
                        sides_.size()};
}

PastPosition ReverseStepper::locate() {
    std::optional<PastPosition> position = countedPosition();
    const Moment moment = readMoment(!position);
    if (!position)
        position = positionByValues(moment);
    const bool hasEnough = index_.first() == 0 || position->next - index_.first() >= Past::mostRows / 2;
    const bool isRecorded = index_.has(position->next) || (index_.has(position->next - 1) && !moment.isAtStartOfLine);
    if (!hasEnough || !isRecorded)
        record(position->next < Past::mostRows ? Past::mostRows : position->next + Past::mostRows / 4);
    position->current = currentStatement(index_, position->next, moment);
    if (!index_.has(position->current))
        throw Failure(Tr::tr("In the replay, this thread took another path and ended earlier."));
    return *position;
}

PastPosition ReverseStepper::positionByValues(const Moment& moment) {
    constexpr int mostRecords = 16;
    const auto isExact = [](const MomentMatch& match) { return match.statement != none && match.differing.isEmpty(); };
    MomentMatch best = findMoment(index_, moment);
    // A long thread is searched from its end, one record's length at a time.
    qint64 until = StatementTracer::everything;
    for (int round = 0; round < mostRecords && until > 0 && !isExact(best); ++round) {
        record(until);
        until = index_.first();
        const MomentMatch match = findMoment(index_, moment);
        if (best.statement == none || (match.statement != none && match.differing.size() < best.differing.size()))
            best = match;
    }
    const QString line = moment.calls.value(0).place.toString();
    if (best.statement == none || (!isExact(best) && until > 0))
        throw Failure(until > 0
                          ? Tr::tr("The stop is not among the thread's last %L1 statements, which is as far as "
                                   "Warplight searches.")
                                .arg(mostRecords * Past::mostRows)
                          : Tr::tr("In the replay, this thread took another path and never came to %1.").arg(line));
    if (!best.differing.isEmpty())
        warn(Tr::tr("This may not be the same past. In the replay, the thread came to %1 with other values in: %2. A "
                    "race, a value that you have changed, or one that was never set can do that.")
                 .arg(line, best.differing.join(", ")));
    else if (best.equals > 1)
        warn(Tr::tr(
                 "The thread comes to %1 with these same values %2 times. Warplight has taken the first for your stop.")
                 .arg(line, QString::number(best.equals)));
    return {recordNumber_, thread_, best.statement + qint64(!moment.isAtStartOfLine)};
}

void ReverseStepper::recordSides(const SideThreads& sides) {
    if (!sides.wholeWarp && !sides.other)
        return;
    const Launch launch = replay_.heldLaunch();
    const GpuThread other = sides.other.value_or(thread_);
    if (!other.block.within(launch.grid) || !other.thread.within(launch.block))
        throw Failure(Tr::tr("This launch has %1 blocks of %2 threads.")
                          .arg(launch.grid.toExtentString(), launch.block.toExtentString()));
    const quint64 first = thread_.thread.flatIn(launch.block) / warpSize * warpSize;
    const auto lanes = int(std::min<quint64>(warpSize, launch.block.volume() - first));
    sides_ = sides.other ? recordPass(other, 1, std::max(index_.end(), Past::mostRows))
                         : recordPass({-1, thread_.block, Dim3::fromFlat(first, launch.block)}, lanes,
                                      StatementTracer::everything);
    ++recordNumber_;
}

Halt ReverseStepper::stopBefore(qint64 statement) {
    const auto run = [&] {
        return runPass({.thread = thread_, .stopBefore = statement}, Tr::tr("Replaying the launch"));
    };
    Halt halt = run();
    // cuda-gdb passes over a trap that coincides with a halt of its own.
    if (halt.kind == Halt::Kind::LaunchEnded && traps_.tracedThreads().value(0).count > statement)
        halt = run();
    if (halt.kind == Halt::Kind::LaunchEnded) {
        forgetRecord();
        throw Failure(Tr::tr("In the replay, this thread took another path and ended earlier."));
    }
    if (index_.has(statement) && traps_.tracedThreads().value(0).path != index_.pathAt(statement)) {
        warn(Tr::tr(
            "This is not the same past. In the replay, the thread has taken another path, as a race can cause. It "
            "stands after as many statements as you asked for."));
        forgetRecord();
    }
    state_.enter(Traced, Replaying);
    halt.statement = statement;
    return halt;
}

Halt ReverseStepper::runPass(const StatementTracer::Request& request, const QString& progress) {
    leaveTracedPass();
    state_.enter(Replaying, Untraced, Replaying);
    if (const std::optional<Halt> halt = replayer_.endPass(); halt)
        throw Interruption{*halt};
    probes_.tracer.want(request);
    Halt halt = replayer_.runPass(progress, probes_.tracer.recordingSize());
    if (halt.kind != Halt::Kind::LaunchEnded && halt.kind != Halt::Kind::Past)
        throw Interruption{halt};
    if (halt.kind == Halt::Kind::LaunchEnded && traps_.tracedThreads().size() != request.threads)
        throw Failure(Tr::tr("The copy of the kernel could not be run. %1").arg(replay_.refusalOfHeldKernel()));
    return halt;
}

QList<Past> ReverseStepper::recordPass(const GpuThread& first, int threads, qint64 until) {
    runPass({.thread = first, .threads = threads, .recordUntil = until}, Tr::tr("Recording the thread's past"));
    QList<quint32> counts;
    for (const agent::TracedThread& state : traps_.tracedThreads())
        counts << state.count;
    return probes_.tracer.collect(counts);
}

void ReverseStepper::record(qint64 until) {
    index_ = PastIndex(recordPass(thread_, 1, until).value(0));
    recordedBreakpoints_ = usersBreakpoints();
    ++recordNumber_;
}

QList<Breakpoint> ReverseStepper::usersBreakpoints() const {
    QList<Breakpoint> list;
    for (const BreakpointEntry& entry : breakpoints_.entries())
        list << entry.wanted;
    return list;
}

PastPosition ReverseStepper::arrive(const Halt& halt, const ReplayState& state) {
    const bool isBeforeLine = halt.kind == Halt::Kind::Past
                                  ? halt.statement != none
                                  : halt.kind == Halt::Kind::Breakpoint && halt.description.isEmpty();
    pcAtLineStart_ = isBeforeLine ? navigator_.frames().value(0).pc : 0;
    if (halt.statement != none)
        trappedBefore_ = halt.statement;
    else if (navigator_.focus().gpu.has_value() && withoutKernel(*navigator_.focus().gpu) == thread_)
        trappedBefore_ = none;
    if (!state.isPossible || state.launch != launch_)
        forgetRecord();
    const std::optional<GpuThread> focus = navigator_.focus().gpu;
    std::optional<PastPosition> position = focus && withoutKernel(*focus) == thread_ ? countedPosition() : std::nullopt;
    if (position)
        position->current = currentStatement(index_, position->next, readMoment(false));
    return position && index_.has(position->current) ? *position : PastPosition{};
}

Past ReverseStepper::page(const PastRequest& request) const {
    if (request.side >= sides_.size() || index_.end() == 0)
        throw Failure(Tr::tr("Nothing has been recorded."));
    Past part = request.side < 0 ? index_.past() : sides_[request.side];
    part.rows = part.rows.mid(std::clamp<qint64>(request.from, 0, part.count) * part.rowSize,
                              PastRequest::pageRows * part.rowSize);
    return part;
}

} // namespace warplight
