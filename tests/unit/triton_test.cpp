#include "engine/gdb/frames.h"
#include "engine/machine/tools.h"
#include "engine/ptx/checks/check_pass.h"
#include "engine/ptx/passes/probes.h"
#include "engine/triton/debug_build.h"
#include "tests/support/command.h"
#include "tests/unit/programs.h"

#include <QRandomGenerator>

namespace warplight::test {

// The debug builds of Triton kernels, as far as they can be made without a GPU.
class TritonBuildTest : public QObject {
    Q_OBJECT

    struct Built {
        QByteArray json;
        triton::Description description;
        ptx::Program program;
    };

    static Built build(const QString& kernel, const QString& element) {
        const QString python = testTool("triton", "python3");
        if (python.isEmpty() || findTool("ptxas").isEmpty())
            [] { QSKIP("It needs Triton and ptxas"); }();
        const QTemporaryDir folder;
        for (const QString name : {"warplight_triton_values.py", "warplight_triton_compile.py"})
            writeFile(folder.filePath(name), contentsOf(":/python/" + name));
        const auto run = [&](const QStringList& arguments) {
            const QStringList start{"TRITON_CACHE_DIR=" + folder.path(), "CONDA_PREFIX=" + python.section('/', 0, -3),
                                    python, "-B"};
            const Outcome outcome = runProgram("env", start + arguments);
            require(outcome.status == 0, outcome.error);
        };
        const QString file = folder.filePath("description");
        run({data("triton_describe.py"), folder.path(), kernel, element, file});
        run({folder.filePath("warplight_triton_compile.py"), file, folder.filePath("kernel.ptx")});
        const triton::Description description = triton::Description::parse(contentsOf(file));
        return {contentsOf(file), description,
                triton::debugBuildOf(description, contentsOf(folder.filePath("kernel.ptx")))};
    }

    static QString variablesAt(const ptx::Survey& survey, const QString& marker) {
        const ptx::Site site = survey.sitesOf(breakAt("triton_values.py", marker)).first();
        QByteArrayList names;
        for (const ptx::Entry* local : survey.debugInfoAt(site).localsAt(site.position))
            names << survey.debugInfoAt(site).nameOf(*local);
        return names.join(' ');
    }

    static QString shapeAt(const triton::Description& description, const QString& marker, const QByteArray& name) {
        const auto statement = std::ranges::find(description.statements, lineOf("triton_values.py", marker),
                                                 &triton::Description::Statement::line);
        for (const int number : statement->variables) {
            const triton::Description::Variable& variable = description.variables[number];
            QString text = variable.element;
            for (const quint64 extent : variable.shape)
                text += ' ' + QString::number(extent);
            if (variable.name == name)
                return text;
        }
        return {};
    }

private slots:
    void knowsEachStatementsVariables() {
        const Built built = build("softmax", "fp16");
        const ptx::Survey survey(built.program);
        QCOMPARE(variablesAt(survey, "LOADED"), "x_ptr y_ptr columns BLOCK row offsets mask x");
        QCOMPARE(variablesAt(survey, "HELPER"), "values greatest");
        QCOMPARE(variablesAt(survey, "SUM"), "x_ptr y_ptr columns BLOCK row offsets mask x powers");
        QCOMPARE(shapeAt(built.description, "LOADED", "x"), "fp16 1024");
        QCOMPARE(shapeAt(built.description, "SUM", "x"), "fp32 1024");
        const int call = lineOf("triton_values.py", "SUM") - 1;
        QCOMPARE(survey.sitesOf({0, BreakpointKind::Line, "triton_values.py", call}).size(), 1);
    }

    void assemblesWithAConditionAndChecks_data() {
        QTest::addColumn<QString>("element");
        QTest::addColumn<QString>("condition");
        QTest::newRow("softmax") << "fp32"
                                 << "tl.program_id(0) == 1 and y[700] > 0 and mask[3]";
        QTest::newRow("product") << "fp16"
                                 << "k == 64 and a[3, 5] > acc[1][2]";
        QTest::newRow("attention") << "bf16"
                                   << "isnan(q[1, 2]) or start == 64";
    }
    void assemblesWithAConditionAndChecks() {
        QFETCH(QString, element);
        QFETCH(QString, condition);
        constexpr uint32_t allChecks = 31;
        const QString kernel = QTest::currentDataTag();
        const Built built = build(kernel, element);
        const ptx::Survey survey(built.program);
        ptx::KernelCopy copy(survey, kernel.toUtf8());
        QCOMPARE(ptx::addTrap(copy, breakAt("triton_values.py", kernel.toUpper(), condition), 0), 1);
        ptx::addGates(copy, isUsersFile, true);
        const ptx::InsertedChecks inserted = ptx::addChecks(copy, {.checks = allChecks, .isLibraryFile = isSystemFile});
        ptx::prune(copy);
        ptx::redirectVariables(copy, {});
        triton::addFrames(copy, built.description, false);
        ptx::finishChecks(copy, inserted, {128});
        QVERIFY(compile(copy.program).startsWith("\177ELF"));
    }

    void survivesADamagedDescription() {
        const Built built = build("softmax", "fp32");
        QRandomGenerator random(33);
        const qsizetype layoutEnd = built.json.indexOf("\"python\"");
        int refused = 0;
        for (int round = 0; round < 2000; ++round) {
            QByteArray json = built.json;
            json[random.bounded(layoutEnd)] = "0179-[]{},\" "[random.bounded(12)];
            const Result<triton::Description> read = attempt([&] { return triton::Description::parse(json); });
            refused += int(!read);
            for (const triton::Description::Statement& statement : read.valueOr({}).statements)
                for (const int number : statement.variables)
                    QVERIFY(number >= 0 && number < read->variables.size());
        }
        QVERIFY(refused > 0);
    }
};

const bool tritonBuildAdded = addSuite<TritonBuildTest>("triton");

} // namespace warplight::test

#include "triton_test.moc"
