#pragma once

#include "engine/causes/warp_flow.h"
#include "engine/copies/copy_feature.h"

namespace warplight {

// The engine's end of engine/protocol/causes.h: it gives the agent its orders, and makes the copies that they need.
class KeptRun : public CopyFeature {
public:
    struct Replayed {
        bool hasTrace = false; // If not, `refusal` says why, and nothing else is known unless the original has run.
        QString refusal;
        bool isOptimised = false;
        QString file; // That the kernel is in, if it has lines.
        quint64 bitsBefore = 0;
        quint64 bitsAfter = 0;
        std::optional<quint64> firstFailure;
        QList<agent::FlowWrite> writes;
        bool hasAllWrites = true;
        QList<bool> isWhole; // For each traced thread.
        std::shared_ptr<WarpFlow> flow;
    };

    // `awaitOrder` lets the agent go on, and returns when it asks for its next order.
    KeptRun(RunContext& context, AgentLink& agent, std::function<void()> awaitOrder)
        : context_(context), agent_(agent), awaitOrder_(std::move(awaitOrder)) {}

    // Before the program starts.
    void begin(const LaunchSpan& suspects);
    // The launch at which the agent has asked first.
    agent::KeptOperation current() const { return agent_.causeBox().operation; }
    agent::KeptOperation find(agent::CauseOrder order, quint64 before, quint64 address);
    // Throws a Failure if the driver does not run it to its end.
    Replayed replay(const agent::KeptOperation& launch, agent::FlowRequest request, bool takesOriginal = false);
    void letGo() { agent_.causeBox().order = agent::CauseOrder::GoOn; }

    bool needsOptimisedCode() const override { return isOn_; }
    void select(KernelSelection& selection) override;
    void amend(CopyDraft& draft) override;
    void finish(CopyDraft& draft) override;
    void expect(const CopyDraft& draft) override;
    void hear(agent::Question /*question*/) override {}
    void refuseImage(const ImageQuestion& question, const QString& reason) override {
        imageRefusals_[question.serial] = reason;
    }
    void refuseKernel(const CopyRefusal& refusal) override { kernelRefusals_[refusal.digest] = refusal.reason; }

private:
    struct TracedCopy {
        const DebugImage* code = nullptr;
        QList<ptx::FlowSite> sites;
    };

    QString refusalOf(const agent::KeptOperation& launch) const;
    std::shared_ptr<WarpFlow> flowOf(const TracedCopy& copy, const agent::FlowRequest& request, qint64 launch) const;

    RunContext& context_;
    AgentLink& agent_;
    std::function<void()> awaitOrder_;
    bool isOn_ = false;
    QList<ptx::FlowSite> draftSites_;
    QHash<quint32, TracedCopy> copies_;
    QHash<quint64, QString> imageRefusals_;
    QHash<quint64, QString> kernelRefusals_;
};

} // namespace warplight
