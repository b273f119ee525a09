#include "engine/gdb/connection.h"

#include "engine/api/signal_names.h"
#include "engine/gdb/prose.h"
#include "engine/machine/files.h"
#include "engine/machine/processes.h"
#include "engine/machine/tools.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLoggingCategory>
#include <csignal>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace warplight {
namespace {

Q_LOGGING_CATEGORY(miLog, "warplight.mi", QtWarningMsg)

constexpr qint64 maxLineBytes = qint64(256) << 20;
constexpr qsizetype maxRemarkLength = 1 << 14;

// What the debugger would have said of a process that has ended with this status.
QString stopRecordFor(int status) {
    constexpr int octal = 8;
    if (!WIFSIGNALED(status))
        return QString(R"(*stopped,reason="exited",exit-code="%1")").arg(WEXITSTATUS(status), 0, octal);
    return QString(R"(*stopped,reason="exited-signalled",signal-name="%1",signal-meaning="%2")")
        .arg(nameOfSignal(WTERMSIG(status)), QString::fromUtf8(strsignal(WTERMSIG(status))));
}

} // namespace

QString evaluation(const QString& expression) {
    // The parenthesis keeps "-x" or "--thread" from being read as an option.
    return "-data-evaluate-expression " + mi::quote(expression.startsWith('-') ? '(' + expression + ')' : expression);
}

Connection::Connection(RunContext& context, const Target& target)
    : context_(context), silenceLimitMs_(target.silenceLimitMs) {
    const QString& debugger = target.debugger;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    const QStringList path = QStringList{QFileInfo(debugger).path(), environment.value("PATH")} + toolkitDirectories();
    environment.insert("PATH", path.join(':'));
    // gdb starts the target through $SHELL, and not every shell quotes alike. Its messages are matched in English.
    environment.insert("SHELL", "/bin/sh");
    environment.insert("LC_ALL", "C.UTF-8");
    process_.setProcessEnvironment(environment);
    process_.setWorkingDirectory(context.scratch.path());
    process_.setProcessChannelMode(QProcess::MergedChannels);
    // If Warplight is killed, so is the debugger. One that has attached must first take its breakpoints out, and does
    // that when its input ends.
    const int parentDeathSignal = target.kind == TargetKind::Attach && context.role != ProcessRole::Child ? 0 : SIGKILL;
    const std::function<void()> inherit = context.streams ? context.streams->inheritance() : [] {};
    process_.setChildProcessModifier([parentDeathSignal, inherit] {
        inherit();
        setsid();
        prctl(PR_SET_PDEATHSIG, parentDeathSignal);
        // A cuda-gdb that aborts would write a huge core file.
        rlimit core{};
        getrlimit(RLIMIT_CORE, &core);
        core.rlim_cur = 0;
        setrlimit(RLIMIT_CORE, &core);
    });
    connect(&process_, &QProcess::readyRead, this, &Connection::readLines);
    connect(&process_, &QProcess::finished, this, &Connection::ended);
    process_.start(debugger, {"-nx", "-q", "--interpreter=mi3"});
    if (!process_.waitForStarted())
        throw Fatal(tr("Cannot start the debugger %1: %2.").arg(debugger, process_.errorString()));
    quiet_.start();
    sinceWorkCheck_.start();
}

Connection::~Connection() {
    quit();
}

void Connection::quit() {
    process_.disconnect(this);
    if (process_.state() == QProcess::NotRunning)
        return;
    const auto pid = pid_t(process_.processId());
    // Detaching takes the breakpoints out of a process that goes on, so it gets all the time that it may need.
    // Otherwise there is nothing to lose, and cuda-gdb would take seconds to leave a halted GPU.
    if (mustDetach_ && !silent_) {
        constexpr int detachLimitMs = 30000;
        if (owesReply())
            interruptDebugger();
        process_.write("-gdb-exit\n");
        process_.closeWriteChannel();
        if (process_.waitForFinished(detachLimitMs))
            return;
    }
    kill(-pid, SIGKILL);
    process_.waitForFinished();
    // cuda-gdb keeps its copies of GPU modules there.
    QDir(QDir::temp().filePath(QString("cuda-dbg/%1").arg(pid))).removeRecursively();
}

void Connection::interruptDebugger() {
    if (process_.processId() > 0)
        kill(pid_t(process_.processId()), SIGINT);
}

quint64 Connection::send(const QString& command) {
    if (!owesReply())
        quiet_.restart();
    qCDebug(miLog).noquote() << lastSent_ + 1 << command.left(300);
    process_.write(QByteArray::number(++lastSent_) + command.toUtf8() + '\n');
    return lastSent_;
}

void Connection::post(const QString& command) {
    send(command);
}

std::vector<Reply> Connection::tryRunAll(const QStringList& commands) {
    return runAll(commands, std::nullopt);
}

std::vector<Reply> Connection::tryReadAll(const QStringList& commands) {
    return runAll(commands, std::chrono::seconds(readLimitSeconds));
}

std::vector<Reply> Connection::runAll(const QStringList& commands, std::optional<std::chrono::seconds> limit) {
    const quint64 first = lastSent_ + 1;
    for (const QString& command : commands)
        awaited_[send(command)];
    std::vector<Reply> replies;
    replies.reserve(size_t(commands.size()));
    for (qsizetype i = 0; i < commands.size(); ++i)
        replies.push_back(
            awaitReply(first + quint64(i), limit ? QDeadlineTimer(*limit) : QDeadlineTimer(QDeadlineTimer::Forever)));
    return replies;
}

Reply Connection::tryRun(const QString& command) {
    return std::move(tryRunAll({command}).front());
}

Reply Connection::tryRunUntilHalt(const QString& command) {
    const quint64 token = send(command);
    awaited_[token];
    while (lastAnswered_ < token && !hasStop())
        waitForNews();
    return std::move(awaited_.extract(token).mapped()).value_or(Reply{true});
}

Reply Connection::run(const QString& command) {
    Reply reply = tryRun(command);
    if (!reply.ok)
        throw Failure(reply.error());
    return reply;
}

QString Connection::evaluate(const QString& expression) {
    return run(evaluation(expression))["value"].text;
}

QByteArray Connection::callHelper(const QString& function, const QJsonArray& arguments) {
    const QByteArray encoded = QJsonDocument(arguments).toJson(QJsonDocument::Compact).toBase64();
    const QString answer = context_.scratch.filePath("answer");
    run(mi::console(QString("python warplight_call(%1, '%2')").arg(function, encoded)));
    return contentsOf(answer);
}

Reply Connection::awaitReply(quint64 token, QDeadlineTimer limit) {
    // A printer may catch one interrupt and go on.
    constexpr int againMs = 200;
    bool wasCutShort = false;
    while (lastAnswered_ < token) {
        if (limit.hasExpired()) {
            interruptDebugger();
            wasCutShort = true;
            limit.setRemainingTime(againMs);
        }
        waitForNews();
    }
    Reply reply = std::move(awaited_.extract(token).mapped()).value_or(Reply{});
    reply.wasCutShort = wasCutShort;
    return reply;
}

void Connection::waitForNews() {
    if (process_.state() == QProcess::NotRunning) {
        const QString how = process_.exitStatus() == QProcess::CrashExit
                                ? tr("The debugger died (%1).").arg(QString::fromUtf8(strsignal(process_.exitCode())))
                                : tr("The debugger exited with status %1.").arg(process_.exitCode());
        throw Fatal(lastWords_.isEmpty() ? how : tr("%1 It said: %2").arg(how, lastWords_));
    }
    if (process_.bytesAvailable() > maxLineBytes)
        throw Fatal(tr("The debugger sent a line of more than %1 MiB.").arg(maxLineBytes >> 20));
    context_.wait();
    noticeSilence();
    noticeMissedExit();
}

// If a process ends while the debugger handles an event of one of its threads, the debugger complains and then never
// looks for events again. The system still has the exit status.
void Connection::noticeMissedExit() {
    constexpr int patienceMs = 500;
    constexpr qsizetype exitStatusField = 49;
    if (!hasComplained_ || hasStop() || !context_.targetRunning || !quiet_.hasExpired(patienceMs) ||
        !isZombie(targetPid_))
        return;
    hasComplained_ = false;
    const int status = processStatus(targetPid_).value(exitStatusField).toInt();
    post(mi::console("kill"));
    dispatch(mi::parse(stopRecordFor(status).toUtf8()).value());
}

std::optional<mi::Value> Connection::takeStop() {
    if (stops_.empty())
        return std::nullopt;
    mi::Value stop = std::move(stops_.front());
    stops_.pop_front();
    return stop;
}

void Connection::noticeSilence() {
    if (!owesReply()) {
        // A running target keeps a healthy debugger quiet too, so ask it something.
        if (quiet_.hasExpired(silenceLimitMs_ / 2))
            post("-gdb-show confirm");
    } else if (quiet_.hasExpired(silenceLimitMs_ / 4) && isWorking()) {
        quiet_.restart();
    }
    if (silent_ != quiet_.hasExpired(silenceLimitMs_)) {
        silent_ = !silent_;
        context_.tell(event::Silence{silent_});
    }
}

bool Connection::isWorking() {
    if (!sinceWorkCheck_.hasExpired(silenceLimitMs_ / 8))
        return false;
    sinceWorkCheck_.restart();
    const QByteArrayList status = processStatus(process_.processId());
    const QByteArray cpuTime = status.mid(11, 4).join(' ');
    const bool hasComputed = cpuTime != cpuTime_;
    cpuTime_ = cpuTime;
    return hasComputed || status.value(0) == "D";
}

void Connection::readLines() {
    quiet_.restart();
    while (process_.canReadLine()) {
        const QByteArray line = process_.readLine();
        qCDebug(miLog).noquote() << line.left(300).trimmed();
        if (std::optional<mi::Record> record = mi::parse(line)) {
            dispatch(std::move(*record));
        } else if (!line.startsWith("(gdb)")) {
            // From the toolkit's wrapper script, the dynamic loader, or a shell command.
            dispatch({mi::Kind::Console, 0, {}, {{}, QString::fromUtf8(line), {}}});
            lastWords_ = QString::fromUtf8(line.left(300)).trimmed();
        }
    }
}

void Connection::dispatch(mi::Record record) {
    switch (record.kind) {
    case mi::Kind::Result:
        if (record.token <= lastAnswered_ || record.token > lastSent_)
            break;
        lastAnswered_ = record.token;
        lastWords_.clear();
        gathering_.ok = record.name != "error";
        gathering_.resumed = record.name == "running";
        gathering_.results = std::move(record.value);
        if (const auto found = awaited_.find(record.token); found != awaited_.end())
            found->second = std::move(gathering_);
        gathering_ = {};
        break;
    case mi::Kind::Exec:
        hasComplained_ = false;
        if (record.name == "stopped")
            stops_.push_back(std::move(record.value));
        break;
    case mi::Kind::Notify:
        if (record.name == "thread-group-started")
            targetPid_ = record.value["pid"].text.toLongLong();
        emit notified(record.name, record.value);
        break;
    case mi::Kind::Status:
        break;
    default:
        takeRemark(record);
    }
}

void Connection::addToDriverLog(const QString& complaint) {
    driverLog_ = (driverLog_ + complaint).right(maxRemarkLength);
}

void Connection::takeRemark(const mi::Record& record) {
    const QString& text = record.value.text;
    hasComplained_ |= record.kind == mi::Kind::Log;
    if (prose::isInternalError(text))
        lastWords_ = text.section('\n', 0, 0).left(300);
    if (prose::isDriverComplaint(text))
        addToDriverLog(text);
    if (const std::optional<prose::RebindingError> error = prose::rebindingErrorIn(text)) {
        emit failedToRebind(error->breakpoint, error->reason);
    } else if (awaited_.contains(lastAnswered_ + 1)) {
        QString& stream = record.kind == mi::Kind::Log ? gathering_.log : gathering_.console;
        stream += text;
    } else if (context_.targetRunning) {
        remarks_ = (remarks_ + text).right(maxRemarkLength);
        // Libraries provoke the driver's complaints by the hundred. A finding quotes the one that matters.
        if ((record.kind == mi::Kind::Log || text.startsWith("warning")) && !prose::isDriverComplaint(text))
            context_.tell(event::ConsoleText{text});
    }
}

} // namespace warplight
