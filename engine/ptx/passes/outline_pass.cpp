// The time of ptxas grows faster than a function's length, and it works on one function with one core. So stretches of
// a long function become functions of their own, called pieces. No branch leads into a piece or out of it, and
// piece_frames.cpp tells how registers do.
#include "engine/ptx/images/cubin.h"
#include "engine/ptx/ir/instruction.h"
#include "engine/ptx/passes/kernel_copy.h"
#include "engine/ptx/passes/piece_frames.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

// In statements.
struct PieceLengths {
    qsizetype ofLongFunction = 0;
    qsizetype ofLongestPiece = 0;
};

constexpr PieceLengths debugLengths{.ofLongFunction = 20000, .ofLongestPiece = 4000};
constexpr PieceLengths optimisedLengths{.ofLongFunction = 2500, .ofLongestPiece = 1200};
constexpr qsizetype shortestPiece = 100;

// A statement, or a whole block in braces.
struct Group {
    qsizetype first = 0;
    qsizetype end = 0;
    bool staysInCaller = false;
    // Of the groups that have to be in the same function, and itself.
    qsizetype lowestPeer = 0;
    qsizetype highestPeer = 0;
};

class PieceChooser {
public:
    PieceChooser(const Function& function, qsizetype longestPiece) : function_(function), longestPiece_(longestPiece) {
        findOwnSymbols();
        findGroups();
    }

    QList<Piece> choose() const {
        QList<Piece> pieces;
        for (qsizetype first = 0; first < groups_.size(); ++first) {
            const qsizetype last = lastOfPieceFrom(first);
            if (last < 0)
                continue;
            pieces << Piece{groups_[first].first, groups_[last].end};
            first = last;
        }
        return pieces;
    }

private:
    void findOwnSymbols() {
        const QByteArrayList parameters = function_.parameters();
        ownSymbols_ = {parameters.begin(), parameters.end()};
        int depth = 0;
        for (const Statement& statement : function_.body) {
            depth += int(statement.kind == Statement::Kind::Open) - int(statement.kind == Statement::Kind::Close);
            if (depth == 0 && statement.kind == Statement::Kind::Directive)
                for (const QByteArrayView name : namesIn(statement.text))
                    ownSymbols_ << name.toByteArray();
        }
    }

    void findGroups() {
        QHash<QByteArray, qsizetype> labels;
        int depth = 0;
        for (qsizetype index = 0; index < function_.body.size(); ++index) {
            const Statement& statement = function_.body.at(index);
            if (depth == 0)
                groups_ << Group{index, index, statement.kind == Statement::Kind::Directive, groups_.size(),
                                 groups_.size()};
            if (depth == 0 && statement.kind == Statement::Kind::Label)
                labels[statement.text] = groups_.size() - 1;
            depth += int(statement.kind == Statement::Kind::Open) - int(statement.kind == Statement::Kind::Close);
            groups_.last().end = index + 1;
        }
        for (qsizetype group = 0; group < groups_.size(); ++group)
            for (qsizetype index = groups_[group].first; index < groups_[group].end; ++index)
                examine(function_.body.at(index), group, labels);
    }

    void examine(const Statement& statement, qsizetype group, const QHash<QByteArray, qsizetype>& labels) {
        // In another function, an address among the parameters would mean that function's own.
        const bool readsParameterByAddress = statement.mnemonic().space() == Space::Parameter &&
                                             (statement.is(Opcode::Cvta) || statement.text.contains("[%"));
        groups_[group].staysInCaller |= readsParameterByAddress || statement.is(Opcode::Ret) ||
                                        statement.opcode().startsWith("wgmma") || statement.is(Opcode::Setmaxnreg) ||
                                        statement.is(Opcode::Alloca) || statement.text.contains("func_retval");
        for (const QByteArrayView view : namesIn(statement.text)) {
            const QByteArray name = view.toByteArray();
            groups_[group].staysInCaller |= ownSymbols_.contains(name);
            keepTogether(group, labels.value(name, group));
        }
        followArithmetic(statement, group);
    }

    // A call loses the carry flag, and a product that is not fused with its sum gives another last bit.
    void followArithmetic(const Statement& statement, qsizetype group) {
        if (endsBasicBlock(statement))
            products_.clear();
        if (statement.mnemonic().has(UsesCarry)) {
            const bool beginsChain =
                statement.is(Opcode::Add) || statement.is(Opcode::Sub) || statement.is(Opcode::Mad);
            if (!beginsChain)
                keepWhole(lastWithCarry_, group);
            lastWithCarry_ = group;
        }
        if (isFusableSum(statement))
            for (const QByteArray& input : inputsOf(statement))
                keepWhole(products_.value(input, group), group);
        if (isFusableProduct(statement))
            products_[resultsOf(statement).value(0)] = group;
    }

    // No call may come between the two.
    void keepWhole(qsizetype first, qsizetype last) {
        for (qsizetype group = first; group < last; ++group)
            keepTogether(group, last);
    }

    void keepTogether(qsizetype one, qsizetype other) {
        groups_[one].lowestPeer = std::min(groups_[one].lowestPeer, other);
        groups_[one].highestPeer = std::max(groups_[one].highestPeer, other);
        groups_[other].lowestPeer = std::min(groups_[other].lowestPeer, one);
        groups_[other].highestPeer = std::max(groups_[other].highestPeer, one);
    }

    // The last group of the piece that begins with this one, or -1.
    qsizetype lastOfPieceFrom(qsizetype first) const {
        qsizetype last = -1;
        qsizetype needed = first;
        for (qsizetype group = first; group < groups_.size(); ++group) {
            needed = std::max(needed, groups_[group].highestPeer);
            const bool isTooLong = groups_[needed].end - groups_[first].first > longestPiece_;
            if (groups_[group].staysInCaller || groups_[group].lowestPeer < first || isTooLong)
                break;
            if (needed == group)
                last = group;
        }
        return last >= 0 && groups_[last].end - groups_[first].first >= shortestPiece ? last : -1;
    }

    const Function& function_;
    qsizetype longestPiece_;
    QSet<QByteArray> ownSymbols_;
    QList<Group> groups_;
    QHash<QByteArray, qsizetype> products_; // The groups of this basic block's, by their results.
    qsizetype lastWithCarry_ = 0;
};

// Returns the pieces, and leaves calls to them in the function.
QList<Function> outline(Function& function, qsizetype longestPiece) {
    const QByteArray declarations = ".reg .b64 %wl_slots;\n.reg .b32 %wl_truth;\n";
    const Registers registers(function);
    const QList<Piece> pieces = registers.areKnown() ? PieceChooser(function, longestPiece).choose() : QList<Piece>();
    if (pieces.isEmpty())
        return {};
    const auto [frames, slotsSize] = framesOf(pieces, function, registers);
    QList<Function> functions;
    QList<Statement> body =
        parseStatements(declarations + ".local .align 8 .b8 wl_slots[" +
                        QByteArray::number(std::max<qsizetype>(1, slotsSize)) + "];\nmov.u64 %wl_slots, wl_slots;");
    qsizetype done = 0;
    for (qsizetype piece = 0; piece < pieces.size(); ++piece) {
        const auto [first, end] = pieces[piece];
        const PieceFrame& frame = frames[piece];
        const QByteArray name =
            "wl_piece_" + QByteArray::number(piece) + '_' + QByteArray::number(quint64(qHash(function.name, 0)), 16);
        functions << Function{
            .name = name,
            .header = ".func " + name + "(.param .b64 wl_given)",
            .isDefined = true,
            .body = parseStatements(declarations + "ld.param.b64 %wl_slots, [wl_given];\n" + frame.entry) +
                    function.body.mid(first, end - first) + parseStatements(frame.exit + "ret;")};
        body << function.body.mid(done, first - done)
             << parseStatements(frame.beforeCall + "call " + name + ", (%wl_slots);\n" + frame.afterCall);
        done = end;
    }
    function.body = body + function.body.mid(done);
    return functions;
}

// nvcc declares a shared variable within the only function that uses it, where no piece could name it.
void moveSharedVariablesOut(Function& function, Module& unit) {
    QList<Statement> body;
    for (const Statement& statement : std::as_const(function.body)) {
        const bool isShared = statement.kind == Statement::Kind::Directive && statement.text.startsWith(".shared");
        const QList<QByteArrayView> names = isShared ? namesIn(statement.text) : QList<QByteArrayView>();
        const QByteArray name = names.size() == 1 ? names.first().toByteArray() : QByteArray();
        if (name.startsWith("_Z") && std::ranges::count(unit.variables, name, &Variable::name) == 0)
            unit.variables << Variable{name, statement.text};
        else
            body << statement;
    }
    function.body = body;
}

bool isLong(const Function& function, const PieceLengths& lengths) {
    return function.body.size() > lengths.ofLongFunction;
}

void outlineIn(Module& unit, const PieceLengths& lengths) {
    QList<Function> functions;
    for (Function function : std::as_const(unit.functions)) {
        if (isLong(function, lengths)) {
            moveSharedVariablesOut(function, unit);
            functions << outline(function, lengths.ofLongestPiece);
        }
        functions << function;
    }
    unit.functions = functions;
}

// It would give the kernel fewer registers than its pieces have, which the linker refuses.
void dropLeastOccupancy(Function& function) {
    static const QRegularExpression directive(R"(\.minnctapersm\s+\d+)");
    function.header = QString::fromLatin1(function.header).remove(directive).toLatin1();
}

void dropLines(Module& unit) {
    unit.files.clear();
    for (Function& function : unit.functions)
        function.body.removeIf([](const Statement& statement) { return statement.kind == Statement::Kind::Location; });
}

} // namespace

void dropDebugInformation(Module& unit) {
    unit.dwarf.clear();
    dropLines(unit);
    for (QByteArray& line : unit.preamble)
        line.replace(", debug", "");
    // Like -g, this leaves the arithmetic as it is written.
    unit.assemblerOptions.removeIf([](const QString& option) { return debugBuildOptions().contains(option); });
    unit.assemblerOptions << "-O0";
    for (Function& function : unit.functions) {
        QSet<QByteArrayView> named;
        for (const Statement& statement : std::as_const(function.body))
            if (statement.kind != Statement::Kind::Label)
                for (const QByteArrayView name : namesIn(statement.text))
                    named << name;
        function.body.removeIf([&named](const Statement& statement) {
            return statement.kind == Statement::Kind::Label && !named.contains(statement.text);
        });
    }
}

void outlineLongFunctions(KernelCopy& copy) {
    for (Module& unit : copy.program.units) {
        const auto isTooLong = [](const Function& function) { return isLong(function, debugLengths); };
        if (unit.dwarf.isEmpty() || std::ranges::none_of(unit.functions, isTooLong))
            continue;
        dropDebugInformation(unit);
        outlineIn(unit, debugLengths);
    }
}

void outlineOptimisedFunctions(KernelCopy& copy) {
    for (Module& unit : copy.program.units) {
        dropLines(unit);
        unit.assemblerOptions.removeIf([](const QString& option) { return option.contains("line"); });
        for (Function& function : unit.functions)
            dropLeastOccupancy(function);
        outlineIn(unit, optimisedLengths);
    }
}

} // namespace warplight::ptx
