#include "engine/api/log.h"

#include "engine/api/text.h"
#include "engine/protocol/probes.h"

#include <QRegularExpression>

namespace warplight {
namespace {

// The same length, with blanks for what is inside quotes, so that a position in one is a position in the other.
QString withoutLiterals(QString text) {
    static const QRegularExpression literal(R"("(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])')");
    for (const QRegularExpressionMatch& match : literal.globalMatch(QString(text)))
        text.replace(match.capturedStart(), match.capturedLength(), QString(match.capturedLength(), ' '));
    return text;
}

} // namespace

GpuThread threadOf(const agent::LogEntry& entry) {
    using agent::LogEntry;
    constexpr quint32 blockYs = 1 << LogEntry::blockYBits;
    constexpr quint32 threads = 1 << LogEntry::threadBits;
    return {-1,
            {entry.blockX, entry.blockYAndZ % blockYs, entry.blockYAndZ / blockYs},
            {entry.thread % threads, entry.thread / threads % threads, entry.thread / threads / threads}};
}

void Log::noteExpression(const QString& expression) {
    if (!expressions_.contains(expression))
        expressions_ << expression;
}

void Log::add(const LogRow& row) {
    if (hostRows_.size() == mostHostRows) {
        ++dropped_;
        return;
    }
    hostRows_ << row;
    if (runs_.isEmpty() || runs_.last().batch >= 0)
        runs_ << Run{size()};
    ++runs_.last().end;
    runs_.last().hostEnd = hostRows_.size();
    for (const LoggedValue& value : row.values)
        noteExpression(value.expression);
}

void Log::add(const GpuLogBatch& batch) {
    dropped_ += batch.dropped;
    if (batch.entrySize < int(offsetof(agent::LogEntry, values)) || batch.entries.size() < batch.entrySize)
        return;
    runs_ << Run{size() + batch.entries.size() / batch.entrySize, batches_.size()};
    batches_ << batch;
    for (const LogSite& site : batch.sites)
        for (const ValueForm& form : site.values)
            noteExpression(form.name);
}

const Log::Run& Log::runOf(qsizetype row) const {
    return *std::ranges::upper_bound(runs_, row, {}, &Run::end);
}

agent::LogEntry Log::entryOf(const Run& run, qsizetype row) const {
    const GpuLogBatch& batch = batches_[run.batch];
    const qsizetype index = batch.entries.size() / batch.entrySize - (run.end - row);
    agent::LogEntry entry{};
    std::memcpy(&entry, batch.entries.constData() + index * batch.entrySize,
                std::min(sizeof entry, size_t(batch.entrySize)));
    return entry;
}

LogRow Log::at(qsizetype row) const {
    const Run& run = runOf(row);
    if (run.batch < 0)
        return hostRows_[run.hostEnd - (run.end - row)];
    const agent::LogEntry entry = entryOf(run, row);
    const LogSite site = batches_[run.batch].sites.value(qsizetype(entry.site) - 1);
    LogRow read{site.breakpoint, 0, site.place, 0, batches_[run.batch].process, {}, threadOf(entry), entry.ordinal};
    for (qsizetype index = 0; index < std::min<qsizetype>(site.values.size(), entry.values.size()); ++index)
        read.values << LoggedValue{site.values[index].name,
                                   formatWord(site.values[index], entry.values[size_t(index)])};
    return read;
}

int Log::hitOf(qsizetype row) const {
    const auto keyOf = [this](qsizetype index) {
        const Run& run = runOf(index);
        const agent::LogEntry entry = run.batch < 0 ? agent::LogEntry{} : entryOf(run, index);
        return std::array{entry.launch, entry.blockX, entry.blockYAndZ, entry.thread};
    };
    const auto wanted = keyOf(row);
    const LogRow own = at(row);
    int hit = 1;
    for (qsizetype earlier = 0; earlier < row; ++earlier)
        if (keyOf(earlier) == wanted && at(earlier).breakpoint == own.breakpoint && at(earlier).process == own.process)
            ++hit;
    return hit;
}

QStringList loggedExpressions(const QString& text) {
    QStringList expressions;
    qsizetype start = 0;
    for (const QString& part : withoutLiterals(text).split(';')) {
        expressions << text.mid(start, part.size()).trimmed();
        start += part.size() + 1;
    }
    expressions.removeAll(QString());
    expressions.removeDuplicates();
    return expressions;
}

Result<Breakpoint> parseLogpoint(const QString& text) {
    // A file's name may have spaces, and a function's may not.
    static const QRegularExpression location(R"(^\s*([^"]+?\.\w+:\s?\d\S*|\S+))");
    static const QRegularExpression keyword(R"(\sif(?=[\s(@]|$))");
    const QString where = location.match(text).captured();
    const QString rest = text.sliced(where.size());
    const qsizetype split = withoutLiterals(rest).indexOf(keyword);
    const QStringList logged = loggedExpressions(split < 0 ? rest : rest.first(split));
    if (logged.isEmpty())
        return Error{Tr::tr("“%1” needs a place, and after it an expression to log.").arg(text)};
    Result<Breakpoint> parsed = Breakpoint::parse(where + (split < 0 ? QString() : rest.sliced(split)));
    if (!parsed)
        return parsed;
    Breakpoint logpoint = *parsed;
    logpoint.logged = logged;
    return logpoint;
}

} // namespace warplight
