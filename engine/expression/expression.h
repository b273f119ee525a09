#pragma once

#include "engine/api/result.h"

#include <QStringList>
#include <vector>

namespace warplight {

// A C expression, as far as Warplight has to understand one: to find its memory reads, and to compile conditions.
struct Expression {
    enum class Kind {
        Name,        // text
        Number,      // text
        Literal,     // text: a character or string, with its quotes
        Unary,       // text is the operator
        Binary,      // text is the operator
        Conditional, // three operands
        Cast,        // text is the type
        Call,        // the callee, then the arguments
        Index,       // base and index
        Member,      // text is the member of the operand
        Arrow,       // likewise, through a pointer
        SizeOf,      // text is the whole, which is not evaluated
    };

    Kind kind = Kind::Name;
    QString text;
    std::vector<Expression> operands;
    int depth = 1;

    static constexpr int maxDepth = 100;
    static constexpr int maxLength = 4096;

    // Nsight's @blockIdx(x,y,z) and @threadIdx(x,y,z) come out as comparisons. What is usual in a Triton kernel comes
    // out as C too: `tile[i, j]`, `and`, `or` and `tl.program_id(0)`.
    static Result<Expression> parse(const QString& source);
    // With as many parentheses as it takes to keep its meaning anywhere.
    QString toString() const;
    bool readsThroughPointer() const;
    // Whether it names no type, namespace or keyword of C++.
    bool isPlainC() const;
};

// Spells isnan, isinf, isfinite, abs, min and max in operators, since a debugger cannot call functions on the GPU.
Expression withoutMathCalls(const Expression& expression);

struct Token {
    enum class Kind { Name, Number, Literal, Symbol, End };
    Kind kind = Kind::End;
    QString text;
    qsizetype position = 0;
};

// Never fails, so it also serves on lines of source. Comments are dropped; the last token is End.
QList<Token> tokenize(const QString& source);
// Whether it has an assignment, increment or decrement.
bool changesValues(const QString& source);
// The names in a line of source, each with the members and subscripts that follow it: "i", "p.x", "in[i + 1]".
QStringList mentionedValues(const QString& line);

} // namespace warplight
