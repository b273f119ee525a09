#include "engine/ptx/condition_compiler.h"
#include "engine/ptx/kernel_copy.h"
#include "engine/ptx/trap_routine.h"

namespace warplight::ptx {
namespace {

using agent::ControlBlock;

void leaveUnlessAt(Emitter& out, const QByteArray& coordinates, size_t wanted, const QByteArray& done) {
    for (size_t axis = 0; axis < 3; ++axis) {
        const Value own = out.instruction("mov", Scalar::U32, {coordinates + '.' + "xyz"[axis]});
        out.leaveUnless(out.binary("==", own, out.control(Scalar::U32, wanted + axis * sizeof(uint32_t))), done);
    }
}

QByteArray trapCode(const DebugInfo& info, Position position, const Breakpoint& breakpoint, int slot) {
    const QString written = breakpoint.condition.trimmed();
    const Result<Expression> condition = Expression::parse(written.isEmpty() ? "1" : written);
    if (!condition)
        throw Failure(condition.error());
    Emitter out("wl" + QByteArray::number(slot) + '_' + QByteArray::number(position));
    const QByteArray done = out.newLabel();
    const Value together = out.instruction("activemask", Scalar::U32, {}, "b32");
    // These come first, since the condition may read what only that thread can.
    const size_t filter = offsetof(ControlBlock, filters) + size_t(slot) * sizeof(ControlBlock::Filter);
    if (breakpoint.block)
        leaveUnlessAt(out, "%ctaid", filter + offsetof(ControlBlock::Filter, block), done);
    if (breakpoint.thread)
        leaveUnlessAt(out, "%tid", filter + offsetof(ControlBlock::Filter, thread), done);
    ConditionCompiler(info, position, out).leaveUnless(*condition, done);
    out.add(trapRoutine(slot, out.newLabel(), done));
    return out.block(done, together, info.wideRegistersAt(position));
}

} // namespace

int addTrap(KernelCopy& copy, const Breakpoint& breakpoint, int slot) {
    QList<std::pair<Site, QByteArray>> traps;
    QString unknownName;
    for (const Site& site : copy.survey.sitesOf(breakpoint, copy.reach)) {
        // A lambda may share its line with the function around it. The debugger, too, passes over a place where the
        // condition makes no sense.
        try {
            traps.emplace_back(site, trapCode(copy.survey.debugInfoAt(site), site.position, breakpoint, slot));
        } catch (const NotInScope& failure) {
            unknownName = failure.message;
        }
    }
    if (traps.isEmpty() && !unknownName.isEmpty())
        throw Failure(unknownName);
    for (const auto& [site, code] : std::as_const(traps))
        copy.insert(site, code);
    return int(traps.size());
}

} // namespace warplight::ptx
