// The time of ptxas grows faster than a function's length, and with -G a library's kernel can be one function of
// 200,000 statements. So stretches of such a function become functions of their own, called pieces. No branch leads
// into a piece or out of it. A register whose value outlives a piece has a slot in a local array of the caller, and
// each side reads and writes its registers there around the call.
#include "engine/ptx/images/cubin.h"
#include "engine/ptx/passes/kernel_copy.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

constexpr qsizetype longFunction = 20000;
constexpr qsizetype usualPiece = 2000;
constexpr qsizetype shortestPiece = 100;
constexpr int slotSize = 8;

// A statement, or a whole block in braces.
struct Group {
    qsizetype first = 0;
    qsizetype end = 0;
    bool staysInCaller = false;
    // Of the groups that it branches to or is reached from, and itself.
    qsizetype lowestPeer = 0;
    qsizetype highestPeer = 0;
};

struct Register {
    QByteArray type;
    QSet<qsizetype> users; // Pieces, and -1 for the caller.
    QSet<qsizetype> writers;
    int writes = 0;
    bool isReadFirst = false;
    int slot = -1;
};

qsizetype endOfDestination(QByteArrayView operands) {
    if (operands.startsWith('['))
        return 0;
    const qsizetype end = operands.indexOf(operands.startsWith('{') ? '}' : ',');
    return end < 0 ? operands.size() : end;
}

class Outliner {
public:
    explicit Outliner(Function& function) : function_(function) {}

    // Returns the pieces, and leaves calls to them in the function.
    QList<Function> run() {
        readDeclarations();
        findGroups();
        choosePieces();
        qsizetype piece = 0;
        for (qsizetype index = 0; index < function_.body.size(); ++index) {
            if (piece < pieces_.size() && index >= pieces_[piece].second)
                ++piece;
            noteRegisters(function_.body.at(index),
                          piece < pieces_.size() && index >= pieces_[piece].first ? piece : -1);
        }
        return cut();
    }

private:
    void readDeclarations() {
        static const QRegularExpression registers(
            R"(^\.reg\s+\.(pred|[busf](?:16|32|64))\s+(%\w+(?:<\d+>)?(?:, *%\w+(?:<\d+>)?)*)$)");
        const QByteArrayList parameters = function_.parameters();
        ownSymbols_ = {parameters.begin(), parameters.end()};
        int depth = 0;
        for (const Statement& statement : std::as_const(function_.body)) {
            depth += int(statement.kind == Statement::Kind::Open) - int(statement.kind == Statement::Kind::Close);
            if (depth > 0 || statement.kind != Statement::Kind::Directive)
                continue;
            const QRegularExpressionMatch match = registers.match(QString::fromLatin1(statement.text));
            for (const QString& declared : match.captured(2).remove(' ').split(',', Qt::SkipEmptyParts))
                (declared.contains('<') ? numberedTypes_ : types_)[declared.section('<', 0, 0).toLatin1()] =
                    match.captured(1).toLatin1();
            hasOddRegisters_ |= !match.hasMatch() && statement.text.startsWith(".reg");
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
            const qsizetype target = labels.value(name, group);
            for (const auto& [one, other] : {std::pair(group, target), std::pair(target, group)}) {
                groups_[one].lowestPeer = std::min(groups_[one].lowestPeer, other);
                groups_[one].highestPeer = std::max(groups_[one].highestPeer, other);
            }
        }
    }

    // The last group of the piece that begins with this one, or -1.
    qsizetype lastOfPieceFrom(qsizetype first) const {
        qsizetype last = -1;
        qsizetype needed = first;
        for (qsizetype group = first; group < groups_.size(); ++group) {
            needed = std::max(needed, groups_[group].highestPeer);
            const bool isTooLong = groups_[needed].end - groups_[first].first > 2 * usualPiece;
            if (groups_[group].staysInCaller || groups_[group].lowestPeer < first || isTooLong)
                break;
            if (needed == group)
                last = group;
        }
        return last >= 0 && groups_[last].end - groups_[first].first >= shortestPiece ? last : -1;
    }

    void choosePieces() {
        for (qsizetype first = 0; first < groups_.size() && !hasOddRegisters_; ++first) {
            const qsizetype last = lastOfPieceFrom(first);
            if (last < 0)
                continue;
            pieces_.emplace_back(groups_[first].first, groups_[last].end);
            first = last;
        }
    }

    // Empty for a special register, and for one that a block declares.
    QByteArray typeOf(const QByteArray& name) const {
        QByteArray stem = name;
        while (std::isdigit(uchar(stem.back())))
            stem.chop(1);
        return types_.value(name, stem == name ? QByteArray() : numberedTypes_.value(stem));
    }

    void noteRegisters(const Statement& statement, qsizetype piece) {
        static const QRegularExpression name(R"(%\w+)");
        if (statement.kind != Statement::Kind::Instruction)
            return;
        const qsizetype start = statement.operands().data() - statement.text.constData();
        const qsizetype end = start + endOfDestination(statement.operands());
        for (const QRegularExpressionMatch& match : name.globalMatch(QString::fromLatin1(statement.text))) {
            const QByteArray text = match.captured().toLatin1();
            const QByteArray type = typeOf(text);
            if (type.isEmpty())
                continue;
            const bool isWritten = match.capturedStart() >= start && match.capturedStart() < end;
            Register& known = registers_[text];
            known.type = type;
            known.isReadFirst |= known.users.isEmpty() && !isWritten;
            known.users << piece;
            if (!isWritten)
                continue;
            known.writers << piece;
            // One that is guarded may leave an older value.
            known.writes += statement.guard().isEmpty() ? 1 : 2;
        }
    }

    static QByteArray transfer(bool isStore, const QByteArray& name, const Register& known) {
        const QByteArray slot = "[%wl_slots+" + QByteArray::number(known.slot * slotSize) + ']';
        if (known.type != "pred")
            return isStore ? "st.local." + known.type + ' ' + slot + ", " + name + ";\n"
                           : "ld.local." + known.type + ' ' + name + ", " + slot + ";\n";
        return "{\n.reg .b32 %wl_truth;\n" +
               (isStore ? "selp.b32 %wl_truth, 1, 0, " + name + ";\nst.local.b32 " + slot + ", %wl_truth;\n}\n"
                        : "ld.local.b32 %wl_truth, " + slot + ";\nsetp.ne.b32 " + name + ", %wl_truth, 0;\n}\n");
    }

    // The code around one piece, inside and in the caller.
    struct Frame {
        QByteArray declarations;
        QByteArray entry;
        QByteArray exit;
        QByteArray beforeCall;
        QByteArray afterCall;
    };

    QList<Frame> makeFrames() {
        QList<Frame> frames(pieces_.size());
        for (const auto& [name, known] : registers_.asKeyValueRange()) {
            const bool isInCaller = known.users.remove(-1);
            const bool outlivesPiece = isInCaller || known.users.size() > 1 || known.writes > 1 || known.isReadFirst;
            if (outlivesPiece && !known.users.isEmpty()) {
                known.slot = slotCount_;
                ++slotCount_;
            }
            for (const qsizetype piece : std::as_const(known.users)) {
                Frame& frame = frames[piece];
                frame.declarations += ".reg ." + known.type + ' ' + name + ";\n";
                if (!outlivesPiece)
                    continue;
                frame.entry += transfer(false, name, known);
                if (known.writers.contains(piece))
                    frame.exit += transfer(true, name, known);
                if (known.writers.contains(-1))
                    frame.beforeCall += transfer(true, name, known);
                if (isInCaller && known.writers.contains(piece))
                    frame.afterCall += transfer(false, name, known);
            }
        }
        return frames;
    }

    QList<Function> cut() {
        const QList<Frame> frames = makeFrames();
        QList<Function> functions;
        QList<Statement> body =
            parseStatements(".local .align 8 .b8 wl_slots[" + QByteArray::number((slotCount_ + 1) * slotSize) +
                            "];\n.reg .b64 %wl_slots;\nmov.u64 %wl_slots, wl_slots;");
        qsizetype done = 0;
        for (qsizetype piece = 0; piece < pieces_.size(); ++piece) {
            const auto [first, end] = pieces_[piece];
            const Frame& frame = frames[piece];
            const QByteArray name = "wl_piece_" + QByteArray::number(piece) + '_' +
                                    QByteArray::number(quint64(qHash(function_.name, 0)), 16);
            functions << Function{name,
                                  ".func " + name + "(.param .b64 wl_given)",
                                  Linkage::Local,
                                  false,
                                  true,
                                  parseStatements(frame.declarations +
                                                  ".reg .b64 %wl_slots;\nld.param.b64 %wl_slots, [wl_given];\n" +
                                                  frame.entry) +
                                      function_.body.mid(first, end - first) + parseStatements(frame.exit + "ret;")};
            body << function_.body.mid(done, first - done)
                 << parseStatements(frame.beforeCall +
                                    "{\n.param .b64 wl_given;\nst.param.b64 [wl_given], %wl_slots;\ncall " + name +
                                    ", (wl_given);\n}\n" + frame.afterCall);
            done = end;
        }
        function_.body = body + function_.body.mid(done);
        return functions;
    }

    Function& function_;
    QSet<QByteArray> ownSymbols_;
    QHash<QByteArray, QByteArray> types_;
    QHash<QByteArray, QByteArray> numberedTypes_; // By "%r", for "%r<9>".
    bool hasOddRegisters_ = false;
    QList<Group> groups_;
    QList<std::pair<qsizetype, qsizetype>> pieces_; // The first statement of each, and its end.
    QMap<QByteArray, Register> registers_;
    int slotCount_ = 0;
};
bool isLong(const Function& function) {
    return function.body.size() > longFunction;
}

} // namespace

void dropDebugInformation(Module& unit) {
    unit.dwarf.clear();
    unit.files.clear();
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
        QList<Statement> body;
        for (const Statement& statement : std::as_const(function.body))
            if (statement.kind == Statement::Kind::Label ? named.contains(statement.text)
                                                         : statement.kind != Statement::Kind::Location)
                body << statement;
        function.body = body;
    }
}

void outlineLongFunctions(KernelCopy& copy) {
    for (Module& unit : copy.program.units) {
        if (unit.dwarf.isEmpty() || std::ranges::none_of(unit.functions, isLong))
            continue;
        dropDebugInformation(unit);
        QList<Function> functions;
        for (Function function : std::as_const(unit.functions)) {
            if (isLong(function))
                functions << Outliner(function).run();
            functions << function;
        }
        unit.functions = functions;
    }
}

} // namespace warplight::ptx
