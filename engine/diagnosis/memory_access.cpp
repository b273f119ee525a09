#include "engine/diagnosis/memory_access.h"

#include <QRegularExpression>

namespace warplight {
namespace {

int sizeFrom(const QString& modifiers) {
    static const QRegularExpression bits(R"(\.[USF]?(8|16|64|128)\b)");
    const QRegularExpressionMatch match = bits.match(modifiers);
    return match.hasMatch() ? match.captured(1).toInt() / 8 : 4;
}

// `bank` is "R", or "UR" for the registers that a warp shares.
bool overwrites(const QString& instruction, int first, int count, const QString& bank = "R") {
    static const QRegularExpression destination(R"(^(?:@\S+ )?(\S+) (?:U?P\w+, ?)?(U?R)(\d+)\b)");
    static const QRegularExpression moveOntoItself(R"(^MOV (R\d+), ?\1\b)");
    const QRegularExpressionMatch match = destination.match(instruction);
    if (match.captured(2) != bank || instruction.contains(moveOntoItself))
        return false;
    const int written = match.captured(3).toInt();
    const bool writesPair =
        match.captured(1).contains(".WIDE") || match.captured(1) == "CS2R" || instruction.startsWith('D');
    const int width = writesPair ? 2 : std::max(1, sizeFrom(match.captured(1)) / 4);
    return written < first + count && first < written + width;
}

// Whether one of the instructions writes a register that the text names.
bool overwritesAnyIn(const QString& operands, const QStringList& instructions) {
    static const QRegularExpression name(R"((U?R)(\d+))");
    for (const QRegularExpressionMatch& match : name.globalMatch(operands))
        for (const QString& instruction : instructions)
            if (overwrites(instruction, match.captured(2).toInt(), 1, match.captured(1)))
                return true;
    return false;
}

QString expressionOf(QString operand) {
    static const QRegularExpression zero(R"(U?RZ)");
    static const QRegularExpression name(R"((U?R\d+))");
    return operand.replace(zero, "0").replace(name, R"($\1)");
}

} // namespace

std::optional<MemoryAccess> memoryAccessOf(const QStringList& instructions) {
    static const QRegularExpression opcode(R"(^(?:@(!?)(P\d) )?(LD|ST|ATOM|RED)([GSL]?)((?:\.\w+)*) )");
    static const QRegularExpression operand(R"((?<!c)\[R(\d+)(\.64)?(?:\+(-?0x[0-9a-f]+))?\])");
    const QRegularExpressionMatch match = opcode.match(instructions.value(0));
    if (!match.hasMatch())
        return std::nullopt;
    using enum MemoryAccess::Kind;
    MemoryAccess access{match.captured(3) == "LD"   ? Read
                        : match.captured(3) == "ST" ? Write
                                                    : Update,
                        sizeFrom(match.captured(5))};
    access.space = match.captured(4) == "S"   ? AddressSpace::Shared
                   : match.captured(4) == "L" ? AddressSpace::Local
                                              : AddressSpace::Generic;
    access.predicate = match.capturedLength(2) ? match.captured(1) + '$' + match.captured(2) : "1";
    const QRegularExpressionMatch where = operand.match(instructions[0]);
    const int low = where.captured(1).toInt();
    const bool wide = where.capturedLength(2) > 0 || match.captured(5).startsWith(".E");
    const auto isGone = [&instructions](int first, int count) {
        return std::ranges::any_of(instructions, [&](const QString& each) { return overwrites(each, first, count); });
    };
    if (where.hasMatch() && wide && !isGone(low + 1, 1))
        access.upperHalf = QString("(unsigned)$R%1").arg(low + 1);
    if (!where.hasMatch() || isGone(low, wide ? 2 : 1))
        return access;
    const QString high = wide ? QString(" + ((unsigned long)$R%1 << 32)").arg(low + 1) : QString();
    access.address = QString("(unsigned long)$R%1%2 + %3")
                         .arg(QString::number(low), high, where.capturedLength(3) ? where.captured(3) : "0");
    return access;
}

std::optional<BarrierPoll> barrierPollIn(const QStringList& instructions, qsizetype next) {
    static const QRegularExpression poll(R"(SYNCS\.PHASECHK\S* P\w+,? ?(\[([\w+]+)\], ?(U?R\w+)))");
    static const QRegularExpression leaves(R"(^(EXIT|RET|CALL)\b)");
    // The upper bits name the block within its cluster.
    const QString offsetMask = "0xffffff";
    for (qsizetype at = 0; at < instructions.size(); ++at) {
        if (at >= next && instructions[at].contains(leaves))
            break;
        const QRegularExpressionMatch match = poll.match(instructions[at]);
        const QStringList between = instructions.mid(std::min(at, next), std::abs(at - next));
        if (match.hasMatch() && !overwritesAnyIn(match.captured(1), between))
            return BarrierPoll{QString("(%1) & %2").arg(expressionOf(match.captured(2)), offsetMask),
                               expressionOf(match.captured(3))};
    }
    return std::nullopt;
}

QList<Disassembled> disassembled(Connection& gdb, const QString& range) {
    const Reply reply = gdb.tryRun("-data-disassemble " + range + " -- 0");
    QList<Disassembled> code;
    for (const mi::Value& instruction : reply["asm_insns"])
        code << Disassembled{instruction["address"].toAddress(), instruction["inst"].text.simplified()};
    return code;
}

QList<Disassembled> disassembled(Connection& gdb, quint64 first, quint64 end) {
    return disassembled(gdb, QString("-s %1 -e %2").arg(hexAddress(first), hexAddress(end)));
}

quint64 Disassembled::branchTarget() const {
    static const QRegularExpression branch(R"(\bBRA\S* .*?(0x[0-9a-f]+))");
    return branch.match(text).captured(1).toULongLong(nullptr, 0);
}

QList<BarrierPoll> barrierPollsBefore(quint64 trap, const QList<Disassembled>& code) {
    const auto indexOf = [&code](quint64 address) {
        return qsizetype(std::ranges::find(code, address, &Disassembled::address) - code.begin());
    };
    QStringList instructions;
    QList<qsizetype> targets; // The code's size where there is none.
    for (const Disassembled& each : code) {
        instructions << each.text;
        targets << indexOf(each.branchTarget());
    }
    const qsizetype trapIndex = indexOf(trap);
    if (trapIndex == code.size())
        return {};
    QList<BarrierPoll> polls;
    for (qsizetype end = 0; end < code.size(); ++end) {
        for (qsizetype exit = targets[end]; exit <= end; ++exit) {
            const bool fallsIntoTrap = exit == end && end + 1 == trapIndex;
            if (exit != trapIndex && targets[exit] != trapIndex && !fallsIntoTrap)
                continue;
            const QStringList loop = instructions.mid(targets[end], end + 1 - targets[end]);
            if (const std::optional<BarrierPoll> poll = barrierPollIn(loop, exit - targets[end]))
                polls << *poll;
        }
    }
    return polls;
}

} // namespace warplight
