#include "engine/control/backend.h"

#include "engine/causes/cause_finder.h"
#include "engine/checking/checker.h"
#include "engine/copies/copy_pipeline.h"
#include "engine/history/host_symbols.h"
#include "engine/history/plain_run.h"
#include "engine/machine/doctor.h"
#include "engine/machine/files.h"
#include "engine/rebuild/command_finder.h"
#include "engine/runs/run_keeper.h"

#include <QTimer>

namespace warplight {
namespace {

class CheckedRun {
public:
    CheckedRun(RunContext& context, const Target& target) : context_(context), target_(target) {}

    Stop run(const BreakOptions& options) {
        const bool isChild = context_.role == ProcessRole::Child;
        const uint32_t checks = maskOf(target_.checks) | (target_.goal.followsBuffers() ? agent::followsBuffers : 0);
        const QString mailbox = isChild ? agent_.makeMailbox(checks) : QString();
        const QString exports = isChild ? QString() : agent_.install(options, checks);
        if (!agent_.isPresent())
            throw Fatal(Tr::tr("Checks need the agent, which could not be loaded into the program."));
        if (const QList<Check> gpu = checkGpu(); !gpu[0].passed)
            context_.tell(event::Warning{gpu[0].detail + ' ' + gpu[0].fix});
        beginGoal(target_.goal);
        const auto forget = qScopeGuard([this] { context_.history->symbolize = nullptr; });
        QTimer wakeUp;
        wakeUp.start(2);
        Stop stop =
            isChild ? serveChild(mailbox) : runPlainly(context_, target_, exports, [this](qint64 pid) { serve(pid); });
        if (keeper_)
            keeper_->finish(stop.exitCode == 0);
        return withOutcome(stop);
    }

private:
    void beginGoal(const RunGoal& goal) {
        agent_.saveBox().findsFault = goal.findsFault;
        if (goal.save)
            saving_.begin(*goal.save);
        if (goal.fingerprints)
            keeper_.emplace(context_, agent_, *goal.fingerprints);
        if (goal.causes) {
            images_.substitutes = {&rebuilder_};
            causes_.emplace(
                context_, agent_, kept_, *goal.causes, [this](const QString& file) { return rebuild(file); },
                [this](const QString& kernel) { return sourceOf(kernel); });
            causes_->begin();
        }
        if (checker_.isOn() || goal.causes)
            agent_.announcePlan();
    }

    bool rebuild(const QString& file) {
        const int revision = rebuilder_.revision();
        rebuilder_.rebuild(file, std::nullopt);
        agent_.announcePlan();
        return rebuilder_.revision() != revision;
    }

    QString sourceOf(const QString& kernel) {
        const auto find = [&] {
            return findSourceOfKernel(context_, {target_.program, pid_}, target_.rebuild, kernel);
        };
        if (!sourcesOfKernels_.contains(kernel))
            sourcesOfKernels_[kernel] = attempt(find).valueOr({}).value_or(QString());
        return sourcesOfKernels_[kernel];
    }

    // The agent asks other questions while it carries out an order.
    void awaitOrder() {
        agent_.endWait();
        while (agent_.waitingQuestion() != agent::Question::CauseOrder) {
            if (processStatus(pid_).value(0, "Z") == "Z")
                throw Failure(Tr::tr("The program has ended during the search."));
            answer();
            if (!agent_.waitingQuestion())
                context_.wait();
        }
    }

    void answer() {
        const std::optional<agent::Question> question = agent_.waitingQuestion();
        if (!question || question == agent::Question::CauseOrder)
            return;
        pipeline_.answer(*question);
        if (keeper_)
            keeper_->hear(*question);
        if (question == agent::Question::WriterQueryEnded && causes_)
            causes_->takeLastWriter();
        agent_.endWait();
    }

    Stop withOutcome(Stop stop) {
        stop.checks = checker_.outcome(stop.reason == StopReason::Exited);
        if (hasOutlivedRun_)
            for (const QString& check : target_.checks.checks)
                stop.checks->notChecked << NotChecked{
                    NotChecked::anyKernel, check,
                    Tr::tr("A process that uses CUDA has gone on after the program's end.")};
        stop.findings = stop.checks->findings;
        return stop;
    }

    // Only its parent learns how it has ended.
    Stop serveChild(const QString& mailbox) {
        context_.listener->introduce({target_.process.pid, {}, mailbox});
        context_.tell(event::Running{});
        while (processStatus(target_.process.pid).value(0, "Z") != "Z") {
            hasOutlivedRun_ = context_.releaseWanted;
            if (hasOutlivedRun_)
                break;
            serve(target_.process.pid);
            context_.wait();
        }
        return {StopReason::Exited, false, {}, Tr::tr("Ended")};
    }

    void serve(qint64 pid) {
        if (keeper_ && pid_ == 0)
            keeper_->begin();
        pid_ = pid;
        agent_.follow(pid);
        context_.history->symbolize = [this, pid](const QList<quint64>& addresses) {
            return symbols_.placesOf(pid, addresses);
        };
        if (context_.interimWanted) {
            context_.interimWanted = false;
            context_.tell(event::Interim{withOutcome({})});
        }
        answer();
        if (causes_ && agent_.waitingQuestion() == agent::Question::CauseOrder) {
            causes_->search();
            agent_.endWait();
        }
    }

    RunContext& context_;
    const Target& target_;
    AgentLink agent_{context_, target_, nullptr};
    DebugImages images_{context_, target_, agent_};
    Checker checker_{context_, target_};
    HostSymbols symbols_{context_, target_};
    qint64 pid_ = 0;
    Rebuilder rebuilder_{context_, target_, pid_, agent_, images_};
    KeptRun kept_{context_, agent_, [this] { awaitOrder(); }};
    LaunchSaving saving_{context_, target_, agent_, images_};
    CopyPipeline pipeline_{context_, agent_, images_, {&rebuilder_, &kept_, &checker_, &saving_}};
    std::optional<CauseFinder> causes_;
    std::optional<RunKeeper> keeper_;
    QHash<QString, QString> sourcesOfKernels_;
    bool hasOutlivedRun_ = false;
};

} // namespace

Stop runChecked(RunContext& context, const Target& target) {
    return CheckedRun(context, target).run(context.newBreakpoints.value_or(command::SetBreakpoints{}).options);
}

} // namespace warplight
