#include "engine/api/rank_stacks.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace warplight::test {

class RankStacksTest : public QObject {
    Q_OBJECT

    // Gives each process of a leaf the frames on the way to it.
    static void walk(const QList<StackBranch>& branches, const QList<RankFrame>& above,
                     QMap<int, QList<RankFrame>>& stacks) {
        QVERIFY(std::ranges::is_sorted(branches, {}, [](const StackBranch& each) { return each.processes.size(); }));
        for (const StackBranch& branch : branches) {
            QVERIFY(branch.branches.size() != 1);
            walk(branch.branches, above + branch.frames, stacks);
            for (const ProcessId& process : branch.branches.isEmpty() ? branch.processes : QList<ProcessId>()) {
                QVERIFY(!stacks.contains(process.rank.value_or(-1)));
                stacks[process.rank.value_or(-1)] = above + branch.frames;
            }
        }
    }

private slots:
    void theTreeHasEachStackOnce() {
        QRandomGenerator random(32);
        for (int round = 0; round < 300; ++round) {
            QList<RankStack> stacks;
            QMap<int, QList<RankFrame>> given;
            for (int rank = random.bounded(40); rank >= 0; --rank) {
                QList<RankFrame>& frames = given[rank];
                for (int depth = random.bounded(5); depth > 0; --depth)
                    frames << RankFrame{FrameSide::Host, {"f", "a.c", random.bounded(3)}};
                stacks << RankStack{{rank + 1, rank}, frames};
            }
            QMap<int, QList<RankFrame>> found;
            walk(treeOf(MergedStacks::of(stacks).groups), {}, found);
            QVERIFY(found == given);
        }
    }

    void namesRanksByTheirRanges() {
        QCOMPARE(namesOf({{1, 5}, {2, 0}, {3, 1}, {4, 2}, {9}}), "ranks 0–2, 5; processes 9");
    }

    void leavesSilentRanksOutOfTheCollectives() {
        const MergedStacks merged = MergedStacks::of(
            {{.process = {1, 0}, .nccl = {2, "ncclA"}}, {.process = {2, 1}, .nccl = {0}}, {.process = {3, 2}}});
        QCOMPARE(merged.nccl.size(), 2);
        QCOMPARE(merged.nccl[0].sentence(), "The last NCCL kernel of rank 0 is number 2, ncclA.");
        QCOMPARE(merged.nccl[1].sentence(), "No NCCL kernel has been launched by rank 1.");
    }
};

const bool rankStacksAdded = addSuite<RankStacksTest>("rank-stacks");

} // namespace warplight::test

#include "rank_stacks_test.moc"
