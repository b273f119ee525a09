#pragma once

#include "engine/instrument/check_coverage.h"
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
    std::optional<ptx::PlantedChecks> plant(ptx::KernelCopy& copy, quint64 image, const QByteArray& kernel);
    // Whether the finished copy would take minutes to compile with its debug information. It then tells the user so.
    bool forgoesStopsIn(const ptx::KernelCopy& copy, const QByteArray& kernel);
    // The agent is going to load that copy under this number.
    void expect(quint32 copy, quint64 image, const QByteArray& kernel, const ptx::PlantedChecks& planted);
    void refuseImage(quint64 serial, const QString& reason) { omissions_.images[serial] = reason; }
    void refuseKernel(KernelInImage kernel, const QString& reason) { omissions_.kernels[kernel] = reason; }

    // The program has stopped at this failure. `place` is that of the user's innermost frame. Returns nothing if an
    // equal one has been seen, or it is to be ignored.
    std::optional<Finding> takeStop(agent::FindingRecord record, int kernel, const Place& place);
    // While the program lives, so that the buffers are still as the failures have met them.
    void readJournal();
    // Without its summary, which only the Family can give.
    CheckOutcome outcome();

private:
    struct PlantedCopy {
        QByteArray kernel;
        QList<ptx::CheckSite> sites;
    };

    const agent::CheckJournal& journal() const { return context_.history->memory.get()->journal.checks; }
    // Null for a record that makes no sense, or is to be ignored.
    CheckFailure* failureOf(const agent::FindingRecord& record);
    QList<Finding> findings() const;
    QStringList remarks() const;

    RunContext& context_;
    CheckSettings settings_;
    const SourceSearch& sources_;
    QHash<quint32, PlantedCopy> copies_;
    Omissions omissions_;
    QList<CheckFailure> failures_;
    QHash<std::pair<quint32, quint32>, qsizetype> failureByCopyAndSite_;
};

} // namespace warplight
