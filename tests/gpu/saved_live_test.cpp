#include "engine/machine/files.h"
#include "tests/support/pythons.h"
#include "tests/ui/window_driver.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QTemporaryDir>

namespace warplight::test {

// Saving launches, and running them again from their files.
class SavedLiveTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString file() const { return folder_.filePath("a b.warplaunch"); }

    QJsonDocument save(const QString& which, const QStringList& command) const {
        return reportOf(QStringList{"--source-dir", data(), "--save-launch", which, "--save-to", file(), "--"} +
                        command);
    }

    QJsonDocument open(const QStringList& options = {}) const {
        return reportOf(QStringList{"--launch", file()} + options);
    }

private slots:
    // A file that is left over would make the next test's dialog ask whether to replace it.
    void cleanup() { QFile::remove(file()); }

    void givesTheSameBits_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("mode");
        QTest::newRow("pointers and variables") << "causes"
                                                << "list";
        QTest::newRow("optimised") << "causes-release"
                                   << "list";
        QTest::newRow("node of a graph") << "causes"
                                         << "graph";
    }
    void givesTheSameBits() {
        QFETCH(QString, program);
        QFETCH(QString, mode);
        const QJsonValue saved = save("walk:2", {data(program), mode})["saved"];
        QCOMPARE(saved["bytes"].toInteger(), QFileInfo(file()).size());
        const QJsonValue launch = open()["launch"];
        QCOMPARE(launch["result"], "equal");
        // Three nodes with their values, the sums and three variables, but not the large buffer.
        QCOMPARE(launch["buffers"].toArray().size(), 10);
    }

    void debugsItLikeAProgram() {
        save("walk:3", {data("causes"), "list"});
        const QJsonDocument report = open({"--break", breakAt("causes.cu", "WALKED").location() + " if i == 901",
                                           "--watch", "sums[i]", "--history", "sum"});
        QCOMPARE(report["watches"]["sums[i]"]["value"], "76");
        QCOMPARE(report["history"]["sum"].toArray().last().toObject()["value"], "38");
        QCOMPARE(runWarplight({"--launch", file(), "--check", "all", "--keep-going"}).status, 0);
    }

    void recordsAcrossItsGrid() {
        save("walk:1", {data("causes"), "list"});
        const QString where = breakAt("causes.cu", "WALKED").location();
        const QJsonValue recording =
            open({"--record", where + " sum", "--record-to", folder_.filePath("sums.npy")})["recording"];
        QCOMPARE(recording["minimum"], 28);
        QCOMPARE(recording["maximum"], 38);
    }

    void replaysItWithAnEdit() {
        save("scanTiles", {data("block_scan")});
        Driver session;
        const Breakpoint stored = breakAt("block_scan.cu", "STORE", "blockIdx.x == 200 && threadIdx.x == 0");
        session.run({TargetKind::Launch, file()}, {stored});
        QCOMPARE(valueOf(session, "own[1]"), "16843009");
        const QString source = session.stop().place.file;
        const QByteArray original = contentsOf(source);
        const auto restore = qScopeGuard([&] { writeFile(source, original); });
        writeFile(source, QByteArray(original).replace("int total = 0;", "int total = own[0] = 0;"));
        QString error = "It was not rebuilt.";
        connect(&session, &Session::rebuilt, [&error](const RebuildOutcome& outcome) { error = outcome.error; });
        session.resume({.motion = Motion::Rebuild,
                        .file = source,
                        .oldText = QString::fromUtf8(original),
                        .commands = {{source, QFileInfo(source).path(), "nvcc -arch=sm_90 -c block_scan.cu"}}});
        settle(session);
        QCOMPARE(error, "");
        QCOMPARE(session.move(Motion::RestartLaunch), stored.line);
        QCOMPARE(valueOf(session, "own[1]"), "0");
    }

    void savesARowOfTheLaunches() {
        WindowDriver user;
        user.start(launchOf("causes", {"list"}));
        emit user.workspace().launchFileWanted(LaunchSpan{"_Z4walkPK4NodePfi", 2, 2});
        user.chooseFile(file());
        waitFor([&user] { return user.notice().contains("holds the program's data"); }, "the file");
        QCOMPARE(open()["launch"]["result"], "equal");
    }

    void noticesAnotherResult() {
        save("stamp", {data("causes"), "time"});
        QCOMPARE(open()["launch"]["result"], "different");
    }

    void savesTheFailingLaunchAsItWasBefore() {
        QCOMPARE(save("failing", {data("causes"), "fault"})["saved"]["kernel"], "gather");
        const QJsonDocument report = open({"--check", "memory", "--why"});
        QCOMPARE(report["stop"]["line"], lineOf("causes.cu", "GATHER"));
        QCOMPARE(report["locals"]["i"], "339");
        QCOMPARE(report["chain"][1]["line"], lineOf("causes.cu", "START"));
    }

    void savesAtAStopAndStaysThere() {
        WindowDriver user;
        user.prepare("causes", {"list"}, "causes.cu");
        user.workspace().putBreakpoint(breakAt("causes.cu", "WALKED", "i == 901"));
        const int line = user.press(Qt::Key_F5);
        user.trigger("saveLaunch");
        user.chooseFile(file());
        settle(user.session());
        QVERIFY2(user.notice().contains("holds the program's data"), qPrintable(user.notice()));
        QCOMPARE(user.session().stop().place.line, line);
        QCOMPARE(valueOf(user.session(), "i"), "901");
        user.trigger("openLaunch");
        user.chooseFile(file());
        settle(user.session());
        user.screenshot("live-saved-launch");
        QCOMPARE(user.session().selection().kernel.name, "walk");
        user.press(Qt::Key_F5);
        QVERIFY2(user.notice().contains("equals the recorded one"), qPrintable(user.notice()));
    }

    void savesFromFrameworks_data() {
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("Triton with TMA") << "with_tma" << QStringList{data("triton_products.py")};
        QTest::newRow("cuBLAS") << "nvjet*"
                                << QStringList{
                                       "-c",
                                       "import torch; a = torch.randn(2048, 2048).half().cuda(); print((a @ a).sum())"};
    }
    void savesFromFrameworks() {
        QFETCH(QString, kernel);
        QFETCH(QStringList, arguments);
        const QJsonValue saved = save(kernel, QStringList{anyPythonWith("triton")} + arguments)["saved"];
        const QJsonValue launch = open()["launch"];
        QCOMPARE(launch["result"], "equal");
        qint64 bytes = 0;
        for (const QJsonValue buffer : launch["buffers"].toArray())
            bytes += buffer["bytes"].toInteger();
        QVERIFY(bytes > 1 << 20);
        QVERIFY(saved["bytes"].toInteger() < bytes + (16 << 20));
    }
};

const bool savedLiveAdded = addSuite<SavedLiveTest>("gpu-saved");

} // namespace warplight::test

#include "saved_live_test.moc"
