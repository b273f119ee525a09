#pragma once

#include "engine/checking/check_coverage.h"
#include "engine/checking/check_sentences.h"
#include "engine/copies/copy_feature.h"

namespace warplight {

// The engine's side of a run with checks, with or without a debugger: which kernels get them, what they have found,
// and what was left unchecked. engine/protocol/checks.h tells the protocol.
class Checker : public CopyFeature {
public:
    Checker(RunContext& context, const Target& target) : context_(context), settings_(target.checks), target_(target) {}

    bool isOn() const { return !settings_.checks.isEmpty(); }

    bool needsOptimisedCode() const override { return isOn(); }
    bool servesDryRuns() const override { return true; }
    void select(KernelSelection& selection) override;
    void plan(CopyDraft& draft) override;
    void amend(CopyDraft& draft) override;
    void finish(CopyDraft& draft) override;
    std::optional<CopyRecipe> recipe() const override;
    void expect(const CopyDraft& draft) override;
    void hear(agent::Question question) override;
    void refuseImage(const ImageQuestion& question, const QString& reason) override {
        omissions_.images[question.serial] = reason;
    }
    void refuseKernel(const CopyRefusal& refusal) override {
        omissions_.kernels[{refusal.image, refusal.digest}] = refusal.reason;
    }

    // The program has stopped at this failure. `place` is that of the user's innermost frame. Returns nothing if an
    // equal one has been seen, or it is to be ignored.
    std::optional<Finding> takeStop(agent::FindingRecord record, int kernel, const Place& place);
    // The first of those between kernels that the program has not stopped for. The others then count as shown too.
    std::optional<Finding> takeNewFinding();
    // Whether the `order` check may have closed this address to the host.
    bool mayGuard(quint64 address) const;
    // Without its summary, which only the Family can give.
    CheckOutcome outcome(bool isOver);

private:
    struct CheckedCopy {
        QByteArray kernel;
        QList<ptx::CheckSite> sites;
        bool usesClocks = false;
    };

    struct OperationFailure {
        Finding finding;
        bool isNote = false;
        bool isFault = false;
        bool isLeftOut = false; // By the project's settings.
        bool isShown = false;
    };

    const agent::CheckJournal& journal() const { return context_.history->memory.get()->journal.checks; }
    // Null for a record that makes no sense, or is to be ignored.
    CheckFailure* failureOf(const agent::FindingRecord& record);
    std::optional<Place> placeOfSite(quint32 copy, quint32 site) const;
    void amendForDryRun(CopyDraft& draft);
    void readOperationFindings();
    std::optional<Finding> takeStopAtRace(const agent::Evidence& evidence, int kernel);
    bool covers(const QByteArray& kernel) const;
    // While the program lives, so that the buffers are still as the failures have met them.
    void readJournal();
    // Without a debugger, which would have stopped at it.
    std::optional<Finding> fault() const;
    QList<Finding> findings() const;
    QStringList remarks(const CheckOutcome& outcome) const;

    RunContext& context_;
    CheckSettings settings_;
    const Target& target_;
    QHash<quint32, CheckedCopy> copies_;
    Omissions omissions_;
    QList<CheckFailure> failures_;
    QList<OperationFailure> operationFailures_; // One for each in the journal.
    bool isEnding_ = false;                     // Or out of memory. Only then can a buffer be called never used again.
    QHash<std::pair<quint32, quint32>, qsizetype> failureByCopyAndSite_;
};

} // namespace warplight
