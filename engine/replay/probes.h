#pragma once

#include "engine/copies/copy_feature.h"
#include "engine/replay/statement_tracer.h"
#include "engine/replay/writer_finder.h"

namespace warplight {

// The engine's ends of what engine/protocol/probes.h describes.
struct Probes : CopyFeature {
    Probes(Debuggee& debuggee, AgentLink& agent, DebugImages& images)
        : log(debuggee, agent), watches(debuggee.context, agent), writerFinder(debuggee.context, agent, watches, log),
          tracer(agent, images) {}

    void select(KernelSelection& selection) override;
    // For a replay into the past, or a run that looks for a writer.
    void amend(CopyDraft& draft) override;
    void expect(const CopyDraft& draft) override { log.expect(draft.answer.copy, draft.logSites); }
    void hear(agent::Question question) override;

    GpuLogReader log;
    Watches watches;
    WriterFinder writerFinder;
    StatementTracer tracer;
};

} // namespace warplight
