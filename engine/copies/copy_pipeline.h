#pragma once

#include "engine/copies/compile_ahead.h"

namespace warplight {

// Answers the agent's questions with copies of kernels, with or without a debugger.
class CopyPipeline {
public:
    CopyPipeline(RunContext& context, AgentLink& agent, DebugImages& images, QList<CopyFeature*> features)
        : context_(context), agent_(agent), images_(images), cache_(context), features_(std::move(features)) {}

    void answer(agent::Question question);
    // After the advice to rewind. It spares the rerun the halts for its first questions.
    void answerForRerun();
    // The agent is loading a copy, and will ask again before anything runs.
    bool awaitsLoad() const { return awaitsLoad_; }

private:
    template <typename Step, typename... Arguments>
    void tellAll(Step step, Arguments&&... arguments) {
        for (CopyFeature* feature : std::as_const(features_))
            (feature->*step)(arguments...);
    }
    void answerImage();
    QList<const DebugImage*> codesFor(const ImageQuestion& question);
    KernelAnswer answerTo(const KernelQuestion& launch);
    KernelAnswer makeCopy(const KernelQuestion& launch, const DebugImage& code, const QByteArray& kernel);
    // Nothing if no copy can be compiled on another thread.
    std::optional<CopyRecipe> recipeFor(const CopyDraft& draft) const;
    QByteArray compile(const CopyDraft& draft, const CopySource& source);

    RunContext& context_;
    AgentLink& agent_;
    DebugImages& images_;
    CopyCache cache_;
    CompileAhead ahead_;
    QList<CopyFeature*> features_;
    QHash<quint64, QList<ImageVariable>> variablesByImage_; // As the agent has been given them.
    QHash<quint32, KernelAnswer> answersByProvisionalCopy_;
    bool awaitsLoad_ = false;
};

} // namespace warplight
