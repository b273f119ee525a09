#include "engine/project/imports.h"
#include "tests/support/command.h"
#include "tests/ui/window_driver.h"
#include "widgets/dialogs/pick_dialog.h"

#include <QDir>
#include <QFileDialog>
#include <QTextBlock>
#include <QToolButton>

namespace warplight::test {

// Input as people write it.
class InputTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString written(const QString& name, const QByteArray& contents) {
        writeFile(folder_.filePath(name), contents);
        return folder_.filePath(name);
    }

    ImportedProject imported(const QByteArray& keys) {
        const QByteArray entry = QByteArray(R"({"type": "cppdbg", "program": "HOST", KEYS})")
                                     .replace("HOST", data("host").toUtf8())
                                     .replace("KEYS", keys);
        return importLaunchJson(
                   written("launch.json", QByteArray(R"({"configurations": [ENTRY]})").replace("ENTRY", entry)))
            ->first();
    }

private slots:
    void locations() {
        const QString line = QString::number(lineOf("host.cpp", "FIRST"));
        for (const QString& location : {"host.cpp:" + line + ":5", "host.cpp:" + line + ":5:", QString("host.cpp:main"),
                                        "tests/../tests/host.cpp:" + line, "tests//host.cpp:" + line})
            QCOMPARE(reportOf({"--break", location, "--", data("host"), "tour"})["stop"]["function"], "main");
        QCOMPARE(Breakpoint::parse("ns::f")->functionName(), "ns::f");
        QCOMPARE(Breakpoint::parse("a.cu:ns::f")->functionName(), "ns::f");
        const QJsonDocument report = reportOf({"--break", "host.cpp:999", "--", data("host"), "tour"});
        const QString cause = QString("host.cpp ends at line %1.").arg(contentsOf(data("host.cpp")).count('\n'));
        QVERIFY2(report["findings"][0]["message"].toString().endsWith(cause), report.toJson());
        QCOMPARE(report["breakpoints"][0]["note"], cause);
    }

    void environments() {
        const QString text = "A=1 # note\r\nB=\"x # y\" # note\r\nC=#fff\r\nD= # nothing\r\nE=größe\r\n";
        QStringEncoder wide(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        for (const QByteArray& bytes : {text.toUtf8(), text.toUtf8().replace("\n", ""), QByteArray(wide(text))}) {
            written("variables", bytes);
            QCOMPARE(imported(R"("envFile": "variables")").project.environment,
                     (QStringList{"A=1", "B=x # y", "C=#fff", "D=", "E=größe"}));
        }
        written("variables", "A=gr\xf6\xdf");
        QVERIFY(imported(R"("envFile": "variables")").problem.contains("neither UTF-8"));
        QCOMPARE(imported(R"("env": {"A": 1}, "environment": {"B": "2"})").project.environment,
                 (QStringList{"A=1", "B=2"}));
    }

    void redirections() {
        QVERIFY(imported(R"("args": ["a", "|", "less"])").problem.contains("only a shell"));
        QCOMPARE(imported(R"("args": ["<b>", "a>b"])").project.arguments, (QStringList{"<b>", "a>b"}));
        imported(R"("args": ["echo", "one", ">", "out file", "2>&1"])");
        QCOMPARE(reportOf({"--project", folder_.filePath("launch.json")})["output"], "");
        QVERIFY(contentsOf(folder_.filePath("out file")).startsWith("[one]{"));
    }

    void projects() {
        const QString path = written(
            "p.warplight",
            "// Mine.\n"
            R"({"version": 1, "program": "true", "args": ["a"], "Watches": [], "later": 1, "options": {"agnet": false,},})");
        const QJsonDocument report = reportOf({"--project", path});
        QCOMPARE(report["stop"]["exit_code"], 0);
        const QString warnings = report["warnings"].toVariant().toStringList().join(' ');
        for (const char* meant : {"“arguments”", "“watches”", "“agent”"})
            QVERIFY2(warnings.contains(meant) && !warnings.contains("later"), qPrintable(warnings));
        const Project home = *Project::load(written("p.warplight", R"({"version": 1, "program": "~/prog"})"));
        QCOMPARE(home.program, QDir::home().filePath("prog"));
        QCOMPARE(home.toJson()["program"], "~/prog");
        const QByteArray chosen = R"({"version": 1, "options": {"stopOnSignals": ["usr1", "SIGRTMIN+2"]}})";
        QCOMPARE(Project::load(written("p.warplight", chosen))->options.stoppingSignals,
                 (QStringList{"SIGUSR1", "SIG36"}));
        QVERIFY(
            Project::load(written("p.warplight", QByteArray(chosen).replace("usr1", "usr3"))).error().contains("usr3"));
    }

    void aZstdDumpWithItsSourceBesideIt() {
        const QTemporaryDir place;
        QCOMPARE(runProgram("sh",
                            {"-c", R"(xz -dc "$0" | zstd -qo "$1")", data("wild.cudacore.xz"), place.filePath("a.zst")})
                     .status,
                 0);
        QVERIFY(QFile::copy(data("lab.cu"), place.filePath("lab.cu")));
        QCOMPARE(reportOf({"--core", place.filePath("a.zst")})["stop"]["file"], place.filePath("lab.cu"));
    }

    void locatingADumpsSource() {
        const QTemporaryDir place;
        QVERIFY(QFile::copy(data("wild.cudacore.xz"), place.filePath("a.xz")));
        Target target{TargetKind::Dump};
        target.dumps << place.filePath("a.xz");
        WindowDriver user;
        user.start(target);
        user.clickOffer("Locate…");
        auto* dialog = user.window().findChild<QFileDialog*>();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(data("lab.cu"));
        static_cast<QDialog*>(dialog)->accept();
        settle(user.session());
        QCOMPARE(user.editor()->path(), data("lab.cu"));
        QCOMPARE(user.editor()->currentLine(), 40);
        QSettings().remove("sourceMappings");
    }

    void sourcesKeepTheirLinesAndOfferAnEncoding() {
        WindowDriver user;
        const auto open = [&](const QString& path) {
            emit user.workspace().sourceWanted(path, 1);
            settle(user.session());
        };
        open(written("odd.cu", "// a\u2029b\n" + QByteArray(1 << 20, 'x') + "\nthird"));
        QCOMPARE(user.editor()->document()->findBlockByNumber(2).text(), "third");
        QVERIFY(user.editor()->document()->characterCount() < 2 * SourceText::longestLine);

        open(written("gbk.cu", "// \xba\xcb"));
        user.screenshot("encoding");
        user.clickOffer("Choose Encoding…");
        auto* search = user.window().findChild<PickDialog*>()->findChild<QLineEdit*>();
        QTest::keyClicks(search, "GBK");
        QTest::keyClick(search, Qt::Key_Return);
        QTRY_COMPARE(user.editor()->toPlainText(), "// 核");
    }
};

const bool inputAdded = addSuite<InputTest>("input");

} // namespace warplight::test

#include "input_test.moc"
