#pragma once

#include "engine/expression/source_outline.h"

#include <memory>

namespace warplight {

// The template parameters and constants that are in scope on one line, read from its file and the headers beside it.
class SourceConstants {
public:
    // `signature` is the function's name with its template arguments, as in "Tile<64>::load<float, true>".
    SourceConstants(const QString& file, int line, QString signature);

    // An expression of numbers alone. With `isLocal`, only one that the function itself defines.
    std::optional<Expression> valueOf(const QString& name, bool isLocal) const;
    // What a template's type parameter stands for, or else the name itself.
    QString typeOf(const QString& name) const;

private:
    // A place from which names are looked up.
    struct Scope {
        const SourceOutline* outline = nullptr;
        int block = 0;
        int line = 0;
    };

    std::optional<Expression> resolve(const QString& name, Scope scope, int& budget) const;
    std::optional<Expression> valueOf(const SourceOutline& outline, const SourceOutline::Constant& constant,
                                      int& budget) const;
    bool substitute(Expression& expression, Scope scope, int& budget) const;
    std::optional<QString> argumentFor(const QString& name, const SourceOutline::Block& block) const;

    QList<std::shared_ptr<const SourceOutline>> outlines_; // The file's own is the first.
    Scope here_;
    QString signature_;
};

} // namespace warplight
