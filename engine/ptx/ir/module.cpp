#include "engine/ptx/ir/module.h"

#include "engine/api/source_paths.h"
#include "engine/machine/gpu_clients.h"

#include <QDir>

namespace warplight::ptx {
namespace {

QByteArrayView firstWord(QByteArrayView text) {
    const auto end = std::ranges::find_if(text, [](char letter) { return uchar(letter) <= ' '; });
    return {text.begin(), end};
}

} // namespace

QList<QByteArrayView> namesIn(QByteArrayView text) {
    QList<QByteArrayView> names;
    for (qsizetype start = 0; start < text.size();) {
        qsizetype end = start;
        while (end < text.size() && isWordLetter(text[end]))
            ++end;
        const char before = start > 0 ? text[start - 1] : ' ';
        const bool isName =
            end > start && !std::isdigit(uchar(text[start])) && before != '%' && before != '.' && before != ':';
        if (isName)
            names << text.sliced(start, end - start);
        start = end + 1;
    }
    return names;
}

QByteArrayView Statement::guard() const {
    return text.startsWith('@') ? firstWord(text) : QByteArrayView();
}

QByteArrayView Statement::opcode() const {
    // Inline assembly may have no space before its first operand.
    const auto isPart = [](char letter) { return isWordLetter(letter) || letter == '.' || letter == ':'; };
    const QByteArrayView rest = QByteArrayView(text).sliced(guard().size()).trimmed();
    return {rest.begin(), std::ranges::find_if_not(rest, isPart)};
}

QByteArrayView Statement::operands() const {
    return QByteArrayView(text).sliced(guard().size()).trimmed().sliced(opcode().size()).trimmed();
}

const Mnemonic& Statement::mnemonic() const {
    static const Mnemonic none;
    return kind == Kind::Instruction ? Mnemonic::named(opcode()) : none;
}

void Statement::printTo(QByteArray& code) const {
    switch (kind) {
    case Kind::Location:
        code += ".loc " + QByteArray::number(source.file) + ' ' + QByteArray::number(source.line) + ' ' +
                QByteArray::number(source.column) + '\n';
        break;
    case Kind::Label:
        code += text + ":\n";
        break;
    case Kind::Open:
        code += "{\n";
        break;
    case Kind::Close:
        code += "}\n";
        break;
    default:
        code += text + ";\n";
    }
}

QByteArrayList Function::parameters() const {
    const QList<QByteArrayView> names = namesIn(header);
    QByteArrayList parameters;
    for (const QByteArrayView each : names.mid(names.indexOf(QByteArrayView(name)) + 1))
        parameters << each.toByteArray();
    return parameters;
}

QSet<QByteArray> Function::ownNames() const {
    const QByteArrayList declared = parameters();
    QSet<QByteArray> names(declared.begin(), declared.end());
    for (const Statement& statement : body)
        if (statement.kind == Statement::Kind::Label || statement.kind == Statement::Kind::Directive)
            for (const QByteArrayView each : namesIn(statement.text))
                names << each.toByteArray();
    return names;
}

void appendInserted(QList<Statement>& statements, const QByteArray& code, Position position) {
    for (Statement& statement : parseStatements(code)) {
        statement.position = position;
        statement.isInserted = true;
        statements << statement;
    }
}

void Function::insertBefore(Position position, const QByteArray& code) {
    QList<Statement> inserted;
    appendInserted(inserted, code, position);
    const auto after = std::ranges::upper_bound(std::as_const(body), position, {}, &Statement::position);
    const qsizetype original = std::max<qsizetype>(0, after - body.cbegin() - 1);
    body.insert(original, inserted.size(), {});
    std::ranges::copy(inserted, body.begin() + original);
}

QByteArrayView Variable::initializer() const {
    const qsizetype equals = declaration.indexOf('=');
    return equals < 0 ? QByteArrayView() : QByteArrayView(declaration).sliced(equals + 1);
}

void Module::number() {
    Position next = 0;
    for (Function& function : functions)
        for (Statement& statement : function.body)
            statement.position = next++;
}

QByteArray Module::target() const {
    for (const QByteArray& line : preamble)
        if (line.startsWith(".target"))
            return namesIn(line).value(0).toByteArray();
    return {};
}

QString Module::pathOf(int file) const {
    return QDir::cleanPath(unescapedGpuPath(QString::fromUtf8(files.value(file))));
}

QSet<int> Module::filesNamed(const QString& path) const {
    QSet<int> numbers;
    for (const int number : files.keys())
        if (isSameSource(pathOf(number), path))
            numbers << number;
    return numbers;
}

QByteArray Module::print() const {
    QByteArray text = preamble.join('\n') + '\n';
    for (const Function& function : functions)
        if (!function.isDefined)
            text += function.header + "\n;\n";
    for (const Variable& variable : variables)
        text += variable.declaration + ";\n";
    for (const Function& function : functions) {
        if (!function.isDefined)
            continue;
        text += function.header + "\n{\n";
        for (const Statement& statement : function.body)
            statement.printTo(text);
        text += "}\n";
    }
    for (const auto& [number, path] : files.asKeyValueRange())
        text += ".file " + QByteArray::number(number) + " \"" + path + "\"\n";
    return text + printDwarf(dwarf);
}

} // namespace warplight::ptx
