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
    // A module may have thousands of kernels, of which the program uses a few.
    const qsizetype mostWaiting = qsizetype(3) * workers_.maxThreadCount();
    const QMutexLocker locked(&lock_);
    QByteArrayList names = draft.code.kernelsByDigest.values();
    names.removeIf([&](const QByteArray& name) {
        return taken_.contains({&draft.code, name}) || !draft.code.registersByKernel.contains(name) ||
               !recipe.wants(name);
    });
    std::ranges::sort(names, {},
                      [&](const QByteArray& name) { return std::pair(-commonLengthOf(name, draft.kernel), name); });
    waiting_.removeIf([&](const Job& job) { return job.kernel.first == &draft.code; });
    QList<Job> jobs;
    for (const QByteArray& name : names.mid(0, mostWaiting))
        jobs << Job{{&draft.code, name}, draft.launch, draft.found.names, recipe};
    waiting_ = (jobs + waiting_).mid(0, mostWaiting);
    for (qsizetype count = 0; count < waiting_.size(); ++count)
        workers_.tryStart([this] { work(); });
}

void CompileAhead::take(const DebugImage& code, const QByteArray& kernel) {
    const QMutexLocker locked(&lock_);
    taken_.insert({&code, kernel});
}

bool CompileAhead::isRunning(const Kernel& kernel) {
    const QMutexLocker locked(&lock_);
    return running_.contains(kernel);
}

void CompileAhead::await(RunContext& context, const DebugImage& code, const QByteArray& kernel) {
    QTimer wakeUp;
    wakeUp.start(pollingMs);
    while (isRunning({&code, kernel})) {
        if (context.pauseWanted)
            throw Failure(Tr::tr("%1 was cancelled.").arg("ptxas"));
        context.wait();
    }
}

std::optional<CompileAhead::Job> CompileAhead::takeJob() {
    const QMutexLocker locked(&lock_);
    waiting_.removeIf([this](const Job& job) { return taken_.contains(job.kernel); });
    if (waiting_.isEmpty() || isEnding_)
        return std::nullopt;
    taken_ << waiting_.first().kernel;
    running_ << waiting_.first().kernel;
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
        attempt([&] {
            const auto& [code, kernel] = job->kernel;
            const KernelQuestion launch = guessLaunchOf(*code, kernel, job->launch);
            CopyDraft draft{launch, *code, kernel, {}, {job->variables}, {code->survey, kernel}};
            job->recipe.amend(draft);
            CopyCache(context).codeOf(draft.finishedWith(job->recipe.finish));
        });
        const QMutexLocker locked(&lock_);
        running_.remove(job->kernel);
    }
}

} // namespace warplight
