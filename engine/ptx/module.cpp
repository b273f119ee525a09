#include "engine/ptx/module.h"

#include "engine/api/text.h"
#include "engine/protocol/mailbox.h"
#include "engine/ptx/condition_compiler.h"

#include <QDir>
#include <QRegularExpression>

namespace warplight::ptx {
namespace {

QByteArrayList linesOf(const QByteArray& text) {
    if (text.size() > Module::maxSize)
        throw Failure(Tr::tr("Its PTX is larger than %1 MiB.").arg(Module::maxSize >> 20));
    QByteArrayList lines = text.split('\n');
    for (QByteArray& line : lines)
        line = (line.contains('"') || !line.contains("//") ? line : line.left(line.indexOf("//"))).trimmed();
    return lines;
}

// The compiler's strings and tables, and the empty tag objects of libraries. A copy may keep its own.
bool isNeverWritten(const QByteArray& name, const QByteArray& declaration) {
    return name.startsWith('$') || name.startsWith("__unnamed_") || name.startsWith("__cudart_") ||
           (name.contains("_INTERNAL_") && declaration.endsWith(".b8 " + name + "[1];"));
}

// The matching lanes of one warp at a time take the record, fill it in and trap. The debugger frees it again.
// That way no hit can hide behind another, which happens to warps that trap at the same moment.
QByteArray recordAndTrap(int slot, const QByteArray& retry, const QByteArray& done) {
    using agent::TrapRecord;
    QByteArray code =
        "{ .reg .b32 %wla, %wlm; .reg .b64 %wlg; .reg .pred %wlp;\n" + retry + ":\n" + "ld.volatile.global.u32 %wla, " +
        trapField(offsetof(TrapRecord, armed)) + ";\n" + "and.b32 %wla, %wla, " + QByteArray::number(1U << slot) +
        "; setp.eq.u32 %wlp, %wla, 0; @%wlp bra " + done + ";\n" +
        "activemask.b32 %wlm; mov.u32 %wla, %lanemask_lt; and.b32 %wla, %wla, %wlm; setp.eq.u32 %wlp, %wla, 0;\n" +
        "@%wlp atom.global.cas.b32 %wla, " + trapField(offsetof(TrapRecord, state)) + ", 0, 1;\n" +
        "setp.eq.u32 %wlp, %wla, 0; vote.sync.ballot.b32 %wla, %wlp, %wlm;\n" +
        "{ .reg .pred %wlq; setp.eq.u32 %wlq, %wla, 0; @%wlq bra " + retry + "; }\n";
    const auto store = [&](size_t offset, const QByteArray& source) {
        code += "mov.u32 %wla, " + source + "; @%wlp st.volatile.global.u32 " + trapField(offset) + ", %wla;\n";
    };
    store(offsetof(TrapRecord, slot), QByteArray::number(slot));
    store(offsetof(TrapRecord, lanes), "%wlm");
    for (size_t axis = 0; axis < 3; ++axis) {
        store(offsetof(TrapRecord, block) + 4 * axis, QByteArray("%ctaid.") + "xyz"[axis]);
        store(offsetof(TrapRecord, thread) + 4 * axis, QByteArray("%tid.") + "xyz"[axis]);
    }
    code += "mov.u64 %wlg, %gridid; @%wlp st.volatile.global.u64 " + trapField(offsetof(TrapRecord, grid)) +
            ", %wlg;\nmembar.sys;\n";
    store(offsetof(TrapRecord, state), QByteArray::number(TrapRecord::filled));
    return code + "membar.sys;\nbrkpt;\nmov.u32 %wla, 0; }\n";
}

// Puts addresses in place of the variables that a line names as operands.
QByteArray redirected(const QByteArray& line, const QHash<QString, QString>& addresses) {
    static const QRegularExpression operand(R"((?<=[\s,\[])[A-Za-z_][\w$]*(?=[;,+\]]|$))");
    if (addresses.isEmpty() || line.startsWith(".b8") || line.startsWith(".file"))
        return line;
    for (const QRegularExpressionMatch& match : operand.globalMatch(QString::fromLatin1(line))) {
        if (!addresses.contains(match.captured()))
            continue;
        const QByteArray address = addresses[match.captured()].toLatin1();
        QByteArray changed = line;
        // ptxas takes a bare address in the debug sections, but instructions want it in a register.
        if (line.startsWith('.'))
            return changed.replace(match.capturedStart(), match.capturedLength(), address);
        return "{ .reg .b64 %wlv; mov.u64 %wlv, " + address + "; " +
               changed.replace(match.capturedStart(), match.capturedLength(), "%wlv") + " }";
    }
    return line;
}

} // namespace

Module::Module(const QByteArray& text) : lines_(linesOf(text)), info_(lines_) {
    index();
}

void Module::index() {
    static const QRegularExpression declaration(
        R"(^(?:\.(?:visible|weak|extern|common)\s+)?\.(global|const)\s.*?\s([\w$]+)\s*(?:\[|=|;))");
    std::optional<Statement> pending;
    int function = 0;
    bool callsIndirectly = false;
    for (qsizetype i = 0; i < lines_.size() && !lines_[i].startsWith(".section"); ++i) {
        const QByteArray& line = lines_[i];
        if (line.startsWith(".loc") && !line.startsWith(".local")) {
            const QByteArrayList words = line.simplified().split(' ');
            pending = Statement{words.value(1).toInt(), words.value(2).toInt(), 0, function, words.value(3) == "0"};
        } else if (line.startsWith(".file")) {
            files_[line.simplified().split(' ').value(1).toInt()] =
                QDir::cleanPath(QString::fromUtf8(line.split('"').value(1)));
        } else if (line.contains(".callprototype") || line.contains(".calltargets")) {
            callsIndirectly = true;
        } else if (line.startsWith('.')) {
            function += line.contains(".entry") || line.contains(".func");
            const QRegularExpressionMatch match = declaration.match(QString::fromLatin1(line.left(4096)));
            if (const QByteArray name = match.captured(2).toLatin1(); match.hasMatch() && !isNeverWritten(name, line))
                variables_ << ModuleVariable{
                    name, ModuleVariable::Space(line.contains(".managed") ? 'm' : match.captured(1)[0].toLatin1()), i};
        } else if (pending && !line.isEmpty() && !line.endsWith(':')) {
            pending->position = i;
            statements_ << *std::exchange(pending, std::nullopt);
        }
    }
    // lupdate does not find Tr from this namespace's classes.
    if (callsIndirectly && keepsFunctionPointers())
        throw Failure(warplight::Tr::tr(
            "Its module keeps function pointers or virtual tables, which would lead back into the original code."));
}

// Whether a function's address stands in a variable, or is taken for more than passing it to a call, as Thrust does.
bool Module::keepsFunctionPointers() const {
    static const QRegularExpression header(R"(\.func\s+(?:\([^)]*\)\s*)?([\w$]+))");
    static const QRegularExpression taken(R"(^mov\.[ub]64\s+(%\w+), ([\w$]+);)");
    QSet<QString> functions;
    QSet<QByteArray> holders;
    for (const QByteArray& line : lines_) {
        if (line.startsWith('.') && line.contains(".func")) {
            functions << header.match(QString::fromLatin1(line)).captured(1);
            holders.clear();
        } else if (line.startsWith('.') && line.contains('=')) {
            for (const Token& token : tokenize(QString::fromLatin1(line.mid(line.indexOf('=')))))
                if (token.kind == Token::Kind::Name && functions.contains(token.text))
                    return true;
        } else if (line.startsWith("mov")) {
            const QByteArrayList words = line.simplified().split(' ');
            if (functions.contains(taken.match(QString::fromLatin1(line)).captured(2)) ||
                holders.contains(words.last().chopped(1)))
                holders << words.value(1, ",").chopped(1);
        } else if ((line.startsWith("st.") || line.startsWith("selp")) && !line.startsWith("st.param") &&
                   std::ranges::any_of(holders, [&](const QByteArray& holder) {
                       return line.contains(holder + ';') || line.contains(holder + ',');
                   })) {
            return true;
        }
    }
    return false;
}

bool Module::hasGlobalVariables() const {
    return std::ranges::any_of(
        variables_, [](const ModuleVariable& each) { return each.space != ModuleVariable::Space::Constant; });
}

QSet<int> Module::filesNamed(const QString& path) const {
    QSet<int> files;
    for (auto file = files_.cbegin(); file != files_.cend(); ++file)
        if (*file == path || file->endsWith('/' + path) || path.endsWith('/' + *file))
            files << file.key();
    return files;
}

QList<qsizetype> Module::sitesOf(const Breakpoint& breakpoint) const {
    const QSet<int> files = filesNamed(breakpoint.subject);
    // The debug information has "f<a,b>" for the debugger's "ns::f<ns::a, b>".
    static const QRegularExpression omitted(R"(\w*::|\s)");
    const QString wanted = QString(breakpoint.subject).remove(omitted);
    QList<qsizetype> sites;
    QSet<const Entry*> served;
    int lastFunction = -1;
    for (const Statement& statement : statements_) {
        const bool byName = breakpoint.kind == BreakpointKind::Function;
        if (statement.isPrologue || (byName ? std::exchange(lastFunction, statement.function) == statement.function
                                            : statement.line != breakpoint.line || !files.contains(statement.file)))
            continue;
        // Once in each template instance and inlined copy, where the line first begins.
        const Entry* function = info_.functionAt(statement.position);
        const QString name =
            function && byName ? QString::fromUtf8(info_.nameOf(*function)).remove(omitted) : QString();
        if (function && !served.contains(function) && (!byName || name == wanted || name.startsWith(wanted + '<'))) {
            served << function;
            sites << statement.position;
        }
    }
    return sites;
}

QByteArray Module::trapCode(const Breakpoint& breakpoint, int slot, qsizetype position) const {
    const Result<Expression> condition =
        Expression::parse(breakpoint.fullCondition().isEmpty() ? "1" : breakpoint.fullCondition());
    if (!condition)
        throw Failure(condition.error());
    Emitter out("wl" + QByteArray::number(slot) + '_' + QByteArray::number(position));
    const QByteArray done = out.newLabel();
    const Value together = out.instruction("activemask", Scalar::U32, {}, "b32");
    if (breakpoint.launch > 0) {
        const Value launch =
            out.instruction("ld.global", Scalar::S32, {trapField(offsetof(agent::TrapRecord, launch))});
        out.add("@!" + out.test(out.binary("==", launch, out.literal(QString::number(breakpoint.launch)))) + " bra " +
                done + ';');
    }
    ConditionCompiler(info_, position, out).leaveUnless(*condition, done);
    out.add(recordAndTrap(slot, out.newLabel(), done));
    return out.block(done, together, info_.wideRegistersAt(position));
}

int Module::addTrap(const Breakpoint& breakpoint, int slot) {
    QMap<qsizetype, QByteArray> insertions = insertions_;
    const QList<qsizetype> sites = sitesOf(breakpoint);
    for (const qsizetype position : sites)
        insertions[position] += trapCode(breakpoint, slot, position);
    insertions_ = insertions;
    return int(sites.size());
}

QByteArray Module::rewritten(const QHash<QByteArray, quint64>& addresses) const {
    QByteArrayList lines = lines_;
    QHash<QString, QString> replacements;
    for (const ModuleVariable& variable : variables_) {
        QByteArray& declaration = lines[variable.position];
        if (variable.space == ModuleVariable::Space::Constant) {
            // It is filled from the original before each launch, and its initializer may name what is removed here.
            declaration = declaration.contains('=') && !declaration.contains("[]")
                              ? declaration.left(declaration.indexOf('=')) + ';'
                              : declaration;
        } else {
            declaration.clear();
            replacements[variable.name] = hexAddress(addresses.value(variable.name));
        }
    }
    QByteArray text;
    for (qsizetype i = 0; i < lines.size(); ++i) {
        for (const QByteArray& inserted : insertions_.contains(i) ? insertions_[i].split('\n') : QByteArrayList())
            text += redirected(inserted, replacements) + '\n';
        text += redirected(lines[i], replacements) + '\n';
        if (lines[i].startsWith(".address_size"))
            text += QByteArray(".visible .global .align 8 .b8 ") + agent::trapSymbol + '[' +
                    QByteArray::number(sizeof(agent::TrapRecord)) + "];\n";
    }
    return text;
}

} // namespace warplight::ptx
