#include "engine/diagnosis/memory_access.h"

#include <QRegularExpression>

namespace warplight {
namespace {

int sizeFrom(const QString& modifiers) {
    static const QRegularExpression bits(R"(\.[USF]?(8|16|64|128)\b)");
    const QRegularExpressionMatch match = bits.match(modifiers);
    return match.hasMatch() ? match.captured(1).toInt() / 8 : 4;
}

bool overwrites(const QString& instruction, int first, int count) {
    static const QRegularExpression destination(R"(^(?:@\S+ )?(\S+) (?:P\w+, ?)?R(\d+)\b)");
    const QRegularExpressionMatch match = destination.match(instruction);
    const int written = match.captured(2).toInt();
    const int width = match.captured(1).contains(".WIDE") || instruction.startsWith('D')
                          ? 2
                          : std::max(1, sizeFrom(match.captured(1)) / 4);
    return match.hasMatch() && written < first + count && first < written + width;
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
    if (!where.hasMatch() ||
        std::ranges::any_of(instructions, [&](const QString& each) { return overwrites(each, low, wide ? 2 : 1); }))
        return access;
    const QString high = wide ? QString(" + ((unsigned long)$R%1 << 32)").arg(low + 1) : QString();
    access.address = QString("(unsigned long)$R%1%2 + %3")
                         .arg(QString::number(low), high, where.capturedLength(3) ? where.captured(3) : "0");
    return access;
}

} // namespace warplight
