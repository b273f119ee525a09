#pragma once

#include "engine/expression/expression.h"

#include <QMultiHash>
#include <climits>
#include <memory>

namespace warplight {

// What a C++ file's text says of its constants and templates. nvcc's debug information has neither.
// No macro is expanded, so a constant that is defined twice in one block, as under #if and #else, counts as unknown.
struct SourceOutline {
    // What stands between a pair of braces. The first is the file itself.
    struct Block {
        enum class Kind { Namespace, Class, Code };

        Kind kind = Kind::Namespace;
        int parent = -1;
        int firstLine = 1;
        int lastLine = INT_MAX;
        QString name;                   // Of the namespace, the class or the function.
        QStringList templateParameters; // An empty name stands for one that has none.
    };

    struct Constant {
        int block = 0;
        int line = 0;
        QString type;
        QString value;
    };

    QList<Block> blocks{{}};
    QMultiHash<QString, Constant> constants;
    QStringList includes; // Those in quotes.

    static constexpr qsizetype maxSize = 4 << 20;

    static SourceOutline of(const QString& text);
    // Of a file that cannot be read, or is too large, it is empty. It is kept until the file changes.
    static std::shared_ptr<const SourceOutline> ofFile(const QString& path);
    // Those with a body, and not the lambdas and statements inside them.
    QList<Block> functions() const;
    int innermostBlockAt(int line) const;
};

} // namespace warplight
