#include "engine/traps/traps.h"

#include "engine/gdb/prose.h"
#include "engine/ptx/images/cubin.h"
#include "engine/ptx/passes/probe_code.h"

#include <QtEndian>

namespace warplight {
namespace {

using agent::ControlBlock;
using agent::HitRecord;
using GateScope = agent::GateControl::Scope;

static_assert(int(GateScope::Warp) == int(Scope::Warp) && int(GateScope::Block) == int(Scope::Block) &&
              int(GateScope::Everything) == int(Scope::Everything));

quint64 markOf(quint32 copy) {
    constexpr quint64 signature = 0x7761727000000000;
    return signature + copy;
}

std::array<uint32_t, 3> arrayOf(const std::optional<Dim3>& coordinates) {
    const Dim3 value = coordinates.value_or(Dim3{});
    return {value.x, value.y, value.z};
}

} // namespace

template <typename T>
void Traps::write(const Copy& copy, size_t offset, const T& value) {
    constexpr qsizetype largestWrite = 8;
    const QByteArray bytes(reinterpret_cast<const char*>(&value), sizeof value);
    for (qsizetype at = 0; at < bytes.size(); at += largestWrite)
        memory_.write({{AddressSpace::Global, copy.controlBlock + offset + quint64(at)}, bytes.mid(at, largestWrite)});
}

std::optional<ControlBlock> Traps::read(const Copy& copy) {
    constexpr qsizetype size = offsetof(ControlBlock, recording);
    const QByteArray bytes = memory_.readExactly({AddressSpace::Global, copy.controlBlock}, size).valueOr({});
    ControlBlock block{};
    if (bytes.size() == size)
        std::memcpy(&block, bytes.constData(), size);
    return block.mark == markOf(copy.number) ? std::optional(block) : std::nullopt;
}

quint32 Traps::reuse(const CopyIdentity& identity, const CopyControl& control) {
    const auto found = std::ranges::find(copies_, identity, &Copy::identity);
    if (found == copies_.end())
        return 0;
    const QList<int> unserved = found->control.breakpoints;
    found->control = control;
    assign(*found);
    updateTrapAddresses(unserved);
    return found->number;
}

void Traps::expect(quint32 number, const CopyIdentity& identity, const CopyControl& control) {
    expected_ = {number, identity, control};
    addressesBeforeLoad_.clear();
    for (const int breakpoint : control.breakpoints)
        if (const BreakpointEntry* entry = breakpoints_.find(breakpoint))
            for (const BreakpointLocation& location : entry->locations)
                addressesBeforeLoad_ << location.address;
}

bool Traps::isInCopy(quint64 address) const {
    const QString module = prose::symbolAt(debuggee_.gdb, hexAddress(address)).objectFile;
    const QList<ElfSymbol> symbols = attempt([&] { return ElfFile(module).symbols(); }).valueOr({});
    return std::ranges::any_of(symbols, [](const ElfSymbol& symbol) { return symbol.name == agent::controlSymbol; });
}

QList<int> Traps::adopt(quint64 controlBlock) {
    Copy copy = expected_;
    copy.controlBlock = controlBlock;
    write(copy, offsetof(ControlBlock, mark), markOf(copy.number));
    breakpoints_.refresh(copy.control.breakpoints);
    for (const int breakpoint : std::as_const(copy.control.breakpoints)) {
        const BreakpointEntry* entry = breakpoints_.find(breakpoint);
        QSet<quint64> addresses;
        for (const BreakpointLocation& location : entry ? entry->locations : QList<BreakpointLocation>())
            if (location.isLoaded() && !addressesBeforeLoad_.contains(location.address) && isInCopy(location.address))
                addresses << location.address;
        copy.addresses << addresses;
    }
    copies_ << copy;
    assign(copies_.last());
    return copy.control.breakpoints;
}

void Traps::assign(Copy& copy) {
    for (qsizetype slot = 0; slot < copy.control.breakpoints.size(); ++slot) {
        const BreakpointEntry* entry = breakpoints_.find(copy.control.breakpoints[slot]);
        if (entry && (entry->wanted.block || entry->wanted.thread))
            write(copy, offsetof(ControlBlock, filters) + size_t(slot) * sizeof(ControlBlock::Filter),
                  ControlBlock::Filter{arrayOf(entry->wanted.block), arrayOf(entry->wanted.thread)});
    }
    if (const std::optional<GpuThread>& thread = copy.control.writerThread)
        write(copy, offsetof(ControlBlock, filters) + agent::writerSlot * sizeof(ControlBlock::Filter),
              ControlBlock::Filter{arrayOf(thread->block), arrayOf(thread->thread)});
    if (copy.control.tracer)
        startTracer(copy, *copy.control.tracer);
    if (copy.control.recording)
        write(copy, offsetof(ControlBlock, recording), *copy.control.recording);
    arm(copy);
    updateTrapAddresses(copy.control.breakpoints);
}

void Traps::startTracer(Copy& copy, const agent::TracerControl& tracer) {
    const size_t size = offsetof(agent::TracerControl, states) + tracer.threads * sizeof(agent::TracedThread);
    for (size_t at = 0; at < size; at += sizeof(quint64))
        write(copy, offsetof(ControlBlock, tracer) + at,
              qFromUnaligned<quint64>(reinterpret_cast<const char*>(&tracer) + at));
    // The agent sets it only for a replay that records.
    write(copy, offsetof(ControlBlock, recording) + offsetof(agent::RecordingControl, address), quint64(0));
    tracing_ = copy.number;
    awaitedThread_ = tracer.stopAt != 0 ? std::optional(copy.control.tracedThread) : std::nullopt;
}

QList<agent::TracedThread> Traps::tracedThreads() {
    const auto copy = std::ranges::find(copies_, tracing_, &Copy::number);
    if (copy == copies_.end() || !copy->control.tracer)
        return {};
    const auto tracer = readValue<agent::TracerControl>(copy->controlBlock + offsetof(ControlBlock, tracer));
    return {tracer.states.begin(), tracer.states.begin() + copy->control.tracer.value().threads};
}

std::optional<Traps::Hit> Traps::takeTracersHit() {
    const auto copy = std::ranges::find(copies_, tracing_, &Copy::number);
    if (!awaitedThread_ || copy == copies_.end() || !copy->control.tracer || navigator_.kernels().isEmpty() ||
        tracedThreads().value(0).count != copy->control.tracer.value().stopAt)
        return std::nullopt;
    // A held launch is alone on the GPU.
    Hit hit{.thread = awaitedThread_.value(), .kind = Hit::Kind::Statement};
    hit.thread.kernel = navigator_.kernels().last().id;
    awaitedThread_.reset();
    return hit;
}

void Traps::updateTrapAddresses(const QList<int>& numbers) {
    for (const int number : numbers) {
        QSet<quint64> addresses;
        for (const Copy& copy : std::as_const(copies_))
            addresses += copy.addresses.value(copy.control.breakpoints.indexOf(number));
        breakpoints_.setTrapAddresses(number, addresses);
    }
}

void Traps::forget(const QList<quint32>& numbers) {
    QList<int> unserved;
    for (const Copy& copy : std::as_const(copies_))
        if (numbers.contains(copy.number))
            unserved << copy.control.breakpoints;
    copies_.removeIf([&](const Copy& copy) { return numbers.contains(copy.number); });
    unserved.removeIf([this](int number) { return !breakpoints_.find(number); });
    // The debugger has dropped the locations in those copies, and numbered the others anew.
    breakpoints_.refresh(unserved);
    updateTrapAddresses(unserved);
}

void Traps::arm() {
    for (Copy& copy : copies_)
        arm(copy);
}

void Traps::arm(Copy& copy) {
    quint32 armed = copy.control.writerThread ? 1U << agent::writerSlot : 0;
    for (qsizetype slot = 0; slot < copy.control.breakpoints.size(); ++slot) {
        const BreakpointEntry* entry = breakpoints_.find(copy.control.breakpoints.at(slot));
        const bool isSuspended =
            entry && (entry->wanted.isLogpoint() ? copy.control.isReplay : entry->isSuspendedOnGpu);
        const bool isOn = entry && entry->wanted.enabled && !isSuspended;
        if (isOn && (entry->wanted.launch == 0 || entry->wanted.launch == copy.identity.launch))
            armed |= 1U << slot;
    }
    if (armed == copy.armed)
        return;
    copy.armed = armed;
    if (read(copy))
        write(copy, offsetof(ControlBlock, armed), armed);
}

bool Traps::isAnyArmed() const {
    return std::ranges::any_of(copies_, [](const Copy& copy) { return copy.armed != 0; });
}

void Traps::dropWriterQuery() {
    for (Copy& copy : copies_)
        copy.control.writerThread.reset();
}

void Traps::disarm() {
    endScope();
    for (const Copy& copy : std::as_const(copies_))
        if (read(copy))
            write(copy, offsetof(ControlBlock, armed), quint32(0));
    copies_.clear();
}

// Each GPU numbers its grids for itself.
std::optional<GpuThread> Traps::threadOf(const Copy& copy, const HitRecord& hit) const {
    QList<Kernel> kernels = navigator_.kernels();
    kernels.removeIf([&](const Kernel& kernel) { return kernel.gridId != qint64(hit.grid); });
    if (kernels.size() > 1)
        kernels.removeIf([&](const Kernel& kernel) { return kernel.device != copy.identity.device; });
    if (kernels.isEmpty())
        return std::nullopt;
    return GpuThread{
        kernels[0].id, {hit.block[0], hit.block[1], hit.block[2]}, {hit.thread[0], hit.thread[1], hit.thread[2]}};
}

// The GPU can read the evidence in the host's memory too.
template <typename T>
T Traps::readValue(quint64 address) {
    Result<QByteArray> bytes = memory_.readExactly({AddressSpace::Global, address}, sizeof(T));
    if (!bytes)
        bytes = memory_.readExactly({AddressSpace::Host, address}, sizeof(T));
    return qFromUnaligned<T>(bytes.orThrow().constData());
}

agent::FindingRecord Traps::failureAt(const Copy& copy, quint32 site) {
    const auto control = readValue<agent::CheckControl>(copy.controlBlock + offsetof(ControlBlock, checks));
    return {copy.number, site, 0, readValue<agent::Tally>(control.tallies + site * sizeof(agent::Tally)),
            readValue<agent::Evidence>(control.evidence + site * sizeof(agent::Evidence))};
}

bool Traps::setScope(Scope scope) {
    return setGates(GateScope(scope), UINT32_MAX);
}

bool Traps::setProgramStep(quint32 deepestCall) {
    return setGates(GateScope::Program, deepestCall);
}

bool Traps::setGates(GateScope scope, quint32 deepestTrap) {
    const Kernel kernel = navigator_.selection().kernel;
    const GpuThread thread = navigator_.focus().gpu.value();
    const auto grid = quint64(kernel.gridId);
    const auto found = std::find_if(copies_.crbegin(), copies_.crend(), [&](const Copy& copy) {
        return copy.control.hasGates && read(copy) &&
               readValue<agent::GateControl>(copy.controlBlock + offsetof(ControlBlock, gate)).lastGrid == grid;
    });
    if (found == copies_.crend())
        return false;
    scoped_ = {*found, thread};
    write(*found, offsetof(ControlBlock, gate),
          agent::GateControl{.scope = scope,
                             .thread = uint32_t(thread.thread.flatIn(kernel.block)),
                             .block = arrayOf(thread.block),
                             .deepestTrap = deepestTrap,
                             .grid = grid,
                             .lastGrid = grid});
    return true;
}

void Traps::endScope() {
    const std::optional<Scoped> scoped = std::exchange(scoped_, std::nullopt);
    if (!scoped || !read(scoped->copy))
        return;
    write(scoped->copy, offsetof(ControlBlock, gate) + offsetof(agent::GateControl, scope), GateScope::Usual);
    write(scoped->copy, offsetof(ControlBlock, gate) + offsetof(agent::GateControl, hasArrived), quint32(0));
}

std::optional<Traps::Hit> Traps::takeGatesHit() {
    constexpr size_t field = offsetof(ControlBlock, gate) + offsetof(agent::GateControl, hasArrived);
    if (!scoped_ || !read(scoped_->copy) || readValue<quint32>(scoped_->copy.controlBlock + field) == 0)
        return std::nullopt;
    write(scoped_->copy, field, quint32(0));
    return Hit{.thread = scoped_->thread, .kind = Hit::Kind::Gate};
}

std::optional<Traps::Hit> Traps::takeHit() {
    if (std::optional<Hit> hit = takeGatesHit())
        return hit;
    if (std::optional<Hit> hit = takeTracersHit())
        return hit;
    // The newest copy is the likeliest, and one whose breakpoints are all gone has nothing to tell.
    for (auto copy = copies_.crbegin(); copy != copies_.crend(); ++copy) {
        const bool matters =
            copy->control.hasChecks || copy->control.writerThread ||
            std::ranges::any_of(copy->control.breakpoints, [&](int number) { return breakpoints_.find(number); });
        const std::optional<ControlBlock> block = matters ? read(*copy) : std::nullopt;
        if (!block || block->hit.state < HitRecord::Filled)
            continue;
        write(*copy, offsetof(ControlBlock, hit) + offsetof(HitRecord, state), quint32(HitRecord::Free));
        const quint32 slot = block->hit.slot;
        const std::optional<GpuThread> thread = threadOf(*copy, block->hit);
        if (thread)
            lastTrapped_ = {thread->kernel, copy->controlBlock};
        if (thread && slot >= agent::maxTraps)
            return Hit{0, *thread, block->hit.lanes, failureAt(*copy, slot - agent::maxTraps)};
        if (thread && (copy->armed >> slot & 1))
            return Hit{copy->control.breakpoints.value(slot),
                       *thread,
                       block->hit.lanes,
                       std::nullopt,
                       slot == agent::writerSlot ? Hit::Kind::WriterQuery : Hit::Kind::Breakpoint,
                       {block->hit.details[0], block->hit.details[1]}};
    }
    return std::nullopt;
}

qint64 Traps::skippedLaunchOf(int kernel) {
    if (!lastTrapped_ || lastTrapped_->kernel != kernel)
        return 0;
    const quint64 address = lastTrapped_->controlBlock + offsetof(ControlBlock, skippedLaunch);
    return attempt([&] { return readValue<qint64>(address); }).valueOr(0);
}

bool Traps::isAtOwnTrap() const {
    if (copies_.isEmpty() || !navigator_.focus().gpu)
        return false;
    const quint64 pc = navigator_.frames().value(0).pc;
    const Result<ptx::Neighbours> code = attempt([&] {
        ptx::Cubin module(prose::symbolAt(debuggee_.gdb, hexAddress(pc)).objectFile);
        return ptx::instructionsAround(module, pc);
    });
    return code && ptx::isOwnTrap(*code);
}

} // namespace warplight
