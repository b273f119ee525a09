#pragma once

#include <QList>
#include <QString>
#include <optional>

namespace warplight::python {

// The one kind of Python expression that can be followed without running code: model.layers[2].cache['key'].
struct Path {
    struct Step {
        enum class Kind { Attribute, Key, Indices };

        Kind kind = Kind::Attribute;
        QString name; // Or the key.
        QList<qint64> indices;
    };

    QString root;
    QList<Step> steps;

    static std::optional<Path> parse(const QString& text);
};

} // namespace warplight::python
