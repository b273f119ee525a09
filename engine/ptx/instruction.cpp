#include "engine/ptx/instruction.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

using agent::Touch;

bool hasResult(const Statement& instruction) {
    static const QSet<QByteArray> without{"st",    "red",      "bra",  "brx",  "ret",       "exit", "membar",
                                          "fence", "prefetch", "trap", "sust", "nanosleep", "cp",   "stmatrix"};
    const QByteArrayList words = wordsOfOpcode(instruction);
    if (words[0] == "bar" || words[0] == "barrier")
        return words.contains("red");
    if (words[0] == "call")
        return instruction.operands().startsWith('(');
    return instruction.is("st.param") || !(without.contains(words[0]) || words.contains("store"));
}

// In bytes, or 0 if the word names no type.
int sizeOfType(const QByteArray& word) {
    static const QRegularExpression type(R"(^(?:[busf]|bf)(8|16|32|64|128)(x2)?$)");
    const QRegularExpressionMatch match = type.match(QString::fromLatin1(word));
    return match.captured(1).toInt() / 8 * (match.hasCaptured(2) ? 2 : 1);
}

QList<Access> accessesOfCopy(const Statement& instruction) {
    const QByteArrayList operands = operandsOf(instruction);
    const int size = operands.value(2).toInt(nullptr, 0);
    Access from{Access::Space::Global, Touch::Read, {}, 0, size, size};
    Access to{Access::Space::Shared, Touch::Write, {}, 0, size, size};
    const qsizetype policies = instruction.opcode().contains("cache_hint") ? 1 : 0;
    if (operands.size() - policies > 3)
        from.partialSize = operands[3];
    if (size == 0 || !readAddress(operands[0], to) || !readAddress(operands[1], from))
        return {};
    return {from, to};
}

} // namespace

QByteArrayList wordsOfOpcode(const Statement& instruction) {
    return instruction.opcode().toByteArray().split('.');
}

QByteArrayList operandsOf(const Statement& instruction) {
    QByteArrayList operands{QByteArray()};
    int depth = 0;
    for (const char letter : instruction.operands()) {
        depth += int(QByteArrayView("([{").contains(letter)) - int(QByteArrayView(")]}").contains(letter));
        if (letter == ',' && depth == 0)
            operands << QByteArray();
        else
            operands.last() += letter;
    }
    for (QByteArray& operand : operands)
        operand = operand.trimmed();
    return operands;
}

QByteArrayList registersIn(const QByteArray& operand) {
    const auto isPart = [](char letter) {
        return std::isalnum(uchar(letter)) || QByteArrayView("%$_.").contains(letter);
    };
    QByteArrayList names;
    for (auto start = operand.begin(); start != operand.end();) {
        const auto end = std::find_if_not(start, operand.end(), isPart);
        if (end != start && !std::isdigit(uchar(*start)))
            names << QByteArray(start, end - start);
        start = std::find_if(end, operand.end(), isPart);
    }
    return names;
}

QByteArrayList resultsOf(const Statement& instruction) {
    return hasResult(instruction) ? registersIn(operandsOf(instruction).first()) : QByteArrayList();
}

QByteArrayList inputsOf(const Statement& instruction) {
    return registersIn(operandsOf(instruction).mid(hasResult(instruction) ? 1 : 0).join(','));
}

QByteArray oppositeOf(QByteArrayView guard) {
    return guard.startsWith("@!") ? '@' + guard.sliced(2).toByteArray() : "@!" + guard.sliced(1).toByteArray();
}

QByteArray calleeOf(const Statement& instruction) {
    return instruction.is("call") ? inputsOf(instruction).value(0) : QByteArray();
}

bool endsBasicBlock(const Statement& statement) {
    if (statement.kind == Statement::Kind::Label)
        return !statement.text.contains("tmp") && !statement.text.contains("func_");
    return statement.is("bra") || statement.is("brx") || statement.is("ret") || statement.is("exit");
}

bool readAddress(const QByteArray& operand, Access& access) {
    static const QRegularExpression form(R"(^\[\s*([%$A-Za-z_][\w$]*)\s*(?:\+\s*(-?\w+))?\s*\]$)");
    const QRegularExpressionMatch match = form.match(QString::fromLatin1(operand));
    bool isNumber = true;
    access.base = match.captured(1).toLatin1();
    access.offset = match.hasCaptured(2) ? match.captured(2).toLongLong(&isNumber, 0) : 0;
    return match.hasMatch() && isNumber;
}

QList<Access> accessesOf(const Statement& instruction) {
    static const QHash<QByteArray, Touch> touches{{"ld", Touch::Read},
                                                  {"ldu", Touch::Read},
                                                  {"st", Touch::Write},
                                                  {"atom", Touch::Update},
                                                  {"red", Touch::Update}};
    static const QHash<QByteArray, Access::Space> spaces{{"global", Access::Space::Global},
                                                         {"shared", Access::Space::Shared},
                                                         {"shared::cta", Access::Space::Shared},
                                                         {"local", Access::Space::Local}};
    static const QHash<QByteArray, int> widths{{"v2", 2}, {"v4", 4}, {"v8", 8}};
    static const QSet<QByteArray> foreign{"const", "shared::cluster", "async", "bulk", "mmio"};
    static const QSet<QByteArray> ordered{"volatile", "relaxed", "acquire", "release", "cv"};
    if (instruction.is("cp.async.ca") || instruction.is("cp.async.cg"))
        return accessesOfCopy(instruction);
    const QByteArrayList words = wordsOfOpcode(instruction);
    if (instruction.kind != Statement::Kind::Instruction || !touches.contains(words[0]))
        return {};
    Access access{Access::Space::Generic, touches[words[0]]};
    access.isPlain = access.touch != Touch::Update;
    access.readsFirst = access.touch == Touch::Update && !words.contains("exch");
    int width = 1;
    for (const QByteArray& word : words) {
        if (foreign.contains(word) || word.startsWith("param"))
            return {};
        access.space = spaces.value(word, access.space);
        access.isPlain &= !ordered.contains(word);
        access.elementSize = std::max(access.elementSize, sizeOfType(word));
        width = widths.value(word, width);
    }
    access.size = access.elementSize * width;
    const QByteArrayList operands = operandsOf(instruction);
    if (access.size == 0 || !readAddress(operands.value(hasResult(instruction) ? 1 : 0), access))
        return {};
    if (access.touch == Touch::Write)
        access.values = operands.value(1).replace('{', "").replace('}', "").replace(' ', "").split(',');
    return {access};
}

} // namespace warplight::ptx
