// The `nan` check of kernels that it cannot look inside. It compares the tensors of a launch before and after it.
//
// -inf is how programs mask values, so it is no finding, though the NaN that it leads to is. A NaN or an infinity that
// has been reported explains all those that come of it.
#include "engine/agent/checks/inspection.h"

#include "engine/agent/journal/operation_findings.h"
#include "engine/agent/pools/autograd.h"

#include <bit>
#include <cmath>

namespace warplight::agent {
namespace {

bool hasInfinity(const Contents& contents) {
    return std::isinf(contents.greatest) || std::isinf(contents.least);
}

// Of what the tensors held before a launch.
struct Inputs {
    bool hasAny = false;
    bool hasNan = false;
    bool hasInfinity = false;
    bool hasExplained = false;
};

Inputs inputsOf(const Work& work) {
    Inputs inputs;
    for (const std::shared_ptr<Buffer>& buffer : work.buffers) {
        const Contents& contents = buffer->contents;
        inputs.hasAny |= !contents.isFresh;
        inputs.hasNan |= contents.hasNan;
        inputs.hasInfinity |= hasInfinity(contents);
        inputs.hasExplained |= contents.isExplained;
    }
    return inputs;
}

void takeSummary(Contents& contents, const BufferSummary& summary) {
    contents.isFresh = false;
    contents.hasRange = true;
    contents.hasNan = summary.invertedFirstNan != 0;
    contents.least = std::bit_cast<float>(bitsFromOrdered(~summary.invertedLeast));
    contents.greatest = std::bit_cast<float>(bitsFromOrdered(summary.greatest));
    // It has nothing but NaNs.
    if (contents.least > contents.greatest) {
        contents.hasRange = false;
        contents.least = 0;
        contents.greatest = 0;
    }
    contents.isExplained &= contents.hasNan || hasInfinity(contents);
}

// It writes a value that it is given, or one that comes from nowhere.
bool writesConstants(const Work& work, const Inputs& inputs) {
    const std::string& name = work.kernel->name;
    return !inputs.hasAny || name.find("Fill") != name.npos || name.find("fill") != name.npos;
}

OperationFinding findingFor(const QueuedInspection& inspection, const Buffer& output) {
    OperationFinding finding{.isNote = inspection.isBackward && hasLossScaler(),
                             .sides = {OperationSide{inspection.operation.value(), Touch::Write}},
                             .unreadBuffers = inspection.unreadBuffers,
                             .buffers = NamedBuffers::of(output.described())};
    for (const std::shared_ptr<Buffer>& buffer : inspection.kernels.front()->buffers) {
        const Contents& contents = buffer->contents;
        if (contents.hasRange)
            finding.buffers.add({buffer->described(), 1, contents.least, contents.greatest});
    }
    return finding;
}

// Returns whether it has made a finding or a note.
bool reportNewValues(const QueuedInspection& inspection, const InspectionQueue& queue, const Inputs& inputs) {
    if (inputs.hasNan || inputs.hasExplained || writesConstants(*inspection.kernels.front(), inputs))
        return false;
    for (size_t index = 0; index < inspection.items.size(); ++index) {
        const BufferSummary& summary = queue.summaryOf(inspection.firstTicket + index);
        const bool isNan = summary.invertedFirstNan != 0;
        if (!isNan && (summary.invertedFirstInfinity == 0 || inputs.hasInfinity))
            continue;
        const Buffer& output = *inspection.items[index].buffer;
        OperationFinding finding = findingFor(inspection, output);
        finding.flaw = isNan ? OperationFlaw::NewNan : OperationFlaw::NewInfinity;
        finding.offset = ~(isNan ? summary.invertedFirstNan : summary.invertedFirstInfinity) * output.element.size;
        recordFinding(finding);
        return true;
    }
    return false;
}

} // namespace

void judgeNumbers(const QueuedInspection& inspection, const InspectionQueue& queue) {
    bool explains = false;
    if (inspection.checks & NanCheck) {
        const Inputs inputs = inputsOf(*inspection.kernels.front());
        const bool hasReported = reportNewValues(inspection, queue, inputs);
        // A scaled gradient overflows to -inf as often as to inf.
        explains = hasReported || inputs.hasExplained || (inspection.isBackward && hasLossScaler());
    }
    for (size_t index = 0; index < inspection.items.size(); ++index) {
        const auto& [buffer, steps] = inspection.items[index];
        Contents& contents = buffer->contents;
        if (steps & ClearsGarbage)
            contents.isFresh = true;
        if ((steps & ReadsNumbers) == 0)
            continue;
        const bool wasClean = !contents.hasNan && !hasInfinity(contents);
        contents.isExplained |= explains && wasClean;
        takeSummary(contents, queue.summaryOf(inspection.firstTicket + index));
    }
}

} // namespace warplight::agent
