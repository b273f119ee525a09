#include "tests/bench/measure.h"
#include "tests/support/solver_project.h"

namespace warplight::test {

class EditsBench : public QObject {
    Q_OBJECT

    static double othersMilliseconds(const QString& output) {
        return output.section("others ", 1).section('\n', 0, 0).toDouble();
    }

private slots:
    void rebuilding() {
        const QTemporaryDir folder;
        const SolverProject project(folder.path());
        project.configure({"-DCMAKE_CUDA_ARCHITECTURES=native"});
        project.build();
        const QStringList arguments{"20", QString::number(1 << 28)};
        Target target{TargetKind::Launch, project.program(), arguments};
        target.rebuild.files << project.steps();
        Driver session;
        session.run(target, {{0, BreakpointKind::Line, project.steps(), lineOf("solver_steps.cu", "STEP"), "i == 5"}},
                    {.replayBudgetGrows = true});
        QCOMPARE(valueOf(session, "scaled"), "30");
        printFigure("The other kernels, with one rebuilt", othersMilliseconds(session.output), "ms");
        double comparing = 0;
        connect(&session, &Session::compared, this,
                [&comparing](const Differences& differences) { comparing = differences.milliseconds; });
        const QString oldText = contentsOf(project.steps());
        replaceInFile(project.steps(), "* Factor;", "* Factor + 1;");
        printFigure("From an edit to the stop, with 1 GiB of results", millisecondsOf([&] {
                        session.resume({.motion = Motion::Rebuild, .file = project.steps(), .oldText = oldText});
                        settle(session);
                        session.move(Motion::ReplayEdited);
                    }),
                    "ms");
        QCOMPARE(valueOf(session, "scaled"), "31");
        printFigure("Of that, comparing", comparing, "ms");
        session.end();
        printFigure("nvcc alone, for that file's GPU code", millisecondsOf([&] {
                        runOrFail(findTool("nvcc"), {"-G", "-cubin", "-arch=native", "-DFACTOR=3", project.steps(),
                                                     "-o", project.path("a.cubin")});
                    }),
                    "ms");
        printFigure("The other kernels, without Warplight",
                    othersMilliseconds(runProgram(project.program(), arguments).out), "ms");
    }
};

const bool editsBenchAdded = addSuite<EditsBench>("gpu-bench-edits");

} // namespace warplight::test

#include "edits_bench.moc"
