#include "engine/api/npy_file.h"
#include "tests/ui/shapes_checks.h"
#include "widgets/buffer/buffer_pane.h"

#include <QAction>
#include <QInputDialog>
#include <QSignalSpy>

namespace warplight::test {

// A buffer against a file that NumPy has saved.
class ComparingTest : public QObject {
    Q_OBJECT

    template <typename T>
    static QByteArray bytesOf(const QList<T>& values) {
        return {reinterpret_cast<const char*>(values.constData()), values.size() * qsizetype(sizeof(T))};
    }

    QString saved(const QByteArray& contents) const {
        writeFile(folder_.filePath("wanted.npy"), contents);
        return folder_.filePath("wanted.npy");
    }

    QString saved(const QByteArray& header, const QByteArray& elements) const {
        return saved(QByteArray("\x93NUMPY\2\0", 8) + bytesOf<quint32>({quint32(header.size())}) + header + elements);
    }

    // Returns the outcome, or why there is none.
    static QString outcomeAfter(WindowDriver& user, const std::function<void()>& action) {
        auto* pane = user.find<BufferPane>("buffer");
        const QSignalSpy filled(pane, &BufferPane::filled);
        const QString before = pane->message();
        action();
        const auto hasFailed = [&] { return !QStringList{before, "", "Reading…"}.contains(pane->message()); };
        waitFor([&] { return !filled.isEmpty() || hasFailed(); }, "the comparison");
        return hasFailed() ? pane->message() : user.find<QLabel>("buffer", "comparison")->text();
    }

    static QString compare(WindowDriver& user, const QString& path) {
        user.find<QAction>("buffer", "compare")->trigger();
        return outcomeAfter(user, [&] { user.chooseFile(path); });
    }

    QTemporaryDir folder_;

private slots:
    void readsEachLayout_data() {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QByteArray>("elements");
        const auto row = [](const char* name, const QByteArray& header, const QByteArray& elements) {
            QTest::newRow(name) << header << elements;
        };
        row("Fortran", "{'descr': '<i4', 'fortran_order': True, 'shape': (2, 3), }", bytesOf<int>({0, 3, 1, 4, 2, 5}));
        row("big-endian", "{'descr': '>u2', 'fortran_order': False, 'shape': (6L,)}",
            QByteArray::fromHex("000000010002000300040005"));
        row("other quotes", R"({"shape":(1,2,3),"fortran_order":False,"descr":"|i1"})",
            QByteArray::fromHex("000102030405"));
        row("complex", "{'descr': '<c8', 'fortran_order': True, 'shape': (2, 2)}",
            bytesOf<float>({0, 1, 4, 5, 2, 3, 6, 7}));
    }
    void readsEachLayout() {
        QFETCH(QByteArray, header);
        QFETCH(QByteArray, elements);
        const NpyFile file = NpyFile::open(saved(header, elements)).orThrow();
        const QByteArray read = file.read(1, 5).orThrow();
        for (qsizetype index = 0; index < 5; ++index)
            QCOMPARE(decode(file.element, read.constData() + index * sizeOf(file.element)), index + 1);
    }

    void saysWhyAFileCannotBeRead() {
        const auto refusal = [this](const QByteArray& type, const QByteArray& shape) {
            return NpyFile::open(
                       saved("{'descr': " + type + ", 'fortran_order': False, 'shape': " + shape + '}', "1234"))
                .error();
        };
        QVERIFY(refusal("'<f4'", "()").isEmpty());
        QVERIFY(refusal("'<f4'", "(2,)").contains("cut short"));
        QVERIFY(refusal("'<f4'", "(0, 3)").contains("no elements"));
        QVERIFY(refusal("'<f4'", "(4294967296, 4294967296)").contains("damaged"));
        QVERIFY(refusal("'|O'", "(1,)").contains("not plain numbers"));
        QVERIFY(refusal("[('x', '<f4')]", "(1,)").contains("not plain numbers"));
        QVERIFY(NpyFile::open(saved("PK\3\4")).error().contains("savez"));
        QVERIFY(NpyFile::open(saved("1,2,3\n")).error().contains("not a NumPy file"));
        QVERIFY(NpyFile::open(folder_.path()).error().contains("not a regular file"));
    }

    void judgesEachKindOfValue() {
        const QList<double> values{1, 1.001, 3, NAN, INFINITY, NAN, 1, 2};
        const QList<double> wanted{1, 1, 2, NAN, INFINITY, 5, INFINITY, 0};
        const Comparison comparison = Comparison::of({bytesOf(values), Element::Double, 2, 4, 4},
                                                     {bytesOf(wanted), Element::Double, 2, 4, 4}, {0.01, 0});
        QCOMPARE(comparison.disagreeing, QBitArray::fromBits("\xe4", 8));
        QCOMPARE(comparison.tolerated, 1);
        QCOMPARE(comparison.largestDistance, 2);
        QCOMPARE(comparison.largestRelative, 0.5);
        QCOMPARE(comparison.worst, 5);
        const Matrix large{bytesOf<qint64>({INT64_MAX}), Element::I64, 1, 1, 1};
        QCOMPARE(Comparison::of(large, {bytesOf<qint64>({INT64_MAX - 1}), Element::I64, 1, 1, 1}, {}).worst, 0);
    }

    void findsTheWrongElementsOfATileOnTheGpu() {
        constexpr int side = 16;
        QList<double> identity(qsizetype(side) * side);
        for (qsizetype index = 0; index < side; ++index)
            identity[index * (side + 1)] = 1;
        WindowDriver user;
        Target dump{TargetKind::Dump};
        dump.dumps << data("../demos/matmul.cudacore.xz");
        user.start(dump);
        user.workspace().focusOn({user.session().stop().kernels.first().id, {5}});
        settle(user.session());
        viewBuffer(user, "tileB");
        QCOMPARE(compare(user, saved(npyHeader(Element::Double, {side, side}) + bytesOf(identity))),
                 "240 of 256 elements disagree with wanted.npy. The largest difference is 1.");
        user.screenshot("compared");
        user.find<QComboBox>("buffer", "mode")->setCurrentText("Heat map");
        user.screenshot("compared-map");
        user.find<QPushButton>("buffer", "worst")->click();
        const QModelIndex worst = user.find<QTableView>("buffer")->currentIndex();
        QCOMPARE(worst.column(), 1);
        QVERIFY(worst.data(Qt::ToolTipRole).toString().contains("In the reference: 0"));
        QCOMPARE(compare(user, saved(npyHeader(Element::Double, {8, 32}) + bytesOf(identity))),
                 "The reference has 8×32 elements, and the buffer 16×16. Give both the same shape.");
        outcomeAfter(user, [&] { user.find<QPushButton>("buffer", "endComparison")->click(); });
        QVERIFY(user.find<BufferPane>("buffer")->message().isEmpty());
    }

    void comparesWithAnotherBuffer() {
        WindowDriver user;
        Target dump{TargetKind::Dump};
        dump.dumps << data("../demos/matmul.cudacore.xz");
        user.start(dump);
        viewBuffer(user, "tileB");
        const auto compareWith = [&](const QString& expression) {
            user.find<QAction>("buffer", "compareBuffers")->trigger();
            auto* dialog = user.window().findChildren<QInputDialog*>().last();
            dialog->setTextValue(expression);
            return outcomeAfter(user, [dialog] { dialog->accept(); });
        };
        QCOMPARE(compareWith("tileB"), "All 256 elements agree with tileB.");
        QVERIFY(compareWith("tileA").contains("elements disagree with tileA."));
        user.screenshot("compared-buffers");
        QVERIFY(compareWith("tileA[0]").startsWith("The reference has"));
        QVERIFY(compareWith("missing").startsWith("missing: "));
    }

    void takesAPointersShapeFromTheFileAndAToleranceFromTheUser() {
        WindowDriver user;
        user.runTo("daily", "work", "READY");
        viewBuffer(user, "&mesh->temp[0]");
        const QString outcome =
            compare(user, saved(npyHeader(Element::Double, {3}) + bytesOf<double>({0.1, 0.2, 0.401})));
        QVERIFY2(outcome.startsWith("1 of 3 elements disagree with wanted.npy. Unequal, but within the tolerance: 2."),
                 qPrintable(outcome));
        const auto tolerate = [&](const QString& text) {
            return outcomeAfter(user, [&] { user.type(user.find<QLineEdit>("buffer", "relative"), text); });
        };
        QVERIFY(tolerate("much").contains("is not a tolerance"));
        QVERIFY(tolerate("0,5 %").startsWith("All 3 elements agree"));
    }
};

const bool comparingAdded = addSuite<ComparingTest>("comparing");

} // namespace warplight::test

#include "comparing_test.moc"
