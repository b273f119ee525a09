#include "engine/instrument/fast_conditions.h"

#include "engine/api/function_names.h"
#include "engine/instrument/copy_builder.h"
#include "engine/machine/files.h"

#include <QFileInfo>
#include <bit>

namespace warplight {
namespace {

using agent::Advice;
using agent::Question;
using agent::TrapRecord;

bool wantsTrap(const BreakpointTable::Entry& entry) {
    const Breakpoint& wanted = entry.wanted;
    return entry.number && wanted.kind != BreakpointKind::Data &&
           (wanted.launch > 0 || !wanted.fullCondition().isEmpty());
}

bool mayBeOnGpu(const Breakpoint& breakpoint) {
    return breakpoint.kind == BreakpointKind::Function ||
           (breakpoint.kind == BreakpointKind::Line &&
            !QStringList{"c", "cc", "cpp", "cxx"}.contains(QFileInfo(breakpoint.subject).suffix()));
}

} // namespace

void FastConditions::markSlow(const QList<int>& numbers, const QString& reason) {
    for (const int number : numbers) {
        const BreakpointTable::Entry* entry = breakpoints_.find(number);
        if (!entry)
            continue;
        const QString note = Tr::tr("Slow: cuda-gdb evaluates it warp by warp. %1").arg(reason) +
                             (entry->wanted.launch ? ' ' + Tr::tr("Until then it stops in every launch.") : "");
        if (entry->wanted.enabled && entry->speedNote != note)
            debuggee_.context.progress(Tr::tr("Evaluating a slow condition at %1").arg(entry->wanted.location()));
        breakpoints_.noteSpeed(number, false, note);
    }
}

void FastConditions::sync() {
    QList<int> wanted;
    QList<Breakpoint> watched;
    bool countsLaunches = false;
    replay_.setOptions(breakpoints_.options());
    for (const BreakpointTable::Entry& entry : breakpoints_.entries()) {
        if (wantsTrap(entry))
            wanted << entry.number;
        if (replay_.isOn() && entry.number && entry.wanted.id != 0 && entry.wanted.enabled && mayBeOnGpu(entry.wanted))
            watched << entry.wanted;
        countsLaunches |= entry.wanted.launch > 0;
    }
    for (Copy& copy : copies_)
        arm(copy);
    if (std::exchange(watched_, watched) == watched && wanted == planned_)
        return;
    for (const int number : std::as_const(wanted)) {
        if (planned_.contains(number) || !debuggee_.canSeeGpu() || !mayBeOnGpu(breakpoints_.find(number)->wanted))
            continue;
        if (!agent_.mailbox())
            markSlow({number},
                     Tr::tr("In a kernel, it is fast only if Warplight launches the program with its agent."));
        else if (!navigator_.kernels().isEmpty())
            markSlow({number}, Tr::tr("It was set while a kernel was running, and is fast from the next launch on, or "
                                      "after Restart Launch."));
    }
    planned_ = wanted;
    if (!agent_.mailbox())
        return;
    agent_.listen();
    agent_.mailbox()->countsLaunches = countsLaunches;
    agent_.mailbox()->plan = wanted.isEmpty() && watched.isEmpty() ? 0 : ++agent_.mailbox()->lastPlan;
}

void FastConditions::renew() {
    sync();
    agent_.mailbox()->plan = ++agent_.mailbox()->lastPlan;
}

bool FastConditions::serves(int breakpoint, const QString& signal) {
    // A trap whose record was taken at an earlier halt is still reported. The program's own lies in another line.
    if (signal == "SIGTRAP")
        return navigator_.focus().gpu && isAtOwnTrap();
    if (signal == "CUDA API ERROR")
        return std::ranges::any_of(navigator_.frames(),
                                   [](const Frame& frame) { return frame.place.function == agent::workSymbol; });
    if (!agent_.isAsking(breakpoint))
        return false;
    if (isLaunchEnd(breakpoint))
        return !agent_.mailbox()->replay.wantsEnd;
    const Result<Advice> advice = attempt([&] { return advise(); });
    if (!advice) {
        markSlow(next_.breakpoints, advice.error());
        replay_.refuseModule(advice.error());
    }
    agent_.mailbox()->advice = advice ? *advice : Advice::UseOriginal;
    return true;
}

bool FastConditions::isAtOwnTrap() const {
    const Place here = navigator_.frames().value(0).place;
    return trapLines_.contains({here.file.section('/', -1), here.line}) ||
           trapLines_.contains({bareName(here.function), 0});
}

Advice FastConditions::advise() {
    switch (agent_.mailbox()->question) {
    case Question::ChosenLaunch:
        breakpoints_.insertTemporary(
            {0, BreakpointKind::Function, debuggee_.target.stopInLaunch.value_or(LaunchChoice{}).symbol});
        return Advice::UseOriginal;
    case Question::NewModule:
        return plantTraps();
    case Question::Resolved:
        return compile();
    case Question::Loaded:
        return adoptCopy();
    case Question::LoadFailed:
        throw Failure(Tr::tr("The driver would not load a copy of its module."));
    case Question::Graph:
        markSlow(planned_, Tr::tr("That holds for kernels in a graph; those launched directly are fast."));
        return Advice::UseOriginal;
    default:
        markSlow(planned_, Tr::tr("The agent could not launch a copy of one of the program's kernels."));
        return Advice::UseOriginal;
    }
}

Advice FastConditions::plantTraps() {
    next_ = {0, planned_};
    // Without the PTX, nobody knows which breakpoints are in this module. Those known to be elsewhere keep their note.
    next_.breakpoints.removeIf(
        [&](int number) { return !breakpoints_.find(number) || breakpoints_.find(number)->fast; });
    const QByteArray text =
        extractPtx(debuggee_.context, pathOf(agent::imageFile), int(agent_.mailbox()->architecture));
    module_.emplace(text);
    const auto hasFile = [this](const QString& path) { return module_->hasFile(path); };
    next_ = {};
    for (const int number : std::as_const(planned_)) {
        const BreakpointTable::Entry* entry = breakpoints_.find(number);
        const Result<int> sites = attempt([&] {
            if (next_.breakpoints.size() == agent::maxTraps)
                throw Failure(Tr::tr("One module takes at most %1 fast conditions.").arg(agent::maxTraps));
            return entry ? module_->addTrap(asCompiled(entry->wanted, hasFile), int(next_.breakpoints.size())) : 0;
        });
        if (!sites)
            markSlow({number}, sites.error());
        else if (*sites > 0)
            next_.breakpoints << number;
    }
    QList<Breakpoint> watched;
    for (const Breakpoint& breakpoint : std::as_const(watched_))
        watched << asCompiled(breakpoint, hasFile);
    const bool isWatched = replay_.watch(text, *module_, watched);
    const bool needsCopy = replay_.amend(*module_) || !next_.breakpoints.isEmpty();
    return needsCopy || isWatched ? tellVariables(needsCopy) : Advice::UseOriginal;
}

Advice FastConditions::tellVariables(bool needsCopy) {
    QByteArray names;
    for (const ptx::ModuleVariable& variable : module_->variables())
        names += char(variable.space) + (' ' + variable.name) + '\n';
    writeFile(pathOf(agent::variablesFile), names);
    return !needsCopy ? Advice::OnlyWatch : module_->hasGlobalVariables() ? Advice::Resolve : compile();
}

Breakpoint FastConditions::asCompiled(Breakpoint breakpoint, const std::function<bool(const QString&)>& hasFile) const {
    if (breakpoint.kind != BreakpointKind::Line || hasFile(breakpoint.subject))
        return breakpoint;
    const SourceSearch& sources = debuggee_.target.sources;
    for (const SourceMapping& mapping : sources.mappings)
        if (const QString built = mapping.from + breakpoint.subject.mid(mapping.to.size());
            breakpoint.subject.startsWith(mapping.to) && hasFile(built))
            breakpoint.subject = built;
    if (const QFileInfo file(breakpoint.subject);
        !hasFile(breakpoint.subject) && sources.directories.contains(file.path()))
        breakpoint.subject = file.fileName();
    return breakpoint;
}

Advice FastConditions::compile() {
    const QByteArrayList resolved = contentsOf(pathOf(agent::addressesFile)).split('\n');
    QHash<QByteArray, quint64> addresses;
    qsizetype line = 0;
    for (const ptx::ModuleVariable& variable : module_->variables())
        if (!(addresses[variable.name] = resolved.value(line++).toULongLong()) &&
            variable.space != ptx::ModuleVariable::Space::Constant)
            throw Failure(Tr::tr("The driver does not say where the module's variable %1 is.").arg(variable.name));
    debuggee_.context.progress(Tr::tr("Compiling the conditions into the kernel"));
    writeFile(pathOf(agent::copyFile),
              assemblePtx(debuggee_.context, module_->rewritten(addresses), int(agent_.mailbox()->architecture)));
    debuggee_.context.progress({});
    module_.reset();
    addressesBeforeLoad_.clear();
    for (const BreakpointTable::Entry& entry : breakpoints_.entries())
        for (const BreakpointTable::Location& location : entry.locations)
            addressesBeforeLoad_ << location.address;
    return Advice::Load;
}

Advice FastConditions::adoptCopy() {
    next_.record = agent_.mailbox()->trapRecord;
    writeRecord(next_, offsetof(TrapRecord, mark), TrapRecord::signature);
    arm(next_);
    for (const int number : std::as_const(next_.breakpoints)) {
        if (!breakpoints_.find(number))
            continue;
        const Breakpoint wanted = breakpoints_.find(number)->wanted;
        trapLines_.insert(
            {wanted.kind == BreakpointKind::Function ? bareName(wanted.subject) : wanted.subject.section('/', -1),
             wanted.line});
        breakpoints_.disableNewLocations(number, addressesBeforeLoad_);
        breakpoints_.noteSpeed(number, true, Tr::tr("Fast: the GPU evaluates it."));
    }
    copies_ << next_;
    return Advice::UseCopy;
}

void FastConditions::arm(Copy& copy) {
    quint32 armed = 0;
    for (const BreakpointTable::Entry& entry : breakpoints_.armed())
        if (const qsizetype slot = copy.breakpoints.indexOf(entry.number); slot >= 0)
            armed |= 1U << slot;
    if (armed != std::exchange(copy.armed, armed) && readRecord(copy))
        writeRecord(copy, offsetof(TrapRecord, armed), armed);
}

// Nothing once the copy's context is gone, when its memory may be the program's.
std::optional<TrapRecord> FastConditions::readRecord(const Copy& copy) {
    const Result<QByteArray> bytes = memory_.readExactly({AddressSpace::Global, copy.record}, sizeof(TrapRecord));
    TrapRecord record{};
    if (bytes && bytes->size() == sizeof record)
        std::memcpy(&record, bytes->constData(), sizeof record);
    return record.mark == TrapRecord::signature ? std::optional(record) : std::nullopt;
}

void FastConditions::writeRecord(const Copy& copy, size_t offset, quint32 value) {
    memory_.write({{AddressSpace::Global, copy.record + offset},
                   QByteArray(reinterpret_cast<const char*>(&value), sizeof value)});
}

void FastConditions::disarm() {
    for (const Copy& copy : std::exchange(copies_, {}))
        if (readRecord(copy))
            writeRecord(copy, offsetof(TrapRecord, armed), 0);
}

std::optional<FastConditions::Hit> FastConditions::takeHit() {
    // The newest copy is the likeliest, and one whose breakpoints are all gone has nothing to tell.
    for (auto copy = copies_.crbegin(); copy != copies_.crend(); ++copy) {
        const bool matters =
            std::ranges::any_of(copy->breakpoints, [&](int number) { return breakpoints_.find(number); });
        const std::optional<TrapRecord> record = matters ? readRecord(*copy) : std::nullopt;
        if (!record || record->state != TrapRecord::filled)
            continue;
        writeRecord(*copy, offsetof(TrapRecord, state), 0);
        const auto kernel = std::ranges::find(navigator_.kernels(), qint64(record->grid), &Kernel::gridId);
        if (kernel != navigator_.kernels().end() && copy->armed >> record->slot % agent::maxTraps & 1)
            return Hit{copy->breakpoints.value(record->slot),
                       {kernel->id,
                        {record->block[0], record->block[1], record->block[2]},
                        {record->thread[0], record->thread[1], record->thread[2]}},
                       record->lanes};
    }
    return std::nullopt;
}

} // namespace warplight
