#pragma once

#include "engine/copies/copy_cache.h"
#include "engine/copies/debug_images.h"
#include "engine/protocol/control_block.h"
#include "engine/ptx/checks/check_pass.h"

namespace warplight {

// Launches may share a loaded copy only if all of this is equal.
struct CopyIdentity {
    QString code;
    quint64 image = 0;
    quint64 context = 0;
    int launch = 0; // The only one that runs it, or 0 for those that no breakpoint names.
    int device = 0;

    bool operator==(const CopyIdentity&) const = default;
};

// What a copy's control block is to say.
struct CopyControl {
    QList<int> breakpoints; // By slot.
    std::optional<agent::RecordingControl> recording;
    bool hasChecks = false;
    GpuThread tracedThread;
    bool isReplay = false; // Its logpoints have logged all of it before.
    std::optional<agent::TracerControl> tracer;
    std::optional<GpuThread> writerThread;
    bool hasGates = false;
};

// The kernels of an image that the agent is to ask about.
struct KernelSelection {
    const ImageQuestion& question;
    const DebugImages& images;
    QList<const DebugImage*> codes; // The image's own if that is of use, and what has been compiled anew for it.
    ImageAnswer answer;

    bool runs(const DebugImage& code, const QByteArray& kernel) const {
        return images.codeOf(question.serial, agent::digestOf(kernel.toStdString())) == &code;
    }
    // `launch` is one that needs a copy of its own, or 0.
    void add(const DebugImage& code, const QByteArray& kernel, int launch = 0) {
        if (runs(code, kernel))
            answer.kernelsAndLaunches << std::pair(kernel, launch);
    }
};

// The copy for one launch, while it is being made.
struct CopyDraft {
    enum class Need { None, ForSpeed, Required }; // cuda-gdb can serve a condition too, only slowly.

    const KernelQuestion& launch;
    const DebugImage& code;
    QByteArray kernel;
    QList<ImageVariable> variables; // As the agent has been given them.
    FoundVariables found;
    ptx::KernelCopy copy;

    Need need = Need::None;
    QList<Breakpoint> stops; // The user's breakpoints in the kernel.
    bool mayStop = false;    // For anything but a finding.
    bool dropsDebugInfo = false;
    bool isCompact = false; // As in CheckPlan. Its long functions are cut into pieces too.
    CopyTier tier = CopyTier::Only;
    agent::SavePolicy wantedSaving = agent::SavePolicy::Never;
    std::optional<ptx::InsertedChecks> checks;
    QList<LogSite> logSites;
    CopyControl control;
    CopyIdentity identity;
    KernelAnswer answer{};

    // Takes the amended copy through its last passes, of which this step is one.
    CopySource finishedWith(const std::function<void(CopyDraft&)>& finish);
};

// How a feature alone would change kernels that have not been launched yet. The steps may run on any thread.
struct CopyRecipe {
    std::function<bool(const QByteArray&)> wants;
    std::function<void(CopyDraft&)> amend;
    std::function<void(CopyDraft&)> finish;
};

// Why the original runs.
struct CopyRefusal {
    quint64 image = 0;
    quint64 digest = 0; // 0 for any kernel.
    QString reason;
    QByteArray kernel;                       // If the engine could not make the copy.
    std::optional<agent::Obstacle> obstacle; // If the agent could not run it.
};

// Something that has kernels changed, such as the checks. CopyPipeline calls each step on all features before the next.
class CopyFeature {
public:
    virtual ~CopyFeature() = default;

    // At the first launch from an image. The PTX of a debug build is always read.
    virtual bool needsOptimisedCode() const { return false; }
    // The others have no part in the copy for a dry run.
    virtual bool servesDryRuns() const { return false; }
    virtual void select(KernelSelection& selection) = 0;

    // At the first launch of a selected kernel. These may throw a Failure. The first changes no code, and the third
    // gets a copy that is pruned to what the kernel reaches.
    virtual void plan(CopyDraft& /*draft*/) {}
    virtual void amend(CopyDraft& draft) = 0;
    virtual void finish(CopyDraft& /*draft*/) {}
    // Returns whether it has filled in the answer, so that nothing is to be compiled.
    virtual bool answerEarly(CopyDraft& /*draft*/, const CopySource& /*source*/) { return false; }
    // For a feature that is likely to want most kernels.
    virtual std::optional<CopyRecipe> recipe() const { return std::nullopt; }
    // The answer names a copy.
    virtual void expect(const CopyDraft& /*draft*/) {}

    // For the agent's other questions. A Failure at Loaded keeps the copy from running.
    virtual void hear(agent::Question question) = 0;
    virtual void refuseImage(const ImageQuestion& /*question*/, const QString& /*reason*/) {}
    virtual void refuseKernel(const CopyRefusal& /*refusal*/) {}
};

} // namespace warplight
