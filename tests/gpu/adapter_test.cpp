#include "tests/support/editor.h"

#include <QTemporaryDir>

namespace warplight::test {

class AdapterTest : public QObject {
    Q_OBJECT

    static QJsonObject launching(const QString& program, const QString& arguments) {
        return {{"program", data(program)}, {"args", arguments}};
    }

private slots:
    void stepsBothWays() {
        Editor editor;
        editor.breakAt("past.cu", "STORE", {{"condition", "i == 200"}});
        editor.launch(launching("past", "mingle"));
        QCOMPARE(editor.awaitStop(), lineOf("past.cu", "STORE"));
        QCOMPARE(editor.evaluate("i")["result"], "200");
        QVERIFY(QJsonDocument(editor.frames.toArray()).toJson().contains("Launched from"));
        QCOMPARE(editor.ask("threads")["threads"][0]["name"], "GPU block (3,0,0), thread (8,0,0)");
        const QJsonValue reference = editor.evaluate("in")["memoryReference"];
        const QJsonValue memory =
            editor.ask("readMemory", {{"memoryReference", reference}, {"offset", 4}, {"count", 4}});
        QCOMPARE(QByteArray::fromBase64(memory["data"].toString().toLatin1()).toHex(), "0000803f");
        QCOMPARE(editor.move("next"), lineOf("past.cu", "END"));
        QCOMPARE(editor.move("stepBack"), lineOf("past.cu", "STORE"));
        QCOMPARE(editor.move("stepBack"), lineOf("past.cu", "TALLY"));
        QCOMPARE(editor.evaluate("i")["result"], "200");
    }

    void asksWhyAndStepsBackFromAFault() {
        Editor editor;
        editor.launch(launching("causes", "fault"));
        QCOMPARE(editor.awaitStop(), lineOf("causes.cu", "GATHER"));
        QCOMPARE(editor.ask("warplight/why")["causes"][2]["line"], lineOf("causes.cu", "HASHED"));
        QVERIFY(editor.move("stepBack") <= lineOf("causes.cu", "GATHER"));
        QCOMPARE(editor.evaluate("i")["result"], "339");
    }

    void debugsASavedLaunch() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("a.warplaunch");
        reportOf(
            {"--source-dir", data(), "--save-launch", "failing", "--save-to", file, "--", data("causes"), "fault"});
        Editor editor;
        editor.launch({{"program", file}});
        QCOMPARE(editor.awaitStop(), lineOf("causes.cu", "GATHER"));
        QCOMPARE(editor.evaluate("i")["result"], "339");
    }

    void replaysToABlockThatHasEnded() {
        Editor editor;
        editor.breakAt("past.cu", "STORE", {{"condition", "blockIdx.x == 65535"}});
        editor.launch(launching("past", "mingle 65536"));
        editor.awaitStop();
        editor.ask("warplight/focus", {{"block", "2"}, {"thread", "5"}});
        QCOMPARE(editor.awaitStop(), lineOf("past.cu", "STORE"));
        QCOMPARE(editor.evaluate("i")["result"], "133");
    }

    void logsInAKernel_data() {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("line");
        QTest::newRow("values") << "i is {i}"
                                << "i is 200";
        QTest::newRow("text") << "here"
                              << "here";
    }
    void logsInAKernel() {
        QFETCH(QString, message);
        QFETCH(QString, line);
        Editor editor;
        editor.breakAt("past.cu", "STORE", {{"condition", "i == 200"}, {"logMessage", message}});
        editor.launch(launching("past", "mingle"));
        editor.takeEvent("terminated");
        QVERIFY2(editor.output.contains("[block (3,0,0), thread (8,0,0)] " + line + '\n'), qPrintable(editor.output));
    }

    void breaksOnGpuData() {
        Editor editor;
        editor.breakAt("past.cu", "READY");
        editor.launch(launching("past", "mingle"));
        editor.awaitStop();
        const QJsonValue offer = editor.ask("dataBreakpointInfo", {{"name", "out[77]"}});
        QCOMPARE(offer["accessTypes"], (QJsonArray{"write", "read"}));
        editor.ask("setDataBreakpoints", {{"breakpoints", QJsonArray{QJsonObject{{"dataId", offer["dataId"]}}}}});
        editor.move("continue");
        QCOMPARE(editor.stop["reason"], "data breakpoint");
        QCOMPARE(editor.evaluate("i")["result"], "77");
    }

    void tellsOfBothSidesOfARace_data() {
        QTest::addColumn<bool>("keepsGoing");
        QTest::newRow("debugged") << false;
        QTest::newRow("without debugging") << true;
    }
    void tellsOfBothSidesOfARace() {
        QFETCH(bool, keepsGoing);
        QJsonObject configuration = launching("flawed", "tiles");
        configuration["checks"] = "all";
        configuration["noDebug"] = keepsGoing;
        Editor editor;
        editor.launch(configuration);
        const QJsonValue race = editor.takeEvent("warplight/findings")["findings"][0];
        QCOMPARE(QSet({race["line"].toInt(), race["other"]["line"].toInt()}),
                 QSet({lineOf("flawed.cu", "TILE WRITE"), lineOf("flawed.cu", "TILE READ")}));
        if (keepsGoing) {
            editor.takeEvent("terminated");
            QVERIFY2(editor.output.contains("launches were checked"), qPrintable(editor.output));
        } else {
            QCOMPARE(editor.awaitStop(), race["line"].toInt());
            QCOMPARE(editor.stop["text"], race["message"]);
        }
    }
};

const bool adapterAdded = addSuite<AdapterTest>("gpu-adapter");

} // namespace warplight::test

#include "adapter_test.moc"
