#include "engine/gdb/prose.h"

#include "engine/api/text.h"
#include "engine/gdb/frames.h"
#include "engine/machine/tools.h"

#include <QRegularExpression>

namespace warplight::prose {
namespace {

QString answerTo(Connection& gdb, const QString& command) {
    return gdb.tryRun(mi::console(command)).console;
}

// "f(int) + 16 in section .text of /lib/a.so"
Symbol symbolIn(const QString& answer) {
    static const QRegularExpression sentence(R"(^(.*?)(?: \+ (\d+))? in section (\S+)(?: of (.*))?)");
    const QRegularExpressionMatch match = sentence.match(answer);
    return {match.captured(1), match.captured(3), match.captured(4).trimmed(), match.captured(2).toULongLong()};
}

Result<QString> typeIn(const Reply& reply) {
    if (!reply.ok)
        return Error{reply.error()};
    return reply.console.section("type = ", 1).trimmed();
}

// What stands between the braces.
QString bodyOf(const QString& definition) {
    const QString declarator = definition.section('}', -1);
    const bool isIndirect = declarator.contains('*') || declarator.contains('[');
    return isIndirect ? QString() : definition.section('{', 1).section('}', 0, -2);
}

} // namespace

Symbol symbolAt(Connection& gdb, const QString& address) {
    return symbolIn(answerTo(gdb, "info symbol " + address));
}

QList<Symbol> symbolsAt(Connection& gdb, const QList<quint64>& addresses) {
    QStringList commands;
    for (const quint64 address : addresses)
        commands << mi::console("info symbol " + hexAddress(address));
    QList<Symbol> symbols;
    for (const Reply& reply : gdb.tryRunAll(commands))
        symbols << symbolIn(reply.console);
    return symbols;
}

QList<Place> placesAt(Connection& gdb, const QList<quint64>& addresses) {
    static const QRegularExpression lineInfo(R"re(^Line (\d+) of "(.*)")re");
    QStringList commands;
    for (const quint64 address : addresses)
        commands << mi::console("with filename-display absolute -- info line *" + hexAddress(address))
                 << mi::console("info symbol " + hexAddress(address));
    const std::vector<Reply> replies = gdb.tryRunAll(commands);
    QList<Place> places;
    for (size_t i = 0; i < replies.size(); i += 2) {
        const QRegularExpressionMatch line = lineInfo.match(replies[i].console);
        const QString function = functionNameIn(symbolIn(replies[i + 1].console).function);
        places << Place{function.isEmpty() ? "??" : function, sourcePathIn(line.captured(2)), line.captured(1).toInt()};
    }
    return places;
}

bool hasLineAt(Connection& gdb, const QString& address) {
    return answerTo(gdb, "info line *" + address).startsWith("Line");
}

// "… and ends at 0x10 <f+32>" within a function, and without an offset at its end.
bool isInLastLine(Connection& gdb, const QString& address) {
    const QString end = answerTo(gdb, "info line *" + address).section(" and ends at ", 1);
    return !end.isEmpty() && !end.contains('+');
}

bool startsLine(Connection& gdb, quint64 address) {
    return answerTo(gdb, "info line *" + hexAddress(address)).contains(" starts at address ");
}

int firstLineOf(Connection& gdb, const QString& function) {
    return answerTo(gdb, "info line '" + function + '\'').section(' ', 1, 1).toInt();
}

// It has one local, named "___".
bool isHostCopyOfDeviceFunction(Connection& gdb, quint64 address) {
    return answerTo(gdb, "info scope *" + hexAddress(address)).contains("Symbol ___ ");
}

bool hasKernelStub(Connection& gdb, const QString& plainName) {
    static const QRegularExpression identifier(R"(^\w+$)");
    if (!plainName.contains(identifier))
        return false;
    const QString pattern = QString("__device_stub_.*%1%2").arg(plainName.size()).arg(plainName);
    return answerTo(gdb, "info functions -q " + pattern).contains("__device_stub_");
}

QList<Result<QString>> typesOf(Connection& gdb, const QStringList& expressions) {
    QStringList commands;
    for (const QString& expression : expressions)
        commands << mi::console("whatis " + expression);
    QList<Result<QString>> types;
    for (const Reply& reply : gdb.tryRunAll(commands))
        types << typeIn(reply);
    return types;
}

Result<QString> typeOf(Connection& gdb, const QString& expression) {
    return typesOf(gdb, {expression}).first();
}

Result<QString> definitionOf(Connection& gdb, const QString& expression) {
    return typeIn(gdb.tryRun(mi::console("ptype " + expression)));
}

QStringList membersIn(const QString& definition) {
    static const QRegularExpression member(R"(^    \S.*?(\w+)(\[\d*\])*( : \d+)?;$)",
                                           QRegularExpression::MultilineOption);
    QStringList names;
    for (const QRegularExpressionMatch& match : member.globalMatch(bodyOf(definition)))
        names << match.captured(1);
    return names;
}

QHash<QString, qint64> enumeratorsIn(const QString& definition) {
    const QString body = bodyOf(definition);
    if (body.contains(';'))
        return {};
    QHash<QString, qint64> enumerators;
    qint64 next = 0;
    for (const QString& entry : body.split(',', Qt::SkipEmptyParts)) {
        if (entry.contains('='))
            next = entry.section('=', 1).trimmed().toLongLong();
        enumerators[entry.section('=', 0, 0).trimmed()] = next;
        ++next;
    }
    return enumerators;
}

bool hasStaticStorage(Connection& gdb, const QString& name) {
    return answerTo(gdb, "info address " + name).contains("static storage");
}

// A line has the name, the bits, and the value in its natural form.
QList<Register> registers(Connection& gdb) {
    QList<Register> registers;
    for (const QString& line : gdb.run(mi::console("info registers")).console.split('\n', Qt::SkipEmptyParts)) {
        const QStringList words = line.simplified().split(' ');
        if (words.size() < 2 || words[1].startsWith('<'))
            continue;
        const QString natural = words.mid(2).join(' ');
        registers << Register{words[0], natural.startsWith("0x") ? natural : words[1] + "  " + natural};
    }
    return registers;
}

QVersionNumber cudaGdbRelease(Connection& gdb) {
    return cudaGdbReleaseIn(gdb.run("-gdb-version").console);
}

QStringList openObjectFiles(Connection& gdb) {
    static const QRegularExpression row(R"(^\d+\s+0x\w+\s+(/.*?)\s*$)", QRegularExpression::MultilineOption);
    QStringList paths;
    for (const QRegularExpressionMatch& match : row.globalMatch(gdb.run(mi::console("maint info bfds")).console))
        paths << match.captured(1);
    paths.removeDuplicates();
    return paths;
}

QString firstMappedFile(Connection& gdb) {
    static const QRegularExpression row(R"(^\s*0x.*? (/.*?)\s*$)", QRegularExpression::MultilineOption);
    return row.match(answerTo(gdb, "info proc mappings")).captured(1);
}

DumpRemarks readDumpRemarks(const QString& remarks) {
    static const QRegularExpression gpuException("CUDA Exception: (.*)");
    static const QRegularExpression hostSignal(R"(Program terminated with signal (\w+), (.*)\.)");
    const QRegularExpressionMatch signal = hostSignal.match(remarks);
    return {gpuException.match(remarks).captured(1), signal.captured(1), signal.captured(2)};
}

QString conditionErrorIn(const QString& remarks) {
    return remarks.section("Error in testing", 1).section('\n', 1, 1);
}

std::optional<RebindingError> rebindingErrorIn(const QString& remark) {
    static const QRegularExpression sentence(R"(^Error in re-setting breakpoint (\d+): (.*))");
    const QRegularExpressionMatch match = sentence.match(remark);
    if (!match.hasMatch())
        return std::nullopt;
    return RebindingError{match.captured(1).toInt(), match.captured(2)};
}

bool knowsFileButNotLine(const QString& remarks) {
    return remarks.startsWith("No line ") || remarks.startsWith("No compiled code for line ");
}

bool isInternalError(const QString& remark) {
    return remark.contains("internal-error") || remark.contains("internal error");
}

bool isDriverComplaint(const QString& remark) {
    return remark.contains("Cuda Driver error detected");
}

QString asDriverComplaint(const QString& reason) {
    return "Cuda Driver error detected: " + reason + '\n';
}

bool announcesHeldFault(const QString& output, qint64 pid) {
    return output.contains(QString("You can now attach a debugger to the application (PID %1)").arg(pid));
}

// The driver says why, and then "Returning …". Anything before an earlier such line is about another call.
QString driverReasonIn(const QString& log) {
    static const QRegularExpression driverLine(R"((?:Cuda Driver error detected:|\[E\]) (.*))");
    QString reason;
    bool hasReturned = false;
    for (const QRegularExpressionMatch& match : driverLine.globalMatch(log)) {
        if (hasReturned)
            reason.clear();
        hasReturned = match.captured(1).startsWith("Returning");
        if (!hasReturned && reason.isEmpty())
            reason = match.captured(1);
    }
    return reason;
}

ApiError readApiError(const QString& meaning) {
    static const QRegularExpression code(R"(\((?:CUresult=)?(0x[0-9a-f]+|\d+)\))");
    return {meaning.section("detected: ", -1), code.match(meaning).captured(1).toInt(nullptr, 0)};
}

ValueError readValueError(const QString& message) {
    using Kind = ValueError::Kind;
    static const QList<std::pair<QRegularExpression, Kind>> wordings{
        {QRegularExpression(R"(^No symbol "operator)"), Kind::NoOperator},
        {QRegularExpression(R"re(^No symbol "(.*)" in current context)re"), Kind::NoSymbol},
        {QRegularExpression(R"(read_\w+?_memory.*?(0x[0-9a-f]+))"), Kind::GpuRead},
        {QRegularExpression("may-call-functions"), Kind::Call},
        {QRegularExpression("optimized out"), Kind::OptimizedOut},
        {QRegularExpression("^No symbol table"), Kind::NoSymbolTable},
        {QRegularExpression("^(No symbol|A syntax error|Attempt to use a type)"), Kind::NotAnExpression},
        {QRegularExpression("max-value-size"), Kind::TooLarge}};
    for (const auto& [wording, kind] : wordings)
        if (const QRegularExpressionMatch match = wording.match(message); match.hasMatch())
            return {kind, match.captured(1)};
    return {};
}

Refusal helpersRefusalIn(const Reply& reply) {
    const QString said = reply.log + reply.error();
    if (said.contains("warplight: endless value"))
        return Refusal::EndlessValue;
    if (said.contains("warplight: no such key"))
        return Refusal::NoSuchKey;
    return said.contains("warplight: key is a class") ? Refusal::KeyIsClass : Refusal::None;
}

} // namespace warplight::prose
