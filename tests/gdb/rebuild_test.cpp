#include "engine/copies/debug_images.h"
#include "engine/gdb/run_tool.h"
#include "engine/project/compile_commands.h"
#include "engine/project/project.h"
#include "engine/ptx/images/compatibility.h"
#include "engine/rebuild/command_finder.h"
#include "engine/remote/local_compiler.h"
#include "tests/support/remote_fixtures.h"
#include "tests/support/solver_project.h"
#include "tests/ui/window_driver.h"

#include <QDialog>
#include <QListWidget>
#include <QPlainTextEdit>

namespace warplight::test {

// Finding a file's command and refusing an edit, with real CMake and nvcc.
class RebuildTest : public QObject {
    Q_OBJECT

    static DebugImage compiled(const CompileCommand& command) {
        RunContext context;
        const NvccCall call = NvccCall::of(command);
        const QString output = context.scratch.filePath("out.ptx");
        const ToolRun run =
            runProgramIn(context, findTool("nvcc"), call.argumentsForPtx(90, true, output), call.directory);
        require(run.hasSucceeded, run.errors);
        return DebugImage(programOfText(contentsOf(output), {}, 90));
    }

private slots:
    void findsTheCommandOfABuild_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<bool>("isRelocatable");
        QTest::newRow("make") << QStringList{"-G", "Unix Makefiles"} << false;
        QTest::newRow("ninja, rdc") << QStringList{"-G", "Ninja"} + SolverProject::relocatable() << true;
        QTest::newRow("database") << QStringList{"-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"} << false;
    }
    void findsTheCommandOfABuild() {
        QFETCH(QStringList, options);
        QFETCH(bool, isRelocatable);
        const QTemporaryDir folder;
        const SolverProject project(folder.path());
        project.configure(options);
        RunContext context;
        const std::optional<FoundCommands> found = findCommands(context, {project.program()}, {}, project.steps());
        QVERIFY(found);
        QCOMPARE(found.value().others.size(), 1);
        QCOMPARE(NvccCall::of(found.value().own).isRelocatable, isRelocatable);
        const DebugImage code = compiled(found.value().own);
        QCOMPARE(code.kernelsByDigest.values(), QByteArrayList{"_Z4stepIfLi3EEvPT_8Settings"});
        QCOMPARE(code.survey.program().units[0].target(), "sm_80");
        QVERIFY(!code.isOptimised());
        QVERIFY(!findCommands(context, {project.program()}, {}, project.path("other.cu")));
    }

    void keepsOnlyWhatDecidesTheCode() {
        const NvccCall call = NvccCall::of(
            {"/a/k.cu", "/a",
             "ccache /x/nvcc --generate-dependencies-with-compile --dependency-output k.d "
             "-DNAME=\\\"a\\ b\\\" -gencode=arch=compute_80,code=sm_80 -gencode arch=compute_90a,code=sm_90a "
             "-gencode arch=compute_100,code=sm_100 -lineinfo -c k.cu -o k.o && touch done"});
        QCOMPARE(call.argumentsForPtx(90, true, "o"),
                 (QStringList{"-DNAME=\"a b\"", "k.cu", "-ptx", "-G", "-o", "o", "-arch=compute_90a"}));
        QCOMPARE(call.argumentsForPtx(86, false, "o").last(), "-arch=compute_80");
        QVERIFY(attempt([] { NvccCall::of({"k.cu", "/", "clang++ k.cu"}); }).error().contains("does not run nvcc"));
    }

    void compilesWithTheCommandsOfOtherBuilds_data() {
        QTest::addColumn<QString>("command");
        QTest::newRow("options file") << "nvcc --options-file all.rsp -c k.cu -o k.o";
        QTest::newRow("several sources") << "nvcc -DSIZE=7 -I inc -arch=sm_80 main.cpp k.cu other.cu lib.a -o program";
        QTest::newRow("dependencies")
            << "nvcc -DSIZE=7 -Iinc -arch=sm_80 -Xcompiler -fPIC,-MD -Xcompiler -MF -Xcompiler k.d -c k.cu";
        QTest::newRow("Kokkos")
            << "/k/bin/nvcc_wrapper -DSIZE=7 -isystem inc -O2 -std=gnu++17 -extended-lambda -Wall -pedantic "
               "-arch=sm_80 -fPIC -MD -MT k.o -MF k.d -o k.o -c k.cu";
        QTest::newRow("Kokkos's launcher")
            << "/usr/bin/c++ -DKOKKOS_DEPENDENCE -DSIZE=7 -Iinc -arch=sm_80 -o k.o -c k.cu";
        QTest::newRow("Bazel")
            << "external/bin/crosstool_wrapper_driver_is_not_gcc -MD -MF k.d -frandom-seed=k.o -DSIZE=7 "
               "-iquote inc -fPIC -Wall -x cuda -nvcc_options=relaxed-constexpr --cuda-gpu-arch=sm_75 "
               "--cuda-include-ptx=sm_80 --no-cuda-include-ptx=all -Xcuda-fatbinary=--compress-all -c k.cu -o k.o";
    }
    void compilesWithTheCommandsOfOtherBuilds() {
        QFETCH(QString, command);
        requireCompiled("lab");
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("inc"));
        writeFile(folder.filePath("inc/kind.h"), "using Kind = float;\n");
        writeFile(folder.filePath("k.cu"), "#include \"kind.h\"\ntemplate <int N> __global__ void k(Kind*) {}\n"
                                           "template __global__ void k<SIZE>(Kind*);\n");
        writeFile(folder.filePath("all.rsp"), "-DSIZE=7 -I\"inc\"\r\n-optf gpus.rsp\r\n");
        writeFile(folder.filePath("gpus.rsp"),
                  "-gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80");
        const QJsonArray database{QJsonObject{{"file", "k.cu"}, {"command", command}}};
        const DebugImage code = compiled(commandsInDatabase(database, folder.path()).value(0));
        QCOMPARE(code.kernelsByDigest.values(), QByteArrayList{"_Z1kILi7EEvPf"});
        QCOMPARE(code.survey.program().units[0].target(), "sm_80");
        QCOMPARE(QDir(folder.path()).entryList({"*.d", "*.o"}), QStringList());
    }

    void refusesAnOptionsFileThatNamesItself() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("a.rsp"), "-optf a.rsp -optf a.rsp");
        QVERIFY(attempt([&] {
                    NvccCall::of({"k.cu", folder.path(), "nvcc -optf a.rsp k.cu"});
                })
                    .error()
                    .contains("more than 64"));
    }

    void refusesAnEditThatChangesTheInterface_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const QByteArray& before, const QByteArray& after,
                            const QString& reason) { QTest::newRow(name) << before << after << reason; };
        row("body", "++calls;", "printf(\"%d\", ++calls);", "");
        row("parameters", "Settings settings) {", "Settings settings, int more = 0) {", "The parameters of step");
        row("layout", "float gain;\n}", "double gain;\n}", "The layout of a type in the parameter “settings”");
        row("new variable", "int calls;", "int calls, more = 1;", "variable more is new");
        row("first value", "int calls;", "int calls = 5;", "variable calls is new, or has another type or first value");
    }
    void refusesAnEditThatChangesTheInterface() {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QFETCH(QString, reason);
        requireCompiled("lab");
        const QTemporaryDir folder;
        const CompileCommand command{folder.filePath("steps.cu"), folder.path(),
                                     "nvcc -w -include cstdio -DFACTOR=3 -c steps.cu"};
        writeFile(command.file, contentsOf(data("solver_steps.cu")));
        static const DebugImage running = compiled(command);
        replaceInFile(command.file, before, after);
        const QString refusal =
            attempt([&] { ptx::requireSameInterface(running.survey, compiled(command).survey); }).error();
        QVERIFY2(reason.isEmpty() ? refusal.isEmpty() : refusal.contains(reason), qPrintable(refusal));
    }

    void showsAProjectsCommandBeforeItRuns() {
        const Target target = launchOnStandIn("plain");
        const QTemporaryDir folder;
        const QString source = folder.filePath("broken.cu");
        writeFile(source, "__global__ void k() {\n    nothing();\n}\n");
        Project project{folder.filePath("a.warplight"), target.program, target.arguments, target.environment};
        project.compileCommands << CompileCommand{source, folder.path(), "nvcc -c broken.cu"};
        QCOMPARE(project.save(), "");
        WindowDriver user;
        user.window().launcher().openProject(project.file);
        QCOMPARE(user.workspace().project().compileCommands, project.compileCommands);
        emit user.workspace().sourceWanted(source, 1);
        settle(user.session());
        user.trigger("rebuildFile");
        settle(user.session());
        auto* dialog = user.window().findChild<QDialog*>();
        QVERIFY(dialog);
        QCOMPARE(dialog->findChild<QPlainTextEdit*>()->toPlainText(), "nvcc -c broken.cu");
        QVERIFY(!user.isShowing("build"));
        user.screenshot("compile-command", dialog);
        dialog->accept();
        settle(user.session());
        QVERIFY2(user.notice().contains("broken.cu does not compile. The old code stays."), qPrintable(user.notice()));
        QVERIFY(user.isShowing("build"));
        QVERIFY(user.find<QListWidget>("build")->currentItem()->text().contains("\"nothing\" is undefined"));
        user.screenshot("rebuild-error");
    }

    // The stand-in's kernel takes 16 bytes.
    void launchesTheRebuiltKernelIfItFits() {
        Target target = launchOnStandIn("plain");
        const QTemporaryDir folder;
        const QString source = folder.filePath("launches.cu");
        target.rebuild = {{source}, true};
        target.rebuild.given << CompileCommand{source, folder.path(), "nvcc -c launches.cu"};
        for (const bool fits : {true, false}) {
            writeFile(source,
                      QByteArray("extern \"C\" __global__ void _Z4fillPf(") + (fits ? "double2" : "int") + ") {}\n");
            Driver session;
            session.run(target);
            QCOMPARE(session.stop().reason, StopReason::Exited);
            QCOMPARE(session.stop().rebuild.kernels, fits ? QStringList{"fill"} : QStringList());
            QCOMPARE(session.notices.join(' ').contains("are not those in the program"), !fits);
        }
    }

    // The file compiles only with a definition that the other machine lacks.
    void compilesHereForAProgramThatWasSent() {
        Target target = launchOnStandIn("plain");
        const QTemporaryDir folder;
        const QString source = folder.filePath("launches.cu");
        writeFile(source, "extern \"C\" KERNEL void _Z4fillPf(double2) {}\n");
        qputenv("NVCC_APPEND_FLAGS", "-DKERNEL=__global__");
        const auto restore = qScopeGuard([] { qunsetenv("NVCC_APPEND_FLAGS"); });
        target.rebuild = {{source}, true};
        target.rebuild.given << CompileCommand{source, folder.path(), "nvcc -c launches.cu"};
        Driver session(machineBehind({"env", "-u", "NVCC_APPEND_FLAGS"}));
        RebuildOutcome outcome;
        connect(&session, &Session::rebuilt, this, [&outcome](const RebuildOutcome& latest) { outcome = latest; });
        session.run(target);
        QCOMPARE(outcome.error, "");
        QCOMPARE(session.stop().rebuild.kernels, QStringList{"fill"});

        // An edit has to keep the parameters of the module's PTX, which are not those that the stand-in passes.
        const QByteArray first = "KERNEL void fill(float* out) {\n}\n";
        writeFile(source, first);
        session.run(target, {{0, BreakpointKind::Function, "exit"}});
        const auto rebuildAs = [&](const QByteArray& text) {
            writeFile(source, text);
            session.resume({.motion = Motion::Rebuild, .file = source, .oldText = QString::fromUtf8(first)});
            settle(session);
        };
        rebuildAs(first + "nothing();\n");
        QCOMPARE(outcome.error, "launches.cu does not compile.");
        QVERIFY2(outcome.log.contains("launches.cu(3)"), qPrintable(outcome.log));
        QCOMPARE(session.stop().rebuild.editedFiles, QStringList());
        rebuildAs(first + "int onHost() { return 1; }\n");
        QCOMPARE(outcome.error, "");
        QVERIFY(outcome.mayChangeHostCode);
        QCOMPARE(session.stop().rebuild.editedFiles, QStringList{source});
    }

    void compilesOnlyWhatTheUserHasNamed() {
        const QTemporaryDir folder;
        const QString source = folder.filePath("slow.cu");
        writeFile(source, "\n");
        writeFile(folder.filePath("nvcc"), "#!/bin/sh\nsleep 600\n");
        QVERIFY(QFile::setPermissions(folder.filePath("nvcc"), QFile::ReadOwner | QFile::ExeOwner));
        LocalCompiler compiler;
        std::optional<command::Compiled> answer;
        connect(&compiler, &LocalCompiler::compiled, this,
                [&answer](const Command& sent) { answer = std::get<command::Compiled>(sent); });
        command::Start start;
        start.target.rebuild.given << CompileCommand{source, folder.path(), "./nvcc -c slow.cu"};
        compiler.note(start);
        compiler.compile({1, {source}});
        QVERIFY(!answer.value().file);

        compiler.note(command::Resume{.motion = Motion::Rebuild, .file = source});
        compiler.compile({2, {source}});
        compiler.note(command::Pause{});
        QTRY_COMPARE(answer.value().id, 2);
        QCOMPARE(answer.value().file.value().error, "nvcc was cancelled.");
    }

    void refusesBadOptions() {
        QVERIFY(runWarplight({"--report", "json", "--rebuild", "/no/such.cu", "--", "true"})
                    .error.contains("no file /no/such.cu"));
        QCOMPARE(runWarplight({"--report", "json", "--trace", "--rebuild", data("lab.cu"), "--", "true"}).status, 2);
    }
};

const bool rebuildTestAdded = addSuite<RebuildTest>("rebuild");

} // namespace warplight::test

#include "rebuild_test.moc"
