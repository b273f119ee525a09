#pragma once

#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace warplight::test {

struct Outcome {
    int status = 0;
    QString out;
    QString error;
};

inline Outcome runProgram(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    process.closeWriteChannel();
    require(process.waitForFinished(60000) && process.exitStatus() == QProcess::NormalExit,
            program + " hung or crashed");
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

inline QString warplightPath() {
    return QCoreApplication::applicationDirPath() + "/warplight";
}

inline Outcome runWarplight(const QStringList& arguments) {
    return runProgram(warplightPath(), arguments);
}

inline QJsonDocument reportOf(const QStringList& arguments) {
    const Outcome outcome = runWarplight(QStringList{"--report", "json"} + arguments);
    require(outcome.status == 0, outcome.error);
    return QJsonDocument::fromJson(outcome.out.toUtf8());
}

} // namespace warplight::test
