#include "engine/copies/copy_cache.h"
#include "engine/ptx/debug_info/debug_info.h"
#include "engine/ptx/passes/kernel_copy.h"
#include "engine/ptx/passes/probe_code.h"
#include "tests/support/conditions.h"
#include "tests/unit/programs.h"

namespace warplight::test {

// The passes, with the real ptxas as their judge.
class PtxTest : public QObject {
    Q_OBJECT

    static QString errorOf(ptx::KernelCopy& copy, const Breakpoint& breakpoint) {
        return attempt([&] { ptx::addTrap(copy, breakpoint, 0); }).error();
    }

    static QByteArray finish(ptx::KernelCopy& copy) {
        ptx::prune(copy);
        ptx::redirectVariables(copy, copy.survey.calls().usedVariables().values());
        return compile(copy.program);
    }

    static QByteArray textOf(const ptx::KernelCopy& copy) { return copy.program.units[0].print(); }

private slots:
    void generatedConditionsAssemble_data() {
        QTest::addColumn<QString>("program");
        for (const char* program : {"probe.ptx", "probe-native", "probe-rdc"})
            QTest::newRow(program) << program;
    }
    void generatedConditionsAssemble() {
        QFETCH(QString, program);
        const ptx::Survey survey(programOf(program));
        ptx::KernelCopy copy(survey, "probe");
        ConditionSource conditions;
        for (int i = 0; i < 100; ++i) {
            const Breakpoint breakpoint = breakAt("probe_body.h", "PROBE", conditions.next());
            const Result<int> sites = attempt([&] { return ptx::addTrap(copy, breakpoint, i % 32); });
            QVERIFY2(sites && *sites == 1, qPrintable(breakpoint.condition + ": " + sites.error()));
        }
        QVERIFY(finish(copy).startsWith("\177ELF"));
    }

    void knowsItsTrapsInTheMachineCode() {
        const ptx::Survey survey(programOf("probe-native"));
        ptx::KernelCopy copy(survey, "probe");
        ptx::addTrap(copy, breakAt("probe_body.h", "PROBE", "i == 3"), 0);
        const QTemporaryDir folder;
        writeFile(folder.filePath("copy.cubin"), finish(copy));
        const ptx::Cubin::Text text = ptx::Cubin(folder.filePath("copy.cubin")).texts().value(0);
        int traps = 0;
        for (const ptx::LineSequence& sequence : text.addresses.sequences) {
            for (qsizetype row = 1; row < sequence.rows.size(); ++row) {
                const ptx::Neighbours around{text.lines[sequence.rows[row - 1].line - 1],
                                             text.lines[sequence.rows[row].line - 1]};
                if (!around.before.trimmed().startsWith("brkpt"))
                    continue;
                QVERIFY2(ptx::isOwnTrap(around), around.after);
                ++traps;
            }
        }
        QCOMPARE(traps, 1);
    }

    void compilesACopyInParts() {
        const ptx::Survey survey(programOf("past"));
        const Breakpoint breakpoint = breakAt("past.cu", "PEEKED", "index == 3");
        ptx::KernelCopy copy(survey, survey.kernelsWith(breakpoint).values().value(0));
        QCOMPARE(errorOf(copy, breakpoint), "");
        finish(copy);
        const ptx::Program parts = ptx::splitIntoUnits(copy.program, 3);
        QCOMPARE(parts.units.size(), 3);
        QCOMPARE(recoveredFrom(compile(parts)).units.size(), 3);
    }

    void cutsALongFunctionIntoPieces() {
        const ptx::Survey survey(programOf("long_kernel"));
        ptx::KernelCopy copy(survey, "_Z7stirAllPf5Seeds");
        Recording layout{{"long_kernel.cu", lineOf("long_kernel.cu", "STIRRED"), "level"}, {}, {4, 1, 1}, {64, 1, 1}};
        ptx::addRecorder(copy, layout);
        ptx::prune(copy);
        ptx::redirectVariables(copy, {});
        ptx::outlineLongFunctions(copy);
        QVERIFY(copy.program.units[0].functions.size() > 5);
        for (const ptx::Function& function : std::as_const(copy.program.units[0].functions))
            QCOMPARE_LT(function.body.size(), 10000);
        QVERIFY(compile(copy.program).startsWith("\177ELF"));
    }

    void recordsWhatAnOptimisedLineLoadsAndStores() {
        ptx::Program program = programOf("faults-lineinfo");
        ptx::keepOnlyUsersLines(program.units[0], [](const QString&) { return false; });
        const ptx::Survey survey(program);
        const auto record = [&survey](const char* marker, int below, const QString& expression) {
            Recording layout{{"faults.cu", lineOf("faults.cu", marker) + below, expression}};
            ptx::KernelCopy copy(survey, survey.kernelsWithLine("faults.cu", layout.plan.line).values().value(0));
            const QString error = attempt([&] { ptx::addRecorder(copy, layout); }).error();
            return error.isEmpty() && !finish(copy).isEmpty() ? elementNames().value(int(layout.element)) : error;
        };
        QCOMPARE(record("SCATTER", 0, "$stored"), "float");
        QCOMPARE(record("SCATTER", 2, "$loaded"), "float");
        QCOMPARE(record("SCATTER", 2, "$result"), "float");
        QVERIFY(record("SCATTER", 0, "$loaded").contains("no such value"));
        QVERIFY(record("SCATTER", 0, "to").contains("Record $loaded or $stored"));
    }

    void compilesConditionsOnSmallFloats() {
        const ptx::Survey survey(programOf("small_floats"));
        const Breakpoint breakpoint = breakAt(
            "small_floats.cu", "NARROWED", "half + brain + fine + wide < torchHalf * torchFine + torchWide - out[1]");
        ptx::KernelCopy copy(survey, survey.kernelsWith(breakpoint).values().value(0));
        QCOMPARE(errorOf(copy, breakpoint), "");
        QVERIFY(errorOf(copy, breakAt("small_floats.cu", "NARROWED", "own > 1")).contains("not a number"));
        QVERIFY(!finish(copy).isEmpty());
    }

    void sharesTheOriginalsVariables() {
        const ptx::Survey survey(programOf("mixed"));
        const Breakpoint inTemplate =
            breakAt("mixed.cu", "SCALED", "value > 3 && settings.round == factors[1] && total > launches");
        QCOMPARE(survey.kernelsWith(inTemplate).size(), 2);
        QCOMPARE(survey.sitesOf({0, BreakpointKind::Function, "accumulate"}).size(), 2);
        QCOMPARE(survey.sitesOf({0, BreakpointKind::Function, "a::accumulate< b::int>"}).size(), 1);
        QCOMPARE(survey.sitesOf({0, BreakpointKind::Line, "other.cu", inTemplate.line}).size(), 0);
        ptx::KernelCopy copy(survey, "_Z10accumulateIiEv8SettingsPi");
        QCOMPARE(errorOf(copy, inTemplate), "");
        QCOMPARE(ptx::addTrap(copy, breakAt("mixed.cu", "ADD", "cells[1][i % 32] == 3 && settings.round == *alias"), 1),
                 1);
        ptx::prune(copy);
        ptx::KernelCopy lacking = copy;
        QVERIFY(attempt([&] { ptx::redirectVariables(lacking, {"total", "factors"}); }).error().contains("launches"));
        ptx::redirectVariables(copy, {"total", "launches", "factors"});
        const QByteArray text = textOf(copy);
        QVERIFY(!text.contains(" total") && !text.contains(".const") && !text.contains("accumulateIf"));

        // Each address stands in the table and in the debug information.
        QByteArray code = compile(copy.program);
        const QList<quint64> addresses{0x7f1122001000, 0x7f1122002000, 0x7f1122003000};
        ptx::fillInAddresses(code, addresses);
        for (const quint64& address : addresses)
            QCOMPARE(code.count(QByteArrayView(reinterpret_cast<const char*>(&address), sizeof address)), 2);
    }

    void resolvesNamesInTheirNamespace() {
        const ptx::Survey survey(programOf("kinds-native"));
        const ptx::Site site = survey.sitesOf(breakAt("kinds.cu", "COUNT")).value(0);
        const ptx::DebugInfo& info = survey.debugInfoAt(site);
        const auto symbolOf = [&](const char* name) {
            return info.storageOf(*info.variableAt(site.position, name), site.position).value().name;
        };
        QCOMPARE(symbolOf("counter"), "_ZN5inner7counterE");
        QCOMPARE(symbolOf("inner::counter"), "_ZN5inner7counterE");
        QCOMPARE(symbolOf("::counter"), "counter");
        QCOMPARE(symbolOf("bias"), "bias");
    }

    void slidesAsTheDebuggerDoes() {
        const ptx::Survey survey(programOf("kinds-native"));
        const ptx::Survey::Slide inside = survey.slideFrom("kinds.cu", lineOf("kinds.cu", "BLANK"));
        QCOMPARE(inside.line, lineOf("kinds.cu", "ADD"));
        QVERIFY(inside.staysInFunction);
        QVERIFY(!survey.slideFrom("kinds.cu", 2).staysInFunction);
        QCOMPARE(survey.slideFrom("kinds.cu", lineOf("kinds.cu", "AFTER")).line, 0);
    }

    void compilesConditionsInLambdas() {
        const ptx::Survey survey(programOf("kinds-native"));
        for (const Breakpoint& breakpoint :
             {breakAt("kinds.cu", "LAMBDA", "scaled == 9 && out[i] == 0"), breakAt("kinds.cu", "ONE_LINE", "j == 7")}) {
            ptx::KernelCopy copy(survey, survey.kernelsWith(breakpoint).values().value(0));
            QCOMPARE(errorOf(copy, breakpoint), "");
            QCOMPARE(textOf(copy).count("brkpt;"), 2); // One is the program's own.
            QVERIFY(!finish(copy).isEmpty());
        }
    }

    void refusesOnlyTheKernelThatCallsThroughAPointer() {
        const ptx::Survey kinds(programOf("kinds-native"));
        const auto refusalOf = [&](const QByteArray& kernel) {
            return attempt([&] { return ptx::KernelCopy(kinds, kernel).kernel; }).error();
        };
        QVERIFY(refusalOf("_Z7measurePK5ShapePi").contains("virtual table"));
        QCOMPARE(refusalOf("_Z5buildP5Shape"), "");
        const ptx::Survey thrust(programOf("thrust"));
        const Breakpoint wave = breakAt("thrust.cu", "WAVE", "i == 7");
        ptx::KernelCopy copy(thrust, thrust.kernelsWith(wave).values().value(0));
        QCOMPARE(ptx::addTrap(copy, wave, 0), 1);
        QVERIFY(!finish(copy).isEmpty());
    }

    void linksTheUnitsThatAKernelNeeds() {
        const ptx::Survey survey(programOf("parts"));
        QCOMPARE(survey.program().units.size(), 2);
        ptx::KernelCopy copy(survey, "_Z5applyPi");
        QCOMPARE(ptx::addTrap(copy, breakAt("parts.cu", "TRANSFORM", "scaled > shift + factor + own"), 0), 1);
        QCOMPARE(ptx::addTrap(copy, breakAt("parts.cu", "DOUBLED", "result == 10"), 1), 1);
        QVERIFY(ptx::silencePrintf(copy));
        QVERIFY(finish(copy).contains("_Z9transformi"));
        ptx::KernelCopy small(survey, "_Z7preparev");
        QVERIFY(!finish(small).contains("_Z9transformi"));
        QCOMPARE(small.program.units.size(), 1);
    }

    void compilesConditionsOnClasses() {
        const ptx::Survey survey(programOf("classes"));
        const Breakpoint draw = breakAt("classes.cu", "DRAW", classConditions.join(" && "));
        ptx::KernelCopy copy(survey, survey.kernelsWith(draw).values().value(0));
        QCOMPARE(errorOf(copy, draw), "");
        QCOMPARE(ptx::addTrap(
                     copy, breakAt("classes.cu", "INHERITED", "edge == Edge::Mirror && covered > width + label[0]"), 1),
                 1);
        QVERIFY(!errorOf(copy, breakAt("classes.cu", "DRAW", "edge == Deep")).isEmpty());
        QVERIFY(!finish(copy).isEmpty());
    }

    void preparesAReplay() {
        const ptx::Survey survey(programOf("replay"));
        QCOMPARE(survey.kernelsWith(breakAt("replay.cu", "LOOP")), QSet<QByteArray>{"_Z5weavePf"});
        ptx::KernelCopy weave(survey, "_Z5weavePf");
        Recording layout{
            {"replay.cu", lineOf("replay.cu", "DECLARE"), "total", 2, 3, 4}, "weave", {9, 1, 1}, {32, 1, 1}};
        ptx::addRecorder(weave, layout);
        QVERIFY(layout.element == Element::Float && layout.plan.line == lineOf("replay.cu", "DECLARE") + 1);
        layout.plan = {"replay.cu", lineOf("replay.cu", "LOOP"), "k * 3000000000", RecordingPlan::lastPass, 0, 9};
        ptx::addRecorder(weave, layout);
        QCOMPARE(layout.element, Element::I64);
        ptx::KernelCopy borrow(survey, "_Z6borrowPi");
        QVERIFY(borrow.reach.externals.contains("malloc"));
        QVERIFY(attempt([&] { ptx::addRecorder(borrow, layout); }).error().contains("has no code"));
        layout.plan = {"replay.cu", lineOf("replay.cu", "DECLARE") - 1, "total", 1, 0, 9};
        QVERIFY(attempt([&] { ptx::addRecorder(weave, layout); }).error().contains("not declared until"));
        QVERIFY(!ptx::silencePrintf(weave));
        QVERIFY(!finish(weave).isEmpty());

        ptx::KernelCopy increment(survey, "_Z9incrementPib");
        QVERIFY(ptx::silencePrintf(increment));
        QVERIFY(!finish(increment).contains("vprintf"));
    }

    void knowsWhichLinesMayRepeat() {
        const ptx::Survey survey(programOf("replay"));
        const ptx::KernelCopy weave(survey, "_Z5weavePf");
        for (const QByteArray marker : {"LOOP", "WOVEN"}) {
            const ptx::Site site = survey.sitesOf(breakAt("replay.cu", marker)).value(0);
            QCOMPARE(survey.calls().mayRepeat(weave.reach, site.function, site.position), marker == "LOOP");
        }
    }

    void findsWritesToASurface() {
        const ptx::Survey survey({{ptx::Module::parse(R"(.target sm_90
            .func paint() { sust.b.2d.b32.trap [%rd1, {%r1, %r2}], {%r3}; }
            .entry writer() { call.uni paint, (); }
            .entry reader() { suld.b.2d.b32.trap {%r3}, [%rd1, {%r1, %r2}]; })")}});
        QVERIFY(ptx::KernelCopy(survey, "writer").reach.writesSurface);
        QVERIFY(!ptx::KernelCopy(survey, "reader").reach.writesSurface);
    }

    void needsNoNewCodeForAnotherBlock() {
        const ptx::Survey survey(programOf("probe.ptx"));
        QSet<QString> digests;
        for (const quint32 block : {1U, 2U}) {
            ptx::KernelCopy copy(survey, "probe");
            Breakpoint breakpoint = breakAt("probe_body.h", "PROBE");
            breakpoint.block = Dim3{block};
            breakpoint.launch = int(block);
            ptx::addTrap(copy, breakpoint, 0);
            digests << CopySource(copy.program).digest;
        }
        QCOMPARE(digests.size(), 1);
    }

    void keepsCopiesOnDiskUpToALimit() {
        const ptx::Survey survey(programOf("probe.ptx"));
        const auto sourceFor = [&](int number) {
            ptx::KernelCopy copy(survey, "probe");
            ptx::addTrap(copy, breakAt("probe_body.h", "PROBE", QString("i == %1").arg(number)), 0);
            ptx::prune(copy);
            return CopySource(copy.program);
        };
        QDir(CopyCache::folder()).removeRecursively();
        RunContext context;
        const QByteArray first = CopyCache(context).codeOf(sourceFor(1));
        CopyCache cache(context, first.size() * 5 / 2);
        QVERIFY(CopyCache::has(sourceFor(1)));
        cache.codeOf(sourceFor(2));
        QTest::qWait(20);
        QCOMPARE(cache.codeOf(sourceFor(1)), first);
        cache.codeOf(sourceFor(3));
        QVERIFY(CopyCache::has(sourceFor(1)) && !CopyCache::has(sourceFor(2)) && CopyCache::has(sourceFor(3)));
        QVERIFY(QFile::resize(CopyCache::folder() + '/' + sourceFor(1).digest + ".cubin", 1000));
        QCOMPARE(cache.codeOf(sourceFor(1)).size(), first.size());
    }

    void laysARecordingOutLikeItsLaunch() {
        Recording cube{{{}, 1, {}, 1, 0, 24}, {}, {2, 3, 4}, {5, 2, 3}, Element::I32};
        for (qint64 index = 0; index < cube.threads(); ++index) {
            const auto [row, column] = cube.cellOf(index);
            QCOMPARE(cube.indexAt(row, column), index);
            cube.values += *encode(Element::I32, QString::number(row * 10 + column));
            cube.reached += char(index != 1);
        }
        const QByteArray npy = cube.toNpy();
        QVERIFY(npy.contains("'<f8'") && npy.contains("(12, 6, 10)") &&
                std::isnan(decode(Element::Double, npy.constData() + 128 + 8)));
        QCOMPARE(decode(Element::Double, npy.constData() + 128 + 8 * 437), 437);
        const RecordingSummary summary = RecordingSummary::of(cube);
        QVERIFY(summary.unreached == 1 && summary.statistics.maximum == 719 &&
                std::reduce(summary.histogram.begin(), summary.histogram.end()) == 719);
    }

    void saysWhatIsBeyondIt() {
        const ptx::Survey survey(programOf("probe.ptx"));
        ptx::KernelCopy copy(survey, "probe");
        const QList<std::pair<QString, QString>> cases{{"nope > 1", "nope"},
                                                       {"sqrtf(f) > 1", "sqrtf"},
                                                       {"f % 2", "%"},
                                                       {"pair == 0", "not a number"},
                                                       {"(char)i", "char"}};
        for (const auto& [condition, words] : cases)
            QVERIFY(errorOf(copy, breakAt("probe_body.h", "PROBE", condition)).contains(words));
        QVERIFY(!textOf(copy).contains("brkpt"));
    }

    void damagedPtxIsRefusedOrCompiled() {
        requireCompiled("probe.ptx");
        const QByteArrayList whole = contentsOf(data("probe.ptx")).split('\n');
        const Breakpoint breakpoint = breakAt("probe_body.h", "PROBE", "pair[k] + in[i] > s");
        QRandomGenerator random(4);
        int refused = 0;
        for (int round = 0; round < 200; ++round) {
            QByteArrayList lines = whole;
            lines[random.bounded(lines.size())] = lines[random.bounded(lines.size())];
            lines.removeAt(random.bounded(lines.size()));
            QByteArray text;
            const Result<int> sites = attempt([&] {
                const ptx::Survey survey({{ptx::Module::parse(lines.join('\n'))}});
                ptx::KernelCopy copy(survey, "probe");
                const int count = ptx::addTrap(copy, breakpoint, 0);
                text = textOf(copy);
                return count;
            });
            // Each place that it counts has a trap, and what it prints can be read again.
            QCOMPARE(text.count("brkpt"), sites.valueOr(0));
            if (sites)
                QCOMPARE(ptx::Module::parse(text).print(), text);
            else
                QVERIFY2(sites.error().endsWith('.'), qPrintable(sites.error()));
            refused += !sites;
        }
        QVERIFY(refused > 0 && refused < 200);
    }
};

const bool ptxAdded = addSuite<PtxTest>("ptx");

} // namespace warplight::test

#include "ptx_test.moc"
