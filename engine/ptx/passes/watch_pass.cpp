// A watch's address is data. Each function turns it into a generic address when it begins, so that the test after an
// access is a subtraction and a comparison.
#include "engine/ptx/passes/condition_compiler.h"
#include "engine/ptx/passes/probe_code.h"
#include "engine/ptx/passes/probes.h"

namespace warplight::ptx {
namespace {

using agent::ControlBlock;
using agent::Touch;

struct WatchedAccess {
    FunctionId function;
    Statement instruction;
    Access access;
};

size_t watchField(int watch, size_t field) {
    return offsetof(ControlBlock, watches) + size_t(watch) * sizeof(agent::Watch) + field;
}

QByteArray startRegister(int watch) {
    return "%wl_watched" + QByteArray::number(watch);
}

QByteArray watchPrologue(int watch) {
    constexpr const char* nowhere = "0x8000000000000000";
    Emitter out("");
    const Value given = out.control(Scalar::U64, watchField(watch, offsetof(agent::Watch, address)));
    const Value flag = out.literal(QString("%1ul").arg(agent::sharedFlag));
    const Value inBlock = out.instruction("cvta.shared", Scalar::U64, {out.binary("^", given, flag).name});
    const QByteArray isOwn = isInBlock(out, watchField(watch, offsetof(agent::Watch, block)));
    const Value shared = out.instruction("selp", Scalar::U64, {inBlock.name, nowhere, isOwn});
    const Value global = out.instruction("selp", Scalar::U64, {given.name, nowhere, out.test(given)});
    out.add("selp.u64 " + startRegister(watch) + ", " + shared.name + ", " + global.name + ", " +
            out.test(out.binary("&", given, flag)) + ';');
    return ".reg .b64 " + startRegister(watch) + ";\n" + out.scope();
}

// Its value is in memory when the next instruction runs.
bool canBeWatched(const Access& access) {
    const bool isImmediate = access.kind == Access::Kind::Scalar || access.kind == Access::Kind::MatrixLine;
    return isImmediate && hasGenericAddress(access);
}

QList<WatchedAccess> watchedAccessesIn(KernelCopy& copy, int watch, bool reads) {
    QList<WatchedAccess> found;
    for (const FunctionId id : copy.functionsInOrder()) {
        const Function& function = copy.survey.functionOf(id);
        const qsizetype before = found.size();
        for (const Statement& statement : function.body) {
            for (const Access& access : accessesOf(statement)) {
                const bool isWanted = access.touch == Touch::Update || (access.touch == Touch::Read) == reads;
                if (isWanted && canBeWatched(access) && !resultsOf(statement).contains(access.base))
                    found << WatchedAccess{id, statement, access};
            }
        }
        if (found.size() > before)
            copy.insert({id, startOf(function)}, watchPrologue(watch));
    }
    return found;
}

// Unless `address - start`, without a sign, is below the limit.
void leaveUnlessWithin(Emitter& out, const Value& address, const QByteArray& start, const QByteArray& limit,
                       const QByteArray& done) {
    const Value distance = out.instruction("sub", Scalar::U64, {address.name, start});
    const QByteArray isOutside = out.newRegister("pred");
    out.add("setp.ge.u64 " + isOutside + ", " + distance.name + ", " + limit + ';');
    out.add('@' + isOutside + " bra " + done + ';');
}

// The bits that a plain store has written at this offset. Reading them back could give another thread's.
std::optional<Value> storedBits(Emitter& out, const Access& access, int offset, int size) {
    const QByteArray operand = size == access.elementSize ? access.values.value(offset / size) : QByteArray();
    // The lanes' registers hold other parts of a matrix than their lines.
    if (!operand.startsWith('%') || access.kind == Access::Kind::MatrixLine)
        return std::nullopt;
    const QByteArray bits = QByteArray::number(size * 8);
    if (operand.startsWith("%f")) {
        const Scalar scalar = size == sizeof(double) ? Scalar::U64 : Scalar::U32;
        return out.convert(out.instruction("mov", scalar, {operand}, 'b' + bits), Scalar::U64);
    }
    return out.instruction("cvt", Scalar::U64, {operand}, "u64.u" + bits);
}

Value bitsAt(Emitter& out, const QByteArray& address, int size) {
    return out.instruction("ld.volatile", Scalar::U64, {'[' + address + ']'}, 'u' + QByteArray::number(size * 8));
}

Value numberFrom(Emitter& out, const Value& bits, Element element) {
    Value low = out.convert(bits, Scalar::U32);
    switch (element) {
    case Element::I8:
    case Element::I16:
        return out.instruction("cvt", Scalar::S32, {low.name}, element == Element::I8 ? "s32.s8" : "s32.s16");
    case Element::U8:
    case Element::U16:
    case Element::I32:
        return {Scalar::S32, low.name};
    case Element::U32:
        return low;
    case Element::I64:
        return {Scalar::S64, bits.name};
    case Element::U64:
        return bits;
    case Element::Float:
        return {Scalar::F32, low.name};
    case Element::Double:
        return {Scalar::F64, bits.name};
    default:
        return out.widen(low, element);
    }
}

// "isnan" alone stands for "isnan(value)".
Expression conditionOnValue(const QString& written) {
    const bool isBareTest = QStringList{"isnan", "isinf", "isfinite"}.contains(written);
    return Expression::parse(written.isEmpty() ? "1" : isBareTest ? written + "(value)" : written).orThrow();
}

// For the one element that the access has touched at this offset.
QByteArray dataTrapCode(const KernelCopy& copy, const WatchedAccess& at, int offset, const Breakpoint& breakpoint,
                        int slot, int watch) {
    const GpuCell& cell = breakpoint.cell.value();
    const int size = warplight::sizeOf(cell.element);
    const Position position = at.instruction.position;
    Emitter out(QString("wlw%1_%2_%3").arg(slot).arg(position).arg(offset).toLatin1());
    const QByteArray done = out.newLabel();
    const Value together = out.instruction("activemask", Scalar::U32, {}, "b32");
    out.leaveUnlessGuardHolds(at.instruction.guard(), done);
    out.add(leaveWithoutLine(at.access, done));
    Access part = at.access;
    part.offset += offset;
    Value address = genericAddressOf(out, part).value();
    leaveUnlessWithin(out, address, startRegister(watch), QByteArray::number(cell.count * size), done);
    leaveUnlessFiltered(out, breakpoint, slot, done);
    if (at.access.size < size)
        address = out.instruction("and", Scalar::U64, {address.name, QByteArray::number(-size)}, "b64");
    const std::optional<Value> stored = storedBits(out, at.access, offset, size);
    const Value bits = stored ? *stored : bitsAt(out, address.name, size);
    const DebugInfo& info = copy.survey.debugInfoAt({at.function, position});
    constexpr Position outsideAnyFunction = -1;
    ConditionCompiler compiler(info, outsideAnyFunction, out);
    compiler.define("value", numberFrom(out, bits, cell.element));
    compiler.leaveUnless(conditionOnValue(breakpoint.condition.trimmed()), done);
    const Value distance = out.instruction("sub", Scalar::U64, {address.name, startRegister(watch)});
    out.add(trapRoutine(slot, out.newLabel(), done, {distance.name, bits.name}));
    return out.block(done, together, info.wideRegistersAt(position));
}

// The value's size is data here, so that one copy serves every question.
Value watchedBits(Emitter& out, const Access& access, const Value& address, const Value& size) {
    const QByteArray start = startRegister(agent::writerWatch);
    const auto holds = [&out](const Value& value, qint64 number) {
        return out.binary("==", value, out.literal(QString::number(number)));
    };
    Value bits = out.instruction("mov", Scalar::U64, {"0"});
    for (const int each : {1, 2, 4, 8})
        out.add(QString("@%1 ld.volatile.u%2 %3, [%4];")
                    .arg(out.test(holds(size, each)), QString::number(each * 8), bits.name, start)
                    .toLatin1());
    const Value distance = out.instruction("sub", Scalar::U64, {start, address.name});
    for (int offset = 0; offset < access.size; offset += access.elementSize) {
        const std::optional<Value> stored =
            access.elementSize <= 8 ? storedBits(out, access, offset, access.elementSize) : std::nullopt;
        if (!stored)
            continue;
        const QByteArray isIt = out.test(out.binary("&", holds(size, access.elementSize), holds(distance, offset)));
        bits = out.instruction("selp", Scalar::U64, {stored->name, bits.name, isIt});
    }
    return bits;
}

QByteArray writeLogCode(const DebugInfo& info, const WatchedAccess& at, int site) {
    Emitter out("wlq" + QByteArray::number(at.instruction.position));
    const QByteArray done = out.newLabel();
    const Value together = out.instruction("activemask", Scalar::U32, {}, "b32");
    out.leaveUnlessGuardHolds(at.instruction.guard(), done);
    out.add(leaveWithoutLine(at.access, done));
    const Value address = genericAddressOf(out, at.access).value();
    // Both are aligned and at most 8 bytes or the access's size, so an overlap has one begin inside the other.
    if (at.access.kind == Access::Kind::Scalar) {
        const int reach = std::max(at.access.size, 8);
        const Value window = out.instruction("and", Scalar::U64, {address.name, QByteArray::number(-reach)}, "b64");
        leaveUnlessWithin(out, {Scalar::U64, startRegister(agent::writerWatch)}, window.name, QByteArray::number(reach),
                          done);
    }
    const Value size = out.control(Scalar::U32, watchField(agent::writerWatch, offsetof(agent::Watch, size)));
    const Value lastByte = out.instruction("add", Scalar::U64, {address.name, QByteArray::number(at.access.size - 1)});
    const Value span = out.instruction("add", Scalar::U64,
                                       {out.convert(size, Scalar::U64).name, QByteArray::number(at.access.size - 1)});
    leaveUnlessWithin(out, lastByte, startRegister(agent::writerWatch), span.name, done);

    const Value bits = watchedBits(out, at.access, address, size);
    const size_t tracersCount = offsetof(ControlBlock, tracer) + offsetof(agent::TracerControl, states);
    const Value moment = out.instruction("ld.volatile.global", Scalar::U32, {controlField(tracersCount)});
    writeLogEntry(out, LogPart::Writes, site, {bits, out.convert(moment, Scalar::U64)}, done);
    leaveUnlessFiltered(out, {.block = Dim3{}, .thread = Dim3{}}, agent::writerSlot, done);
    out.add(trapRoutine(agent::writerSlot, out.newLabel(), done));
    return out.block(done, together, info.wideRegistersAt(at.instruction.position));
}

// The last of the user's lines before it, or else the one line of theirs from which its function is called.
Place usersPlaceOf(const KernelCopy& copy, const Site& site, const IsUsersFile& isUsers, int hopsLeft) {
    Place own = copy.survey.placeAt(site, isUsers);
    if (!own.file.isEmpty() || hopsLeft == 0)
        return own;
    const QByteArray name = copy.survey.functionOf(site.function).name;
    std::optional<Place> only;
    for (const FunctionId caller : copy.functionsInOrder()) {
        for (const Statement& statement : copy.survey.functionOf(caller).body) {
            if (!statement.is(Opcode::Call) || calleeOf(statement) != name)
                continue;
            const Place place = usersPlaceOf(copy, {caller, statement.position}, isUsers, hopsLeft - 1);
            if (place.file.isEmpty() || only.value_or(place) != place)
                return {};
            only = place;
        }
    }
    return only.value_or(Place{});
}

} // namespace

void addDataTrap(KernelCopy& copy, const Breakpoint& breakpoint, int slot, int watch) {
    const int size = warplight::sizeOf(breakpoint.cell.value().element);
    KernelCopy changed = copy;
    for (const WatchedAccess& at : watchedAccessesIn(changed, watch, breakpoint.stopsOnRead))
        for (int offset = 0; offset < at.access.size; offset += size)
            changed.insertAfter({at.function, at.instruction.position},
                                dataTrapCode(changed, at, offset, breakpoint, slot, watch));
    copy.program = changed.program;
}

void addWriteLog(KernelCopy& copy, const IsUsersFile& isUsers, QList<LogSite>& sites) {
    constexpr int mostHops = 4;
    for (const WatchedAccess& at : watchedAccessesIn(copy, agent::writerWatch, false)) {
        const Site site{at.function, at.instruction.position};
        copy.insertAfter(site, writeLogCode(copy.survey.debugInfoAt(site), at, int(sites.size())));
        sites << LogSite{0, usersPlaceOf(copy, site, isUsers, mostHops)};
    }
}

} // namespace warplight::ptx
