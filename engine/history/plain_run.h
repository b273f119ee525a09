#pragma once

#include "engine/gdb/run_context.h"

#include <QProcess>

namespace warplight {

// A program that has been started without a debugger. It is killed with this object, along with its process group.
class PlainProcess {
public:
    // A debugger switches their randomisation off, so that an address means the same in the next run.
    enum class Addresses { Usual, Repeatable };

    // `exports` is shell code for its environment. Throws a Fatal if it cannot be started.
    PlainProcess(RunContext& context, const Target& target, const QString& exports, Addresses addresses);
    ~PlainProcess();

    qint64 pid() const { return pid_; }
    bool hasEnded() const { return process_.state() == QProcess::NotRunning; }
    void callAtEnd(const std::function<void()>& work);
    // 0 if it has ended by itself.
    int fatalSignal() const { return process_.exitStatus() == QProcess::CrashExit ? exitCode() : 0; }
    int exitCode() const { return process_.exitCode(); }

private:
    QProcess process_;
    qint64 pid_ = 0;
};

// Runs the program to its end without a debugger. `exports` is shell code for its environment. `watch` is called with
// its process number at once, and again after each event.
Stop runPlainly(RunContext& context, const Target& target, const QString& exports,
                const std::function<void(qint64)>& watch);

// Runs the program to its end with CUPTI and no debugger. Throws a Fatal if that cannot be done.
Stop runTraced(RunContext& context, const Target& target);

} // namespace warplight
