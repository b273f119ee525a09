#include "tests/support/bystander.h"
#include "tests/ui/window_driver.h"

#include <QElapsedTimer>
#include <QInputDialog>
#include <QLabel>
#include <QPushButton>
#include <QTreeView>

namespace warplight::test {

// Bugs under PyTorch that no check can know, and that the window has to make plain.
class PythonWindowTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 90000;

    static void awaitStop(WindowDriver& user) {
        waitFor([&] { return user.session().isStopped(); }, "a stop", patienceMs);
        settle(user.session());
    }

    static void start(WindowDriver& user, const QString& module, const QStringList& arguments,
                      const std::optional<Breakpoint>& breakpoint = {}) {
        user.window().launcher().adopt({{}, pythonWith(module), arguments});
        if (breakpoint)
            user.workspace().putBreakpoint(*breakpoint);
        user.trigger("start");
        awaitStop(user);
    }

    static QString awaitTensors(WindowDriver& user) {
        auto* list = user.find<QTreeView>("tensors");
        waitFor([list] { return list->model()->rowCount() > 0; }, "the tensors");
        settle(user.session());
        return user.find<QLabel>("tensors", "caption")->text() + '\n' + rowsOf(list).join('\n');
    }

private slots:
    void showsTheMaskedColumnsOfATile() {
        WindowDriver user(false);
        Session& session = user.session();
        start(user, "triton", {data("triton_layernorm.py")});
        QCOMPARE(session.stop().place.line, lineOf("triton_layernorm.py", "COMPARISON"));
        QVERIFY2(user.local("y").data().toString().contains("768"), qPrintable(user.local("y").data().toString()));
        emit user.workspace().bufferWanted("y");
        const QLabel* summary = user.find<QLabel>("buffer", "summary");
        waitFor([&] { return summary->text().startsWith("64×768 float"); }, "the tensor");
        user.find<QAction>("buffer", "compareBuffers")->trigger();
        auto* dialog = user.window().findChild<QInputDialog*>();
        dialog->setTextValue("x");
        dialog->accept();
        const QLabel* comparison = user.find<QLabel>("buffer", "comparison");
        waitFor([&] { return comparison->text().contains("elements disagree with x"); }, "the comparison");
        user.screenshot("layernorm-failure");
        user.activate();

        const int line = lineOf("triton_layernorm.py", "VARIANCE");
        user.clickGutter(line);
        QElapsedTimer timer;
        connect(&session, &Session::progressChanged, this, [&] {
            if (session.progress().contains("with its variables"))
                timer.start();
        });
        user.trigger("restart");
        waitFor([&] { return !session.isStopped(); }, "the restart");
        awaitStop(user);
        QVERIFY2(session.stop().onDevice, qPrintable(user.notice() + user.status()));
        QCOMPARE(session.stop().place.line, line);
        const double mean = user.local("mean").data().toDouble();
        qInfo() << "From the launch to its variables:" << timer.elapsed() << "ms";
        QVERIFY2(mean > 1.5, qPrintable(user.local("mean").data().toString()));
        QCOMPARE(valueOf(session, "xc[800]").toDouble(), -mean);
        QVERIFY(user.local("cols").data().toString().startsWith("{0, 1, 2, 3, "));
        user.screenshot("layernorm-locals");
        QVERIFY(user.hover(line - 1, "xc"));
        user.workspace().addWatch("xc[800]");
        emit user.workspace().bufferWanted("xc");
        waitFor([&] { return summary->text().startsWith("32×32"); }, "the tile");
        settle(session);
        user.screenshot("layernorm-tile");
        QVERIFY2(user.status().contains("layernorm, program ("), qPrintable(user.status()));
        QCOMPARE(user.press(Qt::Key_F10), line + 1);
    }

    void pointsOutAStridedInput() {
        WindowDriver user(false);
        start(user, "cupy", {data("strided_input.py")}, breakAt("strided_input.py", "LAUNCHED"));
        const QString tensors = awaitTensors(user);
        user.screenshot("strided-input");
        QVERIFY2(tensors.contains("Not contiguous: image."), qPrintable(tensors));
    }

    void namesTheWriterOfATensorsElement() {
        WindowDriver user(false);
        start(user, "triton", {data("triton_layernorm.py")});
        const BufferInfo y = ask(user.session(), BufferRequest{"y"});
        emit user.workspace().writerWanted({"y[0, 0]", y.start, Element::Float});
        settle(user.session());
        QTest::mouseClick(user.find<QPushButton>("writers", "runAgain"), Qt::LeftButton);
        const auto* answer = user.find<QLabel>("writers", "answer");
        waitFor([&] { return answer->text().contains("layernorm"); }, "the writer", patienceMs);
        qInfo().noquote() << answer->text();
        user.screenshot("tensor-writer");
    }

    void explainsFailedTests() {
        WindowDriver user(false);
        Session& session = user.session();
        start(user, "triton", {"-m", "pytest", "-q", "-p", "no:cacheprovider", data("test_ops.py")});
        user.screenshot("pytest-comparison");
        QVERIFY2(user.notice().contains("test_layernorm[768]"), qPrintable(user.notice()));
        QCOMPARE(user.local("n").data(), "768");
        session.resume(Motion::Continue);
        waitFor([&] { return !session.isStopped(); }, "the next test");
        awaitStop(user);
        const QString tensors = awaitTensors(user);
        user.screenshot("pytest-assertion");
        QVERIFY2(user.notice().contains("test_positions[513]"), qPrintable(user.notice()));
        QVERIFY2(user.notice().contains("The assertion “"), qPrintable(user.notice()));
        QVERIFY2(tensors.contains("pos") && tensors.contains("emb.weight"), qPrintable(tensors));
    }
};

const bool pythonWindowAdded = addSuite<PythonWindowTest>("gpu-python");

} // namespace warplight::test

#include "python_window_test.moc"
