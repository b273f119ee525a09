#include "engine/control/instrumenter.h"

#include "engine/api/signal_names.h"
#include "engine/triton/triton_kernels.h"

namespace warplight {

void Instrumenter::sync() {
    Plan plan{{}, breakpoints_.options(), rebuilder_.revision(), probes_.writerFinder.isRunning()};
    for (const BreakpointEntry& entry : breakpoints_.entries())
        if (isPlanned(entry))
            plan.breakpoints[entry.number] = entry.wanted;
    replay_.setOptions(plan.options);
    probes_.watches.follow(breakpoints_.entries());
    traps_.arm();
    if (plan != plan_ || wasCancelled_) {
        if (!plan.breakpoints.isEmpty())
            copies_.noteNewConditions(plan_.breakpoints.keys());
        plan_ = plan;
        wasCancelled_ = false;
        const bool hasChecks = !debuggee_.target.checks.checks.isEmpty();
        const bool changesCode = rebuilder_.isActive() || debuggee_.target.goal.fault;
        if (plan.breakpoints.isEmpty() && !hasChecks && !plan.findsWriter && !changesCode)
            agent_.withdrawPlan();
        else
            agent_.announcePlan();
    }
    prepareProgram();
    agent_.letRun();
}

void Instrumenter::prepareProgram() {
    if (debuggee_.context.role != ProcessRole::Alone)
        agent_.followForks(breakpoints_.mayStopInHostCode());
    const auto mayBeTritons = [](const BreakpointEntry& entry) {
        return isPlanned(entry) && triton::TritonKernels::mayBeInOne(entry.wanted);
    };
    agent_.describeTritonKernels(std::ranges::any_of(breakpoints_.entries(), mayBeTritons));
}

QString Instrumenter::failedCall() const {
    return QString::fromUtf8(agent_.lateBox().failedCall.description.data());
}

bool Instrumenter::takeRepeatedSignal(const QString& name) {
    const uint32_t repeated = agent_.isPresent() ? std::exchange(agent_.lateBox().repeatedSignal, 0) : 0;
    return repeated != 0 && name == nameOfSignal(int(repeated));
}

void Instrumenter::renew() {
    sync();
    traps_.forgetTracer();
    agent_.announcePlan();
}

void Instrumenter::answerForRerun() {
    pipeline_.answerForRerun();
    wasCancelled_ |= debuggee_.context.pauseWanted;
}

std::optional<agent::Question> Instrumenter::serve(int breakpoint) {
    const std::optional<agent::Question> question = agent_.questionAt(breakpoint);
    if (question) {
        pipeline_.answer(*question);
        wasCancelled_ |= debuggee_.context.pauseWanted;
    }
    return question;
}

} // namespace warplight
