#include "tests/support/command.h"

namespace warplight::test {

class CliTest : public QObject {
    Q_OBJECT

private slots:
    void reportsAFaultAtItsOwnLine() {
        const QJsonDocument report = reportOf({"--core", data("wild.cudacore.xz"), "--source-dir", data(), "--watch",
                                               "i", "--watch", "nope", "--block", "1", "--thread", "13"});
        QCOMPARE(report["stop"]["reason"], "fault");
        QCOMPARE(report["stop"]["side"], "device");
        QVERIFY(report["stop"]["file"].toString().endsWith("/lab.cu"));
        QCOMPARE(report["stop"]["line"], 40);
        QCOMPARE(report["frames"][0]["line"], 40);
        QCOMPARE(report["focus"]["thread"], (QJsonArray{13, 0, 0}));
        QCOMPARE(report["locals"]["i"], "77");
        QCOMPARE(report["watches"]["i"]["lanes"][31], "95");
        QCOMPARE(report["watches"]["nope"].toObject().keys(), QStringList{"error"});
        QCOMPARE(report["kernels"][0]["resident_blocks"], 1);
        QCOMPARE(report["groups"][0]["threads"], 32);
    }

    void findsSourcesInFoldersOfAnyName() {
        const QTemporaryDir parent;
        for (const char* name : {"my größe", "it's \"x\"", "back\\slash", "tab\there", "$HOME old~"}) {
            const QString source = parent.filePath(name) + "/lab.cu";
            QVERIFY(QDir().mkdir(parent.filePath(name)) && QFile::copy(data("lab.cu"), source));
            QCOMPARE(
                reportOf({"--core", data("wild.cudacore.xz"), "--source-dir", parent.filePath(name)})["stop"]["file"],
                source);
        }
    }

    void reportsAnAssertInItsCaller() {
        const QJsonDocument report = reportOf({"--core", data("assert.cudacore.xz")});
        QCOMPARE(report["stop"]["reason"], "assert");
        QCOMPARE(report["stop"]["line"], 45);
        QCOMPARE(report["locals"]["limit"], "70");
        // cuda-gdb gives 64 here, where the thread had 70.
        QVERIFY(report["locals"]["i"].toString().contains("reused its register"));
    }

    void writesSarif() {
        const auto runOf = [](const QStringList& arguments) {
            const Outcome outcome =
                runProgram("env", QStringList{"-C", data(), warplightPath(), "--report", "sarif"} + arguments);
            const QJsonDocument log = QJsonDocument::fromJson(outcome.out.toUtf8());
            require(log["version"] == "2.1.0", outcome.error);
            return log["runs"][0];
        };
        const QJsonValue fault = runOf({"--core", data("wild.cudacore.xz"), "--source-dir", data()});
        QCOMPARE(fault["tool"]["driver"]["rules"][0]["id"], "illegal-address");
        QCOMPARE(fault["results"][0]["level"], "error");
        const QJsonValue location = fault["results"][0]["locations"][0]["physicalLocation"];
        QCOMPARE(location["artifactLocation"]["uri"], "lab.cu");
        QCOMPARE(location["region"]["startLine"], 40);
        QCOMPARE(runOf({"--", data("host"), "crash"})["results"][0]["ruleId"], "signal");
        const QJsonValue unseen = runOf({"--check", "memory", "--keep-going", "--", data("host"), "echo"});
        QCOMPARE(unseen["results"], QJsonArray());
        QVERIFY(unseen["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].toString().contains(
            "can tell nothing"));
    }

    void leavesColoursAndTheAgentOutOfAReport() {
        QVERIFY(
            runWarplight({"--report", "text", "--", data("host"), "echo", "\x1b[31mred\x1b[0m"}).out.contains("[red]"));
        const Outcome outcome =
            runProgram("env", {"LD_LIBRARY_PATH=" + data("stream-stand-in"), warplightPath(), "--report", "json",
                               "--check", "order", "--", data("stream_client"), "race"});
        const QJsonDocument report = QJsonDocument::fromJson(outcome.out.toUtf8());
        QCOMPARE(report["frames"][0]["line"], lineOf("stream_client.cpp", "COPY"));
    }

    void reportsHostStopsAndExits() {
        const QString location = QString("host.cpp:%1 if i == 4").arg(lineOf("host.cpp", "LOOP"));
        QCOMPARE(reportOf({"--break", location, "--watch", "counter", "--", data("host"),
                           "tour"})["watches"]["counter"]["value"],
                 "6");
        const QJsonDocument exit = reportOf({"--", data("host"), "echo", "-style", "x"});
        QCOMPARE(exit["stop"]["exit_code"], 0);
        QCOMPARE(exit["output"], "[-style][x]{(null)}<EOF>");
        QVERIFY(
            runWarplight({"--report", "text", "--core", data("stuck.cudacore.xz")}).out.contains("Threads by line"));
    }

    void explainsWhatKeepsTheGpuOut() {
        requireCompiled("lab");
        QVERIFY(runWarplight({"--report", "json", "--debugger", "gdb", "--", data("lab"), "scale"})
                    .error.contains("plain gdb"));
        const QJsonDocument report =
            reportOf({"--break", "lab.cu:17", "--break", "lab.cu:64", "--watch", "gain", "--", data("lab"), "scale"});
        QCOMPARE(report["stop"]["line"], 64);
        QVERIFY(report["watches"]["gain"]["error"].toString().contains("lives on the GPU"));
        QCOMPARE(report["warnings"].isArray(), !hasGpu());
        QVERIFY(runWarplight({"--doctor"}).out.contains("[ok] Debugger: cuda-gdb"));
    }

    void namesTheCauseOfBadInput() {
        const QTemporaryDir folder;
        QProcess unpack;
        unpack.start("xz", {"-dc", data("wild.cudacore.xz")});
        unpack.waitForFinished();
        writeFile(folder.filePath("cut"), unpack.readAll().left(1 << 20));
        writeFile(folder.filePath("cut.xz"), contentsOf(data("wild.cudacore.xz")).left(9000));
        const QList<std::tuple<QStringList, int, QString>> cases{
            {{"--", "/no/such"}, 2, "does not exist"},
            {{"--", data("host.cpp")}, 2, "not executable"},
            {{"--core", folder.filePath("cut")}, 2, "truncated"},
            {{"--core", folder.filePath("cut.xz")}, 2, "truncated"},
            {{"--core", data("host")}, 2, "not a core dump"},
            {{"--project", data("host.cpp")}, 2, "not JSON"},
            {{"--block", "x", "--", data("host")}, 2, "X[,Y[,Z]]"},
            {{"--block", "9", "--core", data("wild.cudacore.xz")}, 2, "outside the grid"},
            {{"--block", "0", "--core", data("wild.cudacore.xz")}, 2, "not in this dump"},
            {{"--break", "tour if nope", "--", data("host"), "tour"}, 2, "not in scope"},
            {{}, 2, "needs something"},
            {{"--debugger", "/no/such", "--", data("host")}, 1, "does not exist"},
            {{"--debugger", "/bin/false", "--", data("host")}, 1, "exited"}};
        for (const auto& [arguments, status, cause] : cases) {
            const Outcome outcome = runWarplight(QStringList{"--report", "json"} + arguments);
            QVERIFY2(outcome.status == status && outcome.error.contains(cause) && outcome.error.count('\n') == 1,
                     qPrintable(cause + ": " + outcome.error));
        }
    }

    void savesAScreenshot() {
        const QTemporaryDir folder;
        for (const QString& path : {folder.filePath("first.png"), folder.filePath("second.png")}) {
            QCOMPARE(runWarplight({"--core", data("wild.cudacore.xz"), "--screenshot", path}).status, 0);
            QCOMPARE(QImage(path).width(), 1366);
        }
        QVERIFY(!QFile::exists(qEnvironmentVariable("XDG_CONFIG_HOME") + "/warplight/warplight.conf"));
    }
};

const bool cliAdded = addSuite<CliTest>("cli");

} // namespace warplight::test

#include "cli_test.moc"
