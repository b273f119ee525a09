#include "engine/machine/files.h"
#include "engine/runs/comparison.h"
#include "tests/support/sample_run.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace warplight::test {

// The comparison of two runs, on made-up fingerprints.
class RunsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString path(const char* name) const { return folder_.filePath(name); }

    RunComparison compare(const SampleRun& first, const SampleRun& second, const Tolerances& tolerances = {}) const {
        first.write(path("a"));
        second.write(path("b"));
        return compareRuns({path("a"), path("b"), tolerances});
    }

    static RunDifference differenceIn(const RunComparison& comparison) {
        require(comparison.difference.has_value(), comparison.summary());
        return comparison.difference.value_or(RunDifference{});
    }

    static SampleRun threeSteps(float middle, float last) {
        return SampleRun()
            .launch("a", {{1, {1, 2, 3}}})
            .launch("b", {{1, {1, 2, 3}}, {2, {4, middle, 6}}})
            .launch("c", {{2, {4, middle, 6}}, {3, {7, 8, last}}});
    }

private slots:
    void namesTheFirstOperationAndItsElement() {
        QVERIFY(!compare(threeSteps(5, 9), threeSteps(5, 9)).difference);
        const RunDifference difference = differenceIn(compare(threeSteps(5, 9), threeSteps(-50, 90)));
        QCOMPARE(difference.second.kernel, "b");
        QVERIFY(difference.areInputsEqual && !difference.isRounding);
        const std::array<float, 3> result{4, -50, 6};
        writeFile(path("result"), {reinterpret_cast<const char*>(result.data()), sizeof result});
        const RunDifference whole = compareResults({difference, {}, path("result")});
        const std::array<float, 3> distances{0, 55, 0};
        QCOMPARE(whole.buffer.distances, QByteArray(reinterpret_cast<const char*>(distances.data()), sizeof distances));
        const DifferingElement element = whole.elements.value(0);
        QCOMPARE(element.index, 1);
        QCOMPARE(formatBits(Element::Float, element.first), "5");
    }

    void passesOverRoundingToTheJump() {
        QVERIFY(differenceIn(compare(threeSteps(5, 9), threeSteps(5.000001F, 9.000002F))).isRounding);
        QVERIFY(!differenceIn(compare(threeSteps(5, 9), threeSteps(5.000001F, 9), {.single = 0})).isRounding);
        const RunDifference difference = differenceIn(compare(threeSteps(5, 9), threeSteps(5.000001F, 10)));
        QCOMPARE(difference.second.kernel, "c");
        QCOMPARE(difference.roundingBefore, "launch 1 of b");
    }

    void takesAnIndexThatRoundingHasChangedForRounding() {
        const auto run = [](float rounded, float index) {
            return SampleRun()
                .launch("add", {{1, {rounded}}})
                .launch("pick", {{1, {rounded}}, {2, {index}, false}})
                .launch("", {{2, {index}, false, agent::BufferPrint::IsDownloaded}});
        };
        const RunDifference difference = differenceIn(compare(run(5, 1), run(5.000001F, 2)));
        QCOMPARE(difference.second.kernel, "add");
        QVERIFY(difference.isRounding);
    }

    void alignsOtherOrdersNamesAndNumbers() {
        const SampleRun first = SampleRun()
                                    .launch("x", {{1, {1}}})
                                    .launch("y", {{2, {2, 2}}})
                                    .launch("old", {{3, {3, 3, 3}}})
                                    .launch("z", {{1, {4}}});
        const auto second = [](float last) {
            return SampleRun()
                .launch("y", {{11, {2, 2}}})
                .launch("x", {{12, {1}}})
                .launch("new", {{13, {3, 3, 3}}})
                .launch("z", {{12, {last}}});
        };
        const RunComparison same = compare(first, second(4));
        QVERIFY2(!same.difference && same.compared == 4 && same.unaligned == 0, qPrintable(same.summary()));
        QCOMPARE(differenceIn(compare(first, second(5))).second.kernel, "z");
    }

    void saysWhereTheRunsCannotBeAligned() {
        const auto run = [](bool hasMore, float last) {
            SampleRun made = SampleRun().launch("x", {{1, {1}}});
            if (hasMore)
                made.launch("extra", {{1, {2}}});
            return made.launch("z", {{1, {last}}});
        };
        const RunComparison comparison = compare(run(true, 3), run(false, 4));
        QVERIFY(!differenceIn(comparison).areInputsEqual);
        QVERIFY2(comparison.summary().contains("1, from launch 1 of extra on"), qPrintable(comparison.summary()));
    }

    void countsScratchMemoryOnlyOnceItMatters() {
        const auto run = [](float scratch, float result) {
            return SampleRun()
                .launch("fill", {{1, {scratch}, false}})
                .launch("use", {{1, {scratch}, false}, {2, {result}, false}})
                .launch("", {{2, {result}, false, agent::BufferPrint::IsDownloaded}});
        };
        const RunComparison harmless = compare(run(1, 7), run(2, 7));
        QVERIFY2(!harmless.difference && harmless.summary().contains("scratch"), qPrintable(harmless.summary()));
        QCOMPARE(differenceIn(compare(run(1, 7), run(2, 8))).second.kernel, "fill");
        QCOMPARE(differenceIn(compare(run(1, 7), run(1, 8))).second.kernel, "use");
    }

    void leavesOutAddressesOnlyWhereTheyMayHaveBeenStored() {
        const auto run = [](const QByteArray& writer, float lookalike) {
            const SampleRun::Use table{.serial = 1, .values = {1, lookalike}, .isTyped = false, .endsInAddress = true};
            SampleRun::Use download = table;
            download.flags = agent::BufferPrint::IsDownloaded;
            return SampleRun().launch(writer, {table}).launch("_Z4readPi", {table}).launch("", {download});
        };
        QCOMPARE(differenceIn(compare(run("_Z5countPii", 2), run("_Z5countPii", 3))).second.kernel, "count");
        const RunComparison pointers = compare(run("_Z4linkPPf", 2), run("_Z4linkPPf", 3));
        QVERIFY2(!pointers.difference && pointers.summary().contains("addresses"), qPrintable(pointers.summary()));
    }

    void comparesACutFileAndRefusesADamagedOne() {
        threeSteps(5, 9).write(path("a"), 2);
        QByteArray bytes = contentsOf(path("a"));
        writeFile(path("b"), bytes.chopped(20));
        const RunComparison cut = compareRuns({path("a"), path("b")});
        QCOMPARE(cut.compared, 3);
        QVERIFY(cut.summary().contains("as far as it goes"));
        const auto errorWith = [&](qsizetype at) {
            writeFile(path("b"), QByteArray(bytes).replace(at, 1, QByteArray(1, char(bytes[at] ^ 2))));
            return attempt([&] { return compareRuns({path("a"), path("b")}); }).error();
        };
        QVERIFY(errorWith(0).contains("is not a saved run"));
        QVERIFY(errorWith(16).contains("version 3"));
        QVERIFY(errorWith(60).contains("is damaged"));
    }
};

const bool runsAdded = addSuite<RunsTest>("runs");

} // namespace warplight::test

#include "runs_test.moc"
