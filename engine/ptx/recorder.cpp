// The part of Module that prepares a copy for a replay.
#include "engine/api/text.h"
#include "engine/protocol/mailbox.h"
#include "engine/ptx/condition_compiler.h"
#include "engine/ptx/module.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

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

} // namespace

QSet<QByteArray> Module::kernelsWith(const Breakpoint& breakpoint) const {
    QSet<QByteArray> kernels;
    for (const qsizetype position : sitesOf(breakpoint))
        kernels += calls_.kernelsReaching(calls_.functionAt(position));
    return kernels;
}

bool Module::silence() {
    static const QRegularExpression mention(R"((?<![\w$])vprintf\b)");
    bool prints = false;
    bool inDeclaration = false;
    for (QByteArray& line : lines_) {
        if (line.startsWith(".section"))
            break;
        if (line.contains("vprintf") && !line.startsWith(".file")) {
            inDeclaration |= line.startsWith(".extern");
            line = QString::fromLatin1(line).replace(mention, "warplight_silence").toLatin1();
            line = inDeclaration && line.startsWith(".extern") ? line.sliced(8) : line;
            prints = true;
        }
        if (inDeclaration && line.endsWith(';')) {
            line = line.chopped(1) + "{ .reg .b32 %wlr; mov.u32 %wlr, 0; st.param.b32 [func_retval0], %wlr; ret; }";
            inDeclaration = false;
        }
    }
    return prints;
}

// A variable has no value on the line that declares it, so that line stands for the next.
int Module::lineWithValues(const RecordingPlan& plan) const {
    const QSet<int> files = filesNamed(plan.file);
    for (const qsizetype position : sitesOf({0, BreakpointKind::Line, plan.file, plan.line})) {
        for (const Token& token : tokenize(plan.expression)) {
            const Entry* variable =
                token.kind == Token::Kind::Name ? info_.variableAt(position, token.text.toUtf8()) : nullptr;
            const int declared = variable ? info_.declarationLine(*variable) : 0;
            if (declared > plan.line)
                throw Failure(warplight::Tr::tr("“%1” is not declared until line %2.")
                                  .arg(token.text, QString::number(declared)));
            int next = INT_MAX;
            for (const Statement& statement : declared == plan.line ? statements_ : QList<Statement>())
                if (files.contains(statement.file) && statement.line > plan.line && statement.position > position)
                    next = std::min(next, statement.line);
            if (next != INT_MAX)
                return next;
        }
    }
    return plan.line;
}

void Module::addRecorder(Recording& layout, const QByteArray& kernel) {
    RecordingPlan& plan = layout.plan;
    const Result<Expression> expression = Expression::parse(plan.expression);
    if (!expression)
        throw Failure(expression.error());
    plan.line = lineWithValues(plan);
    QList<qsizetype> sites = sitesOf({0, BreakpointKind::Line, plan.file, plan.line});
    sites.removeIf([&](qsizetype site) { return !calls_.kernelsReaching(calls_.functionAt(site)).contains(kernel); });
    if (sites.isEmpty())
        throw Failure(
            warplight::Tr::tr("%1 has no code at %2.").arg(layout.kernel, Place{{}, plan.file, plan.line}.toString()));
    std::optional<Scalar> scalar;
    for (const qsizetype position : std::as_const(sites)) {
        Emitter out("wlr" + QByteArray::number(position));
        const auto number = [&](qint64 value) { return out.literal(QString::number(value) + "ul"); };
        const QByteArray done = out.newLabel();
        const auto leaveUnless = [&](const Value& holds) { out.add("@!" + out.test(holds) + " bra " + done + ';'); };
        const Value together = out.instruction("activemask", Scalar::U32, {}, "b32");
        const Value base =
            out.instruction("ld.global", Scalar::U64, {trapField(offsetof(agent::TrapRecord, recording))});
        leaveUnless(base);
        const Value block = out.binary("-", flatIndex(out, "%ctaid", "%nctaid"), number(plan.firstBlock));
        leaveUnless(out.binary("<", block, number(plan.blocks)));
        const Value index = out.binary("+", out.binary("*", block, number(qint64(layout.block.volume()))),
                                       flatIndex(out, "%tid", "%ntid"));
        const auto slot = [&](qint64 offset, qint64 size) {
            return '[' +
                   out.binary("+", out.binary("+", base, number(offset)), out.binary("*", index, number(size))).name +
                   ']';
        };
        const QByteArray counter = slot(0, 4);
        const Value arrivals = out.binary("+", out.instruction("ld.global", Scalar::U32, {counter}), out.literal("1u"));
        out.add("st.global.u32 " + counter + ", " + arrivals.name + ';');
        if (plan.pass != RecordingPlan::lastPass)
            leaveUnless(out.binary("==", arrivals, number(plan.pass)));
        const Value value = ConditionCompiler(info_, position, out).evaluate(*expression);
        if (std::exchange(scalar, value.scalar).value_or(value.scalar) != value.scalar)
            throw Failure(
                warplight::Tr::tr("The kernel comes to that line in instances of a template where “%1” has different "
                                  "types. Cast it to double.")
                    .arg(plan.expression));
        layout.element = std::array{Element::I32, Element::U32,   Element::I64,
                                    Element::U64, Element::Float, Element::Double}[size_t(value.scalar)];
        out.add("st.global." + bitsOf(value.scalar) + ' ' +
                slot(agent::recordedValuesOffset(layout.threads()), sizeOf(layout.element)) + ", " + value.name + ';');
        insertions_[position].prepend(out.block(done, together));
    }
}

} // namespace warplight::ptx
