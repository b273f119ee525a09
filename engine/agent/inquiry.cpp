#include "engine/agent/inquiry.h"

#include "engine/agent/contexts.h"
#include "engine/agent/history.h"

#include <optional>

namespace warplight::agent {
namespace {

// Nothing if a kernel does not end, as one that waits for the host.
std::optional<uint64_t> settledValueAt(const Watch& watch) {
    uint64_t value = 0;
    const size_t size = std::min<size_t>(watch.size, sizeof value);
    const bool isRead = awaitCurrentContext(std::chrono::seconds(mailbox()->replay.patience)) &&
                        readFromGpu(reinterpret_cast<char*>(&value), watch.address, size, CU_STREAM_PER_THREAD);
    return isRead ? std::optional(value) : std::nullopt;
}

std::optional<uint64_t> lastValue;

void observe(WriterKind kind, WrittenRange certain, uint64_t firstLaunch, uint32_t stack) {
    ProbeBox& box = mailbox()->probes;
    const Watch watch = box.watches[inquiryWatch];
    const std::optional<uint64_t> value = settledValueAt(watch);
    if (!value)
        return;
    const bool isCertain = watch.address - certain.start < certain.size;
    const bool hasChanged = lastValue && *lastValue != *value;
    lastValue = value;
    if (!isCertain && !hasChanged)
        return;
    box.writers[box.writerCount % box.writers.size()] = {kind, stack, firstLaunch, shared()->journal.launchCount,
                                                         *value};
    ++box.writerCount;
}

} // namespace

void noteFirstValue() {
    const ProbeBox& box = mailbox()->probes;
    if (box.inquiryEnd != 0 && box.watches[inquiryWatch].address != 0 && !lastValue && !isCapturing())
        lastValue = asAgent([&box] { return settledValueAt(box.watches[inquiryWatch]); });
}

void noteOperation(WriterKind kind, WrittenRange certain, uint64_t firstLaunch) {
    Mailbox* box = mailbox();
    if (!box)
        return;
    const uint64_t count = __atomic_add_fetch(&box->probes.operations, 1, __ATOMIC_RELAXED);
    if (box->probes.inquiryEnd == 0)
        return;
    const uint32_t stack = currentStack(shared()->journal);
    const std::lock_guard locked(mailboxTurn());
    // Waiting would spoil a capture.
    if (box->probes.watches[inquiryWatch].address != 0 && !isCapturing())
        asAgent([&] { observe(kind, certain, firstLaunch, stack); });
    if (count == box->probes.inquiryEnd)
        ask(Question::InquiryEnded);
}

} // namespace warplight::agent
