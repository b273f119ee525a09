#include "engine/copies/compile_ahead.h"

#include "engine/api/text.h"

#include <QThread>
#include <QTimer>
#include <sys/resource.h>
#include <unistd.h>

namespace warplight {
namespace {

constexpr int pollingMs = 3;

qsizetype commonLengthOf(const QByteArray& one, const QByteArray& other) {
    return std::ranges::mismatch(one, other).in1 - one.begin();
}

// What the driver will say of the kernel.
KernelQuestion guessLaunchOf(const DebugImage& code, const QByteArray& kernel, KernelQuestion launch) {
    launch.purpose = agent::CopyPurpose::Run;
    launch.provisionalCopy = 0;
    launch.registers = code.registersByKernel.value(kernel);
    launch.mostThreads =
        ptx::mostThreadsOf(code.survey.functionOf(code.survey.calls().kernelNamed(kernel)), launch.registers);
    return launch;
}

} // namespace

CompileAhead::CompileAhead() {
    workers_.setMaxThreadCount(std::max(1, QThread::idealThreadCount() - 1));
}

CompileAhead::~CompileAhead() {
    isEnding_ = true;
    workers_.waitForDone();
}

void CompileAhead::startAround(const CopyDraft& draft, const CopyRecipe& recipe) {
    const qsizetype waiting = queueSimilarTo(draft, recipe);
    startFullCopyOf(draft, recipe, Urgency::First);
    for (qsizetype started = 0; started < waiting; ++started)
        workers_.tryStart([this] { work(); });
}

qsizetype CompileAhead::queueSimilarTo(const CopyDraft& draft, const CopyRecipe& recipe) {
    // A module may have thousands of kernels, of which the program uses a few.
    const qsizetype mostWaiting = qsizetype(3) * workers_.maxThreadCount();
    const QMutexLocker locked(&lock_);
    QByteArrayList names = draft.code.kernelsByDigest.values();
    names.removeIf([&](const QByteArray& name) {
        return taken_.contains({&draft.code, name, agent::CopyPurpose::Run, 0}) ||
               !draft.code.registersByKernel.contains(name) || !recipe.wants(name);
    });
    std::ranges::sort(names, {},
                      [&](const QByteArray& name) { return std::pair(-commonLengthOf(name, draft.kernel), name); });
    waiting_.removeIf(
        [&](const Job& job) { return job.code == &draft.code && job.launch.purpose == agent::CopyPurpose::Run; });
    QList<Job> jobs;
    for (const QByteArray& name : names.mid(0, mostWaiting)) {
        const KernelQuestion launch = guessLaunchOf(draft.code, name, draft.launch);
        jobs << Job{&draft.code, name, launch, draft.found.names, recipe};
    }
    waiting_ = (jobs + waiting_).mid(0, mostWaiting);
    return waiting_.size();
}

void CompileAhead::startFullCopyOf(const CopyDraft& draft, const CopyRecipe& recipe, Urgency urgency) {
    if (draft.launch.purpose != agent::CopyPurpose::Run || draft.tier == CopyTier::Final ||
        !draft.answer.needs.races.restsOnLaunch())
        return;
    Job job{&draft.code, draft.kernel, draft.launch, draft.found.names, recipe};
    job.launch.purpose = agent::CopyPurpose::FullRun;
    const QMutexLocker locked(&lock_);
    waiting_.insert(urgency == Urgency::First ? 0 : waiting_.size(), job);
    workers_.tryStart([this] { work(); });
}

bool CompileAhead::prepareFinalCopy(const CopyDraft& draft, const CopyRecipe& recipe) {
    const QMutexLocker locked(&lock_);
    const bool isWaiting = std::ranges::count(waiting_, copyOf(draft), &Job::copy) > 0;
    if (!isWaiting && !taken_.contains(copyOf(draft)))
        waiting_.prepend({&draft.code, draft.kernel, draft.launch, draft.found.names, recipe});
    // At each question, since the last may have come while a worker was ending.
    workers_.tryStart([this] { work(); });
    return compiled_.contains(copyOf(draft));
}

void CompileAhead::take(const CopyDraft& draft) {
    const QMutexLocker locked(&lock_);
    taken_.insert(copyOf(draft));
}

bool CompileAhead::isRunning(const Copy& copy) {
    const QMutexLocker locked(&lock_);
    return running_.contains(copy);
}

void CompileAhead::await(RunContext& context, const CopyDraft& draft) {
    QTimer wakeUp;
    wakeUp.start(pollingMs);
    while (isRunning(copyOf(draft))) {
        if (context.pauseWanted)
            throw Failure(Tr::tr("%1 was cancelled.").arg("ptxas"));
        context.wait();
    }
}

std::optional<CompileAhead::Job> CompileAhead::takeJob() {
    const QMutexLocker locked(&lock_);
    waiting_.removeIf([this](const Job& job) { return taken_.contains(job.copy()); });
    if (waiting_.isEmpty() || isEnding_)
        return std::nullopt;
    taken_.insert(waiting_.first().copy());
    running_.insert(waiting_.first().copy());
    return waiting_.takeFirst();
}

void CompileAhead::work() {
    // The compilers inherit it, and so leave the first turn to the one that is waited for.
    constexpr int niceness = 5;
    setpriority(PRIO_PROCESS, id_t(gettid()), niceness);
    RunContext context;
    QTimer lookForEnd;
    QObject::connect(&lookForEnd, &QTimer::timeout, [&] { context.pauseWanted = isEnding_; });
    lookForEnd.start(pollingMs);
    for (std::optional<Job> job = takeJob(); job; job = takeJob()) {
        // A launch of the kernel would meet the same failure, and tell of it.
        const Result<Done> compiled = attempt([&] {
            const DebugImage& code = *job->code;
            CopyDraft draft{job->launch, code, job->kernel, {}, {job->variables}, {code.survey, job->kernel}};
            job->recipe.amend(draft);
            const CopySource source = draft.finishedWith(job->recipe.finish);
            startFullCopyOf(draft, job->recipe, Urgency::WhenIdle);
            CopyCache cache(context);
            cache.useOneCore();
            cache.codeOf(source);
        });
        const QMutexLocker locked(&lock_);
        running_.erase(job->copy());
        if (compiled)
            compiled_.insert(job->copy());
    }
}

} // namespace warplight
