#pragma once

#include "engine/copies/agent_link.h"
#include "engine/gdb/breakpoint_table.h"

namespace warplight {

// Tells the agent which memory the watches in the copies are to look at.
class Watches {
public:
    Watches(RunContext& context, AgentLink& agent) : context_(context), agent_(agent) {}

    // Gives each data breakpoint on GPU memory a watch, as long as there are enough.
    void follow(const QList<BreakpointEntry>& entries);
    // Throws a Failure if it has none.
    int watchOf(int breakpoint) const;
    // Nothing switches it off.
    void set(int watch, const std::optional<GpuCell>& cell);

private:
    RunContext& context_;
    AgentLink& agent_;
    std::array<int, agent::writerWatch> breakpoints_{};
};

} // namespace warplight
