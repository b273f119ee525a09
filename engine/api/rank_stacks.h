#pragma once

#include "engine/api/stop.h"

// Where all the processes of a paused run stand, in a form that can be compared between them.
namespace warplight {

enum class FrameSide { Python, Host, Gpu };

struct RankFrame {
    FrameSide side = FrameSide::Host;
    Place place; // On the GPU's side, only the name of the kernel that was launched last.
    bool usersCode = false;

    QString toString() const;
    bool operator==(const RankFrame&) const = default;
};

// The kernels of NCCL, which carry out the collective operations of GPUs, that a process has launched.
struct NcclLaunches {
    std::optional<qint64> count; // Nothing if the journal no longer has all that graphs have launched.
    QString last;                // Empty if there was none.

    bool operator==(const NcclLaunches&) const = default;
};

// Of one process's main thread.
struct RankStack {
    ProcessId process;
    QList<RankFrame> frames; // Outermost first.
    QString problem;         // Why there are none.
    NcclLaunches nccl;
};

struct RankStackRequest {
    using Answer = RankStack;
};

// Processes with the same stack, or the same reason for having none.
struct StackGroup {
    QList<ProcessId> processes;
    QList<RankFrame> frames;
    QString problem;
};

struct NcclGroup {
    QList<ProcessId> processes;
    NcclLaunches launches;
    QStringList places; // Where they stand.

    QString sentence() const;
};

// Both lists have their smallest group first.
struct MergedStacks {
    QList<StackGroup> groups;
    QList<NcclGroup> nccl; // Empty unless some process has launched a kernel of NCCL.
    bool isComplete = false;

    static MergedStacks of(QList<RankStack> stacks);
};

// A stretch of frames that these processes share, after those of the branches above it.
struct StackBranch {
    QList<ProcessId> processes;
    QList<RankFrame> frames;
    QString problem;
    QList<StackBranch> branches; // The smallest first.
};

QList<StackBranch> treeOf(const QList<StackGroup>& groups);
// The user's innermost line among these frames, and what it has called: "train.py:40 in step, in MPI_Barrier".
QString summaryOf(const QList<RankFrame>& frames);
// "ranks 0–2, 5", with process ids for those that have no rank.
QString namesOf(const QList<ProcessId>& processes);

} // namespace warplight
