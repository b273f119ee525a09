#pragma once

#include "engine/copies/debug_images.h"
#include "engine/ptx/passes/probes.h"

namespace warplight {

// Has a replay count, record or trap at the statements of some threads. One copy of the kernel serves all of that.
class StatementTracer {
public:
    struct Request {
        GpuThread thread; // The first.
        int threads = 1;
        qint64 recordUntil = 0; // So many statements are recorded, or the newest part of them.
        qint64 stopBefore = -1; // A statement.
    };
    static constexpr qint64 everything = UINT32_MAX;

    StatementTracer(AgentLink& agent, DebugImages& images) : agent_(agent), images_(images) {}

    // For the held launch. Throws a Failure if its kernel cannot be traced.
    void prepare(const Launch& launch);
    // Adds these parts of locals to what later records hold. Returns whether any is new.
    bool follow(const QStringList& elements, const Launch& launch);
    void want(const std::optional<Request>& request) { request_ = request; }
    GpuThread firstThread() const { return request_.value_or(Request{}).thread; }
    qint64 recordingSize() const;
    // Does nothing, and gives nothing, unless a request stands.
    std::optional<agent::TracerControl> amend(ptx::KernelCopy& copy, const QList<Breakpoint>& breakpoints,
                                              QList<LogSite>& sites) const;
    // After the replay. `counts` has one for each thread. Throws a Failure if nothing was recorded.
    QList<Past> collect(const QList<quint32>& counts) const;

private:
    qint64 rowsOfAThread() const;

    AgentLink& agent_;
    DebugImages& images_;
    std::pair<const DebugImage*, QString> preparedKernel_;
    QStringList elements_;
    Past layout_;
    Dim3 block_;
    std::optional<Request> request_;
};

} // namespace warplight
