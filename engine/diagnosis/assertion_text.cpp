#include "engine/diagnosis/assertion_text.h"

#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/machine/elf_file.h"

#include <QRegularExpression>

namespace warplight {
namespace {

QSet<quint64> branchTargetsIn(const QList<Disassembled>& code) {
    QSet<quint64> targets;
    for (const Disassembled& each : code)
        targets << each.branchTarget();
    return targets;
}

// The loader has given each symbol of the debugger's copy of the module its address on the GPU.
std::optional<ElfSymbol> symbolInBankAt(quint64 offset, const QString& modulePath) {
    ElfFile module(modulePath);
    for (const ElfRelocation& relocation : module.relocationsOf(".nv.constant4"))
        if (relocation.offset == offset && relocation.addend.value_or(0) == 0)
            return module.symbols().value(relocation.symbol);
    return std::nullopt;
}

} // namespace

std::optional<quint64> bankOffsetOfFirstArgument(const QList<Disassembled>& code, quint64 call) {
    static const QRegularExpression move(
        R"(^(?:U?MOV|U?LDCU?|IMAD(?:\.MOV)?(?:\.U32)?(?= R\d+, ?RZ, ?RZ,))(?:\.64)? (U?R\d+),(?: ?RZ, ?RZ,)? ?([^,]+)$)");
    static const QRegularExpression bankEntry(R"(^c\[0x4\] ?\[(0x[0-9a-f]+|U?RZ)\]$)");
    static const QRegularExpression transfer(R"(\b(BRA|BRX|CALL|EXIT|RET)\b)");
    qsizetype index = std::ranges::find(code, call, &Disassembled::address) - code.begin();
    if (index == code.size() || !code[index].text.startsWith("CALL"))
        return std::nullopt;
    // The compiler may merge the ends of several assertions, and then the way that the thread has come is not known.
    const QSet<quint64> targets = branchTargetsIn(code);
    QString holder = "R4";
    for (; index > 0 && !targets.contains(code[index].address); --index) {
        const QString instruction = QString(code[index - 1].text).remove(".reuse");
        const QRegularExpressionMatch moved = move.match(instruction);
        if (moved.captured(1) == holder) {
            holder = moved.captured(2);
            if (const QRegularExpressionMatch entry = bankEntry.match(holder); entry.hasMatch())
                return entry.captured(1).toULongLong(nullptr, 0);
            continue;
        }
        const bool mayWriteHolder =
            !moved.hasMatch() &&
            instruction.contains(QRegularExpression("\\b" + QRegularExpression::escape(holder) + "\\b"));
        if (mayWriteHolder || instruction.contains(transfer))
            break;
    }
    return std::nullopt;
}

QString assertionCalledBefore(quint64 returnAddress, Connection& gdb, MemoryReader& memory) {
    constexpr quint64 longestText = 4096;
    const quint64 call = returnAddress - instructionSize;
    const std::optional<quint64> offset = bankOffsetOfFirstArgument(disassembled(gdb, "-a " + hexAddress(call)), call);
    const std::optional<ElfSymbol> text =
        offset ? symbolInBankAt(*offset, prose::symbolAt(gdb, hexAddress(call)).objectFile) : std::nullopt;
    if (!text || !text->isDefinedVariable || text->size == 0 || text->size > longestText)
        return {};
    const QByteArray bytes = memory.read({{AddressSpace::Global, text->value}, qint64(text->size)}).bytes;
    const bool isWholeString = bytes.indexOf('\0') == qsizetype(text->size) - 1;
    return isWholeString ? QString::fromUtf8(bytes.chopped(1)) : QString();
}

} // namespace warplight
