// The same work through the window, the command line and the debug adapter, each from the start to the answer.
#include "app/command_line.h"
#include "tests/bench/measure.h"
#include "tests/support/editor.h"
#include "tests/ui/window_driver.h"

#include <QLabel>
#include <QPushButton>
#include <QTreeView>

namespace warplight::test {
namespace {

enum class Question { None, StepBack, Why };

struct Work {
    QString name;
    QStringList command; // Or a saved launch, or a dump.
    std::optional<Breakpoint> breakpoint;
    QString checks;
    Question question = Question::None;
    int line = 0; // Of the stop at the end, or 0 if the program ends.

    bool isDump() const { return command.first().contains(".cudacore"); }
};

QStringList optionsOf(const Work& work) {
    QStringList options{"--source-dir", data()};
    if (const std::optional<Breakpoint>& place = work.breakpoint) {
        if (place->isLogpoint())
            options << "--log" << place->location() + ' ' + place->logged.first();
        else
            options << "--break" << place->location() + " if " + place->condition;
    }
    if (!work.checks.isEmpty())
        options << "--check" << work.checks;
    if (work.isDump())
        return options << "--core" << work.command;
    return options << (isLaunchFile(work.command.first()) ? "--launch" : "--") << work.command;
}

double throughCommandLine(const Work& work) {
    QStringList options = optionsOf(work);
    if (work.question == Question::StepBack)
        options = QStringList{"--back", "1"} + options;
    if (work.question == Question::Why)
        options.prepend("--why");
    Outcome outcome;
    const double time = millisecondsOf([&] { outcome = runWarplight(QStringList{"--report", "json"} + options); });
    const QJsonDocument report = QJsonDocument::fromJson(outcome.out.toUtf8());
    require(outcome.status == 0 && report["stop"]["line"].toInt() == work.line, outcome.error + outcome.out.left(1000));
    require(work.question != Question::Why || !report["causes"].toArray().isEmpty(), "No cause was found");
    return time;
}

double throughWindow(const Work& work) {
    const Options options = parseCommandLine(QStringList{"warplight"} + optionsOf(work)).orThrow();
    WindowDriver user(false);
    user.prepare("past", {}, "past.cu");
    if (work.breakpoint)
        user.workspace().putBreakpoint(*work.breakpoint);
    const double time = millisecondsOf([&] {
        user.start(options.target.value());
        if (work.question == Question::StepBack)
            user.press(Qt::Key_F8);
        if (work.question == Question::Why) {
            user.trigger("why");
            const auto* chain = user.find<QTreeView>("why");
            waitFor([chain] { return chain->model()->rowCount() > 0; }, "the chain");
        }
    });
    require((user.session().isStopped() ? user.session().stop().place.line : 0) == work.line, user.status());
    return time;
}

void setBreakpoint(Editor& editor, const Breakpoint& place) {
    QJsonObject breakpoint{{"line", place.line}, {"condition", place.condition}};
    if (place.isLogpoint())
        breakpoint["logMessage"] = '{' + place.logged.first() + '}';
    editor.ask("setBreakpoints",
               {{"source", QJsonObject{{"path", place.subject}}}, {"breakpoints", QJsonArray{breakpoint}}});
}

double throughAdapter(const Work& work) {
    QJsonObject configuration{{work.isDump() ? "coreDumpPath" : "program", work.command.first()},
                              {"args", QJsonArray::fromStringList(work.command.mid(1))}};
    if (!work.checks.isEmpty())
        configuration["checks"] = work.checks;
    Editor editor;
    if (work.breakpoint)
        setBreakpoint(editor, *work.breakpoint);
    int line = 0;
    const double time = millisecondsOf([&] {
        editor.launch(configuration);
        if (work.line == 0)
            editor.takeEvent("terminated");
        else
            line = editor.awaitStop();
        if (work.question == Question::StepBack)
            line = editor.move("stepBack");
        if (work.question == Question::Why)
            editor.ask("warplight/why");
    });
    require(line == work.line, editor.output.right(1000));
    return time;
}

// The first run fills the cache of copies for the other three.
void compareInterfaces(const Work& work) {
    printFigure(work.name + ", command line, the first time", throughCommandLine(work), "ms");
    printFigure(work.name + ", command line", throughCommandLine(work), "ms");
    printFigure(work.name + ", window", throughWindow(work), "ms");
    printFigure(work.name + ", adapter", throughAdapter(work), "ms");
}

} // namespace

class InterfacesBench : public QObject {
    Q_OBJECT

    static constexpr int threadsInBlock = 64;

    static QStringList mingle(const QString& program, int blocks) {
        return {data(program), "mingle", QString::number(blocks)};
    }

private slots:
    void steppingBack() {
        for (const int blocks : {3, 300000}) {
            const QString condition = QString("i == %1").arg(blocks * threadsInBlock - 1);
            compareInterfaces({.name = QString("A stop and a step back, %1 blocks").arg(blocks),
                               .command = mingle("past", blocks),
                               .breakpoint = breakAt("past.cu", "STORE", condition),
                               .question = Question::StepBack,
                               .line = lineOf("past.cu", "TALLY")});
        }
    }

    void logging() {
        Breakpoint logpoint = breakAt("past.cu", "STORE");
        logpoint.logged << "total";
        for (const int blocks : {3, 3000})
            compareInterfaces({.name = QString("A logpoint, %1 rows").arg(blocks * threadsInBlock),
                               .command = mingle("past", blocks),
                               .breakpoint = logpoint});
    }

    void checking() {
        for (const int blocks : {3, 300000})
            compareInterfaces({.name = QString("All checks, %1 blocks").arg(blocks),
                               .command = mingle("past-release", blocks),
                               .checks = "all"});
    }

    void askingWhy() {
        for (const QString mode : {"fault", "distant"})
            compareInterfaces({.name = "A fault and Why?, " + mode,
                               .command = {data("causes"), mode},
                               .question = Question::Why,
                               .line = lineOf("causes.cu", "GATHER")});
    }

    void openingASavedLaunch() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("bench.warplaunch");
        for (const QString mebibytes : {"1", "700"}) {
            reportOf({"--save-launch", "scramble:2", "--save-to", file, "--", data("causes"), "large", mebibytes});
            compareInterfaces({.name = "A stop in a saved launch of " + mebibytes + " MiB",
                               .command = {file},
                               .breakpoint = breakAt("causes.cu", "SCRAMBLED", "i == 200000"),
                               .line = lineOf("causes.cu", "SCRAMBLED")});
        }
    }

    // The adapter does not compare runs.
    void comparingRuns() {
        for (const int blocks : {3, 300000}) {
            const QString name = QString("Two runs compared, %1 blocks").arg(blocks);
            const QStringList command = mingle("past-release", blocks);
            printFigure(name + ", command line", millisecondsOf([&] {
                            reportOf(QStringList{"--twice", "--"} + command);
                        }),
                        "ms");
            WindowDriver user(false);
            user.prepare("past-release", command.mid(1), "past.cu");
            user.trigger("compareRunsPane");
            const auto* summary = user.find<QLabel>("runs", "runSummary");
            printFigure(name + ", window", millisecondsOf([&] {
                            QTest::mouseClick(user.find<QPushButton>("runs", "compareRuns"), Qt::LeftButton);
                            waitFor([summary] { return !summary->text().endsWith("…"); }, "the comparison");
                        }),
                        "ms");
        }
    }
};

class DumpInterfacesBench : public QObject {
    Q_OBJECT

private slots:
    void opening() {
        for (const QString& dump : {data("wild.cudacore.xz"), qEnvironmentVariable("WARPLIGHT_BENCH_DUMP")})
            if (!dump.isEmpty())
                compareInterfaces({.name = "Opening " + QFileInfo(dump).fileName(),
                                   .command = {dump},
                                   .line = reportOf({"--core", dump})["stop"]["line"].toInt()});
    }
};

const bool interfacesBenchAdded = addSuite<InterfacesBench>("gpu-bench-interfaces");
const bool dumpInterfacesBenchAdded = addSuite<DumpInterfacesBench>("bench-interfaces");

} // namespace warplight::test

#include "interfaces_bench.moc"
