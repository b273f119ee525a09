#pragma once

#include "engine/agent/driver/contexts.h"
#include "engine/protocol/dry_run.h"
#include "engine/protocol/inspection.h"

#include <optional>

namespace warplight::agent {

// A stream and some memory of the agent's own, for the dry runs and experiments in one context. One thread uses it at
// a time, and works as the agent.
class Workbench {
public:
    // Of a buffer, only so many bytes are compared.
    static constexpr uint64_t longestWindow = 32 << 20;

    // Null if there is no room for it, or it is still busy with something that was given up.
    static Workbench* ofCurrentContext();

    CUstream stream() const { return stream_; }
    CUdeviceptr dryRun() const { return memory_; }
    // Zeroed for a window of this size. There is one for each side of a pair. 0 if there is no room.
    CUdeviceptr blankMarks(size_t side, uint64_t size);
    // Returns whether all in the stream has ended well, and in time.
    bool finish() const;
    // Returns its result. Nothing if it has failed.
    std::optional<uint64_t> run(MarkJob job) const;

private:
    CUstream stream_ = nullptr;
    CUfunction kernel_ = nullptr;
    CUdeviceptr memory_ = 0;
    CUdeviceptr marks_ = 0;
};

// Whether the program's work has come to its end within a few seconds.
bool awaitProgramsWork();

} // namespace warplight::agent
