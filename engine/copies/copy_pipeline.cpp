#include "engine/copies/copy_pipeline.h"

#include "engine/api/text.h"
#include "engine/gdb/frames.h"

namespace warplight {

void CopyPipeline::answer(agent::Question question) {
    awaitsLoad_ = false;
    switch (question) {
    case agent::Question::NewImage:
        return answerImage();
    case agent::Question::NewKernel:
        return agent_.answer(answerTo(agent_.kernelQuestion()));
    case agent::Question::Loaded: {
        const Result<Done> adopted = attempt([&] { tellAll(&CopyFeature::hear, question); });
        return agent_.advise(adopted ? agent::Advice::UseCopy : agent::Advice::UseOriginal);
    }
    case agent::Question::Obstacle:
        return tellAll(&CopyFeature::refuseKernel, CopyRefusal{.image = agent_.obstructedImage(),
                                                               .digest = agent_.obstructedKernel(),
                                                               .reason = explanationOf(agent_.obstacle()),
                                                               .obstacle = agent_.obstacle()});
    default:
        return tellAll(&CopyFeature::hear, question);
    }
}

void CopyPipeline::answerForRerun() {
    const KernelQuestion launch = agent_.kernelQuestion();
    const bool isAboutRerun = launch.isForReplay() && agent_.imageQuestion().kernel == launch.digest;
    if (!isAboutRerun)
        return;
    const QList<ImageVariable> knownToAgent = variablesByImage_.value(launch.image);
    answerImage();
    // If the list of variables has changed, the agent must look up their addresses and ask again.
    if (variablesByImage_.value(launch.image) == knownToAgent)
        agent_.answerInAdvance(answerTo(launch));
}

QList<const DebugImage*> CopyPipeline::codesFor(const ImageQuestion& question) {
    const Result<const DebugImage*> own = attempt([&] {
        const bool isOfUse = question.isDebugBuild || std::ranges::any_of(features_, &CopyFeature::needsOptimisedCode);
        if (!question.hasBytes || !isOfUse)
            throw Failure(Tr::tr("Its code for this GPU was built without -G."));
        return &images_.read(question);
    });
    QList<const DebugImage*> codes;
    for (CodeSubstitutes* source : std::as_const(images_.substitutes))
        codes << source->attach(question);
    if (own || codes.isEmpty())
        codes << own.orThrow();
    return codes;
}

void CopyPipeline::answerImage() {
    const ImageQuestion question = agent_.imageQuestion();
    const Result<Done> answered = attempt([&] {
        KernelSelection selection{question, images_, codesFor(question)};
        tellAll(&CopyFeature::select, selection);
        QMap<QByteArray, ImageVariable> variables;
        for (const DebugImage* code : std::as_const(selection.codes))
            for (const ImageVariable& variable : code->variables)
                variables[variable.name] = variable;
        if (!selection.answer.kernelsAndLaunches.isEmpty())
            selection.answer.variables = variables.values();
        variablesByImage_[question.serial] = selection.answer.variables;
        agent_.answer(selection.answer);
    });
    if (!answered)
        tellAll(&CopyFeature::refuseImage, question, answered.error());
}

KernelAnswer CopyPipeline::answerTo(const KernelQuestion& launch) {
    const DebugImage* code = images_.codeOf(launch.image, launch.digest);
    if (code && code->isOnlyForShowing && launch.purpose == agent::CopyPurpose::DryRun)
        code = images_.find(launch.image);
    if (!code)
        return {};
    const QByteArray kernel = code->kernelsByDigest.value(launch.digest);
    const Result<KernelAnswer> answer = attempt([&] { return makeCopy(launch, *code, kernel); });
    // Nothing is asked after the copy for a dry run has loaded, and the launch itself goes on as it would.
    if (launch.purpose == agent::CopyPurpose::DryRun)
        return answer.valueOr({});
    if (!answer)
        tellAll(&CopyFeature::refuseKernel, CopyRefusal{launch.image, launch.digest, answer.error(), kernel});
    awaitsLoad_ = answer && answer->advice == agent::Advice::LoadCopy;
    return answer.valueOr({});
}

std::optional<CopyRecipe> CopyPipeline::recipeFor(const CopyDraft& draft) const {
    // Code that has been compiled anew may be replaced while a worker reads it.
    if (images_.isRebuilt(draft.launch.image, draft.code))
        return std::nullopt;
    for (const CopyFeature* feature : features_)
        if (std::optional<CopyRecipe> recipe = feature->recipe())
            return recipe;
    return std::nullopt;
}

QByteArray CopyPipeline::compile(const CopyDraft& draft, const CopySource& source) {
    context_.progress(Tr::tr("Compiling a copy of %1").arg(shortName(demangled(QString::fromUtf8(draft.kernel)))));
    const auto done = qScopeGuard([this] { context_.progress({}); });
    const bool wasCached = CopyCache::has(source);
    ahead_.take(draft);
    if (const std::optional<CopyRecipe> recipe = wasCached ? std::nullopt : recipeFor(draft))
        ahead_.startAround(draft, *recipe);
    // A worker has one core for all the parts.
    constexpr int fewCores = 3;
    if (!wasCached && draft.stops.isEmpty() && std::min(source.parts, QThread::idealThreadCount()) <= fewCores)
        ahead_.await(context_, draft);
    QByteArray code = cache_.codeOf(source);
    ptx::fillInAddresses(code, draft.found.addresses);
    return code;
}

KernelAnswer CopyPipeline::makeCopy(const KernelQuestion& launch, const DebugImage& code, const QByteArray& kernel) {
    const bool isRebuilt = images_.isRebuilt(launch.image, code);
    const QList<ImageVariable> variables = variablesByImage_.value(launch.image);
    CopyDraft draft{
        launch, code, kernel, variables, code.variablesFoundAmong(variables, launch, isRebuilt), {code.survey, kernel}};
    if (const std::optional<CopyRecipe> recipe = launch.provisionalCopy != 0 ? recipeFor(draft) : std::nullopt) {
        const bool isReady = ahead_.prepareFinalCopy(draft, *recipe);
        if (!isReady)
            return answersByProvisionalCopy_.value(launch.provisionalCopy);
    }
    if (!isRebuilt)
        ptx::requireTarget(draft.copy, launch.ptxArchitecture);
    draft.answer.parameterCount = quint32(code.survey.functionOf(draft.copy.kernel).parameters().size());
    QList<CopyFeature*> features = features_;
    if (launch.purpose == agent::CopyPurpose::DryRun)
        features.removeIf([](const CopyFeature* feature) { return !feature->servesDryRuns(); });
    const auto tell = [&](auto step) {
        for (CopyFeature* feature : std::as_const(features))
            (feature->*step)(draft);
    };
    tell(&CopyFeature::plan);
    tell(&CopyFeature::amend);
    if (draft.need == CopyDraft::Need::None)
        return draft.answer;

    const CopySource source = draft.finishedWith([&](CopyDraft&) { tell(&CopyFeature::finish); });
    draft.identity = {source.digest, launch.image, launch.context, launch.ordinal, launch.device};

    bool isAnswered = false;
    for (CopyFeature* feature : std::as_const(features))
        if (!isAnswered)
            isAnswered = feature->answerEarly(draft, source);
    if (!isAnswered) {
        draft.answer.copy = agent_.offerCopy(compile(draft, source));
        draft.answer.advice = agent::Advice::LoadCopy;
    }
    if (draft.answer.copy != 0)
        tell(&CopyFeature::expect);
    draft.answer.isProvisional = draft.tier == CopyTier::First && (draft.isCompact || source.parts > 1);
    if (draft.answer.isProvisional) {
        answersByProvisionalCopy_[draft.answer.copy] = draft.answer;
        answersByProvisionalCopy_[draft.answer.copy].advice = agent::Advice::UseCopy;
    }
    return draft.answer;
}

} // namespace warplight
