#include "tests/ui/window_driver.h"

namespace warplight::test {

// What moves during a step or a Continue.
class ScopesTest : public QObject {
    Q_OBJECT

    static int line(const char* marker) { return lineOf("scopes.cu", marker); }
    static Breakpoint at(const char* marker, const QString& condition = {}) {
        return breakAt("scopes.cu", marker, condition);
    }

    // Of the eight warps.
    static QString countsIn(Session& session) {
        QStringList counts;
        for (int warp = 0; warp < 8; ++warp)
            counts << valueOf(session, QString("counts[%1]").arg(warp));
        return counts.join(' ');
    }

    // All warps then stand before their loop, and the focus is on the first of block 1.
    static void stopAtStart(Driver& session, Scope scope) {
        session.run(launchOf("scopes"), {at("BEGIN")}, {.scope = scope});
        session.focusOn({session.selection().kernel.id, {1, 0, 0}, {0, 0, 0}});
    }

    static void stopOnlyAt(Driver& session, Breakpoint breakpoint) {
        breakpoint.id = 2;
        session.setBreakpoints({breakpoint}, session.breakOptions());
    }

    static void finish(Driver& session) {
        session.setBreakpoints({}, session.breakOptions());
        session.move(Motion::Continue);
        QVERIFY2(session.output.contains("SUM 16000"), qPrintable(session.output + session.notices.join(' ')));
    }

private slots:
    void continuesOnlyTheWarp() {
        Driver session;
        stopAtStart(session, Scope::Warp);
        stopOnlyAt(session, at("MEET"));
        QVERIFY2(session.move(Motion::Continue) == line("MEET"), qPrintable(session.notices.join(' ')));
        QCOMPARE(countsIn(session), "0 0 50 0 0 0 0 0");
        // The other warp of its block comes up to the barrier, and no further.
        stopOnlyAt(session, at("LAST"));
        QCOMPARE(session.move(Motion::Continue), line("LAST"));
        QCOMPARE(countsIn(session), "0 0 1000 50 0 0 0 0");
        finish(session);
    }

    void continuesAndStepsOnlyTheBlock() {
        Driver session;
        stopAtStart(session, Scope::Block);
        stopOnlyAt(session, at("MET"));
        QCOMPARE(session.move(Motion::Continue), line("MET"));
        QCOMPARE(countsIn(session), "0 0 50 50 0 0 0 0");
        QCOMPARE(session.move(Motion::Over), line("LAST"));
        QCOMPARE(countsIn(session), "0 0 1000 1000 0 0 0 0");
        finish(session);
    }

    void holdsTheOthersWhileAStepPassesACall() {
        Driver session;
        stopAtStart(session, Scope::Warp);
        session.move(Motion::Over);
        QCOMPARE(session.move(Motion::Over), line("CALL"));
        QCOMPARE(session.move(Motion::Over), line("COUNT"));
        session.move(Motion::Over);
        QCOMPARE(countsIn(session), "0 0 1 0 0 0 0 0");
        finish(session);
    }

    void stepsWithEverything() {
        Driver session;
        stopAtStart(session, Scope::Everything);
        session.setBreakpoints({}, session.breakOptions());
        QVERIFY2(session.move(Motion::Over) == line("BEGIN") + 1, qPrintable(session.notices.join(' ')));
        QCOMPARE(session.move(Motion::Over), line("CALL"));
        QCOMPARE(session.move(Motion::Into), line("NEXT"));
        session.move(Motion::Out);
        QCOMPARE(session.selection().frame.place.function, "advance");
        QCOMPARE(valueOf(session, "own"), "2");
        QVERIFY2(valueOf(session, "counts[0]") != "0", qPrintable(countsIn(session)));
        finish(session);
    }

    void passesTheBarriersOfALibrary() {
        Driver session;
        const Breakpoint store = breakAt("block_scan.cu", "STORE");
        session.run(launchOf("block_scan"), {breakAt("block_scan.cu", "TILE")}, {.scope = Scope::Warp});
        const std::optional<GpuThread> thread = session.selection().focus.gpu;
        stopOnlyAt(session, store);
        QCOMPARE(session.move(Motion::Continue), store.line);
        QVERIFY(session.selection().focus.gpu == thread);
        QCOMPARE(valueOf(session, "own[1] - own[0]"), "16843009");
        session.setBreakpoints({}, session.breakOptions());
        session.move(Motion::Continue);
        QCOMPARE(session.stop().exitCode, 0);
    }

    void saysThatAChoiceInMidLaunchNeedsARestart() {
        WindowDriver user;
        user.prepare("scopes", {}, "scopes.cu");
        user.workspace().putBreakpoint(at("COUNT", "own == 5 && round % 10 == 3"));
        user.press(Qt::Key_F5);
        user.trigger("moveWarp");
        user.press(Qt::Key_F5);
        QVERIFY2(user.notice().contains("Restart Launch"), qPrintable(user.notice()));
        user.trigger("restartLaunch");
        settle(user.session());
        QCOMPARE(user.press(Qt::Key_F5), line("COUNT"));
        QCOMPARE(valueOf(user.session(), "round"), "13");
        QVERIFY(user.window().findChild<QLabel*>("scope")->text().contains("Only warp 1 moves"));
        user.screenshot("live-frozen");
    }
};

const bool scopesAdded = addSuite<ScopesTest>("gpu-scopes");

} // namespace warplight::test

#include "scopes_test.moc"
