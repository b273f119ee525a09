// Each function finds out when it begins whether its thread is traced, and keeps that in a predicate. Every other
// thread jumps over the code before a statement. That code has no loop, so ptxas brings the lanes together after it.
#include "engine/api/text.h"
#include "engine/ptx/passes/condition_compiler.h"
#include "engine/ptx/passes/probe_code.h"
#include "engine/ptx/passes/probes.h"

namespace warplight::ptx {
namespace {

using agent::ControlBlock;
using agent::TracedThread;
using agent::TracerControl;
using agent::TraceRow;

// Past this, ptxas would take minutes.
constexpr qsizetype mostSites = 4000;
constexpr qsizetype mostVariables = 56;

constexpr const char* registers = R"(
    .reg .pred %wl_traced, %wl_records, %wl_keeps, %wl_is;
    .reg .b32 %wl_count, %wl_path, %wl_depth, %wl_outer, %wl_mask, %wl_until, %wl_stop, %wl_index, %wl_resumed;
    .reg .b64 %wl_state, %wl_rows, %wl_row, %wl_loaded, %wl_other;
)";

// The rows' size is filled in last, when all sites are known.
constexpr const char* statementCode = R"(
    @!%wl_traced bra <done>;
    ld.global.v2.u32 {%wl_count, %wl_path}, [%wl_state];
    and.b32 %wl_index, %wl_count, %wl_mask;
    add.u32 %wl_count, %wl_count, 1;
    mad.lo.u32 %wl_path, %wl_path, 16777619, <site>;
    st.global.v2.u32 [%wl_state], {%wl_count, %wl_path};
    setp.ne.u32 %wl_is, %wl_count, %wl_stop;
    @%wl_is bra <done>_on;
    brkpt;
    // As in trap_routine.cpp, this register's name tells the trap from a program's own.
    ld.volatile.global.u32 %wl_resumed, [%wl_state];
<done>_on:
    setp.le.and.u32 %wl_keeps, %wl_count, %wl_until, %wl_records;
    @!%wl_keeps bra <done>;
    mad.wide.u32 %wl_row, %wl_index, <size>, %wl_rows;
    st.global.v4.u32 [%wl_row], {%wl_count, %wl_path, %wl_depth, <site>};
    st.global.v2.u64 [%wl_row+16], {0, 0};
    st.global.v2.u64 [%wl_row+32], {0, 0};
)";

// A generic address becomes a global one, an offset with agent::sharedFlag, or 0 for local memory.
constexpr const char* loadCode = R"(
    isspacep.shared %wl_is, <address>;
    cvta.to.shared.u64 %wl_other, <address>;
    and.b64 %wl_other, %wl_other, 0xffffff;
    or.b64 %wl_other, %wl_other, <flag>;
    selp.b64 %wl_loaded, %wl_other, 0, %wl_is;
    isspacep.global %wl_is, <address>;
    selp.b64 %wl_loaded, <address>, %wl_loaded, %wl_is;
    st.global.u64 <field>, %wl_loaded;
)";

Value tracerSetting(Emitter& out, size_t field) {
    return out.control(Scalar::U32, offsetof(ControlBlock, tracer) + field);
}

QByteArray tracerPrologue(int rowSize) {
    Emitter out("");
    const auto read = [&out](const char* name) { return out.instruction("mov", Scalar::U32, {name}).name; };
    const auto assign = [&out](const QByteArray& name, size_t field) {
        out.add("mov.u32 " + name + ", " + tracerSetting(out, field).name + ';');
    };
    const Value row = out.instruction("mad.lo", Scalar::U32, {read("%tid.z"), read("%ntid.y"), read("%tid.y")});
    const Value flat = out.instruction("mad.lo", Scalar::U32, {row.name, read("%ntid.x"), read("%tid.x")});
    const Value own = out.binary("-", flat, tracerSetting(out, offsetof(TracerControl, firstThread)));
    const QByteArray isThere = isInBlock(out, offsetof(ControlBlock, tracer) + offsetof(TracerControl, block));
    out.add("setp.lt.and.u32 %wl_traced, " + own.name + ", " +
            tracerSetting(out, offsetof(TracerControl, threads)).name + ", " + isThere + ';');
    assign("%wl_mask", offsetof(TracerControl, rowMask));
    assign("%wl_until", offsetof(TracerControl, recordUntil));
    assign("%wl_stop", offsetof(TracerControl, stopAt));

    const size_t states = offsetof(ControlBlock, tracer) + offsetof(TracerControl, states);
    const Value control = out.instruction("mov", Scalar::U64, {agent::controlSymbol});
    out.add("mad.wide.u32 %wl_state, " + own.name + ", " + QByteArray::number(sizeof(TracedThread)) + ", " +
            control.name + ";\nadd.u64 %wl_state, %wl_state, " + QByteArray::number(states) + ';');
    const Value recording =
        out.control(Scalar::U64, offsetof(ControlBlock, recording) + offsetof(agent::RecordingControl, address));
    const Value rowsBefore = out.instruction("mad.lo", Scalar::U32, {own.name, "%wl_mask", own.name});
    out.add("mad.wide.u32 %wl_rows, " + rowsBefore.name + ", " + QByteArray::number(rowSize) + ", " + recording.name +
            ";\nsetp.ne.and.u64 %wl_records, " + recording.name + ", 0, %wl_traced;\nmov.pred %wl_keeps, 0;");
    const QByteArray depth = fieldOf("%wl_state", offsetof(TracedThread, depth));
    out.add("@%wl_traced ld.global.u32 %wl_outer, " + depth + ";\nadd.u32 %wl_depth, %wl_outer, 1;");
    out.add("@%wl_traced st.global.u32 " + depth + ", %wl_depth;");
    return registers + out.scope();
}

QByteArray tracerEpilogue(const Statement& leaving) {
    const QByteArray guard = leaving.guard().toByteArray();
    const QByteArray test =
        guard.isEmpty() ? "mov.pred %wl_is, %wl_traced;\n" : "and.pred %wl_is, %wl_traced, " + guard.sliced(1) + ";\n";
    return test + "@%wl_is st.global.u32 " + fieldOf("%wl_state", offsetof(TracedThread, depth)) + ", %wl_outer;\n";
}

class Tracer {
public:
    Tracer(KernelCopy& copy, const IsUsersFile& isUsers, Past& layout, const QStringList& elements)
        : copy_(copy), isUsers_(isUsers), layout_(layout), elements_(elements) {}

    void apply(const QList<Breakpoint>& breakpoints) {
        layout_.sites.clear();
        for (const FunctionId id : copy_.functionsInOrder())
            survey(id);
        qsizetype variables = 0;
        for (const PastSite& site : std::as_const(layout_.sites))
            variables = std::max(variables, site.variables.size());
        layout_.rowSize = int(sizeof(TraceRow) + size_t(variables + variables % 2) * sizeof(uint64_t));
        for (const FunctionId id : std::as_const(traced_))
            copy_.insert({id, startOf(copy_.survey.functionOf(id))}, tracerPrologue(layout_.rowSize));
        for (auto [site, code] : std::as_const(insertions_))
            copy_.insert(site, code.replace("<size>", QByteArray::number(layout_.rowSize)));
        for (qsizetype index = 0; index < breakpoints.size(); ++index)
            if (breakpoints[index].enabled && !breakpoints[index].cell)
                attempt([&] { markHits(breakpoints[index], int(index)); });
    }

private:
    // Where the walk through one function has got to.
    struct Walk {
        FunctionId function;
        bool hasBranched = false;
        bool isInUsersLine = false;
        QSet<const Entry*> entered;
        QHash<const Entry*, int> furthestLine;
    };

    void survey(FunctionId id) {
        using Kind = Statement::Kind;
        const qsizetype sitesBefore = layout_.sites.size();
        QList<std::pair<Site, QByteArray>> exits;
        Walk walk{id};
        QHash<Position, SourcePoint> starts;
        for (const StatementStart& start : statementsOf(copy_.survey, id, isUsers_))
            starts[start.site.position] = start.source;
        for (const Statement& statement : copy_.survey.functionOf(id).body) {
            const Site here{id, statement.position};
            walk.hasBranched |= statement.kind == Kind::Label && endsBasicBlock(statement);
            if (starts.contains(here.position))
                beginStatement(walk, here, starts.take(here.position));
            if (statement.is(Opcode::Ret))
                exits.emplace_back(here, tracerEpilogue(statement));
            if (walk.isInUsersLine && statement.guard().isEmpty())
                noteLoad(here, statement);
        }
        if (layout_.sites.size() == sitesBefore)
            return;
        traced_ << id;
        insertions_ << exits;
    }

    void beginStatement(Walk& walk, const Site& site, const SourcePoint& source) {
        const DebugInfo& info = copy_.survey.debugInfoAt(site);
        const Entry* function = info.functionAt(site.position);
        const QString file = copy_.survey.pathOf(site.function.unit, source.file);
        if (layout_.sites.size() == mostSites)
            throw Failure(Tr::tr("The kernel has more than %L1 statements of your own code.").arg(mostSites));
        PastSite described{{QString::fromUtf8(info.nameOf(*function)), file, source.line},
                           info.inlineDepthOf(*function)};
        described.function = functions_.value(function, int(functions_.size()));
        functions_[function] = described.function;
        described.isEntry = !walk.entered.contains(function) && !walk.hasBranched;
        // A loop's variable is declared on the line to which the loop comes back.
        const bool comesBack = walk.furthestLine.value(function) > source.line;
        QByteArray code = QByteArray(statementCode).replace("<site>", QByteArray::number(layout_.sites.size()));
        code += snapshot(site, source.line + int(comesBack), described);
        code += "<done>:\n";
        insertions_.emplace_back(site, code.replace("<done>", "$wls_" + QByteArray::number(site.position)));
        layout_.sites << described;

        walk.entered << function;
        walk.furthestLine[function] = std::max(walk.furthestLine.value(function), source.line);
        walk.isInUsersLine = true;
    }

    // Of the variables that are declared above that line.
    QByteArray snapshot(const Site& site, int line, PastSite& described) const {
        const DebugInfo& info = copy_.survey.debugInfoAt(site);
        Emitter out("");
        ConditionCompiler compiler(info, site.position, out);
        QList<const Entry*> locals = info.localsAt(site.position);
        std::ranges::stable_sort(locals, {}, [&info](const Entry* local) { return info.declarationLine(*local); });
        locals.removeIf([&](const Entry* local) {
            return info.variableAt(site.position, info.nameOf(*local)) != local || info.declarationLine(*local) >= line;
        });
        const auto store = [&](const QString& name) {
            const Result<Value> value = attempt([&] { return compiler.evaluate(Expression::parse(name).orThrow()); });
            if (!value)
                return;
            const size_t field = sizeof(TraceRow) + size_t(described.variables.size()) * sizeof(uint64_t);
            out.add("st.global." + bitsOf(value->scalar) + ' ' + fieldOf("%wl_row", field) + ", " + value->name + ';');
            described.variables << formOf(name, *value);
        };
        for (const Entry* local : std::as_const(locals))
            for (const QString& name : compiler.numbersIn(*local))
                if (described.variables.size() < mostVariables)
                    store(name);
        for (const QString& name : elements_) {
            const auto holdsIt = [&](const Entry* local) {
                return attempt([&] { return compiler.isPartOf(*local, Expression::parse(name).orThrow()); })
                    .valueOr(false);
            };
            if (std::ranges::count(described.variables, name, &ValueForm::name) == 0 &&
                std::ranges::any_of(locals, holdsIt))
                store(name);
        }
        return out.scope();
    }

    void noteLoad(const Site& site, const Statement& instruction) {
        const Access access = instruction.is(Opcode::Ld) ? accessesOf(instruction).value(0) : Access{};
        QList<Element>& loads = layout_.sites.last().loads;
        const std::optional<Element> element = elementLoadedBy(instruction);
        Emitter out("");
        const std::optional<Value> address = access.size > 0 ? genericAddressOf(out, access) : std::nullopt;
        if (!address || !element || loads.size() == TraceRow::mostLoads)
            return;
        const size_t field = offsetof(TraceRow, loads) + size_t(loads.size()) * sizeof(uint64_t);
        out.add(QByteArray(loadCode)
                    .replace("<address>", address->name)
                    .replace("<flag>", QByteArray::number(agent::sharedFlag))
                    .replace("<field>", fieldOf("%wl_row", field)));
        const QByteArray done = "$wla_" + QByteArray::number(site.position);
        insertions_.emplace_back(site, "@!%wl_keeps bra " + done + ";\n" + out.scope() + done + ":\n");
        loads << *element;
    }

    static std::optional<Element> elementLoadedBy(const Statement& instruction) {
        static const QHash<QByteArray, Element> elements{
            {"s8", Element::I8},   {"u8", Element::U8},   {"s16", Element::I16},    {"u16", Element::U16},
            {"s32", Element::I32}, {"u32", Element::I32}, {"f32", Element::Float},  {"b32", Element::U32},
            {"s64", Element::I64}, {"u64", Element::I64}, {"f64", Element::Double}, {"b64", Element::U64}};
        const QByteArray type = instruction.is(Opcode::Ld) ? instruction.mnemonic().type().name : QByteArray();
        return elements.contains(type) ? std::optional(elements[type]) : std::nullopt;
    }

    void markHits(const Breakpoint& breakpoint, int number) {
        QList<Site> sites = copy_.survey.sitesOf(breakpoint, copy_.reach);
        sites.removeIf([this](const Site& site) { return !traced_.contains(site.function); });
        const QString condition = breakpoint.fullCondition();
        copy_.insertAtEach(sites, [&](const Site& site) {
            Emitter out("wlh" + QByteArray::number(number) + '_' + QByteArray::number(site.position));
            const QByteArray done = out.newLabel();
            const Value together = out.instruction("activemask", Scalar::U32, {}, "b32");
            out.add("@!%wl_keeps bra " + done + ';');
            ConditionCompiler(copy_.survey.debugInfoAt(site), site.position, out)
                .leaveUnless(Expression::parse(condition.isEmpty() ? "1" : condition).orThrow(), done);
            out.add("st.global.u64 " + fieldOf("%wl_row", offsetof(TraceRow, isHit)) + ", 1;");
            return out.block(done, together);
        });
    }

    KernelCopy& copy_;
    const IsUsersFile& isUsers_;
    Past& layout_;
    const QStringList& elements_;
    QList<FunctionId> traced_;
    QHash<const Entry*, int> functions_;
    QList<std::pair<Site, QByteArray>> insertions_;
};

} // namespace

void addTracer(KernelCopy& copy, const IsUsersFile& isUsers, const QList<Breakpoint>& breakpoints, Past& layout,
               const QStringList& elements) {
    Tracer(copy, isUsers, layout, elements).apply(breakpoints);
}

} // namespace warplight::ptx
