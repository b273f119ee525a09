#include "engine/control/moment_finder.h"
#include "engine/copies/debug_images.h"
#include "engine/gdb/frames.h"
#include "engine/replay/statement_tracer.h"
#include "tests/unit/programs.h"

#include <QRandomGenerator>

namespace warplight::test {

// The probes' passes with the real ptxas as their judge, and what is read from a record.
class PastTest : public QObject {
    Q_OBJECT

    enum Site { Start, Head, Body, Callee, Return, Step, After };

    // for (k = 0; k < 2; ++k) sum += f(k), with f on the lines 1 and 2.
    static Past loopWithCall() {
        const QList<ValueForm> own{{"sum"}, {"k"}};
        Past past{.rowSize = sizeof(agent::TraceRow) + 2 * sizeof(quint64)};
        past.sites = {{{"main", "a.cu", 10}, 0, 0, true},           {{"main", "a.cu", 11}, 0, 0, false, {own[0]}},
                      {{"main", "a.cu", 12}, 0, 0, false, own},     {{"f", "a.cu", 1}, 0, 1, true, {{"x"}}},
                      {{"f", "a.cu", 2}, 0, 1, false, {{"x"}}},     {{"main", "a.cu", 11}, 0, 0, false, own},
                      {{"main", "a.cu", 13}, 0, 0, false, {own[0]}}};
        const QList<std::array<quint64, 3>> rows{{Start},     {Head},        {Body},       {Callee},
                                                 {Return},    {Step, 5, 0},  {Body, 5, 1}, {Callee, 1},
                                                 {Return, 1}, {Step, 12, 1}, {After, 12}};
        for (const auto& [site, first, second] : rows) {
            const agent::TraceRow row{0, quint32(past.count), site == Callee || site == Return ? 2U : 1U, quint32(site),
                                      site == Body};
            const std::array values{first, second};
            past.rows.append(reinterpret_cast<const char*>(&row), sizeof row);
            past.rows.append(reinterpret_cast<const char*>(&values), sizeof values);
            ++past.count;
        }
        return past;
    }

    static QByteArray kernelNamed(const ptx::Survey& survey, const QByteArray& part) {
        for (const ptx::Module& unit : survey.program().units)
            for (const ptx::Function& function : unit.functions)
                if (function.isKernel && function.name.contains(part))
                    return function.name;
        return {};
    }

private slots:
    void probesAssemble_data() {
        QTest::addColumn<QString>("program");
        for (const char* program : {"past-native", "past-rdc"})
            QTest::newRow(program) << program;
    }
    void probesAssemble() {
        QFETCH(QString, program);
        const ptx::Survey survey(programOf(program));
        ptx::KernelCopy copy(survey, kernelNamed(survey, "mingle"));
        QList<LogSite> sites;
        Breakpoint logpoint = breakAt("past.cu", "STORE", "t > 3");
        logpoint.logged = {"total", "in[i]", "out"};
        ptx::addLogpoint(copy, logpoint, 0, sites);
        QVERIFY(sites.value(0).values.value(2).isPointer);
        ptx::addDataTrap(copy, {.condition = "isnan", .cell = GpuCell{.count = 9}}, 1, 0);
        ptx::addDataTrap(
            copy, {.condition = "value > 2", .stopsOnRead = true, .cell = GpuCell{.element = Element::Half}}, 2, 1);
        ptx::addWriteLog(copy, isUsersFile, sites);
        // The atomic is inside a library's function.
        QVERIFY(std::ranges::any_of(sites,
                                    [](const LogSite& site) { return site.place.line == lineOf("past.cu", "TALLY"); }));
        Past layout;
        ptx::addTracer(copy, isUsersFile, {breakAt("past.cu", "SHARE", "round == 1")}, layout);
        ptx::addGates(copy, isUsersFile);
        const auto counted = std::ranges::find_if(
            layout.sites, [](const PastSite& site) { return site.place.line == lineOf("past.cu", "COUNTED"); });
        QStringList names;
        for (const ValueForm& form : counted->variables)
            names << form.name;
        QCOMPARE(names.join(' '), "in out tally t i total pair.count pair.mass round");
        ptx::prune(copy);
        ptx::redirectVariables(copy, survey.calls().usedVariables().values());
        QVERIFY(compile(copy.program).startsWith("\177ELF"));
    }

    void recordsOnlyElementsThatAreSafeToRead() {
        const ptx::Survey survey(programOf("past-native"));
        ptx::KernelCopy copy(survey, kernelNamed(survey, "tile"));
        Past layout;
        ptx::addTracer(copy, isUsersFile, {}, layout,
                       {"acc[2][7]", "acc[2][8]", "acc[4][0]", "acc[1]", "acc[k][0]", "acc[-1][0]", "in[1]", "acc["});
        const auto tiled = std::ranges::find_if(
            layout.sites, [](const PastSite& site) { return site.place.line == lineOf("past.cu", "TILED"); });
        QStringList names;
        for (const ValueForm& form : tiled->variables)
            names << form.name;
        QCOMPARE(names.join(' '), "in out acc[2][7]");
        ptx::prune(copy);
        ptx::redirectVariables(copy, survey.calls().usedVariables().values());
        QVERIFY(compile(copy.program).startsWith("\177ELF"));
    }

    void takesNoTemporaryOfCubForState() {
        const QList<ptx::Variable> variables = programOf("block_scan").units.first().variables;
        QVERIFY(std::ranges::any_of(variables, [](const ptx::Variable& each) { return each.name.contains('$'); }));
        for (const ptx::Variable& variable : variables)
            QVERIFY2(!ptx::mayBeWritten(variable), variable.name.constData());
    }

    void findsAVariableInAnElseBranch() {
        const ptx::Survey survey(programOf("past-native"));
        const auto registerAt = [&](const char* marker) {
            const ptx::Site site = survey.sitesOf(breakAt("past.cu", marker)).value(0);
            const ptx::DebugInfo& info = survey.debugInfoAt(site);
            return info.storageOf(*info.variableAt(site.position, "total"), site.position)
                .value_or(ptx::Storage{})
                .name;
        };
        QVERIFY(registerAt("BRANCH").startsWith("%f"));
        QCOMPARE(registerAt("ODD"), registerAt("BRANCH"));
        const DebugImage image(survey.program());
        QCOMPARE(image.misplacedAt("_Z6minglePKfPfPi", breakAt("past.cu", "ODD").place()), QStringList{"total"});
        QCOMPARE(image.misplacedAt("_Z6minglePKfPfPi", breakAt("past.cu", "COUNTED").place()), QStringList());
    }

    void probesAssembleInEveryKindOfKernel() {
        for (const char* program : {"kinds-native", "classes", "small_floats", "flawed"}) {
            const ptx::Survey survey(programOf(program));
            for (const ptx::Function& kernel : survey.program().units[0].functions) {
                if (!kernel.isKernel || !attempt([&] { ptx::KernelCopy(survey, kernel.name); }))
                    continue;
                ptx::KernelCopy copy(survey, kernel.name);
                QList<LogSite> sites;
                Past layout;
                ptx::addWriteLog(copy, isUsersFile, sites);
                ptx::addTracer(copy, isUsersFile, {}, layout);
                ptx::addGates(copy, isUsersFile);
                ptx::prune(copy);
                ptx::redirectVariables(copy, survey.calls().usedVariables().values());
                QVERIFY(compile(copy.program).startsWith("\177ELF"));
            }
        }
    }

    void stepsBack() {
        const PastIndex index(loopWithCall());
        const auto at = [](qint64 statement) { return PastPosition{.next = statement, .current = statement}; };
        QCOMPARE(index.backOver(at(9)), 6);
        QCOMPARE(index.backInto(at(9)), 8);
        QCOMPARE(index.backOver(at(7)), 6);
        QCOMPARE(index.backOut(at(4)), 2);
        QCOMPARE(index.backOut(at(5)), PastIndex::none);
        QCOMPARE(index.backOver(at(0)), PastIndex::none);
        QCOMPARE(index.backOver({.next = 9, .current = 6}), 6);
        QCOMPARE(index.previousHit(at(6)), 2);
    }

    void followsAVariable() {
        const PastIndex index(loopWithCall());
        QStringList changes;
        for (const PastIndex::Change& change : index.changesOf("sum", 10))
            changes << QString("%1:%2").arg(index.siteOf(change.statement).place.line).arg(change.value.text());
        QCOMPARE(changes.join(' '), "10:0 12:5 12:12");
        QCOMPARE(index.lastAssignmentOf("sum", 10), 6);
        QCOMPARE(index.lastAssignmentOf("x", 8), 6);
    }

    void findsTheStopByItsValues() {
        const PastIndex index(loopWithCall());
        const auto local = [](const char* name, const char* value) { return Variable{.name = name, .value = value}; };
        Moment moment{{{{"f", "/src/a.cu", 2}, {local("x", "0x1")}}, {{"main", "/src/a.cu", 12}, {local("k", "1")}}},
                      true};
        QCOMPARE(findMoment(index, moment).statement, 8);
        QCOMPARE(findMoment(index, moment).equals, 1);
        moment.calls[1].locals << local("sum", "99");
        QCOMPARE(findMoment(index, moment).differing, QStringList{"sum"});
        QCOMPARE(findMoment(index, {{{{"f", "a.cu", 2}}}, true}).equals, 2);
    }

    // It is summarised in parts, side by side.
    void summarisesALongRecordingAsAWhole() {
        constexpr int threads = 1000;
        QList<float> values(threads);
        std::iota(values.begin(), values.end(), -100.0F);
        values[400] = NAN;
        values[900] = NAN;
        Recording recording{{.blocks = 1}, {}, {1, 1, 1}, {threads, 1, 1}};
        recording.values = QByteArray(reinterpret_cast<const char*>(values.constData()), threads * sizeof(float));
        recording.reached = QByteArray(threads - 1, 1) + '\0';
        const RecordingSummary summary = RecordingSummary::of(recording);
        QCOMPARE(summary.statistics.firstNan, 400);
        QCOMPARE(summary.statistics.nans, 2);
        QCOMPARE(summary.statistics.minimum, -100.0);
        QCOMPARE(summary.statistics.maximum, 898.0);
        QCOMPARE(std::reduce(summary.histogram.begin(), summary.histogram.end()), threads - 3);
    }

    // A record comes from the program's memory, and perhaps over the network.
    void survivesADamagedRecord() {
        QRandomGenerator random(qEnvironmentVariableIntValue("WARPLIGHT_SEED"));
        const QDeadlineTimer end(1000LL * qEnvironmentVariableIntValue("WARPLIGHT_FUZZ_SECONDS"));
        for (int round = 0; round < 2000 || !end.hasExpired(); ++round) {
            Past past = loopWithCall();
            for (int change = 0; change < 20; ++change)
                past.rows[random.bounded(past.rows.size() / 4) * 4] = char(random.bounded(8));
            past.rowSize -= random.bounded(10) == 0 ? random.bounded(past.rowSize + 1) : 0;
            const PastIndex index(past);
            for (qint64 statement = index.first(); statement < index.end(); ++statement) {
                const PastPosition position{.next = statement, .current = statement};
                QVERIFY(index.backOver(position) < statement && index.backInto(position) < statement);
                QVERIFY(index.lastAssignmentOf("sum", statement) < statement);
                QVERIFY(index.changesOf("k", statement).size() <= statement + 1);
            }
        }
    }
};

const bool pastAdded = addSuite<PastTest>("past");

} // namespace warplight::test

#include "past_test.moc"
