#include "tests/support/pythons.h"
#include "tests/ui/shapes_checks.h"
#include "widgets/variables/variable_view.h"

#include <QTableView>

namespace warplight::test {

// Python's frames, from real interpreters.
class PythonTest : public QObject {
    Q_OBJECT

    static QString at(const QString& marker) { return "callers.py:" + QString::number(lineOf("callers.py", marker)); }

    static QString usersPlaces(const QList<Frame>& frames) {
        QStringList places;
        for (const Frame& frame : frames)
            places << (frame.usersCode ? frame.place.toString() : "-");
        return places.join(' ');
    }

    static Target calling(const QString& python, const QString& mode) {
        Target target{TargetKind::Launch, python, {data("callers.py"), mode}};
        target.environment << "LD_LIBRARY_PATH=" + data("stand-ins");
        return target;
    }

private slots:
    void showsWhoCalledCompiledCode_data() { addPythons(); }
    void showsWhoCalledCompiledCode() {
        QFETCH(QString, python);
        Driver session;
        session.run(calling(python, "call"), {breakAt("worker.cpp", "WORK")});
        QCOMPARE(session.stop().pythonPlace.value().function, "größe");
        QCOMPARE(usersPlaces(ask(session, StacksRequest{}).threads[0].pythonFrames),
                 QStringList({at("CALL"), at("AROUND"), "-", at("WITH"), at("TOP")}).join(' '));
        session.run(calling(python, "thread"), {breakAt("worker.cpp", "WORK")});
        QCOMPARE(session.stop().pythonPlace.value().toString(), at("CALL"));
    }

    void recordsWhoLaunchedAndAllocated_data() { addPythons(); }
    void recordsWhoLaunchedAndAllocated() {
        QFETCH(QString, python);
        requireCompiled("launches.ptx");
        Driver session;
        session.run(calling(python, "launch"));
        QCOMPARE(session.stop().description + session.output, "Exited with status 0");
        QCOMPARE(usersPlaces(ask(session, LaunchesRequest{1}).items.value(0).frames),
                 QStringList({at("LAUNCH"), at("AROUND"), "-", at("WITH"), at("TOP")}).join(' '));
        QCOMPARE(ask(session, AllocationsRequest{}).items.value(0).allocatedAt.toString(), at("ALLOCATE"));
    }

    void readsPyTorchsNumbersOnTheHost() {
        requireCompiled("small_floats");
        Driver session;
        session.run(launchOf("small_floats"), {breakAt("small_floats.cu", "HOST")});
        for (const QString name : {"torchHalf", "torchBrain", "torchFine", "torchWide"})
            QCOMPARE(valueOf(session, name), "-1.5");
        QCOMPARE(valueOf(session, "own"), "{count = 7}");
    }

    void showsATensorWithItsShape() {
        WindowDriver user;
        user.runTo("tensors", {}, "LOOK");
        QCOMPARE(user.local("turned").data(), "float32 [3, 2] on cpu, strides [1, 4]");
        QVERIFY(user.find<VariableView>("locals")->variables().variableAt(user.local("turned")).isBuffer);
        QVERIFY(user.local("miscounted").data().toString().startsWith("(c10::TensorImpl *) 0x"));
        QCOMPARE(user.local("none").data(), "undefined");
        QVERIFY(viewBuffer(user, "turned").startsWith("3×2 float in host memory · min 5, max 11"));
        QCOMPARE(user.find<QTableView>("buffer")->model()->index(1, 1).data(), "10");
        QVERIFY(tryAsk(user.session(), BufferRequest{"miscounted"}).error().contains("layout is not known"));
    }

    void reportsPythonFrames() {
        const Outcome outcome = runWarplight({"--report", "json", "--break", "work", "--", data("callers.py"), "call"});
        const QJsonValue innermost = QJsonDocument::fromJson(outcome.out.toUtf8())["python_frames"][0];
        QVERIFY2(innermost["file"] == data("callers.py"), qPrintable(outcome.out + outcome.error));
        QCOMPARE(innermost["line"].toInt(), lineOf("callers.py", "CALL"));
    }

    void opensThePythonLineAtAPause() {
        WindowDriver user;
        pauseWhenReady(user.session(), calling(pythonWith("os"), "sleep"));
        waitFor([&] { return user.editor() != nullptr; }, "the source");
        QCOMPARE(user.editor()->path(), data("callers.py"));
        QCOMPARE(user.editor()->currentLine(), lineOf("callers.py", "SLEEP"));
        user.screenshot("python");
    }
};

const bool pythonAdded = addSuite<PythonTest>("python");

} // namespace warplight::test

#include "python_test.moc"
