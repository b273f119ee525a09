#include "engine/ptx/passes/condition_compiler.h"
#include "engine/ptx/passes/kernel_copy.h"
#include "engine/ptx/passes/probe_code.h"

namespace warplight::ptx {
namespace {

QByteArray trapCode(const DebugInfo& info, Position position, const Breakpoint& breakpoint, int slot) {
    const QString written = breakpoint.condition.trimmed();
    const Result<Expression> condition = Expression::parse(written.isEmpty() ? "1" : written);
    if (!condition)
        throw Failure(condition.error());
    Emitter out("wl" + QByteArray::number(slot) + '_' + QByteArray::number(position));
    const QByteArray done = out.newLabel();
    const Value together = out.instruction("activemask", Scalar::U32, {}, "b32");
    // These come first, since the condition may read what only that thread can.
    leaveUnlessFiltered(out, breakpoint, slot, done);
    ConditionCompiler(info, position, out).leaveUnless(*condition, done);
    out.add(trapRoutine(slot, out.newLabel(), done));
    return out.block(done, together, info.wideRegistersAt(position));
}

} // namespace

int addTrap(KernelCopy& copy, const Breakpoint& breakpoint, int slot) {
    return copy.insertAtEach(copy.survey.sitesOf(breakpoint, copy.reach), [&](const Site& site) {
        return trapCode(copy.survey.debugInfoAt(site), site.position, breakpoint, slot);
    });
}

} // namespace warplight::ptx
