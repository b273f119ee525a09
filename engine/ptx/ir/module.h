#pragma once

#include "engine/ptx/debug_info/dwarf.h"
#include "engine/ptx/ir/mnemonic.h"

#include <QMap>
#include <QSet>
#include <QStringList>

// PTX as functions and statements. A Module knows nothing of features: each change to one is a pass in its own file.
namespace warplight::ptx {

// The place of a statement in its module. Inserted code shares the position of what it precedes, so positions stay
// valid through every pass.
using Position = int;

struct SourcePoint {
    int file = 0;
    int line = 0;
    int column = 0; // 0 in a function's prologue, where its variables have no values yet.
};

struct Statement {
    enum class Kind { Instruction, Directive, Label, Location, Open, Close };

    Kind kind = Kind::Instruction;
    QByteArray text; // Without its semicolon or colon.
    Position position = 0;
    int textLine = 0;   // Where it began in the PTX text, from 1.
    SourcePoint source; // Of a Location.
    SourcePoint caller; // Where that was inlined, in optimised code.
    bool isInserted = false;

    // Of an instruction: "@!%p1", "ld.global.f32", and the rest.
    QByteArrayView guard() const;
    QByteArrayView opcode() const;
    QByteArrayView operands() const;
    const Mnemonic& mnemonic() const;
    bool is(Opcode opcode) const { return mnemonic().opcode == opcode; }
    bool is(Opcode opcode, Space space) const { return is(opcode) && mnemonic().space() == space; }
    void printTo(QByteArray& code) const;
};

enum class Linkage { Local, Visible, Weak, External };

struct Function {
    QByteArray name;
    QByteArray header; // All before the body.
    Linkage linkage = Linkage::Local;
    bool isKernel = false;
    bool isDefined = false;
    QList<Statement> body;
    bool hasMachineCode = true; // In the image that it was recovered from.

    // Without the one for its result.
    QByteArrayList parameters() const;
    // Its parameters, labels, and what its body declares.
    QSet<QByteArray> ownNames() const;
    // The code runs before the statement, and after what was inserted there earlier.
    void insertBefore(Position position, const QByteArray& code);
};

struct Variable {
    enum class Space { Global, Managed, Constant, Other };

    QByteArray name;
    QByteArray declaration; // Without its semicolon.
    Linkage linkage = Linkage::Local;
    Space space = Space::Other;

    QByteArrayView initializer() const;
};

struct Module {
    static constexpr qsizetype maxSize = qsizetype(512) << 20;

    QByteArrayList preamble; // .version and the like.
    QList<Function> functions;
    QList<Variable> variables;
    QMap<int, QByteArray> files; // As the compiler spells them.
    Dwarf dwarf;
    QStringList assemblerOptions;

    // Throws a Failure if it is not PTX.
    static Module parse(const QByteArray& text);
    QByteArray print() const;
    // Gives each statement a position of its own.
    void number();
    // "sm_90a"
    QByteArray target() const;
    QString pathOf(int file) const;
    // The numbers of the files whose path ends like this one, or the other way round.
    QSet<int> filesNamed(const QString& path) const;
};

// What the driver loads as one image: a module, or several that were compiled apart and linked.
struct Program {
    QList<Module> units;
    bool isLinked = false;
    QByteArray architecture;          // That of its machine code, such as "sm_90a".
    QSet<QByteArray> opaqueFunctions; // Linked in from code that has no PTX here.
};

// A tenth of the passes' time would go into std::isalnum().
constexpr bool isWordLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '_' || letter == '$';
}

QList<Statement> parseStatements(const QByteArray& code);
// Marks them as inserted at that position.
void appendInserted(QList<Statement>& statements, const QByteArray& code, Position position);
// The identifiers in a text, without registers, numbers and modifiers. They point into it.
QList<QByteArrayView> namesIn(QByteArrayView text);

} // namespace warplight::ptx
