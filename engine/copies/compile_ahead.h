#pragma once

#include "engine/copies/copy_feature.h"

#include <QMutex>
#include <QThreadPool>

namespace warplight {

// A program that launches one kernel of a module is likely to launch others. So while it waits for one copy, idle cores
// compile those of the kernels with the most similar names into the cache. This only saves time: each launch still
// makes its own copy's source, and waits for that.
class CompileAhead {
public:
    CompileAhead();
    ~CompileAhead();
    CompileAhead(const CompileAhead&) = delete;
    CompileAhead& operator=(const CompileAhead&) = delete;

    // The copy for this launch is not in the cache. The draft's code must outlive this object.
    void startAround(const CopyDraft& draft, const CopyRecipe& recipe);
    // No worker will begin with this kernel from now on.
    void take(const DebugImage& code, const QByteArray& kernel);
    // Returns once no worker has it. Throws a Failure if the user pauses meanwhile.
    void await(RunContext& context, const DebugImage& code, const QByteArray& kernel);

private:
    using Kernel = std::pair<const DebugImage*, QByteArray>;

    struct Job {
        Kernel kernel;
        KernelQuestion launch;
        QByteArrayList variables;
        CopyRecipe recipe;
    };

    std::optional<Job> takeJob();
    void work();
    bool isRunning(const Kernel& kernel);

    QMutex lock_;
    QList<Job> waiting_; // The likeliest first.
    QSet<Kernel> taken_; // By a worker or by a launch.
    QSet<Kernel> running_;
    std::atomic<bool> isEnding_ = false;
    QThreadPool workers_;
};

} // namespace warplight
