#pragma once

#include "tests/support/command.h"

namespace warplight::test {

// A program that runs by itself, and is killed when the test ends.
struct Bystander : QProcess {
    Bystander(const QString& program, const QStringList& arguments = {}, const QStringList& variables = {}) {
        setEnvironment(systemEnvironment() + variables);
        start(program.startsWith('/') ? program : data(program), arguments);
        waitForStarted();
        QTest::qWait(100);
    }
    ~Bystander() override {
        kill();
        waitForFinished();
    }
    QString pid() const { return QString::number(processId()); }
    Target target() const {
        Target attach{TargetKind::Attach};
        attach.process.pid = processId();
        attach.sources.directories << data();
        return attach;
    }
    void waitUntilFree() const {
        waitFor([this] { return contentsOf("/proc/" + pid() + "/status").contains("TracerPid:\t0"); }, "the detach");
        QTest::qWait(200);
        require(QByteArray("SRD").contains(processStatus(processId()).value(0, "Z")), "It was left stopped, or died");
    }
    // Until it has printed this, and "right" anew. It must never have printed "wrong".
    void expect(const QByteArray& word) {
        QCoreApplication::processEvents();
        QByteArray printed = readAllStandardOutput();
        const qsizetype earlier = word == "right" ? printed.size() : 0;
        waitFor([&] { return (printed += readAllStandardOutput()).indexOf(word, earlier) >= 0; }, word, 60000);
        require(!printed.contains("wrong"), "It printed a wrong result");
    }
    void load(const QString& plugin) {
        write(plugin.toUtf8() + '\n');
        waitForBytesWritten();
    }
};

// The interpreter's own path. Skips the test if it lacks the module.
inline QString pythonWith(const QString& module) {
    const Outcome found = runProgram(
        "python3",
        {"-c", "import sys, importlib.util as u; assert u.find_spec(sys.argv[1]); print(sys.executable, end='')",
         module});
    if (found.status != 0)
        [&] { QSKIP(qPrintable(module + " is not installed")); }();
    return found.out;
}

} // namespace warplight::test
