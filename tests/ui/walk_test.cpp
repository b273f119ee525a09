#include "app/docks.h"
#include "tests/ui/window_driver.h"
#include "widgets/variables/variable_view.h"

#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QMenu>
#include <QPixmapCache>
#include <QRandomGenerator>
#include <csignal>
#include <malloc.h>

namespace warplight::test {
namespace {

// Uses the window at random, and kills its debugger now and then. $WARPLIGHT_SEED takes another way.
class Walker {
public:
    explicit Walker(bool onGpu) : onGpu_(onGpu) {}

    void walk(int steps) {
        QList<qint64> heaps; // In KiB, after each quarter.
        // Some of Qt's own context menus do not return until they are closed.
        QTimer escape;
        escape.callOnTimeout(closeMenus);
        escape.start(100);
        for (int step = 0; step < steps; ++step) {
            act();
            closePopups();
            QTest::qWait(random_.bounded(8));
            if (random_.bounded(4) == 0)
                checkLocals();
            if ((step + 1) % (steps / 4) == 0)
                heaps << qint64(idleHeap() >> 10);
        }
        qInfo() << kills_ << "kills," << checks_ << "checks of the Locals, heap in KiB:" << heaps;
        QVERIFY(kills_ > 0 && checks_ > steps / 50);
        QVERIFY(heaps[3] - heaps[0] < 8192);
        // It grows in jumps, whenever a source file or a dialog is first opened. A leak grows in every quarter.
        QVERIFY(std::min({heaps[1] - heaps[0], heaps[2] - heaps[1], heaps[3] - heaps[2]}) < 1536);
    }

private:
    template <typename T>
    T anyOf(const QList<T>& items) {
        return items[random_.bounded(items.size())];
    }

    void begin() {
        const int kind = random_.bounded(onGpu_ ? 6 : 4);
        if (kind == 0)
            return user_.window().launcher().start(dumpOf(anyOf<QString>({"wild", "stuck", "shapes", "assert"})));
        const QString source = kind > 1 && onGpu_ ? "lab.cu" : "host.cpp";
        user_.prepare(source.section('.', 0, 0),
                      source == "lab.cu" ? QStringList{"scale", "8"}
                                         : QStringList{anyOf<QString>({"tour", "tour", "spin", "crash"})},
                      source);
        user_.workspace().putBreakpoint(source == "lab.cu" ? breakAt(source, "TILE", anyOf<QString>({"", "i == 700"}))
                                                           : breakAt(source, "CALL"));
        user_.trigger(anyOf<const char*>({"start", "over"}));
    }

    void triggerAnAction() {
        // These leave the window, write files, or start another program.
        static const QStringList avoided{"quit", "trace",  "editor",    "chooseEditor",
                                         "nan",  "matmul", "reduction", "hang"};
        static const QList<const char*> common{"over",  "over",     "into",      "out",
                                               "start", "nextLane", "nextBlock", "restartLaunch"};
        QAction* action = random_.bounded(2) ? user_.window().findChild<QAction*>(anyOf(common))
                                             : anyOf(user_.window().findChildren<QAction*>());
        if (!avoided.contains(action->objectName()) && !action->menu())
            action->trigger();
    }

    void useAWidget() {
        QList<QWidget*> visible = user_.window().findChild<Docks*>()->findChildren<QWidget*>();
        visible.removeIf([](const QWidget* each) {
            return !each->isVisible() || !each->isEnabled() || each->rect().isEmpty() ||
                   each->focusPolicy() == Qt::NoFocus;
        });
        if (visible.isEmpty())
            return;
        const QPointer<QWidget> widget = anyOf(visible);
        const auto* area = qobject_cast<QAbstractScrollArea*>(widget);
        const QPointer<QWidget> surface = area ? area->viewport() : widget.data();
        const QPoint point(random_.bounded(std::max(1, surface->width())),
                           random_.bounded(std::clamp(surface->height(), 1, 120)));
        if (widget->inherits("QLineEdit"))
            QTest::keyClicks(widget, anyOf<QString>({"i", "out", "squares", "point.x", "1 +", "tile[3]"}));
        else if (!widget->inherits("QPushButton") && !widget->inherits("QComboBox") && !surface->rect().isEmpty())
            QTest::mouseClick(surface, Qt::LeftButton, {}, point);
        if (widget)
            QTest::keyClick(
                widget, anyOf<Qt::Key>({Qt::Key_Return, Qt::Key_Return, Qt::Key_Right, Qt::Key_Down, Qt::Key_Plus}));
    }

    void act() {
        const int die = random_.bounded(100);
        const QList<qint64> family = die < 2 ? childProcesses() : QList<qint64>();
        if (user_.session().state() == State::Idle && die < 60)
            begin();
        else if (!family.isEmpty() && ++kills_)
            kill(pid_t(family.first()), SIGKILL);
        else if (die < 15)
            user_.window().findChild<Docks*>()->reveal(anyOf(user_.window().findChild<Docks*>()->all())->objectName());
        else if (die < 17 && onGpu_)
            emit user_.workspace().gridWatchWanted({data("lab.cu"), lineOf("lab.cu", "TILE"), "x"});
        else
            die < 45 ? useAWidget() : triggerAnAction();
    }

    static void closeMenus() {
        while (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
    }

    void closePopups() {
        for (QDialog* dialog : user_.window().findChildren<QDialog*>())
            dialog->reject();
        closeMenus();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    void comeToRest() {
        Session& session = user_.session();
        waitFor([&] { return session.state() != State::Starting; }, "the start");
        const QDeadlineTimer patience(onGpu_ ? 2500 : 300);
        waitFor([&] { return session.state() != State::Running || patience.hasExpired(); }, "a moment");
        session.pause();
        settle(session);
    }

    // Whatever the pane passes off as current must be what the debugger says now.
    void checkLocals() {
        comeToRest();
        auto* view = user_.find<VariableView>("locals");
        const Result<Variables> fresh = tryAsk(user_.session(), LocalsRequest{});
        if (!view->isVisible() || !view->isEnabled())
            return;
        if (!user_.session().isStopped() || !fresh) {
            QTRY_VERIFY2(!view->isVisible() || !view->isEnabled(), qPrintable(fresh.error()));
            return;
        }
        QVERIFY2(view->model()->rowCount() == fresh->items.size(),
                 qPrintable(user_.status() + user_.notice() + view->model()->index(0, 0).data().toString()));
        for (int row = 0; row < fresh->items.size(); ++row)
            QCOMPARE(view->model()->index(row, VariableModel::Value).data(Qt::EditRole),
                     fresh->items[row].error.isEmpty() ? fresh->items[row].value : fresh->items[row].error);
        ++checks_;
    }

    size_t idleHeap() {
        user_.session().end();
        waitFor([] { return childProcesses().isEmpty(); }, "every process to end");
        // What Qt keeps within bounds of its own: the windows of floating panes, and 10 MB of the style's drawings.
        user_.trigger("resetLayout");
        QTest::qWait(50);
        QPixmapCache::clear();
        return mallinfo2().uordblks + mallinfo2().hblkhd;
    }

    bool onGpu_;
    QRandomGenerator random_{quint32(qEnvironmentVariableIntValue("WARPLIGHT_SEED"))};
    WindowDriver user_;
    int kills_ = 0;
    int checks_ = 0;
};

} // namespace

class WalkTest : public QObject {
    Q_OBJECT

private slots:
    void survives() { Walker(false).walk(2000); }
};

class GpuWalkTest : public QObject {
    Q_OBJECT

private slots:
    void survives() { Walker(true).walk(300); }
};

const bool walkAdded = addSuite<WalkTest>("walk") && addSuite<GpuWalkTest>("gpu-walk");

} // namespace warplight::test

#include "walk_test.moc"
