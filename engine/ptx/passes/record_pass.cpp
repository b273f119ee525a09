#include "engine/api/text.h"
#include "engine/ptx/debug_info/line_values.h"
#include "engine/ptx/passes/condition_compiler.h"

namespace warplight::ptx {
namespace {

using agent::RecordingControl;

struct RecorderCode {
    QByteArray text;
    Scalar scalar{};
};

// x + X * (y + Y * z), in 64 bits.
Value flatIndex(Emitter& out, const QByteArray& position, const QByteArray& extent) {
    const auto read = [&](const QByteArray& name) {
        return out.convert(out.instruction("mov", Scalar::U32, {name}), Scalar::U64);
    };
    Value flat = read(position + ".z");
    for (const char* axis : {".y", ".x"})
        flat = out.binary("+", out.binary("*", flat, read(extent + axis)), read(position + axis));
    return flat;
}

// Each thread counts its arrivals, and writes its value at the wanted one.
RecorderCode recorderCode(Position position, const std::function<Value(Emitter&)>& evaluate,
                          const QByteArray& guard = {}) {
    Emitter out("wlr" + QByteArray::number(position));
    const auto setting = [&](size_t field) {
        return out.control(Scalar::U64, offsetof(agent::ControlBlock, recording) + field);
    };
    const QByteArray done = out.newLabel();
    const Value together = out.instruction("activemask", Scalar::U32, {}, "b32");
    out.leaveUnlessGuardHolds(guard, done);
    const Value counts = setting(offsetof(RecordingControl, address));
    out.leaveUnless(counts, done);
    const Value block =
        out.binary("-", flatIndex(out, "%ctaid", "%nctaid"), setting(offsetof(RecordingControl, firstBlock)));
    out.leaveUnless(out.binary("<", block, setting(offsetof(RecordingControl, blocks))), done);
    const Value threadsBefore = out.binary("*", block, setting(offsetof(RecordingControl, threadsPerBlock)));
    const Value thread = out.binary("+", threadsBefore, flatIndex(out, "%tid", "%ntid"));
    const auto elementOf = [&](const Value& array, Scalar scalar) {
        const Value size = out.literal(QString::number(sizeOf(scalar)));
        return '[' + out.binary("+", array, out.binary("*", thread, size)).name + ']';
    };

    const QByteArray counter = elementOf(counts, Scalar::U32);
    const Value arrivals = out.binary("+", out.instruction("ld.global", Scalar::U32, {counter}), out.literal("1u"));
    out.add("st.global.u32 " + counter + ", " + arrivals.name + ';');
    const Value pass = setting(offsetof(RecordingControl, pass));
    const Value wantsEvery = out.binary("==", pass, out.literal(QString::number(RecordingPlan::lastPass)));
    out.leaveUnless(out.binary("|", wantsEvery, out.binary("==", arrivals, pass)), done);

    const Value value = evaluate(out);
    const Value values = out.binary("+", counts, setting(offsetof(RecordingControl, valuesOffset)));
    out.add("st.global." + bitsOf(value.scalar) + ' ' + elementOf(values, value.scalar) + ", " + value.name + ';');
    return {out.block(done, together), value.scalar};
}

// 0 unless it is a local that is in scope on that line.
int declarationLineSeenFrom(const KernelCopy& copy, const QString& file, int line, const QString& name) {
    int declared = 0;
    for (const Site& site : copy.survey.sitesOf({0, BreakpointKind::Line, file, line}, copy.reach)) {
        const DebugInfo& info = copy.survey.debugInfoAt(site);
        if (const Entry* variable = info.variableAt(site.position, name.toUtf8()))
            declared = std::max(declared, info.declarationLine(*variable));
    }
    return declared;
}

// A variable has no value on the line that declares it, so that line stands for the next.
int lineWithValues(const KernelCopy& copy, const RecordingPlan& plan) {
    const Survey::Slide slide = copy.survey.slideFrom(plan.file, plan.line);
    const int line = slide.staysInFunction ? slide.line : plan.line;
    const Survey::Slide next = copy.survey.slideFrom(plan.file, line + 1);
    for (const Token& token : tokenize(plan.expression)) {
        if (token.kind != Token::Kind::Name)
            continue;
        const int declared = declarationLineSeenFrom(copy, plan.file, line, token.text);
        if (declared > line)
            throw Failure(Tr::tr("“%1” is not declared until line %2.").arg(token.text, QString::number(declared)));
        // In a Triton kernel, its scope begins only after that line.
        const bool beginsAfter =
            declared == 0 && declarationLineSeenFrom(copy, plan.file, next.line, token.text) == line;
        if (next.staysInFunction && (declared == line || beginsAfter))
            return next.line;
    }
    return line;
}

} // namespace

void addRecorder(KernelCopy& copy, Recording& layout) {
    RecordingPlan& plan = layout.plan;
    if (copy.survey.program().units[copy.kernel.unit].dwarf.isEmpty()) {
        const LineValue found = lineValueOf(copy, plan);
        layout.element = elementOf(found.value.scalar);
        return copy.insert(found.site, recorderCode(
                                           found.site.position, [&found](Emitter&) { return found.value; }, found.guard)
                                           .text);
    }
    const Result<Expression> expression = Expression::parse(plan.expression);
    if (!expression)
        throw Failure(expression.error());
    plan.line = lineWithValues(copy, plan);
    const QList<Site> sites = copy.survey.sitesOf({0, BreakpointKind::Line, plan.file, plan.line}, copy.reach);
    if (sites.isEmpty())
        throw Failure(Tr::tr("%1 has no code at %2.").arg(layout.kernel, Place{{}, plan.file, plan.line}.toString()));
    std::optional<Scalar> scalar;
    for (const Site& site : sites) {
        const RecorderCode code = recorderCode(site.position, [&](Emitter& out) {
            return ConditionCompiler(copy.survey.debugInfoAt(site), site.position, out).evaluate(*expression);
        });
        if (scalar && *scalar != code.scalar)
            throw Failure(Tr::tr("The kernel comes to that line in instances of a template where “%1” has different "
                                 "types. Cast it to double.")
                              .arg(plan.expression));
        scalar = code.scalar;
        layout.element = elementOf(code.scalar);
        copy.insert(site, code.text);
    }
}

} // namespace warplight::ptx
