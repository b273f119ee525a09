#include "engine/triton/description.h"

#include "engine/api/result.h"
#include "engine/api/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace warplight::triton {
namespace {

Description::Variable variableOf(const QJsonValue& object) {
    Description::Variable variable{.name = object["name"].toString().toUtf8(),
                                   .element = object["element"].toString().toUtf8(),
                                   .isPointer = object["is_pointer"].toBool(),
                                   .line = object["line"].toInt(),
                                   .slot = quint64(object["slot"].toInteger()),
                                   .offset = quint64(object["offset"].toInteger())};
    for (const QJsonValue extent : object["shape"].toArray())
        variable.shape << quint64(extent.toInteger());
    return variable;
}

} // namespace

Description Description::parse(const QByteArray& json) {
    const QJsonDocument root = QJsonDocument::fromJson(json);
    if (root["error"].isString())
        throw Failure(Tr::tr("Triton has answered: %1").arg(root["error"].toString()));
    const auto require = [](bool holds) {
        if (!holds)
            throw Failure(Tr::tr("Its description cannot be read."));
    };
    Description description{.frameSize = quint64(root["frame_size"].toInteger()), .python = root["python"].toString()};
    for (const QJsonValue variable : root["variables"].toArray())
        description.variables << variableOf(variable);
    for (const QJsonValue object : root["statements"].toArray()) {
        Statement statement{.file = object["file"].toString(),
                            .line = object["line"].toInt(),
                            .firstLine = object["first_line"].toInt(),
                            .function = object["function"].toString().toUtf8(),
                            .instance = object["instance"].toString()};
        for (const QJsonValue number : object["variables"].toArray()) {
            require(number.toInt(-1) >= 0 && number.toInt() < description.variables.size());
            statement.variables << number.toInt();
        }
        description.statements << statement;
    }
    require(!description.statements.isEmpty());
    return description;
}

} // namespace warplight::triton
