#include "engine/causes/cause_finder.h"

#include "engine/api/source_paths.h"
#include "engine/gdb/frames.h"

#include <cmath>

namespace warplight {
namespace {

using agent::CauseOrder;
using agent::KeptKind;
using StepKind = CauseStep::Kind;

// The rounds of a loop add no steps.
constexpr qsizetype mostRounds = 40000;

// Another compilation may round in another way.
bool isSameValue(const GpuCell& cell, quint64 bits) {
    constexpr double tolerance = 1e-3;
    const quint64 other = significantBits(cell.element, bits);
    if (other == cell.bits || cell.element < Element::Half)
        return other == cell.bits;
    const double wanted = decode(cell.element, reinterpret_cast<const char*>(&cell.bits));
    const double found = decode(cell.element, reinterpret_cast<const char*>(&other));
    return (std::isnan(wanted) && std::isnan(found)) || std::abs(wanted - found) < tolerance * std::abs(wanted);
}

agent::FlowRequest watchOn(const GpuCell& cell) {
    return {.watch = cell.address, .watchSize = uint32_t(sizeOf(cell.element)), .readerRows = UINT32_MAX};
}

QString sourceNameOfRegister(const QByteArray& special) {
    static const QHash<QString, QString> names{
        {"%tid", "threadIdx"}, {"%ctaid", "blockIdx"}, {"%ntid", "blockDim"}, {"%nctaid", "gridDim"}};
    const QString whole = QString::fromLatin1(special);
    const QString name = names.value(whole.section('.', 0, 0));
    return name.isEmpty() ? whole : name + '.' + whole.section('.', 1);
}

QString notTheSame() {
    return Tr::tr("This run has not failed in the same way, so the program does not do the same each time.");
}

QString reasonToFollow(const LineFlow& line, const QString& input) {
    const LineInput& first = line.inputs.first();
    if (line.inputs.size() == 1)
        return {};
    if (first.isNotFinite)
        return Tr::tr("%1 is not finite already.").arg(input);
    if (first.deviation == 0 && first.isFarLargest)
        return Tr::tr("%1 is far larger than the line's other values from memory.").arg(input);
    return first.deviation > 0 ? Tr::tr("%1 is out of line with the neighbouring threads.").arg(input)
                               : Tr::tr("No input is out of line. This follows %1.").arg(input);
}

} // namespace

GpuThread CauseFinder::Traced::threadOf(int lane) const {
    const quint64 number = request.firstThread + quint64(lane);
    return {-1, Dim3::fromFlat(number / launch.block.volume(), launch.grid),
            Dim3::fromFlat(number % launch.block.volume(), launch.block)};
}

void CauseFinder::begin() {
    if (query_.moment == 0)
        return run_.begin(query_.failure.launches);
    const GpuCell& cell = query_.cell.value();
    agent::ProbeBox& box = agent_.probeBox();
    box.anchors[agent::writerWatch] = {cell.allocationSerial, cell.allocationSize, cell.offset};
    box.watches[agent::writerWatch].size = uint32_t(sizeOf(cell.element));
    box.writerQueryEnd = quint64(query_.moment);
    agent_.replayBox().holdSeconds = quint32(BreakOptions().replayPatienceSeconds);
}

void CauseFinder::takeLastWriter() {
    const agent::ProbeBox& box = agent_.probeBox();
    const GpuCell& cell = query_.cell.value();
    const agent::WriterRecord last = box.writers[(box.writerCount - 1) % box.writers.size()];
    if (box.writerCount == 0) {
        causes_.ending = Tr::tr("No kernel, copy or fill has changed it since it was allocated.");
    } else if (!isSameValue(cell, last.value)) {
        causes_.ending = notTheSame();
    } else if (last.kind == agent::WriterKind::Launch) {
        const auto number = qint64(last.lastLaunch);
        causes_.next = query_;
        causes_.next->moment = 0;
        causes_.next->failure.launches = {context_.history->launch(number).choice.symbol, number, number,
                                          query_.failure.launches.rank};
    } else {
        endAtHost(last.kind == agent::WriterKind::Fill ? StepKind::Fill : StepKind::Copy, last.stack, cell);
    }
    context_.tell(event::CausesFound{causes_});
}

bool CauseFinder::isLastSuspect() const {
    return qint64(run_.current().launch) >= query_.failure.launches.last;
}

void CauseFinder::search() {
    const agent::KeptOperation kept = run_.current();
    const bool isLast = isLastSuspect();
    const Result<Done> searched = attempt([&] {
        if (context_.history->launch(qint64(kept.launch)).choice.symbol != query_.failure.launches.symbol)
            throw Failure(notTheSame());
        std::optional<Lead> lead;
        if (std::optional<GpuCell> cell = query_.cell) {
            cell->address =
                context_.history->addressOfLive(cell->allocationSerial, cell->allocationSize) + cell->offset;
            lead = writerBefore(kept.index + 1, *cell);
        } else {
            lead = findFailure(kept);
        }
        if (!lead && !query_.cell && isLast)
            throw Failure(notTheSame());
        for (qsizetype round = 0; lead && causes_.steps.size() < query_.mostSteps && round < mostRounds; ++round)
            lead = follow(*lead);
        if (lead)
            causes_.ending = Tr::tr("The chain goes on, but is cut here.");
    });
    if (!searched)
        causes_.ending = searched.error();
    if (!causes_.ending.isEmpty() || causes_.next)
        context_.tell(event::CausesFound{causes_});
    run_.letGo();
}

// Only a build with -G has the names of variables.
KeptRun::Replayed CauseFinder::replayWithNames(const agent::KeptOperation& kept, const agent::FlowRequest& request) {
    const Launch launch = context_.history->launch(qint64(kept.launch));
    context_.progress(Tr::tr("Replaying a launch of %1").arg(shortName(launch.kernel)));
    KeptRun::Replayed replayed = run_.replay(kept, request);
    if (replayed.hasTrace && !replayed.isOptimised)
        return replayed;
    QString file = replayed.file.isEmpty() ? sourceOf_(launch.kernel) : replayed.file;
    if (file.isEmpty())
        file = launch.frames.value(0).place.file;
    if (!isCudaSource(file) || triedFiles_.contains(file))
        return replayed;
    triedFiles_ << file;
    const bool isRebuilt = rebuild_(file);
    return isRebuilt ? run_.replay(kept, request) : replayed;
}

// Fewer threads have room for more rows each.
std::pair<CauseFinder::Traced, int> CauseFinder::trace(const agent::KeptOperation& kept, quint64 thread) {
    Traced traced{kept, context_.history->launch(qint64(kept.launch))};
    const quint64 inBlock = thread % traced.launch.block.volume();
    for (const quint64 neighbours : {agent::FlowRequest::mostThreads, 4U}) {
        const quint64 lane = inBlock % neighbours;
        const auto threads = uint32_t(std::min(neighbours, traced.launch.block.volume() - (inBlock - lane)));
        traced.request = {.firstThread = thread - lane, .threads = threads, .isGuarded = kept.index == failingIndex_};
        traced.replayed = replayWithNames(kept, traced.request);
        if (traced.replayed.isWhole.value(qsizetype(lane)))
            return {traced, int(lane)};
        if (!traced.replayed.hasTrace)
            throw Failure(traced.replayed.refusal);
    }
    throw Failure(
        Tr::tr("A thread of %1 runs too many instructions to be followed.").arg(shortName(traced.launch.kernel)));
}

std::optional<CauseFinder::Lead> CauseFinder::findFailure(const agent::KeptOperation& kept) {
    const Finding& failure = query_.failure;
    const Launch launch = context_.history->launch(qint64(kept.launch));
    failingIndex_ = kept.index;
    const KeptRun::Replayed guarded = replayWithNames(kept, {.isGuarded = 1});
    if (!guarded.hasTrace)
        throw Failure(Tr::tr("The values in %1 cannot be followed. %2").arg(shortName(launch.kernel), guarded.refusal));
    const bool isOfCheck = failure.count > 0;
    if (!guarded.firstFailure && (!isOfCheck || qint64(kept.launch) < failure.launches.last))
        return std::nullopt;
    QList<quint64> threads;
    if (failure.thread && failure.thread->block.within(launch.grid) && failure.thread->thread.within(launch.block))
        threads << failure.thread->block.flatIn(launch.grid) * launch.block.volume() +
                       failure.thread->thread.flatIn(launch.block);
    if (guarded.firstFailure)
        threads << *guarded.firstFailure;
    for (const quint64 thread : std::as_const(threads)) {
        const auto [traced, lane] = trace(kept, thread);
        WarpFlow& flow = *traced.replayed.flow;
        const bool isAboutNumbers = failure.kind == "nan";
        const bool isFirstFailure = thread == guarded.firstFailure && !isOfCheck;
        const FlowValue value = flow.failureIn(lane, isFirstFailure ? Place() : failure.place, isAboutNumbers);
        if (value.event == ThreadFlow::none || (!isOfCheck && !flow.hasFailed(lane)))
            continue;
        const ptx::FlowSite::Kind made = flow.lane(lane).siteOf(value.event).kind;
        CauseStep step{StepKind::Failure, {}, flow.textOf(value)};
        // Buffers have other addresses in this run than in the user's, so only a distance means the same in both.
        if (const QString cell = made == ptx::FlowSite::Kind::Address ? flow.nameOfCell(value) : QString();
            !cell.isEmpty())
            step = {StepKind::Failure, cell};
        else if (made == ptx::FlowSite::Kind::Address)
            step.expression = Tr::tr("the address");
        else if (made != ptx::FlowSite::Kind::Compute)
            step = {StepKind::Failure, Tr::tr("the condition")};
        return Lead{traced, value, step};
    }
    if (isOfCheck)
        throw Failure(Tr::tr("This finding is not about a value or an address that can be followed."));
    return std::nullopt;
}

QString CauseFinder::describe(const Traced& traced, const LineInput& input) const {
    WarpFlow& flow = *traced.replayed.flow;
    const ThreadFlow& thread = flow.lane(input.value.lane);
    const ptx::FlowSite& site = thread.siteOf(input.value.event);
    QString name =
        site.kind == ptx::FlowSite::Kind::Index ? sourceNameOfRegister(site.inputs.value(0)) : input.value.name;
    if (input.kind == LineInput::Kind::Memory)
        name = flow.nameOfCell(input.value);
    if (name.isEmpty() && input.kind == LineInput::Kind::Memory)
        name = Tr::tr("a value from memory");
    if (name.isEmpty())
        name = Tr::tr("a value of line %1").arg(thread.placeOf(input.value.event).line);
    return name + " = " + flow.textOf(input.value);
}

// Of the rounds of a loop, only the oldest is kept.
void CauseFinder::addStep(const CauseStep& step) {
    const auto isSameAssignment = [&step](const CauseStep& other) {
        return step.kind == StepKind::Value && other.kind == step.kind && other.place == step.place &&
               other.expression == step.expression && other.thread == step.thread &&
               other.launch.ordinal == step.launch.ordinal && other.kernel == step.kernel;
    };
    causes_.steps.erase(std::ranges::find_if(causes_.steps, isSameAssignment), causes_.steps.end());
    causes_.steps << step;
}

std::optional<CauseFinder::Lead> CauseFinder::follow(const Lead& lead) {
    constexpr qsizetype mostOffered = 12;
    const Traced& traced = lead.traced;
    WarpFlow& flow = *traced.replayed.flow;
    const ThreadFlow& thread = flow.lane(lead.value.lane);
    LineFlow line = flow.lineOf(lead.value);
    line.inputs.resize(std::min(line.inputs.size(), mostOffered));
    CauseStep step = lead.step;
    step.place = thread.placeOf(lead.value.event);
    step.place.function = traced.launch.kernel;
    step.kernel = traced.launch.kernel;
    step.launch = traced.launch.choice;
    step.thread = traced.threadOf(lead.value.lane);
    step.arrival = thread.at(lead.value.event).arrival + 1;
    step.oddity = line.oddity;
    for (const LineInput& input : std::as_const(line.inputs))
        step.inputs << describe(traced, input);
    addStep(step);
    if (line.inputs.isEmpty()) {
        causes_.ending = Tr::tr("It comes from constants at %1.").arg(step.place.toString());
        return std::nullopt;
    }
    CauseStep& added = causes_.steps.last();
    added.followed = 0;
    added.remark = reasonToFollow(line, added.inputs.first());
    for (const CauseChoice& choice : std::as_const(query_.choices)) {
        if (choice.step != query_.stepsBefore + causes_.steps.size() - 1 || choice.input >= line.inputs.size())
            continue;
        added.followed = std::max(0, choice.input);
        added.remark = Tr::tr("You have chosen %1.").arg(added.inputs[added.followed]);
    }
    return followInput(lead, line.inputs[added.followed]);
}

std::optional<CauseFinder::Lead> CauseFinder::followInput(const Lead& lead, const LineInput& input) {
    const Traced& traced = lead.traced;
    const QString name = describe(traced, input);
    const Place launcher = traced.launch.frames.value(0).place;
    const QString launchedAt = launcher.file.isEmpty() ? QString() : launcher.toString();
    switch (input.kind) {
    case LineInput::Kind::Value:
        return Lead{
            traced, input.value, {StepKind::Value, input.value.name, traced.replayed.flow->textOf(input.value)}};
    case LineInput::Kind::Memory:
        return writerOfLoad(traced, input.value);
    case LineInput::Kind::Argument:
        causes_.ending = launchedAt.isEmpty()
                             ? Tr::tr("It comes from an argument of the launch: %1.").arg(name)
                             : Tr::tr("It comes from an argument of the launch at %1: %2.").arg(launchedAt, name);
        break;
    case LineInput::Kind::Index:
        causes_.ending = Tr::tr("It comes from the thread's place in the grid: %1.").arg(name);
        break;
    case LineInput::Kind::Unknown:
        causes_.ending = Tr::tr("%1 cannot be followed further. It comes from constant memory, from local memory that "
                                "was never written, or from several threads together.")
                             .arg(name);
        break;
    }
    return std::nullopt;
}

std::optional<CauseFinder::Lead> CauseFinder::writerOfLoad(const Traced& traced, const FlowValue& load) {
    WarpFlow& flow = *traced.replayed.flow;
    const ThreadFlow& thread = flow.lane(load.lane);
    const GpuCell cell{.expression = flow.nameOfCell(load),
                       .element = load.element,
                       .address = thread.addressOf(load.event),
                       .bits = thread.at(load.event).bits};
    agent::FlowRequest request = traced.request;
    request.watch = cell.address;
    request.watchSize = uint32_t(sizeOf(cell.element));
    request.reader = uint32_t(load.lane);
    request.readerRows = uint32_t(thread.at(load.event).access + 1);
    const KeptRun::Replayed watched = run_.replay(traced.kept, request);
    if (!watched.writes.isEmpty())
        return leadToWrite(traced.kept, watched, cell, false);
    if (cell.address & agent::sharedFlag)
        throw Failure(Tr::tr("No store has written it to shared memory. It was never set, or has come with an "
                             "asynchronous copy."));
    if (!isSameValue(cell, watched.bitsBefore))
        throw Failure(Tr::tr("Another thread of the same launch has written it, but not in the replay. They race."));
    return writerBefore(traced.kept.index, cell);
}

// Unless it `isLast` in its launch, the write is found again by counting those of its thread.
std::optional<CauseFinder::Lead> CauseFinder::leadToWrite(const agent::KeptOperation& kept,
                                                          const KeptRun::Replayed& watched, const GpuCell& cell,
                                                          bool isLast) {
    const QList<agent::FlowWrite>& writes = watched.writes;
    qsizetype chosen = writes.size() - 1;
    while (chosen >= 0 && !isSameValue(cell, writes[chosen].bits))
        --chosen;
    if (chosen < 0 || (!isLast && !watched.hasAllWrites))
        throw Failure(Tr::tr("Several writes come into question for it, and the replay does not tell which it was."));
    // Atomic updates leave a NaN as it is, so the first of them is the one that has brought it.
    const bool spreads = std::isnan(decode(cell.element, reinterpret_cast<const char*>(&cell.bits)));
    const auto leadTo = [&](qsizetype index) -> Lead {
        const quint64 number = writes[index].thread;
        const auto [traced, lane] = trace(kept, number);
        WarpFlow& flow = *traced.replayed.flow;
        const QList<int> stores = flow.storesTo(lane, cell.address);
        const qsizetype earlier = std::ranges::count(writes.first(index), number, &agent::FlowWrite::thread);
        const int event = stores.value(watched.hasAllWrites ? earlier : stores.size() - 1, ThreadFlow::none);
        if (event == ThreadFlow::none)
            throw Failure(Tr::tr("The thread that has written it takes another path each time."));
        const Element stored = flow.lane(lane).siteOf(event).element;
        const FlowValue value{lane, event, sizeOf(stored) == sizeOf(cell.element) ? cell.element : stored};
        const QString name = flow.nameOfCell(value);
        return {traced,
                value,
                {StepKind::Write, name.isEmpty() ? cell.expression : name, formatBits(cell.element, cell.bits)}};
    };
    // Threads that write at the same moment all find the winner's value there afterwards.
    const auto hasStoredOtherValue = [&cell](const Lead& lead) {
        const ThreadFlow& thread = lead.traced.replayed.flow->lane(lead.value.lane);
        const ptx::FlowSite& site = thread.siteOf(lead.value.event);
        const bool isFromRegister =
            site.inputs.value(0).startsWith('%') && sizeOf(site.element) == sizeOf(cell.element);
        return isFromRegister && !site.isUpdate && !isSameValue(cell, thread.at(lead.value.event).bits);
    };
    Lead lead = leadTo(chosen);
    while (hasStoredOtherValue(lead)) {
        --chosen;
        if (chosen < 0 || !isSameValue(cell, writes[chosen].bits))
            throw Failure(
                Tr::tr("Several writes come into question for it, and the replay does not tell which it was."));
        lead = leadTo(chosen);
    }
    const bool isUpdate = lead.traced.replayed.flow->lane(lead.value.lane).siteOf(lead.value.event).isUpdate;
    qsizetype first = chosen;
    while (isUpdate && spreads && first > 0 && isSameValue(cell, writes[first - 1].bits))
        --first;
    return first == chosen ? lead : leadTo(first);
}

// A kernel that overruns its own buffer writes one that it was never given.
std::optional<CauseFinder::Lead> CauseFinder::strayWriterBetween(quint64 older, quint64 newer, const GpuCell& cell) {
    constexpr int mostLaunches = 32;
    for (int round = 0; round < mostLaunches; ++round) {
        const agent::KeptOperation kept = run_.find(CauseOrder::FindAnyLaunch, newer, 0);
        if (kept.kind != KeptKind::Launch || kept.index <= older)
            break;
        newer = kept.index;
        const KeptRun::Replayed watched = run_.replay(kept, watchOn(cell));
        if (!watched.writes.isEmpty() && isSameValue(cell, watched.bitsAfter))
            return leadToWrite(kept, watched, cell, true);
    }
    return std::nullopt;
}

std::optional<CauseFinder::Lead> CauseFinder::writerBefore(quint64 index, GpuCell cell) {
    while (true) {
        const agent::KeptOperation kept = run_.find(CauseOrder::FindWriter, index, cell.address);
        if (std::optional<Lead> stray = strayWriterBetween(kept.index, index, cell))
            return stray;
        index = kept.index;
        if (kept.kind == KeptKind::None) {
            endAtOldestKept(cell, qint64(kept.moment));
            return std::nullopt;
        }
        if (kept.kind != KeptKind::Launch) {
            const StepKind kind = kept.kind == KeptKind::Copy   ? StepKind::Copy
                                  : kept.kind == KeptKind::Fill ? StepKind::Fill
                                                                : StepKind::Allocation;
            endAtHost(kind, kept.stack, cell);
            if (kept.source == 0)
                return std::nullopt;
            causes_.ending.clear();
            cell.address = kept.source;
            cell.expression.clear();
            continue;
        }
        KeptRun::Replayed watched = replayWithNames(kept, watchOn(cell));
        const QString refusal = watched.refusal;
        if (!watched.hasTrace)
            watched = run_.replay(kept, watchOn(cell), true);
        if (!isSameValue(cell, watched.bitsAfter))
            throw Failure(Tr::tr("Its writer is not known. It may be the host, a node of a graph, or a kernel that "
                                 "does not do the same each time."));
        if (!watched.writes.isEmpty())
            return leadToWrite(kept, watched, cell, true);
        if (watched.bitsBefore == watched.bitsAfter)
            continue;
        const Launch launch = context_.history->launch(qint64(kept.launch));
        addStep({StepKind::Write, cell.expression, formatBits(cell.element, cell.bits), launch.frames.value(0).place,
                 launch.kernel, launch.choice});
        throw Failure(Tr::tr("It comes from %1, whose values cannot be followed. %2")
                          .arg(shortName(launch.kernel),
                               refusal.isEmpty() ? Tr::tr("It has written it with a bulk or matrix store.") : refusal));
    }
}

void CauseFinder::endAtHost(StepKind kind, quint32 stack, const GpuCell& cell) {
    const Place place = context_.history->usersPlaceOf(stack);
    const QString value = formatBits(cell.element, cell.bits);
    const QString where = place.toString().isEmpty() ? Tr::tr("a line that is not known") : place.toString();
    addStep({kind, cell.expression, value, place});
    if (kind == StepKind::Allocation)
        causes_.ending = Tr::tr("No kernel, copy or fill has written it since it was allocated at %1.").arg(where);
    else if (kind == StepKind::Fill)
        causes_.ending = Tr::tr("The chain begins with a fill that wrote %1, at %2.").arg(value, where);
    else
        causes_.ending = Tr::tr("The chain begins with a copy that wrote %1, at %2.").arg(value, where);
}

void CauseFinder::endAtOldestKept(GpuCell cell, qint64 moment) {
    const std::optional<Allocation> buffer = context_.history->allocationAt(cell.address, false);
    if (!buffer || moment == 0)
        throw Failure(Tr::tr("No kernel, copy or fill is known to have written it."));
    cell.allocationSerial = buffer->serial;
    cell.allocationSize = quint64(buffer->size);
    cell.offset = cell.address - buffer->address;
    causes_.next = query_;
    causes_.next->stepsBefore += int(causes_.steps.size());
    causes_.next->cell = cell;
    causes_.next->moment = moment;
}

} // namespace warplight
