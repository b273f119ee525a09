#include "engine/api/terminal_text.h"
#include "engine/history/history.h"
#include "engine/machine/processes.h"
#include "engine/ranks/rank_finder.h"
#include "tests/support/pythons.h"
#include "tests/ui/shapes_checks.h"
#include "widgets/variables/variable_view.h"

#include <QTreeWidget>

namespace warplight::test {

// Stops at Python's lines and exceptions, and Python's variables, in real interpreters.
class PythonStopsTest : public QObject {
    Q_OBJECT

    static Target running(const QString& python, const QStringList& modes) {
        return {TargetKind::Launch, python, QStringList{data("values.py")} + modes};
    }

    static Breakpoint at(const QString& marker, const QString& condition = {}) {
        return breakAt("values.py", marker, condition);
    }

    static int line(const QString& marker) { return lineOf("values.py", marker); }

    static QMap<QString, Variable> byName(const Variables& variables) {
        QMap<QString, Variable> named;
        for (const Variable& variable : variables.items)
            named[variable.name] = variable;
        return named;
    }

    static Target underPytest() {
        Target target{TargetKind::Launch,
                      anyPythonWith("pytest"),
                      {"-m", "pytest", "-p", "no:cacheprovider", "--rootdir=.", "under_pytest.py"}};
        target.workingDirectory = data();
        target.environment << "LD_LIBRARY_PATH=" + data("stand-ins") << "PYTHONDONTWRITEBYTECODE=1";
        return target;
    }

private slots:
    void showsVariablesWithoutRunningCode_data() { addPythons(); }
    void showsVariablesWithoutRunningCode() {
        QFETCH(QString, python);
        Driver session;
        session.run(running(python, {"look"}), {at("LOOK"), at("INNER")});
        QCOMPARE(session.stop().description + ' ' + session.stop().place.function, "Stopped at breakpoint 1 look");
        QCOMPARE(session.breakpointState(1)->binding, Binding::Bound);
        const QMap<QString, Variable> locals = byName(ask(session, LocalsRequest{}));
        const QMap<QString, QString> expected{{"number", "12"},
                                              {"text", "'größe\\n'"},
                                              {"negative", "-12"},
                                              {"huge", "1267650600228229401496703205376"},
                                              {"vast", "<more than 120 bits>"},
                                              {"reals", "[0.5, 2.0, 1e-07, 1e+20, nan]"},
                                              {"nothing", "None"},
                                              {"flag", "True"},
                                              {"raw", "b'a\\x00\\xff'"},
                                              {"pair", "(1, 'b')"},
                                              {"single", "(1,)"},
                                              {"members", "{3}"},
                                              {"table", "{'a': [1, 2], 5: {'deep': (…,)}}"},
                                              {"ordered", "{'one': 1}"},
                                              {"point", "Point(x=1, y=[2])"},
                                              {"opened", "Point(x=3, y=4, z=5)"},
                                              {"slotted", "Slotted(held=6)"},
                                              {"many", "[0, 1, 2, 3, 4, 5, 6, 7, …]"},
                                              {"cycle", "[[[…]]]"},
                                              {"inner", "<function>"}};
        QCOMPARE(locals.keys(), expected.keys());
        for (const QString& name : expected.keys())
            QCOMPARE(name + " = " + locals[name].value, name + " = " + expected[name]);
        const Variables last = ask(session, ChildrenRequest{locals["many"].handle, 200});
        QCOMPARE(last.items.last().expression + last.items.last().value, "many[249]249");
        QVERIFY(!last.more && ask(session, ChildrenRequest{locals["many"].handle, 100}).more);
        QCOMPARE(ask(session, ChildrenRequest{locals["table"].handle}).items[0].expression, "table['a']");
        QCOMPARE(valueOf(session, "table[5][\"deep\"][-1]") + valueOf(session, "point.y[0]") +
                     valueOf(session, "LIMIT"),
                 "027");
        QVERIFY(valueOf(session, "point.loud").contains("is code, which is not run"));
        QVERIFY(valueOf(session, "number + 1").contains("only names, attributes and indices"));
        QCOMPARE(valueOf(session, "later"), "error: There is no variable “later” here.");

        QCOMPARE(session.move(Motion::Continue), line("INNER"));
        QCOMPARE(valueOf(session, "number"), "12");
        session.select({{}, session.selection().focus.hostThread, 0, 2});
        settle(session);
        QCOMPARE(session.selection().frame.place.line, line("CALL"));
        QCOMPARE(byName(ask(session, LocalsRequest{})).keys(), (QStringList{"LIMIT", "mode"}));
        session.move(Motion::Continue);
        QCOMPARE(session.stop().description + session.output, "Exited with status 0");
    }

    void stepsAndRunsToALine_data() { addPythons(); }
    void stepsAndRunsToALine() {
        QFETCH(QString, python);
        Driver session;
        session.run(running(python, {"loop"}), {at("SQUARE", "step == 2 and not LIMIT < 0"), at("NEVER")});
        QCOMPARE(valueOf(session, "step"), "2");
        QCOMPARE(session.move(Motion::Over), line("FOR"));
        QCOMPARE(session.move(Motion::Over), line("ADD"));
        QCOMPARE(session.move(Motion::Over), line("FOR"));
        QCOMPARE(valueOf(session, "total"), "14");
        QCOMPARE(session.move(Motion::RunTo, at("PRINT")), line("PRINT"));
        session.move(Motion::Continue);
        QCOMPARE(session.output, "30\n");
        QVERIFY2(session.stop().findings.size() == 1 &&
                     session.stop().findings[0].message.endsWith("no thread came to that place."),
                 qPrintable(session.stop().findings.value(0).message));
    }

    void leavesAKernelsLineToTheDebugger_data() { addPythons(); }
    void leavesAKernelsLineToTheDebugger() {
        QFETCH(QString, python);
        Breakpoint inKernel = at("KERNEL", "blockIdx.x == 1");
        inKernel.subject = data("values.py");
        Driver session;
        session.run(running(python, {"tracer"}), {inKernel});
        QCOMPARE(session.output, "None\n");
        QVERIFY(session.stop().findings.value(0).message.contains("neither Python nor a kernel"));
    }

    void countsHitsAndLogs() {
        Breakpoint logpoint = at("ADD");
        logpoint.logged = {"total"};
        Breakpoint fourth = at("SQUARE");
        fourth.firstHit = 4;
        Driver session;
        session.run(running(pythonWith("os"), {"thread"}), {logpoint, fourth});
        QCOMPARE(valueOf(session, "step"), "3");
        QCOMPARE(session.log().size(), 4);
        QCOMPARE(session.log().at(3).values[0].text() + ' ' + session.log().at(3).place.function, "5 loop");
    }

    void stopsAtAConditionThatFails() {
        Driver session;
        session.run(running(pythonWith("os"), {"loop"}), {at("ADD", "stpe > 1")});
        QCOMPARE(session.stop().place.line, line("ADD"));
        QVERIFY2(session.notices.join(' ').contains("NameError"), qPrintable(session.notices.join(' ')));
    }

    void runsNoCommandOfACondition_data() {
        QTest::addColumn<QString>("condition");
        QTest::newRow("call") << "open('%1', 'w')";
        QTest::newRow("key") << "max(['%1'], key=sys.modules['os'].mkdir)";
        QTest::newRow("loop") << "[len('%1') for len in [sys.modules['os'].mkdir]]";
    }
    void runsNoCommandOfACondition() {
        QFETCH(QString, condition);
        const QTemporaryDir folder;
        Driver session;
        session.run(running(pythonWith("os"), {"loop"}), {at("ADD", condition.arg(folder.filePath("made")))});
        QVERIFY2(session.notices.join(' ').contains("a condition cannot"), qPrintable(session.notices.join(' ')));
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void takesABreakpointWhileItRuns_data() { addPythons(); }
    void takesABreakpointWhileItRuns() {
        QFETCH(QString, python);
        Driver session;
        pauseWhenReady(session, running(python, {"spin"}));
        QVERIFY(valueOf(session, "LIMIT") == "7" && byName(ask(session, LocalsRequest{})).contains("turn"));
        session.resume(Motion::Continue);
        Breakpoint late = at("SLEEP");
        late.id = 1;
        session.setBreakpoints({late}, {});
        settle(session);
        QCOMPARE(session.stop().breakpoint, 1);
        session.setBreakpoints({}, {});
        session.resume(Motion::Continue);
        QTest::qWait(300);
        QCOMPARE(session.state(), State::Running);
    }

    void bringsADebuggerToAChild_data() {
        QTest::addColumn<QString>("way");
        QTest::newRow("fork") << "fork";
        QTest::newRow("spawn") << "spawn";
    }
    void bringsADebuggerToAChild() {
        QFETCH(QString, way);
        Driver session;
        session.run(running(pythonWith("os"), {"child", way}), {at("PRINT")});
        QCOMPARE(valueOf(session, "total"), "30");
        QCOMPARE(session.stop().process, session.processes().last().id);
        session.move(Motion::Continue);
        QCOMPARE(session.output + session.stop().findings.value(0).message, "30\n");
    }

    void stopsAtAnUncaughtException_data() { addPythons(); }
    void stopsAtAnUncaughtException() {
        QFETCH(QString, python);
        Driver session;
        session.run(running(python, {"raise"}));
        QCOMPARE(session.stop().reason, StopReason::Exception);
        QCOMPARE(session.stop().findings.value(0).message,
                 QString("Nothing has caught “ZeroDivisionError: division by zero”, which was raised at values.py:%1.")
                     .arg(line("RAISE")));
        QCOMPARE(valueOf(session, "scale"), "3");
        QCOMPARE(session.move(Motion::Over), line("RAISE"));
        QCOMPARE(valueOf(session, "divisor"), "0");
        session.move(Motion::Continue);
        QCOMPARE(session.stop().exitCode, 1);
        QCOMPARE(withoutTerminalCodes(session.output).remove('\r'),
                 runProgram(python, {data("values.py"), "raise"}).error);
        session.run(running(python, {"raise"}), {}, {.pythonExceptions = false});
        QCOMPARE(session.stop().exitCode, 1);
    }

    void stopsAtAFailedTestAndNamesIt() {
        requireCompiled("launches.ptx");
        WindowDriver user;
        user.start(underPytest());
        const Stop& stop = user.session().stop();
        QCOMPARE(stop.test, "under_pytest.py::test_positions[513]");
        QVERIFY2(user.notice().contains("assert 1026 < 1024") && user.notice().contains(stop.test),
                 qPrintable(user.notice()));
        QCOMPARE(user.editor()->currentLine(), lineOf("under_pytest.py", "ASSERT"));
        QCOMPARE(user.local("doubled").data(), "1026");
        user.screenshot("pytest");
        user.press(Qt::Key_F5);
        QCOMPARE(user.session().stop().exitCode, 1);
    }

    void namesTheTestOfALaunch() {
        requireCompiled("launches.ptx");
        Driver session;
        session.run(underPytest(), {breakAt("under_pytest.py", "ASSERT", "length == 64")}, {.pythonExceptions = false});
        History history;
        QVERIFY(
            history.memory.open(QFile::decodeName(environmentOf(session.stop().process.pid)[agent::mailboxVariable])));
        Finding finding{.message = "Wrong.", .launch = LaunchChoice{"_Z4fillPf", 2}};
        history.nameTestIn(finding);
        QCOMPARE(finding.message, "Wrong. The test was under_pytest.py::test_positions[513].");
        QCOMPARE(history.testOfLaunch(1), "under_pytest.py::test_positions[16]");
    }

    void readsWhatPytestHasCaptured() {
        requireCompiled("launches.ptx");
        Driver session;
        session.run(underPytest(), {breakAt("under_pytest.py", "ASSERT")});
        QCOMPARE(newestErrorOutputOf(session.stop().process.pid), "said");
    }

    void showsNumpysArrays() {
        WindowDriver user;
        user.workspace().putBreakpoint(at("ARRAYS"));
        user.start(running(anyPythonWith("numpy"), {"arrays"}));
        Session& session = user.session();
        QCOMPARE(user.local("grid").data(), "float32 [3, 4] on cpu");
        QCOMPARE(user.local("turned").data(), "float32 [4, 3], not contiguous, on cpu, strides [1, 4]");
        QCOMPARE(valueOf(session, "scalar") + ' ' + valueOf(session, "backwards[0, -1]"), "-4 11");
        QCOMPARE(valueOf(session, "backwards.range"), "0 to 11, NaNs: 1");
        QVERIFY(valueOf(session, "grid[3, 0]").contains("outside a length of 3"));
        QVERIFY(tryAsk(session, BufferRequest{"backwards"}).error().contains("runs backwards"));
        QVERIFY(viewBuffer(user, "turned").startsWith("4×3 float in host memory · min 0, max 11"));
    }

    void showsPyTorchsTensors() {
        WindowDriver user;
        user.workspace().putBreakpoint(at("TENSORS"));
        user.start(running(anyPythonWith("torch"), {"tensors"}));
        Session& session = user.session();
        QCOMPARE(user.local("image").data(), "float32 [3, 2, 4], not contiguous, on cpu, strides [1, 12, 3]");
        QCOMPARE(user.local("loss").data(), "276 (float32 [] on cpu)");
        QCOMPARE(user.local("sparse").data(), "<Tensor>");
        QCOMPARE(valueOf(session, "model[0].weight"), "bfloat16 [2, 3] on cpu");
        QCOMPARE(valueOf(session, "image[1, 1, 2]") + ' ' + valueOf(session, "image.range"), "19 0 to 23");
        user.find<VariableView>("locals")->expand(user.local("image").siblingAtColumn(0));
        QVERIFY(viewBuffer(user, "model[0].weight").startsWith("2×3 "));
        user.screenshot("python-tensors");
    }

    void choosesAPythonFrameInTheCallStack() {
        WindowDriver user;
        user.workspace().putBreakpoint(at("INNER"));
        user.start(running(pythonWith("os"), {"look"}));
        auto* tree = user.find<QTreeWidget>("stack");
        user.doubleClick(tree, tree->indexFromItem(tree->findItems("look", Qt::MatchRecursive).value(0)));
        settle(user.session());
        QCOMPARE(user.editor()->currentLine(), line("LOOK"));
        QCOMPARE(user.local("pair").data(), "(1, 'b')");
        user.screenshot("python-locals");
    }

    void reportsALineAndFoldsTheInterpreter() {
        const QStringList arguments{"--break", QString("values.py:%1 if step == 3").arg(line("ADD")),
                                    "--watch", "LIMIT",
                                    "--",      data("values.py"),
                                    "loop"};
        const QJsonDocument report = reportOf(arguments);
        QCOMPARE(report["stop"]["line"], line("ADD"));
        QCOMPARE(report["locals"]["total"], "5");
        QCOMPARE(report["watches"]["LIMIT"]["value"], "7");
        const QString text =
            runWarplight({"--report", "text", "--break", "work", "--", data("callers.py"), "call"}).out;
        QVERIFY2(text.contains("frames of libraries") && !text.contains("_PyEval_"), qPrintable(text));
    }
};

const bool pythonStopsAdded = addSuite<PythonStopsTest>("python-stops");

} // namespace warplight::test

#include "python_stops_test.moc"
