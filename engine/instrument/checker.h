#pragma once

#include "engine/instrument/check_sentences.h"
#include "engine/instrument/debug_images.h"

namespace warplight {

// The engine's side of a run with checks, with or without a debugger: which kernels get them, what they have found,
// and what was left unchecked. engine/protocol/checks.h tells the protocol.
class Checker {
public:
    Checker(RunContext& context, const Target& target)
        : context_(context), settings_(target.checks), sources_(target.sources) {}

    bool isOn() const { return !settings_.checks.isEmpty(); }
    QList<QByteArray> kernelsIn(const DebugImage& image) const;
    // Adds the checks to the copy. Nothing if it gets none, and the reason is then kept.
    std::optional<ptx::PlantedChecks> plant(ptx::KernelCopy& copy, const QByteArray& kernel);
    // Whether the finished copy would take minutes to compile with its debug information. It then tells the user so.
    bool forgoesStopsIn(const ptx::KernelCopy& copy, const QByteArray& kernel);
    // The agent is going to load that copy under this number.
    void expect(quint32 copy, const QByteArray& kernel, const ptx::PlantedChecks& planted);
    void refuseImage(quint64 serial, const QString& reason) { imageRefusals_[serial] = reason; }
    void refuseKernel(quint64 digest, const QString& reason) { kernelRefusals_[digest] = reason; }

    // The program has stopped at this failure. `place` is that of the user's innermost frame. Returns nothing if an
    // equal one has been seen, or it is to be ignored.
    std::optional<Finding> takeStop(agent::FindingRecord record, int kernel, const Place& place);
    // While the program lives, so that the buffers are still as the failures have met them.
    void readJournal();
    CheckOutcome outcome(bool isInLaunch = false);

private:
    struct PlantedCopy {
        QByteArray kernel;
        QList<ptx::CheckSite> sites;
    };

    const agent::CheckJournal& journal() const { return context_.history->memory.get()->journal.checks; }
    // Null for a record that makes no sense, or is to be ignored.
    CheckFailure* failureOf(const agent::FindingRecord& record);
    QList<Finding> findings() const;
    QList<NotChecked> notChecked() const;
    QString whyNotAtAll(const History::KernelUse& kernel) const;
    QString summaryOf(const CheckOutcome& outcome, bool isInLaunch) const;

    RunContext& context_;
    CheckSettings settings_;
    const SourceSearch& sources_;
    QHash<quint32, PlantedCopy> copies_;
    QHash<quint64, QString> imageRefusals_;
    QHash<quint64, QString> kernelRefusals_;                   // By digest,
    QHash<quint64, QMap<agent::CheckBit, QString>> omissions_; // as are these, for each kernel that has a copy.
    QList<CheckFailure> failures_;
    QHash<std::pair<quint32, quint32>, qsizetype> failureByCopyAndSite_;
};

// CheckBits.
uint32_t maskOf(const CheckSettings& settings);

} // namespace warplight
