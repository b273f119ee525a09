#include "engine/history/plain_run.h"

#include "engine/api/text.h"
#include "engine/history/history.h"
#include "engine/machine/doctor.h"
#include "engine/machine/files.h"
#include "engine/machine/tools.h"

#include <QDeadlineTimer>

namespace warplight {

Stop runTraced(RunContext& context, const Target& target) {
    if (const Check support = checkTracing(); !support.passed)
        throw Fatal(support.detail + ' ' + support.fix);
    const QString journal = context.scratch.filePath("trace");
    TraceLog& log = context.history->trace;
    log.memory.create(journal);
    if (const QList<Check> gpu = checkGpu(); !gpu[0].passed)
        context.tell(event::Warning{gpu[0].detail + ' ' + gpu[0].fix});

    const QString exports = QString("export CUDA_INJECTION64_PATH=%1 %2=%3 %4=%5\n")
                                .arg(shellQuote(ownLibrary("trace")), agent::traceFileVariable, shellQuote(journal),
                                     agent::cuptiVariable, shellQuote(findCupti()));
    constexpr int newsMs = 200;
    QDeadlineTimer nextNews;
    Stop stop = runPlainly(context, target, exports, [&](qint64) {
        if (!nextNews.hasExpired())
            return;
        context.progress(Tr::tr("Tracing: %L1 events").arg(log.memory.get()->count));
        nextNews.setRemainingTime(newsMs);
    });
    if (const uint32_t problem = log.memory.get()->problem)
        context.tell(event::Warning{Tr::tr("Nothing was traced: CUPTI refused with error %1. Another profiler may be "
                                           "using it, or it may not suit this driver.")
                                        .arg(problem)});
    stop.findings = log.findings();
    return stop;
}

} // namespace warplight
