#pragma once

#include "engine/copies/copy_feature.h"

#include <QMutex>
#include <QThreadPool>
#include <set>

namespace warplight {

// A program that launches one kernel of a module is likely to launch others. So while it waits for one copy, idle cores
// compile those of the kernels with the most similar names into the cache. This only saves time: each launch still
// makes its own copy's source, and waits for that. If a copy assumes something of its launch, as RaceNeeds tells, the
// one that assumes nothing is compiled beside it. These cores also compile the final copy for a provisional one.
class CompileAhead {
public:
    CompileAhead();
    ~CompileAhead();
    CompileAhead(const CompileAhead&) = delete;
    CompileAhead& operator=(const CompileAhead&) = delete;

    // The copy for this launch is not in the cache. The draft's code must outlive this object.
    void startAround(const CopyDraft& draft, const CopyRecipe& recipe);
    // For a launch that names a provisional copy. Starts on the final one, and returns whether that is in the cache.
    bool prepareFinalCopy(const CopyDraft& draft, const CopyRecipe& recipe);
    // No worker will begin with this copy from now on.
    void take(const CopyDraft& draft);
    // Returns once no worker has it. Throws a Failure if the user pauses meanwhile.
    void await(RunContext& context, const CopyDraft& draft);

private:
    // The last is the provisional copy that it replaces, or 0.
    using Copy = std::tuple<const DebugImage*, QByteArray, agent::CopyPurpose, quint32>;

    enum class Urgency { First, WhenIdle };

    struct Job {
        const DebugImage* code = nullptr;
        QByteArray kernel;
        KernelQuestion launch;
        QByteArrayList variables;
        CopyRecipe recipe;

        Copy copy() const { return {code, kernel, launch.purpose, launch.provisionalCopy}; }
    };

    static Copy copyOf(const CopyDraft& draft) {
        return {&draft.code, draft.kernel, draft.launch.purpose, draft.launch.provisionalCopy};
    }
    // Returns how many jobs wait then.
    qsizetype queueSimilarTo(const CopyDraft& draft, const CopyRecipe& recipe);
    void startFullCopyOf(const CopyDraft& draft, const CopyRecipe& recipe, Urgency urgency);
    std::optional<Job> takeJob();
    void work();
    bool isRunning(const Copy& copy);

    QMutex lock_;
    QList<Job> waiting_;   // The likeliest first.
    std::set<Copy> taken_; // By a worker or by a launch.
    std::set<Copy> running_;
    std::set<Copy> compiled_; // By a worker.
    std::atomic<bool> isEnding_ = false;
    QThreadPool workers_;
};

} // namespace warplight
