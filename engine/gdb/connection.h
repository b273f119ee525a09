#pragma once

#include "engine/gdb/mi.h"
#include "engine/gdb/run_context.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QProcess>
#include <deque>
#include <map>

namespace warplight {

struct Reply {
    bool ok = false;
    bool resumed = false;
    mi::Value results;
    QString console;
    QString log;
    bool wasCutShort = false; // It took too long.

    const mi::Value& operator[](QByteArrayView name) const { return results[name]; }
    QString error() const { return results["msg"].text.trimmed(); }
};

// The debugger's process and its MI stream. Calls wait for their reply; they throw Aborted or Fatal if none can come.
class Connection : public QObject {
    Q_OBJECT
public:
    Connection(RunContext& context, const Target& target);
    ~Connection() override;

    // Throws a Failure if the debugger refuses the command.
    Reply run(const QString& command);
    Reply tryRun(const QString& command);
    // Sends them all before it waits for the first.
    std::vector<Reply> tryRunAll(const QStringList& commands);
    // The same for commands that read values from a stopped target. One that takes too long is interrupted.
    std::vector<Reply> tryReadAll(const QStringList& commands);
    static constexpr int readLimitSeconds = 5;
    // For a command whose reply may come late: a halt of the target counts as its success.
    Reply tryRunUntilHalt(const QString& command);
    // Does not wait, and drops the reply.
    void post(const QString& command);
    QString evaluate(const QString& expression);
    // Calls a function of the Python helper.
    QByteArray callHelper(const QString& function, const QJsonArray& arguments);

    void waitForNews();
    bool hasStop() const { return !stops_.empty(); }
    std::optional<mi::Value> takeStop();
    void dropStops() { stops_.clear(); }
    // What the debugger has said by itself since the last call.
    QString takeRemarks() { return std::exchange(remarks_, {}); }
    // The driver's latest complaints, whichever command was under way when they came.
    const QString& driverLog() const { return driverLog_; }
    void addToDriverLog(const QString& complaint);
    void clearDriverLog() { driverLog_.clear(); }
    bool owesReply() const { return lastAnswered_ != lastSent_; }
    // For when the debugger is too busy to read -exec-interrupt.
    void interruptDebugger();
    void expectDetach() { mustDetach_ = true; }
    void quit();

signals:
    void ended();
    void failedToRebind(int breakpoint, const QString& reason);
    void notified(const QByteArray& name, const warplight::mi::Value& results);

private:
    quint64 send(const QString& command);
    std::vector<Reply> runAll(const QStringList& commands, std::optional<std::chrono::seconds> limit);
    Reply awaitReply(quint64 token, QDeadlineTimer limit);
    void readLines();
    void dispatch(mi::Record record);
    void takeRemark(const mi::Record& record);
    void noticeSilence();
    void noticeMissedExit();
    bool isWorking();

    RunContext& context_;
    QProcess process_;
    int silenceLimitMs_;
    quint64 lastSent_ = 0;
    quint64 lastAnswered_ = 0;
    std::map<quint64, std::optional<Reply>> awaited_;
    std::deque<mi::Value> stops_;
    Reply gathering_;
    QString remarks_;
    QString driverLog_;
    QString lastWords_;
    QElapsedTimer quiet_;
    QElapsedTimer sinceWorkCheck_;
    QByteArray cpuTime_;
    qint64 targetPid_ = 0;
    bool hasComplained_ = false; // Since the target last began to run.
    bool silent_ = false;
    bool mustDetach_ = false;
};

QString evaluation(const QString& expression);

} // namespace warplight
