#include "engine/ptx/passes/probe_code.h"

namespace warplight::ptx {
namespace {

using agent::ControlBlock;
using agent::GpuLog;
using agent::LogControl;
using agent::LogEntry;

Value special(Emitter& out, const QByteArray& name) {
    return out.instruction("mov", Scalar::U32, {name});
}

Value logSetting(Emitter& out, Scalar scalar, size_t field) {
    return out.control(scalar, offsetof(ControlBlock, log) + field);
}

// high * 2^bits + low
Value packed(Emitter& out, const Value& high, int bits, const Value& low) {
    return out.instruction("mad.lo", Scalar::U32, {high.name, QByteArray::number(1 << bits), low.name});
}

void leaveUnlessAt(Emitter& out, const QByteArray& coordinates, size_t wanted, const QByteArray& done) {
    for (size_t axis = 0; axis < 3; ++axis) {
        const Value own = special(out, coordinates + '.' + "xyz"[axis]);
        out.leaveUnless(out.binary("==", own, out.control(Scalar::U32, wanted + axis * sizeof(uint32_t))), done);
    }
}

// One lane counts for all that are here together, or a million threads would queue at one address.
Value takeNumber(Emitter& out, const QByteArray& counter) {
    const Value lanes = out.instruction("activemask", Scalar::U32, {}, "b32");
    const Value below = out.binary("&", lanes, special(out, "%lanemask_lt"));
    const Value rank = out.instruction("popc", Scalar::U32, {below.name}, "b32");
    const Value count = out.convert(out.instruction("popc", Scalar::U32, {lanes.name}, "b32"), Scalar::U64);
    const Value first = out.instruction("mov", Scalar::U64, {"0"});
    const Value above = out.binary("&", lanes, special(out, "%lanemask_gt"));
    out.add("@!" + out.test(above) + " atom.global.add.u64 " + first.name + ", " + counter + ", " + count.name + ';');
    const Value leader = out.instruction("bfind", Scalar::U32, {lanes.name});
    const Value capped = out.convert(out.instruction("min", Scalar::U64, {first.name, "0x7fffffff"}), Scalar::U32);
    const Value shared =
        out.instruction("shfl.sync.idx", Scalar::U32, {capped.name, leader.name, "31", lanes.name}, "b32");
    return out.binary("+", shared, rank);
}

} // namespace

Position startOf(const Function& function) {
    const auto isCode = [](const Statement& statement) {
        return !statement.isInserted &&
               (statement.kind == Statement::Kind::Instruction || statement.kind == Statement::Kind::Open);
    };
    const auto first = std::ranges::find_if(function.body, isCode);
    return first == function.body.end() ? 0 : first->position;
}

QList<StatementStart> statementsOf(const Survey& survey, FunctionId function,
                                   const std::function<bool(const QString&)>& isUsersFile) {
    using Kind = Statement::Kind;
    QList<StatementStart> starts;
    std::optional<SourcePoint> pending;
    bool mayBeJumpedTo = false;
    int blockDepth = 0;
    for (const Statement& statement : survey.functionOf(function).body) {
        if (statement.kind == Kind::Location)
            pending = statement.source;
        mayBeJumpedTo |= statement.kind == Kind::Label && endsBasicBlock(statement);
        const bool isCode = (statement.kind == Kind::Instruction || statement.kind == Kind::Open) && blockDepth == 0;
        blockDepth += int(statement.kind == Kind::Open) - int(statement.kind == Kind::Close);
        if (!isCode || !pending)
            continue;
        const StatementStart start{{function, statement.position}, *pending};
        pending.reset();
        const SourcePoint last = starts.isEmpty() ? SourcePoint{} : starts.last().source;
        const bool isPrologue = start.source.column == 0;
        const bool goesOn = start.source.line == last.line && start.source.file == last.file && !mayBeJumpedTo;
        if (isPrologue || start.source.line == 0 || goesOn ||
            !survey.debugInfoAt(start.site).functionAt(statement.position) ||
            !isUsersFile(survey.pathOf(function.unit, start.source.file)))
            continue;
        starts << start;
        mayBeJumpedTo = false;
    }
    return starts;
}

qsizetype startOfCall(const QList<Statement>& body, qsizetype index) {
    const bool takesArguments = body[index].is(Opcode::Call) || body[index].is(Opcode::Ret);
    qsizetype start = index;
    for (qsizetype earlier = index - 1; takesArguments && earlier >= 0; --earlier) {
        const Statement& statement = body[earlier];
        if (statement.is(Opcode::St, Space::Parameter))
            start = earlier;
        else if (statement.kind == Statement::Kind::Instruction || statement.kind == Statement::Kind::Open ||
                 endsBasicBlock(statement))
            break;
    }
    return start;
}

QByteArray fieldOf(const QByteArray& base, size_t offset) {
    return '[' + base + '+' + QByteArray::number(offset) + ']';
}

bool hasGenericAddress(const Access& access) {
    return !access.isThreadsOwn() && access.space != Space::Constant && access.space != Space::Cluster;
}

std::optional<Value> genericAddressOf(Emitter& out, const Access& access) {
    if (!hasGenericAddress(access))
        return std::nullopt;
    const bool isShared = access.space == Space::Shared;
    const bool isRegister = access.base.startsWith('%');
    Value address{Scalar::U64, access.base};
    // A wider register is allowed there, and is cut to 32 bits.
    if (isShared && isRegister)
        address = out.instruction("cvt", Scalar::U64, {access.base}, "u64.u32");
    else if (!isRegister)
        address = out.instruction("mov", Scalar::U64, {access.base});
    if (access.space != Space::Generic)
        address = out.instruction(isShared ? "cvta.shared" : "cvta.global", Scalar::U64, {address.name});
    if (access.offset != 0 || !access.stride.isEmpty())
        address = out.instruction("add", Scalar::U64, {address.name, QByteArray::number(access.offset)});
    out.add(stepToOwnLine(access, address.name));
    return address;
}

QByteArray isInBlock(Emitter& out, size_t coordinates) {
    QByteArray isThere = out.newRegister("pred");
    for (size_t axis = 0; axis < 3; ++axis) {
        const QByteArray operands = special(out, QByteArray("%ctaid.") + "xyz"[axis]).name + ", " +
                                    out.control(Scalar::U32, coordinates + axis * sizeof(uint32_t)).name;
        out.add(axis == 0 ? "setp.eq.u32 " + isThere + ", " + operands + ';'
                          : "setp.eq.and.u32 " + isThere + ", " + operands + ", " + isThere + ';');
    }
    return isThere;
}

void leaveUnlessFiltered(Emitter& out, const Breakpoint& breakpoint, int slot, const QByteArray& done) {
    const size_t filter = offsetof(ControlBlock, filters) + size_t(slot) * sizeof(ControlBlock::Filter);
    if (breakpoint.block)
        leaveUnlessAt(out, "%ctaid", filter + offsetof(ControlBlock::Filter, block), done);
    if (breakpoint.thread)
        leaveUnlessAt(out, "%tid", filter + offsetof(ControlBlock::Filter, thread), done);
}

void writeLogEntry(Emitter& out, LogPart part, int site, const QList<Value>& values, const QByteArray& done) {
    const bool isRow = part == LogPart::Rows;
    const Value counters = logSetting(out, Scalar::U64, offsetof(LogControl, counters));
    const size_t counter = isRow ? offsetof(GpuLog::Counters, rows) : offsetof(GpuLog::Counters, writes);
    const Value sequence = takeNumber(out, fieldOf(counters.name, counter));
    Value index = sequence;
    if (isRow)
        out.leaveUnless(out.binary("<", sequence, out.literal(QString("%1u").arg(GpuLog::mostRows))), done);
    else
        index = out.binary("&", sequence, out.literal(QString("%1u").arg(GpuLog::mostWrites - 1)));
    const Value log = logSetting(out, Scalar::U64, offsetof(LogControl, log));
    const QByteArray entry =
        out.instruction("mad.wide", Scalar::U64, {index.name, QByteArray::number(sizeof(LogEntry)), log.name}, "u32")
            .name;
    const size_t start = isRow ? offsetof(GpuLog, rows) : offsetof(GpuLog, writes);
    const auto storeFour = [&](size_t field, const QByteArrayList& words) {
        out.add("st.global.v4.u32 " + fieldOf(entry, start + field) + ", {" + words.join(", ") + "};");
    };
    for (qsizetype i = 0; i < values.size(); ++i)
        out.add("st.global." + bitsOf(values[i].scalar) + ' ' +
                fieldOf(entry, start + offsetof(LogEntry, values) + size_t(i) * sizeof(uint64_t)) + ", " +
                values[i].name + ';');
    storeFour(offsetof(LogEntry, launch), {logSetting(out, Scalar::U32, offsetof(LogControl, launch)).name,
                                           logSetting(out, Scalar::U32, offsetof(LogControl, ordinal)).name,
                                           sequence.name, out.control(Scalar::U32, offsetof(ControlBlock, mark)).name});
    const Value block = packed(out, special(out, "%ctaid.z"), LogEntry::blockYBits, special(out, "%ctaid.y"));
    const Value row = packed(out, special(out, "%tid.z"), LogEntry::threadBits, special(out, "%tid.y"));
    const Value thread = packed(out, row, LogEntry::threadBits, special(out, "%tid.x"));
    const QByteArrayList last{special(out, "%ctaid.x").name, block.name, thread.name, QByteArray::number(site + 1)};
    out.add("membar.sys;");
    storeFour(offsetof(LogEntry, blockX), last);
}

} // namespace warplight::ptx
