#pragma once

#include "engine/copies/agent_link.h"
#include "engine/runs/run_file.h"

namespace warplight {

// The engine's end of engine/protocol/fingerprints.h. Each function throws a Fatal if the file cannot be written.
class RunKeeper {
public:
    // Before the program starts.
    RunKeeper(RunContext& context, AgentLink& agent, FingerprintGoal goal);

    // Once the program has started. Until then, an earlier file of that name stays as it is.
    void begin();
    void hear(agent::Question question);
    // Once the process has ended.
    void finish(bool isWhole);

private:
    void takeFingerprints();

    RunContext& context_;
    AgentLink& agent_;
    FingerprintGoal goal_;
    std::optional<RunFileWriter> file_; // A launcher's child may be the one that uses the GPU.
    QSet<quint32> writtenNames_;
};

} // namespace warplight
