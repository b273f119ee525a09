#include "engine/ptx/ir/registers.h"

#include "engine/ptx/ir/instruction.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

QByteArrayView stemOf(QByteArrayView name) {
    while (std::isdigit(uchar(name.back())))
        name.chop(1);
    return name;
}

// Where the instruction's results end in its text. They begin with its operands.
const char* endOfResults(const Statement& instruction) {
    const QByteArrayView operands = instruction.operands();
    if (!hasResult(instruction) || operands.startsWith('['))
        return operands.begin();
    const char closer = operands.startsWith('{') ? '}' : operands.startsWith('(') ? ')' : ',';
    return std::ranges::find(operands, closer);
}

} // namespace

Registers::Registers(const Function& function) {
    using Kind = Statement::Kind;
    for (const Statement& statement : function.body) {
        firstUses_ << size_t(uses_.size());
        const bool isDeclaration = statement.kind == Kind::Directive && statement.text.startsWith(".reg");
        if (statement.kind == Kind::Instruction)
            readUses(statement);
        else if (statement.kind == Kind::Open)
            openBlocks_.emplace_back();
        else if (statement.kind == Kind::Close && !openBlocks_.isEmpty())
            openBlocks_.removeLast();
        else if (isDeclaration && openBlocks_.isEmpty())
            declare(statement.text);
        else if (isDeclaration)
            declareInBlock(statement.text);
    }
    firstUses_ << size_t(uses_.size());
    numbers_.clear();
}

void Registers::declare(const QByteArray& directive) {
    static const QRegularExpression form(
        R"(^\.reg\s*\.(pred|[busf](?:16|32|64))\s+(%\w+(?:<\d+>)?(?:, *%\w+(?:<\d+>)?)*)$)");
    const QRegularExpressionMatch match = form.match(QString::fromLatin1(directive));
    areKnown_ &= match.hasMatch();
    for (const QString& declared : match.captured(2).remove(' ').split(',', Qt::SkipEmptyParts)) {
        QHash<QByteArray, QByteArray>& types = declared.contains('<') ? typesByStem_ : typesByName_;
        types[declared.section('<', 0, 0).toLatin1()] = match.captured(1).toLatin1();
    }
}

void Registers::declareInBlock(const QByteArray& directive) {
    static const QRegularExpression form(R"((%\w+)\s*(?:<\s*(\d+)\s*>)?)");
    for (const QRegularExpressionMatch& match : form.globalMatch(QString::fromLatin1(directive)))
        openBlocks_.last() << Declaration{match.captured(1).toLatin1(), match.captured(2).toInt()};
}

bool Registers::Declaration::declares(QByteArrayView name) const {
    if (count == 0 || !name.startsWith(stem))
        return name == stem;
    bool isNumber = false;
    const int number = name.sliced(stem.size()).toInt(&isNumber);
    return isNumber && number < count;
}

int Registers::numberOf(QByteArrayView name) {
    for (const QList<Declaration>& block : std::as_const(openBlocks_))
        if (std::ranges::any_of(block, [name](const Declaration& each) { return each.declares(name); }))
            return -1;
    if (const auto known = numbers_.constFind(name); known != numbers_.cend())
        return *known;
    const QByteArrayView stem = stemOf(name);
    const QByteArray type =
        typesByName_.value(name.toByteArray(), stem == name ? QByteArray() : typesByStem_.value(stem.toByteArray()));
    if (type.isEmpty())
        return -1;
    numbers_.insert(name, count());
    names_ << name.toByteArray();
    types_ << type;
    return count() - 1;
}

void Registers::readUses(const Statement& instruction) {
    const char* const firstResult = instruction.operands().begin();
    const char* const afterResults = endOfResults(instruction);
    // A wgmma adds to its results.
    const bool keepsOlderValue = !instruction.guard().isEmpty() || instruction.is(Opcode::Wgmma);
    const char* const end = instruction.text.cend();
    for (const char* start = std::find(instruction.text.cbegin(), end, '%'); start != end;) {
        const char* const after = std::find_if_not(start + 1, end, isWordLetter);
        const int number = numberOf({start, after});
        const bool isWritten = start >= firstResult && start < afterResults;
        if (number >= 0)
            uses_ << Use{number, !isWritten || keepsOlderValue, isWritten};
        start = std::find(after, end, '%');
    }
}

} // namespace warplight::ptx
