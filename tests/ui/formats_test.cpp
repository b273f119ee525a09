#include "engine/api/buffer.h"
#include "engine/project/project.h"
#include "tests/support/suite.h"
#include "widgets/gpu/focus_controls.h"
#include "widgets/source/source_tabs.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace warplight::test {

class FormatsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const QByteArray sample_ = R"({"version": 1, "program": "bin/größe", "later": [1], "options": {"later": 2},
        "environment": {"A": "b=c"}, "breakpoints": [{"file": "a.cu", "line": 3, "block": "1,2", "later": 3}]})";

    Result<Project> load(const QByteArray& contents) {
        writeFile(folder_.filePath("p.warplight"), contents);
        return Project::load(folder_.filePath("p.warplight"));
    }

private slots:
    void projectKeepsUnknownKeysAndRelativePaths() {
        const Project project = *load(sample_);
        QCOMPARE(project.launchTarget().workingDirectory, folder_.path());
        QCOMPARE(project.breakpoints[0].block, (Dim3{1, 2, 0}));
        QCOMPARE(project.save(), "");
        const QJsonDocument saved = QJsonDocument::fromJson(contentsOf(project.file));
        QCOMPARE(saved["program"], "bin/größe");
        QCOMPARE(saved["later"], QJsonArray{1});
        QCOMPARE(saved["options"]["later"], 2);
        QCOMPARE(saved["breakpoints"][0]["later"], 3);
        QCOMPARE(Project::load(project.file)->breakpoints, project.breakpoints);
        QCOMPARE(Project::load(project.file)->environment, QStringList{"A=b=c"});
    }

    void projectReadsAsEditorsSaveIt() {
        const QByteArray utf16 =
            QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(QString(sample_));
        for (const QByteArray& variant :
             {QByteArray("\xEF\xBB\xBF" + sample_), QByteArray(sample_).replace("\n", "\r\n"), utf16})
            QCOMPARE(load(variant)->program, folder_.filePath("bin/größe"));
    }

    void malformedProjectNamesTheCause() {
        const QList<std::pair<QByteArray, QString>> cases{
            {"{\n\"version\": 1,,}", "Line 2"},
            {"{}", "version"},
            {R"({"version": 9})", "newer"},
            {R"({"version": 1, "arguments": "a b"})", "“arguments” must be a list"},
            {QByteArray(100000, '['), "nested"},
            {R"({"version": 1, "breakpoints": [{"file": "a", "line": 1.5}]})", "whole number"},
            {"{\"a\": \"\xF6\"}", "UTF-8"}};
        for (const auto& [contents, cause] : cases) {
            QVERIFY2(load(contents).error().contains(cause), qPrintable(load(contents).error()));
            QCOMPARE(contentsOf(folder_.filePath("p.warplight")), contents);
        }
    }

    void decodesSmallFloats() {
        QCOMPARE(decode(Element::Half, "\x00\xBE"), -1.5);
        QCOMPARE(decode(Element::BFloat16, "\x20\x40"), 2.5);
        QCOMPARE(decode(Element::Fp8E4M3, "\x7E"), 448.0);
        QCOMPARE(format(Element::Fp8E4M3, "\x7F"), "nan");
        QCOMPARE(decode(Element::Fp8E5M2, "\x7B"), 57344.0);
        for (int element = 0; element < elementNames().size(); ++element)
            QCOMPARE(format(Element(element), *encode(Element(element), "12")), "12");
        QCOMPARE(format(Element::I64, *encode(Element::I64, "-9007199254740993")), "-9007199254740993");
        QVERIFY(!encode(Element::U8, "256"));
    }

    void exportsStridedMatrices() {
        const Matrix matrix{QByteArray("\1\2\3\4\5\6"), Element::U8, 2, 2, 3, 2};
        QCOMPARE(matrix.toCsv(), "1,3\n4,6\n");
        QCOMPARE(matrix.toNpy().mid(10).split('\n')[0].trimmed(),
                 "{'descr': '<u1', 'fortran_order': False, 'shape': (2, 2), }");
        QCOMPARE(matrix.toNpy().mid(128), "\1\3\4\6");
        QCOMPARE(csvField("=a,b"), "\"'=a,b\"");
        QCOMPARE(csvField("-1.5"), "-1.5");
    }

    void readsFocusCoordinates() {
        const Kernel kernel{0, 0, 1, "k", {3, 2, 2}, {5, 4, 2}};
        QCOMPARE(*parseFocus(kernel, "", "203"), (GpuThread{0, {2, 1, 0}, {3, 0, 0}}));
        QVERIFY(parseFocus(kernel, "3", "").error().contains("(2,1,1)"));
        QVERIFY(parseFocus(kernel, "", "480").error().contains("479"));
        QCOMPARE(mappingBetween("/build/x/src/a.cu", "/home/me/src/a.cu"), (SourceMapping{"/build/x", "/home/me"}));
    }
};

const bool formatsAdded = addSuite<FormatsTest>("formats");

} // namespace warplight::test

#include "formats_test.moc"
