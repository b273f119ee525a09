#pragma once

#include <QList>
#include <QString>

namespace warplight::triton {

// What resources/python/warplight_triton_values.py says of the code that it has made. That code has three marks:
//   mov.u32 %wl_stores, 0              The stores of the values that have changed follow.
//   mov.u32 %wl_statement, N           They are over, and statement N begins.
//   mov.u32 %wl_resumed_statement, N   Statement N goes on after a call of a function that has marks too.
// Each variable has a *slot* in the thread's local array wl_slots. That holds a scalar's value, or a tile's address.
// The tiles of one program lie in its *frame* in global memory, at %wl_frame.
struct Description {
    struct Variable {
        QByteArray name;
        QByteArray element; // Triton's name of the type, such as "bf16".
        bool isPointer = false;
        QList<quint64> shape; // Empty for a scalar.
        int line = 0;         // Where the name first gets a value.
        quint64 slot = 0;     // These two are offsets.
        quint64 offset = 0;
    };
    struct Statement {
        QString file;
        int line = 0;
        int firstLine = 0; // Of its function. A breakpoint from there on moves to this statement, or an earlier one.
        QByteArray function;
        QString instance;     // Of that function, for one set of types and constants.
        QList<int> variables; // Those that have a value when it begins.
    };

    QList<Variable> variables;
    QList<Statement> statements;
    quint64 frameSize = 0;
    QString python; // The program's interpreter.

    // Throws a Failure if Triton's front end has failed, or the text is no description.
    static Description parse(const QByteArray& json);
};

} // namespace warplight::triton
