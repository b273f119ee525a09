#pragma once

#include "engine/api/session.h"
#include "engine/machine/files.h"

#include <QTemporaryDir>
#include <QTest>

namespace warplight::test {

// Names a test class for "warplight-tests NAME".
bool addSuite(const char* name, QObject* (*make)());
template <typename Suite>
bool addSuite(const char* name) {
    return addSuite(name, []() -> QObject* { return new Suite; });
}

// For main(): before the application is made, and after. The folder takes the settings and caches.
void isolateFromUser(const QString& folder);
int runSuite();

// Ends the test function, from any depth, once its failure has been recorded.
void require(bool holds, const QString& otherwise);

// Debuggees, their sources and dumps.
QString data(const QString& name = {});
// The line of a debuggee's source that ends in "// MARKER", or in Python "# MARKER".
int lineOf(const QString& source, const QString& marker);
Breakpoint breakAt(const QString& source, const QString& marker, const QString& condition = {});
Target launchOf(const QString& program, const QStringList& arguments = {});
// Skips the test if nvcc was not there to build this file.
void requireCompiled(const QString& name);
// A program whose driver is a stand-in, so that the agent has work without a GPU. Skips the test without nvcc.
Target launchOnStandIn(const QString& mode);
// Under a debugger that claims a running kernel at each trap.
Target onPretendedGpu(Target target);
// The stand-in's program under that debugger. It prints the driver's log.
Target launchOnPretendedGpu(const QString& mode, const QStringList& variables = {});
Target dumpOf(const QString& name, const QString& debugger = {});
QString debuggerWithoutPython();
// A program that scripts/setup has put into one of its folders, or an empty string.
QString testTool(const QString& environment, const QString& name);
bool hasGpu();

// Local, unless the suite's name starts with "ssh:" or "tls:".
Machine& suitesMachine();

QList<qint64> descendants();
// Those of them that are debuggers and debuggees.
QList<qint64> childProcesses();
bool isAlive(qint64 pid);

void waitFor(const std::function<bool()>& condition, const QString& what, int limitMs = 30000);
// Until the program has stopped or ended, and every question is answered.
void settle(Session& session);

// Starts a program, and pauses it soon after it has printed "ready".
void pauseWhenReady(Session& session, const Target& target);

template <typename R>
Result<typename R::Answer> tryAsk(Session& session, const R& request) {
    std::optional<Result<typename R::Answer>> answer;
    QObject owner;
    session.ask(request, &owner, [&](const Result<typename R::Answer>& result) { answer = result; });
    waitFor([&] { return answer.has_value(); }, "an answer");
    settle(session);
    return *answer;
}

template <typename R>
typename R::Answer ask(Session& session, const R& request) {
    const auto answer = tryAsk(session, request);
    require(bool(answer), answer.error());
    return *answer;
}

// The value, or "error: " and why there is none.
QString valueOf(Session& session, const QString& expression);

// A session that keeps what it is told, and whose motions wait for their end.
struct Driver : Session {
    explicit Driver(const Machine& machine = suitesMachine());
    void run(const Target& target, QList<Breakpoint> breakpoints = {}, const BreakOptions& options = {});
    // Returns the line that it stops on.
    int move(Motion motion, const Breakpoint& destination = {});
    void focusOn(const GpuThread& thread);

    QString output;
    QString failure;
    QStringList notices;
};

} // namespace warplight::test
