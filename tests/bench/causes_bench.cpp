#include "tests/bench/measure.h"
#include "tests/support/bystander.h"
#include "tests/support/command.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QTemporaryDir>

namespace warplight::test {

// Whole commands, each beside the program alone.
class CausesBench : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString file() const { return folder_.filePath("bench.warplaunch"); }

    static QJsonDocument timed(const QString& name, const QStringList& arguments) {
        QJsonDocument report;
        printFigure(name, millisecondsOf([&] { report = reportOf(arguments); }), "ms");
        return report;
    }

    static void timeAlone(const QStringList& command) {
        printFigure("The program alone", millisecondsOf([&] { runProgram(command.first(), command.mid(1)); }), "ms");
    }

private slots:
    void why() {
        const QStringList command{data("causes"), "fault"};
        timeAlone(command);
        timed("To the fault", QStringList{"--"} + command);
        for (const char* name : {"To the fault and its cause, with an empty cache", "The same again"})
            QCOMPARE(timed(name, QStringList{"--why", "--"} + command)["causes"].toArray().size(), 4);
    }

    void oneGibibyte() {
        const QStringList command{data("causes"), "large", "1024"};
        timeAlone(command);
        timed("Running to a launch and saving 1 GiB",
              QStringList{"--save-launch", "scramble:2", "--save-to", file(), "--"} + command);
        const QString condition = breakAt("causes.cu", "SCRAMBLED").location() + " if i == 1000000";
        QCOMPARE(
            timed("From its file to a conditional stop", {"--launch", file(), "--break", condition})["locals"]["i"],
            "1000000");
    }

    void launchOfATrainingRun() {
        const QStringList command{pythonWith("transformers"), data("train_step.py"), "40"};
        timed("Running the script to a launch and saving it",
              QStringList{"--save-launch", "*layer_norm_kernel*:200", "--save-to", file(), "--"} + command);
        const QJsonValue launch = timed("That launch from its file, with the debugger", {"--launch", file()})["launch"];
        QCOMPARE(launch["result"], "equal");
        qint64 bytes = 0;
        for (const QJsonValue buffer : launch["buffers"].toArray())
            bytes += buffer["bytes"].toInteger();
        constexpr double mebibyte = 1 << 20;
        printFigure("Its tensors", double(bytes) / mebibyte, "MiB");
        printFigure("Its file", double(QFileInfo(file()).size()) / mebibyte, "MiB");
    }
};

const bool causesBenchAdded = addSuite<CausesBench>("gpu-bench-causes");

} // namespace warplight::test

#include "causes_bench.moc"
