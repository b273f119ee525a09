#include "engine/project/fields.h"

#include "engine/api/result.h"
#include "engine/api/text.h"

#include <QStandardPaths>

namespace warplight {
namespace {

// Whether they differ only within two neighbouring letters.
bool isTypoOf(QStringView typed, QStringView meant) {
    constexpr qsizetype shortest = 5;
    if (meant.size() < shortest)
        return typed == meant;
    while (!typed.isEmpty() && !meant.isEmpty() && typed.front() == meant.front()) {
        typed.slice(1);
        meant.slice(1);
    }
    while (!typed.isEmpty() && !meant.isEmpty() && typed.back() == meant.back()) {
        typed.chop(1);
        meant.chop(1);
    }
    return typed.size() <= 2 && meant.size() <= 2;
}

} // namespace

QJsonValue Fields::get(const QString& key, QJsonValue::Type type, const QString& expected) {
    known_ << key;
    QJsonValue value = object_.value(key);
    if (!value.isUndefined() && !value.isNull() && value.type() != type)
        refuse(key, expected);
    return value;
}

void Fields::refuse(const QString& key, const QString& expected) {
    throw Failure(Tr::tr("“%1” must be %2.").arg(key, expected));
}

QString Fields::text(const QString& key) {
    return get(key, QJsonValue::String, Tr::tr("a string")).toString();
}

QString Fields::path(const QString& key) {
    QString written = text(key);
    if (written.isEmpty())
        return written;
    if ((written == "~" || written.startsWith("~/")) && !folder_.exists("~"))
        written.replace(0, 1, QDir::homePath());
    return QDir::cleanPath(folder_.absoluteFilePath(written));
}

bool Fields::flag(const QString& key, bool otherwise) {
    return get(key, QJsonValue::Bool, Tr::tr("true or false")).toBool(otherwise);
}

int Fields::number(const QString& key, int otherwise, int least) {
    const QJsonValue value = get(key, QJsonValue::Double, Tr::tr("a number"));
    if (value.isDouble() && value.toInt(least - 1) < least)
        refuse(key, Tr::tr("a whole number of %1 or more").arg(least));
    return value.toInt(otherwise);
}

std::optional<Dim3> Fields::coordinates(const QString& key) {
    const QString written = text(key);
    if (!written.isEmpty() && !Dim3::parse(written))
        refuse(key, Tr::tr("coordinates such as \"1,0,0\""));
    return Dim3::parse(written);
}

QJsonObject Fields::object(const QString& key) {
    return get(key, QJsonValue::Object, Tr::tr("an object")).toObject();
}

QJsonArray Fields::list(const QString& key, QJsonValue::Type of) {
    const QString expected = of == QJsonValue::String ? Tr::tr("a list of strings") : Tr::tr("a list of objects");
    QJsonArray array = get(key, QJsonValue::Array, expected).toArray();
    for (const auto& item : std::as_const(array))
        if (item.type() != of)
            refuse(key, expected);
    return array;
}

QStringList Fields::texts(const QString& key) {
    return QVariant(list(key, QJsonValue::String).toVariantList()).toStringList();
}

QStringList Fields::misspellings() const {
    // What other debuggers' files call them.
    static const QHash<QString, QString> synonyms{
        {"args", "arguments"},       {"argv", "arguments"},    {"env", "environment"},
        {"cwd", "workingDirectory"}, {"exe", "program"},       {"executable", "program"},
        {"stdin", "inputFile"},      {"stdout", "outputFile"}, {"cond", "condition"}};
    QStringList sentences;
    for (const QString& key : object_.keys()) {
        const QString plain = key.toLower().remove('_').remove('-');
        const auto meant = std::ranges::find_if(known_, [&](const QString& known) {
            return synonyms.value(plain) == known || isTypoOf(plain, known.toLower());
        });
        if (meant != known_.end() && !known_.contains(key))
            sentences << Tr::tr("The project's key “%1” has no effect. Did you mean “%2”?").arg(key, *meant);
    }
    return sentences;
}

bool isCommand(const QString& written, const QString& beside) {
    return !written.contains('/') && !QFileInfo::exists(beside) && !QStandardPaths::findExecutable(written).isEmpty();
}

} // namespace warplight
