#include "engine/api/paged_reads.h"
#include "tests/support/command.h"
#include "tests/ui/shapes_checks.h"
#include "widgets/buffer/buffer_pane.h"
#include "widgets/grid/grid_map.h"
#include "widgets/gridwatch/grid_watch_pane.h"

#include <QMenu>
#include <QSignalSpy>
#include <QTextBlock>

namespace warplight::test {

class ReplayTest : public QObject {
    Q_OBJECT

    static Breakpoint at(const char* marker, const QString& condition = {}) {
        return breakAt("replay.cu", marker, condition);
    }

    static Result<Recording> record(Driver& session, const RecordingPlan& plan) {
        session.notices.clear();
        session.record(plan);
        settle(session);
        std::optional<Result<Recording>> whole;
        readRecording(session, &session, [&](const Result<Recording>& read) { whole = read; });
        waitFor([&] { return whole.has_value(); }, "the values");
        return *whole ? *whole : Error{session.notices.join(' ')};
    }

    // What weave() has in `total` at the given pass of its loop, or after it for a pass of -1.
    static std::optional<float> woven(const Recording& recording, qint64 index, int pass) {
        const GpuThread who = recording.threadAt(index);
        const Dim3 extent = recording.block;
        const int x = int(who.block.x * extent.x + who.thread.x);
        const int y = int(who.block.y * extent.y + who.thread.y);
        const int z = int(who.block.z * extent.z + who.thread.z);
        const int passes = (x + y + z) % 4;
        const int done = pass < 0 ? passes : (pass == RecordingPlan::lastPass ? passes : pass) - 1;
        const int added = done * (done + 1) / 2;
        return pass >= 0 && (done < 0 || done >= passes)
                   ? std::nullopt
                   : std::optional(float(x) + 0.5F * float(y) - float(8 * z) + float(added));
    }

private slots:
    void goesBackToAFinishedBlock() {
        WindowDriver user;
        user.prepare("replay", {"inplace", "65536"}, "replay.cu");
        user.workspace().putBreakpoint(at("INCREMENT", "i == 16777215"));
        QCOMPARE(user.press(Qt::Key_F5), at("INCREMENT").line);
        QCOMPARE(user.session().stop().replay.refusal, "");
        QCOMPARE(valueOf(user.session(), "values[7]"), "8");
        for (const quint32 block : {0U, 40000U, 0U}) {
            auto* map = user.find<GridMap>("grid");
            map->moveCursor({block % 256, block / 256});
            QTest::keyClick(map, Qt::Key_0);
            block == 0 ? user.doubleClick(map, map->rectOf({0, 0}).center().toPoint())
                       : user.workspace().goToBlock({user.session().selection().kernel.id, {block}});
            settle(user.session());
            const GpuThread thread = user.session().selection().focus.gpu.value_or(GpuThread{-1, {1, 1, 1}});
            QVERIFY2(block == 0 ? thread.block.x < 1000 && thread.block.y == 0 : thread.block == Dim3{block},
                     qPrintable(user.status() + user.notice()));
            QCOMPARE(valueOf(user.session(), "values[i] - i % 1000"), "0");
        }
        user.screenshot("live-replay");
        user.trigger("restartLaunch");
        settle(user.session());
        QCOMPARE(valueOf(user.session(), "i"), "16777215");
        user.trigger("finishLaunch");
        settle(user.session());
        emit user.workspace().changesWanted("values");
        QVERIFY2(viewBuffer(user, "values", "1000").contains("1000 changed"),
                 qPrintable(viewBuffer(user, "values", "1000")));
        user.screenshot("live-changes");
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.find<QPlainTextEdit>("output")->toPlainText(),
                     runProgram(data("replay"), {"inplace", "65536"}).out);
    }

    void makesAnEditedConditionFast() {
        Driver session;
        session.run(launchOf("replay", {"inplace", "4096"}), {at("INCREMENT")});
        QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
        Breakpoint edited = at("INCREMENT", "i == 1000001");
        edited.id = 1;
        session.setBreakpoints({edited}, {});
        session.move(Motion::RestartLaunch);
        QCOMPARE(valueOf(session, "i"), "1000001");
        QVERIFY(session.breakpointState(1)->fast);
        Breakpoint never = at("INCREMENT", "i < 0");
        session.move(Motion::ReplayTo, never);
        QVERIFY(session.notices.last().contains("never came"));
        session.move(Motion::Continue);
        QCOMPARE(session.output, runProgram(data("replay"), {"inplace", "4096"}).out);
    }

    void recordsWhatTheHostComputes_data() {
        QTest::addColumn<QString>("shape");
        QTest::newRow("1D") << "300 1 1 100 1 1";
        QTest::newRow("2D") << "9 7 1 16 5 1";
        QTest::newRow("3D") << "3 4 5 4 3 2";
    }
    void recordsWhatTheHostComputes() {
        QFETCH(QString, shape);
        Driver session;
        session.run(launchOf("replay", ("shape " + shape).split(' ')), {at("WOVEN")});
        for (const int pass : {-1, 1, 2, RecordingPlan::lastPass}) {
            const Result<Recording> recording =
                record(session, {"replay.cu", at(pass < 0 ? "WOVEN" : "LOOP").line, "total", std::abs(pass)});
            QVERIFY2(recording, qPrintable(recording.error()));
            QCOMPARE(recording->threads(), qint64(recording->grid.volume() * recording->block.volume()));
            for (qint64 index = 0; index < recording->threads(); ++index) {
                const char* value = recording->valueOf(index);
                if ((value ? std::optional(float(decode(Element::Float, value))) : std::nullopt) !=
                    woven(*recording, index, pass))
                    QFAIL(qPrintable(QString("Thread %1, pass %2").arg(index).arg(pass)));
            }
        }
        session.move(Motion::ReplayToRecorded,
                     {0, BreakpointKind::Line, "replay.cu", at("LOOP").line, {}, Dim3{}, Dim3{3}});
        QCOMPARE(valueOf(session, "k"), "2");
    }

    void recordsInAKernelThatIsCutIntoPieces() {
        const Breakpoint end = breakAt("long_kernel.cu", "STIRRED");
        const QStringList expected = runProgram(data("long_kernel"), {}).out.split('\n', Qt::SkipEmptyParts);
        Driver session;
        session.run(launchOf("long_kernel"), {end});
        const Recording recording = record(session, {end.subject, end.line, "level"}).orThrow();
        QCOMPARE(session.notices, QStringList());
        QCOMPARE(recording.threads(), expected.size());
        for (qint64 index = 0; index < recording.threads(); ++index)
            QCOMPARE(QString::number(decode(Element::Float, recording.valueOf(index)), 'g', 9), expected[index]);
    }

    void recordsARangeOfAHugeGrid() {
        Driver session;
        session.run(launchOf("replay", {"shape", "200000", "1", "1", "256"}), {at("WOVEN", "x == 5")});
        QVERIFY(record(session, {"replay.cu", at("WOVEN").line, "x"}).error().contains("Choose a range of up to 131"));
        QVERIFY(record(session, {"replay.cu", at("WOVEN").line, "nope", 1, 0, 1}).error().contains("nope"));
        const Result<Recording> part = record(session, {"replay.cu", at("WOVEN").line, "x", 1, 199990, 50});
        QCOMPARE(part->threads(), 2560);
        QCOMPARE(format(part->element, part->valueOf(2559)), "51199999");
    }

    void recordsWithoutAWindow() {
        const QTemporaryDir folder;
        const QJsonDocument report =
            reportOf({"--record", at("WOVEN").location() + " x + 100 * y", "--record-to", folder.filePath("out.npy"),
                      "--", data("replay"), "shape", "2", "3", "1", "4", "2"});
        QCOMPARE(report["recording"]["maximum"], 507);
        const QByteArray npy = contentsOf(folder.filePath("out.npy"));
        QVERIFY(npy.contains("'<i4'") && npy.contains("(6, 8)"));
        QCOMPARE(decode(Element::I32, npy.constData() + 128 + 4 * (3 * 8 + 5)), 305);
    }

    void findsOneNanInTwoClicks() {
        WindowDriver user;
        user.window().launcher().openDemo("nan");
        settle(user.session());
        QSignalSpy filled(user.window().findChild<GridWatchPane*>(), &GridWatchPane::filled);
        QTextCursor cursor(user.editor()->document()->findBlockByNumber(12));
        cursor.setPosition(cursor.position() + int(cursor.block().text().indexOf("shade")) + 2);
        const QPoint word = user.editor()->cursorRect(cursor).center();
        QContextMenuEvent rightClick(QContextMenuEvent::Mouse, word, user.editor()->viewport()->mapToGlobal(word));
        QCoreApplication::sendEvent(user.editor()->viewport(), &rightClick);
        auto* menu = user.editor()->findChild<QMenu*>();
        QTest::mouseClick(menu, Qt::LeftButton, {},
                          menu->actionGeometry(menu->findChild<QAction*>("acrossGrid")).center());
        QVERIFY2(filled.wait(20000), qPrintable(user.find<QLabel>("gridWatch", "message")->text()));
        QVERIFY(user.find<QLabel>("gridWatch", "caption")->text().contains("· 1 NaN · 0 never"));
        QTest::mouseClick(user.find<QPushButton>("gridWatch", "firstNan"), Qt::LeftButton);
        settle(user.session());
        QCOMPARE(user.local("x").data().toString() + ' ' + user.local("y").data().toString(), "2711 1503");
        user.screenshot("live-nan");
    }

    void refuses_data() {
        QTest::addColumn<QString>("marker");
        QTest::addColumn<QString>("condition");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* mode, const QString& words, const QString& marker = "INCREMENT",
                            const QString& condition = {}) { QTest::newRow(mode) << marker << condition << words; };
        row("inplace 131072", "budget", "INCREMENT", "i == 0");
        row("indirect 200", "no argument points into it", "SCATTER");
        row("busy", "Other work was in flight", "POKE");
        row("capturing", "being captured");
        row("fault", "faulted", "INCREMENT", "i < 0");
        row("often", "too fast", "INCREMENT", "i == 0 && values[0] >= 2500");
        row("heap", "heap", "BORROW");
        row("waits", "waiting for the host", "AWAIT");
    }
    void refuses() {
        QFETCH(QString, marker);
        QFETCH(QString, condition);
        QFETCH(QString, words);
        const QStringList arguments = QString(QTest::currentDataTag()).split(' ');
        BreakOptions options;
        options.replayBudgetMiB = 100;
        options.replayPatienceSeconds = 1;
        Driver session;
        session.run(launchOf("replay", arguments), {at(marker.toUtf8(), condition)}, options);
        session.move(Motion::RestartLaunch);
        QVERIFY2(session.notices.value(0).contains(words),
                 qPrintable(session.notices.join('|') + session.stop().description));
        if (arguments[0] == "fault")
            return;
        session.setBreakpoints({}, options);
        while (session.isStopped() && session.stop().reason <= StopReason::Step)
            session.move(Motion::Continue);
        QCOMPARE(session.output, runProgram(data("replay"), arguments).out);
    }

    void replaysExactly_data() {
        QTest::addColumn<QString>("marker");
        QTest::addColumn<QString>("condition");
        QTest::newRow("inplace 4 20000") << "INCREMENT"
                                         << "";
        QTest::newRow("graph") << "INCREMENT"
                               << "";
        QTest::newRow("graph 0") << "INCREMENT"
                                 << "i == 3";
        QTest::newRow("callback") << "INCREMENT"
                                  << "";
        QTest::newRow("pinned") << "POKE"
                                << "";
        QTest::newRow("pooled") << "POKE"
                                << "";
        QTest::newRow("indirect 1") << "SCATTER"
                                    << "";
    }
    void replaysExactly() {
        QFETCH(QString, marker);
        QFETCH(QString, condition);
        const QStringList arguments = QString(QTest::currentDataTag()).split(' ');
        Driver session;
        session.run(launchOf("replay", arguments), {at(marker.toUtf8(), condition)}, {.replayBudgetMiB = 100});
        const QString before = valueOf(session, "values[3]");
        for (int round = 0; round < 2; ++round) {
            session.move(Motion::RestartLaunch);
            QVERIFY2(session.stop().reason == StopReason::Breakpoint, qPrintable(session.notices.join('|')));
            QCOMPARE(valueOf(session, "values[3]"), before);
        }
        session.setBreakpoints({}, {});
        session.move(Motion::Continue);
        QCOMPARE(session.notices, QStringList());
        QCOMPARE(session.output, runProgram(data("replay"), arguments).out);
    }

    void replaysOverSharedMemory_data() {
        QTest::addColumn<QString>("mode");
        QTest::newRow("handle") << "handle";
        QTest::newRow("pool") << "pool";
    }
    void replaysOverSharedMemory() {
        QFETCH(QString, mode);
        Driver session;
        session.run(launchOf("sharing", {mode}), {breakAt("sharing.cu", "ADD", "i == 255")});
        for (int round = 0; round < 2; ++round) {
            QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
            session.move(Motion::RestartLaunch);
            QCOMPARE(valueOf(session, "values[i]"), "0");
        }
        session.move(Motion::Continue);
        QCOMPARE(session.notices, QStringList());
        QCOMPARE(session.output, "cudaSuccess last=255 lost=0 status=0\n");
    }

    // WARPLIGHT_REPLAYED_PROGRAMS has a line "COMMAND|FILE|LINE|EXPRESSION|WORD" for each program of your own. The
    // lines of its output that have the word must show its results, and nothing that varies.
    void leavesOtherProgramsResultsAlone_data() {
        QTest::addColumn<QStringList>("cells");
        for (const QString& row : qEnvironmentVariable("WARPLIGHT_REPLAYED_PROGRAMS").split('\n', Qt::SkipEmptyParts))
            QTest::newRow(qPrintable(QFileInfo(row.section('|', 0, 0)).fileName())) << row.split('|');
        if (qEnvironmentVariableIsEmpty("WARPLIGHT_REPLAYED_PROGRAMS"))
            QSKIP("WARPLIGHT_REPLAYED_PROGRAMS is not set");
    }
    void leavesOtherProgramsResultsAlone() {
        QFETCH(QStringList, cells);
        const auto resultsIn = [&cells](const QString& output) {
            QStringList lines = output.split('\n').filter(cells.value(4));
            lines.sort();
            return lines;
        };
        const Breakpoint place{0, BreakpointKind::Line, cells.value(1), cells.value(2).toInt()};
        Driver session;
        const QStringList command = QProcess::splitCommand(cells[0]);
        session.run({TargetKind::Launch, command[0], command.mid(1)}, {place});
        const Result<Recording> recording = record(session, {place.subject, place.line, cells.value(3)});
        QVERIFY2(recording, qPrintable(recording.error()));
        session.setBreakpoints({}, {});
        session.move(Motion::Continue);
        const Outcome alone = runProgram(command[0], command.mid(1));
        QVERIFY(!resultsIn(alone.out).isEmpty());
        QCOMPARE(resultsIn(session.output), resultsIn(alone.out));
        QCOMPARE(session.stop().exitCode, alone.status);
    }

    void findsAKernelThatIsNotRepeatable() {
        Driver session;
        session.run(launchOf("replay", {"clock", "64"}), {at("STAMP")});
        QVERIFY(record(session, {"replay.cu", at("STAMP").line, "threadIdx.x"}));
        QVERIFY2(session.notices.join('|').contains("not repeatable"), qPrintable(session.notices.join('|')));
    }

    void holdsAThreadThatAllocates() {
        Driver session;
        session.run(launchOf("replay", {"thread"}), {at("INCREMENT", "i == 0")});
        session.move(Motion::RestartLaunch);
        QVERIFY2(session.stop().reason == StopReason::Breakpoint, qPrintable(session.notices.join('|')));
    }

    void cancelsTheWait() {
        Driver session;
        session.run(launchOf("replay", {"waits"}), {at("AWAIT")});
        session.resume(Motion::RestartLaunch);
        QTRY_COMPARE(session.progress(), "Waiting for the launch to end");
        QTest::qWait(300);
        session.pause();
        settle(session);
        QCOMPARE(session.stop().reason, StopReason::Paused);
        session.move(Motion::Continue);
        QVERIFY(session.output.startsWith("cudaSuccess"));
    }
};

const bool replayAdded = addSuite<ReplayTest>("gpu-replay");

} // namespace warplight::test

#include "replay_test.moc"
