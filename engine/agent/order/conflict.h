#pragma once

#include "engine/agent/order/dry_runs.h"

namespace warplight::agent {

// One of the two operations that are compared.
struct Party {
    const Work& work;
    DryRuns::Data data = DryRuns::Data::Changed;
    bool endsAtWait = false;
};

struct Conflict {
    enum class Kind {
        Unknown,
        None,
        NeitherWrites, // As an experiment has shown. It would show the same again.
        Possible,      // Both change the same bytes, perhaps atomically.
        Proven
    };

    Kind kind = Kind::Unknown;
    uint64_t address = 0; // 0 if it is not known.
    std::array<Touch, 2> touches{};
    std::array<DryRuns::Access, 2> accesses{};
    bool neededExperiment = false;
};

// Whether the two touch a byte of the buffer in ways that race. The caller works as the agent, and no other does this.
Conflict findConflict(const Party& first, const Party& second, const Buffer& buffer);

} // namespace warplight::agent
