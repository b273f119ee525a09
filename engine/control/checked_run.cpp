#include "engine/control/checked_run.h"

#include "engine/api/function_names.h"
#include "engine/history/host_symbols.h"
#include "engine/history/plain_run.h"
#include "engine/instrument/checker.h"
#include "engine/instrument/copy_cache.h"
#include "engine/machine/doctor.h"
#include "engine/machine/files.h"

#include <QTimer>

namespace warplight {
namespace {

using agent::Question;

// Answers the agent as Instrumenter does, but has no breakpoints to serve.
class CheckedRun {
public:
    CheckedRun(RunContext& context, const Target& target) : context_(context), target_(target) {}

    Stop run(const BreakOptions& options) {
        const bool isChild = context_.role == ProcessRole::Child;
        const uint32_t checks = maskOf(target_.checks);
        const QString mailbox = isChild ? agent_.makeMailbox(checks) : QString();
        const QString exports = isChild ? QString() : agent_.install(options, checks);
        if (!agent_.isPresent())
            throw Fatal(Tr::tr("Checks need the agent, which could not be loaded into the program."));
        if (const QList<Check> gpu = checkGpu(); !gpu[0].passed)
            context_.tell(event::Warning{gpu[0].detail + ' ' + gpu[0].fix});
        agent_.announcePlan();
        const auto forget = qScopeGuard([this] { context_.history->symbolize = nullptr; });
        QTimer wakeUp;
        wakeUp.start(2);
        Stop stop =
            isChild ? serveChild(mailbox) : runPlainly(context_, target_, exports, [this](qint64 pid) { serve(pid); });
        return withOutcome(stop);
    }

private:
    Stop withOutcome(Stop stop) {
        stop.checks = checker_.outcome();
        if (const std::optional<Finding> finding = fault())
            stop.checks->findings << *finding;
        if (hasOutlastedRun_)
            for (const QString& check : target_.checks.checks)
                stop.checks->notChecked << NotChecked{
                    NotChecked::anyKernel, check,
                    Tr::tr("A process that uses CUDA has gone on after the program's end.")};
        stop.findings = stop.checks->findings;
        return stop;
    }

    // Only its parent learns how it has ended.
    Stop serveChild(const QString& mailbox) {
        context_.introduce({target_.pid, {}, mailbox});
        context_.tell(event::Running{});
        while (processStatus(target_.pid).value(0, "Z") != "Z") {
            hasOutlastedRun_ = context_.releaseWanted;
            if (hasOutlastedRun_)
                break;
            serve(target_.pid);
            context_.wait();
        }
        return {StopReason::Exited, false, {}, Tr::tr("Ended")};
    }

    void serve(qint64 pid) {
        agent_.follow(pid);
        context_.history->symbolize = [this, pid](const QList<quint64>& addresses) {
            return symbols_.placesOf(pid, addresses);
        };
        if (context_.interimWanted) {
            context_.interimWanted = false;
            context_.tell(event::Interim{withOutcome({})});
        }
        const std::optional<Question> question = agent_.waitingQuestion();
        if (!question)
            return;
        if (question == Question::NewImage)
            answerImage();
        else if (question == Question::NewKernel)
            answerKernel();
        else if (question == Question::Loaded)
            agent_.advise(agent::Advice::UseCopy);
        else if (question == Question::Obstacle)
            checker_.refuseKernel({agent_.obstructedImage(), agent_.obstructedKernel()},
                                  explanationOf(agent_.obstacle()));
        else
            checker_.readJournal();
        agent_.endWait();
    }

    void answerImage() {
        const ImageQuestion question = agent_.imageQuestion();
        const Result<Done> answered = attempt([&] {
            const DebugImage& image = images_.read(question);
            ImageAnswer answer{{}, image.variables};
            for (const QByteArray& kernel : checker_.kernelsIn(image))
                answer.kernelsAndLaunches << std::pair(kernel, 0);
            agent_.answer(answer);
        });
        if (!answered)
            checker_.refuseImage(question.serial, answered.error());
    }

    void answerKernel() {
        const KernelQuestion question = agent_.kernelQuestion();
        const Result<KernelAnswer> answer = attempt([&] { return copyFor(question); });
        if (!answer)
            checker_.refuseKernel({question.image, question.digest}, answer.error());
        agent_.answer(answer.valueOr({}));
    }

    KernelAnswer copyFor(const KernelQuestion& question) {
        const DebugImage* image = images_.find(question.image);
        if (!image)
            return {};
        const QByteArray kernel = image->kernelsByDigest.value(question.digest);
        ptx::KernelCopy copy(image->survey, kernel);
        ptx::requireTarget(copy, question.ptxArchitecture);
        const std::optional<ptx::PlantedChecks> planted = checker_.plant(copy, question.image, kernel);
        if (!planted)
            return {};
        const FoundVariables variables = image->variablesFoundBy(question);
        ptx::prune(copy);
        ptx::redirectVariables(copy, variables.names);
        ptx::finishChecks(copy, *planted, {question.mostThreads, question.registers});
        ptx::hideBitTests(copy);
        ptx::outlineLongFunctions(copy);
        const quint32 number = agent_.offerCopy(cache_.codeFor(kernel, CopySource(copy.program), variables.addresses));
        checker_.expect(number, question.image, kernel, *planted);
        return {agent::Advice::LoadCopy, number, 0, agent::SavePolicy::Never, planted->needs};
    }

    std::optional<Finding> fault() const {
        const agent::CheckJournal& journal = context_.history->memory.get()->journal.checks;
        if (journal.fault == 0)
            return std::nullopt;
        const QString error = cudaErrorName(journal.fault);
        if (journal.faultedLaunch == 0)
            return Finding{"device-exception",
                           Tr::tr("A graph failed with %1. Debug the program to see where.").arg(error)};
        const Launch launch = context_.history->launch(qint64(journal.faultedLaunch));
        return Finding{"device-exception",
                       Tr::tr("Launch %1 of %2, or work before it, failed with %3. Debug the program to see where.")
                           .arg(QString::number(launch.choice.ordinal), shortName(launch.kernel), error),
                       {launch.kernel},
                       std::nullopt,
                       launch.choice};
    }

    RunContext& context_;
    const Target& target_;
    AgentLink agent_{context_, target_, nullptr};
    DebugImages images_{context_, target_, agent_};
    Checker checker_{context_, target_};
    HostSymbols symbols_{context_, target_};
    CopyCache cache_{context_};
    bool hasOutlastedRun_ = false;
};

} // namespace

Stop runChecked(RunContext& context, const Target& target) {
    return CheckedRun(context, target).run(context.newBreakpoints.value_or(command::SetBreakpoints{}).options);
}

} // namespace warplight
