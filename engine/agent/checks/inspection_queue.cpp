#include "engine/agent/checks/inspection_queue.h"

#include "engine/agent/memory/shadow_memory.h"

#include <sys/mman.h>

namespace warplight::agent {
namespace {

constexpr size_t ringSize = summaryCount * sizeof(BufferSummary);

InspectedBuffer describe(const QueuedInspection::Item& item) {
    const Buffer& buffer = *item.buffer;
    return {buffer.address, buffer.size, buffer.patternSize(), item.steps, buffer.element};
}

} // namespace

InspectionQueue::InspectionQueue()
    : context_(currentContext()), contextId_(currentContextId()),
      summaries_(static_cast<BufferSummary*>(
          mmap(nullptr, ringSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    const RelaxedCapture relaxed;
    CUresult status = DRIVER(cuMemHostRegister)(summaries_, ringSize, CU_MEMHOSTREGISTER_DEVICEMAP);
    if (status == CUDA_SUCCESS)
        status = DRIVER(cuMemHostGetDevicePointer)(&results_, summaries_, 0);
    // Now, since loading might have to wait for a kernel of the program's that in turn waits for the host.
    kernel_ = status == CUDA_SUCCESS ? ownKernels().inspect : nullptr;
    CUstream stream = nullptr;
    if (kernel_)
        DRIVER(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING);
    if (!stream)
        return;
    sums_ = allocateForChecks(ringSize, stream);
    probe_ = eventAfter(stream);
    DRIVER(cuStreamSynchronize)(stream);
    DRIVER(cuStreamDestroy)(stream);
}

InspectionQueue::~InspectionQueue() {
    munmap(summaries_, ringSize);
}

bool InspectionQueue::hasRoomFor(size_t buffers) const {
    const uint64_t oldest = waiting.empty() ? nextTicket_ : waiting.front().firstTicket;
    return nextTicket_ - oldest + buffers < summaryCount;
}

CUresult InspectionQueue::launch(const QueuedInspection& inspection, size_t first, CUstream stream) const {
    Inspection table{sums_, results_, inspection.firstTicket + first};
    const size_t count = std::min(table.buffers.size(), inspection.items.size() - first);
    uint32_t blocks = 1;
    for (size_t index = 0; index < count; ++index) {
        table.buffers[index] = describe(inspection.items[first + index]);
        blocks = std::max(blocks, Inspection::blocksFor(table.buffers[index]));
    }
    void* parameter = &table;
    return DRIVER(cuLaunchKernel)(kernel_, blocks, unsigned(count), 1U, Inspection::threads, 1U, 1U, 0U, stream,
                                  &parameter, nullptr);
}

uint64_t InspectionQueue::add(QueuedInspection inspection, CUstream stream) {
    constexpr size_t buffersOfALaunch = std::tuple_size_v<decltype(Inspection::buffers)>;
    if (!hasRoomFor(inspection.items.size() + 1))
        return 0;
    inspection.firstTicket = nextTicket_;
    for (; nextTicket_ <= inspection.lastTicket(); ++nextTicket_)
        summaries_[nextTicket_ % summaryCount] = {};
    CUresult status = CUDA_SUCCESS;
    if (inspection.items.empty()) {
        const CUdeviceptr summary = results_ + inspection.firstTicket % summaryCount * sizeof(BufferSummary);
        status = DRIVER(cuStreamWriteValue32)(stream, summary + offsetof(BufferSummary, isDone), 1, 0);
    }
    for (size_t first = 0; first < inspection.items.size() && status == CUDA_SUCCESS; first += buffersOfALaunch)
        status = launch(inspection, first, stream);
    // After a fault it stays undone, which tells where the stream has stopped.
    if (status != CUDA_SUCCESS && !isFault(status))
        return 0;
    waiting.push_back(std::move(inspection));
    return waiting.back().lastTicket();
}

bool InspectionQueue::isDone(uint64_t ticket) const {
    if (waiting.empty() || ticket < waiting.front().firstTicket)
        return true;
    return __atomic_load_n(&summaryOf(ticket).isDone, __ATOMIC_ACQUIRE) != 0;
}

bool InspectionQueue::isDone(const QueuedInspection& inspection) const {
    for (uint64_t ticket = inspection.firstTicket; ticket <= inspection.lastTicket(); ++ticket)
        if (!isDone(ticket))
            return false;
    return true;
}

} // namespace warplight::agent
