#include "engine/api/npy_file.h"
#include "engine/machine/files.h"
#include "tests/support/bystander.h"

#include <QDirIterator>
#include <QElapsedTimer>
#include <QTemporaryDir>

namespace warplight::test {

// The variables of Triton kernels.
class TritonTest : public QObject {
    Q_OBJECT

    static Target targetOf(const QStringList& arguments) {
        return {TargetKind::Launch, pythonWith("triton"), QStringList{data("triton_values.py")} + arguments};
    }

    static Breakpoint breakOn(const QString& marker, const QString& condition = {}) {
        return breakAt("triton_values.py", marker, condition);
    }

    static QString toldBy(const Driver& session) {
        return session.notices.join('|') + session.failure + session.output;
    }

    // PyTorch takes long to start.
    static void run(Driver& session, const Target& target, Breakpoint breakpoint) {
        constexpr int patienceMs = 120000;
        breakpoint.id = 1;
        session.setBreakpoints({breakpoint}, {});
        session.start(target);
        waitFor([&] { return session.isStopped() || !session.output.isEmpty(); }, "the kernel", patienceMs);
        settle(session);
    }

    static void runTo(Driver& session, const Target& target, const Breakpoint& breakpoint) {
        run(session, target, breakpoint);
        require(session.stop().onDevice, toldBy(session));
    }

    static QString outputAlone(const Target& target) { return runProgram(target.program, target.arguments).out; }

    static QStringList namesOfLocals(Session& session) {
        QStringList names;
        for (const Variable& variable : ask(session, LocalsRequest{}).items) {
            qInfo().noquote() << variable.name << variable.type << variable.value.left(60) << variable.error;
            require(variable.error.isEmpty(), variable.name + ": " + variable.error);
            names << variable.name;
        }
        return names;
    }

    static void compareWithNumpy(Session& session, const QString& name, const QString& path) {
        constexpr double tolerance = 0.02;
        const NpyFile file = NpyFile::open(path).orThrow();
        const QByteArray expected = file.read(0, file.count()).orThrow();
        const BufferInfo tile = ask(session, BufferRequest{name});
        QCOMPARE(tile.extents, file.shape);
        const Element element = elementOfType(tile.elementType).value().first;
        const QByteArray bytes = ask(session, ReadMemoryRequest{tile.start, file.count() * sizeOf(element)}).bytes;
        QCOMPARE(bytes.size(), file.count() * sizeOf(element));
        QList<std::pair<double, double>> pairs;
        double greatest = 0;
        for (qint64 index = 0; index < file.count(); ++index) {
            const double wanted = decode(file.element, expected.constData() + index * sizeOf(file.element));
            pairs.emplace_back(wanted, decode(element, bytes.constData() + index * sizeOf(element)));
            greatest = std::isfinite(wanted) ? std::max(greatest, std::abs(wanted)) : greatest;
        }
        for (const auto& [wanted, found] : std::as_const(pairs))
            QVERIFY2(found == wanted || std::abs(found - wanted) <= tolerance * greatest,
                     qPrintable(QString("%1 has %2 in place of %3").arg(name).arg(found).arg(wanted)));
    }

private slots:
    void agreesWithNumpy_data() {
        QTest::addColumn<QString>("condition");
        for (const QString type : {"float32", "float16", "bfloat16"}) {
            QTest::newRow(qPrintable("softmax " + type)) << "row == 1 and offsets[700] == 700";
            QTest::newRow(qPrintable("product " + type)) << "rows[0] == 64 and tl.program_id(1) == 0 and k == 64";
            QTest::newRow(qPrintable("attention " + type)) << "tl.program_id(0) == 1 and places[1, 0] == 65 * 64";
        }
    }
    void agreesWithNumpy() {
        QFETCH(QString, condition);
        const QStringList kernelAndType = QString(QTest::currentDataTag()).split(' ');
        const QTemporaryDir folder;
        const Target target = targetOf(kernelAndType + QStringList{folder.path()});
        const QString output = outputAlone(target);
        Driver session;
        runTo(session, target, breakOn(kernelAndType[0].toUpper(), condition));
        QCOMPARE(session.selection().focus.gpu.value().block, (Dim3{1, 0, 0}));
        const QFileInfoList files = QDir(folder.path()).entryInfoList(QDir::Files);
        QCOMPARE_GE(files.size(), 3);
        for (const QFileInfo& file : files)
            compareWithNumpy(session, file.baseName(), file.filePath());
        session.move(Motion::Continue);
        qInfo().noquote() << toldBy(session);
        QCOMPARE(session.stop().reason, StopReason::Exited);
        QCOMPARE(session.output, output);
    }

    void stepsByLine() {
        const int loaded = lineOf("triton_values.py", "LOADED");
        Driver session;
        runTo(session, targetOf({"softmax", "float16"}), breakOn("LOADED", "row == 5"));
        QVERIFY(namesOfLocals(session).contains("mask"));
        QCOMPARE(valueOf(session, "BLOCK"), "1024");
        QCOMPARE(valueOf(session, "mask[767] and !mask[768]"), "true");
        const QString element = valueOf(session, "x[700]");
        QVERIFY(valueOf(session, "x").startsWith('{' + valueOf(session, "x_ptr[row * columns]") + ", "));
        QCOMPARE(valueOf(session, "x_ptr[row * columns + 700]"), element);
        QElapsedTimer timer;
        timer.start();
        QCOMPARE(session.move(Motion::Over), loaded + 1);
        QVERIFY(std::abs(valueOf(session, "x[700]").toDouble() - element.toDouble()) < 0.01);
        QCOMPARE(session.move(Motion::Into), lineOf("triton_values.py", "HELPER") - 1);
        QCOMPARE(session.move(Motion::Over), lineOf("triton_values.py", "HELPER"));
        QCOMPARE(namesOfLocals(session), QStringList({"values", "greatest"}));
        QCOMPARE(session.move(Motion::Out), loaded + 1);
        QCOMPARE(session.move(Motion::Over), loaded + 2);
        QCOMPARE(session.move(Motion::Over), loaded + 3);
        qInfo() << "Six steps took" << timer.elapsed() << "ms";
        QCOMPARE(valueOf(session, "row"), "5");
        QVERIFY(valueOf(session, "total").toDouble() > 1);
        QCOMPARE(session.move(Motion::BackOver), loaded + 2);
        QCOMPARE(valueOf(session, "powers[1000]"), "0");
    }

    void stopsOnceInEachProgram() {
        Driver session;
        QList<quint32> programs;
        const Target target = targetOf({"attention", "float16"});
        Breakpoint store{0, BreakpointKind::Line, "triton_values.py", lineOf("triton_values.py", "ATTENTION") + 1};
        store.condition = "size == 256";
        for (runTo(session, target, store); session.isStopped(); session.move(Motion::Continue))
            programs << session.selection().focus.gpu.value().block.x;
        std::ranges::sort(programs);
        QCOMPARE(programs, QList<quint32>({0, 1, 2, 3}));
        QCOMPARE(session.output, outputAlone(target));
    }

    void passesOverALineOfAnotherKernel() {
        Driver session;
        run(session, targetOf({"product", "float16"}), breakOn("SOFTMAX"));
        QCOMPARE(session.stop().reason, StopReason::Exited);
    }

    void recordsAValueOfEachProgram() {
        Driver session;
        runTo(session, targetOf({"softmax", "float32"}), breakOn("SOFTMAX", "row == 5"));
        const double total = valueOf(session, "total").toDouble();
        session.record({"triton_values.py", lineOf("triton_values.py", "SUM"), "total"});
        settle(session);
        const Recording recording = ask(session, RecordingRequest{});
        const qint64 lastOfProgram = 6 * qint64(recording.block.volume()) - 1;
        QCOMPARE(float(decode(recording.element, recording.valueOf(lastOfProgram))), float(total));
        session.move(Motion::Continue);
        QCOMPARE(session.output, outputAlone(session.target()));
    }

    void showsWhatTorchCompileHasWritten() {
        const QTemporaryDir cache;
        qputenv("TORCHINDUCTOR_CACHE_DIR", cache.path().toUtf8());
        const Target target = targetOf({"compiled", "float32"});
        const QString output = outputAlone(target);
        Breakpoint store{0, BreakpointKind::Line};
        for (QDirIterator files(cache.path(), {"*.py"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QString text = contentsOf(files.next());
            if (text.contains("tl.store") && !text.contains("async_compile"))
                store = {0, BreakpointKind::Line, files.filePath(),
                         int(text.first(text.lastIndexOf("tl.store")).count('\n')) + 1};
        }
        store.condition = "tl.program_id(0) == 1";
        Driver session;
        runTo(session, target, store);
        const QStringList names = namesOfLocals(session);
        QVERIFY2(names.contains("XBLOCK") && names.contains("tmp0"), qPrintable(toldBy(session)));
        QVERIFY(valueOf(session, "r0_index").startsWith("{{0, 1, 2, "));
        QCOMPARE(valueOf(session, "xindex[0]"), "{1}");
        QCOMPARE(valueOf(session, "r0_index[0, 700]"), "700");
        session.move(Motion::Continue);
        QCOMPARE(session.output, output);
    }
};

const bool tritonAdded = addSuite<TritonTest>("gpu-triton");

} // namespace warplight::test

#include "triton_live_test.moc"
