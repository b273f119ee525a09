#include "engine/api/text.h"
#include "engine/ptx/passes/condition_compiler.h"
#include "engine/ptx/passes/probe_code.h"
#include "engine/ptx/passes/probes.h"

namespace warplight::ptx {
namespace {

QByteArray logCode(const DebugInfo& info, Position position, const Breakpoint& logpoint, int slot, int number,
                   QList<ValueForm>& forms) {
    Emitter out("wll" + QByteArray::number(slot) + '_' + QByteArray::number(position));
    const QByteArray done = out.newLabel();
    const Value together = out.instruction("activemask", Scalar::U32, {}, "b32");
    const Value armed = out.control(Scalar::U32, offsetof(agent::ControlBlock, armed));
    out.leaveUnless(out.binary("&", armed, out.literal(QString("%1u").arg(1U << slot))), done);
    leaveUnlessFiltered(out, logpoint, slot, done);
    ConditionCompiler compiler(info, position, out);
    if (!logpoint.condition.trimmed().isEmpty())
        compiler.leaveUnless(Expression::parse(logpoint.condition).orThrow(), done);
    QList<Value> values;
    for (const QString& expression : logpoint.logged) {
        values << compiler.evaluate(Expression::parse(expression).orThrow());
        forms << formOf(expression, values.last());
    }
    writeLogEntry(out, LogPart::Rows, number, values, done);
    return out.block(done, together, info.wideRegistersAt(position));
}

} // namespace

ValueForm formOf(const QString& name, const Value& value) {
    return {name, elementOf(value.scalar), value.pointee != nullptr};
}

void addLogpoint(KernelCopy& copy, const Breakpoint& logpoint, int slot, QList<LogSite>& sites) {
    if (logpoint.logged.size() > agent::LogEntry::mostValues)
        throw Failure(Tr::tr("A logpoint in a kernel takes at most %1 expressions.").arg(agent::LogEntry::mostValues));
    QList<LogSite> added = sites;
    copy.insertAtEach(copy.survey.sitesOf(logpoint, copy.reach), [&](const Site& site) {
        LogSite described{logpoint.id, copy.survey.placeAt(site)};
        QByteArray code =
            logCode(copy.survey.debugInfoAt(site), site.position, logpoint, slot, int(added.size()), described.values);
        added << described;
        return code;
    });
    sites = added;
}

} // namespace warplight::ptx
