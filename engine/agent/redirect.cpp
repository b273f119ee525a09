#include "engine/agent/redirect.h"

#include "engine/agent/captures.h"
#include "engine/agent/checked_launch.h"
#include "engine/agent/contexts.h"
#include "engine/agent/history.h"
#include "engine/agent/inquiry.h"
#include "engine/agent/other_threads.h"
#include "engine/agent/probes.h"
#include "engine/agent/replay.h"
#include "engine/agent/snapshot.h"
#include "engine/protocol/control_block.h"

#include <pthread.h>
#include <unistd.h>

namespace warplight::agent {
namespace {

// Earlier launches end first, so that the breakpoint which the engine now sets can only be hit by this one.
// Returns whether the host is to wait for that stop.
bool announceChosenLaunch(CUstream stream) {
    const bool runsNow = !isCaptured(stream);
    if (runsNow)
        DRIVER(cuCtxSynchronize)();
    mailbox()->holdsHost = 1;
    askInTurn(Question::ChosenLaunch);
    return runsNow;
}

void awaitChosenStop(CUstream stream) {
    constexpr useconds_t nap = 100;
    while (mailbox()->holdsHost && DRIVER(cuStreamQuery)(stream) == CUDA_ERROR_NOT_READY)
        usleep(nap);
}

void keepDriverLog() {
    // Declared here, since headers before CUDA 12.9 lack it.
    using DumpLogs = CUresult(void* iterator, char* buffer, size_t* size, unsigned flags);
    constexpr size_t mostThatTheDriverHolds = 25600;
    std::string log(mostThatTheDriverHolds, 0);
    size_t size = log.size();
    DriverCaller<DumpLogs>{driverFunction("cuLogsDumpToMemory")}(nullptr, log.data(), &size, 0);
    auto& kept = mailbox()->driverLog;
    const std::string_view text = log.c_str();
    const std::string_view newest = text.substr(text.size() - std::min(text.size(), kept.size() - 1));
    newest.copy(kept.data(), newest.size());
    kept[newest.size()] = 0;
}

// The write takes its turn in the stream, so the control block always tells of the launch that is running.
void tellSkippedLaunch(Copy& copy, uint64_t number, CUstream stream) {
    const std::lock_guard locked(mailboxTurn());
    const uint64_t queue = stream == CU_STREAM_PER_THREAD ? uint64_t(pthread_self()) : uint64_t(stream);
    copy.mixesStreams |= copy.queue.value_or(queue) != queue;
    if (copy.mixesStreams)
        mailbox()->replay.mixesStreams = 1;
    copy.queue = queue;
    if (copy.skippedLaunch == number || mailbox()->replay.mixesStreams)
        return;
    copy.skippedLaunch = number;
    const RelaxedCapture relaxed;
    DRIVER(cuMemcpyHtoDAsync)(copy.control + offsetof(ControlBlock, skippedLaunch), &number, sizeof number, stream);
}

// Returns whether the driver has taken it.
bool launchCopy(const std::shared_ptr<Copy>& copy, const LaunchRequest& request, const KernelArguments& arguments,
                const Pass& pass, const LaunchFunction& launch) {
    constexpr size_t field = offsetof(ControlBlock, recording) + offsetof(RecordingControl, address);
    if (pass.recording)
        DRIVER(cuMemcpyHtoDAsync)(copy->control + field, &pass.recording, sizeof pass.recording, request.stream);
    tellSkippedLaunch(*copy, pass.isSkipped ? request.number : 0, request.stream);
    prepareProbes(*copy, request.number, request.ordinal, request.stream);
    CheckedLaunch checks(pass.isReplay ? CheckedLaunch::Kind::Replay : CheckedLaunch::Kind::Kernel, request.stream,
                         request.number, request.ordinal);
    const bool isPrepared = checks.prepare(request.kernel, copy, arguments);
    const CUresult status =
        isPrepared ? checks.start([&] { return launch(copy->function); }) : CUDA_ERROR_OUT_OF_MEMORY;
    if (status != CUDA_SUCCESS) {
        checks.cancel(status);
        return false;
    }
    finishProbes(*copy, request.stream);
    checks.finish();
    return true;
}

// If the copy's launch fails, the original gives the program the status that it would have had.
Launched launchChoice(const Choice& choice, const LaunchRequest& request, const KernelArguments& arguments,
                      const Pass& pass, CUfunction original, const LaunchFunction& launch) {
    const bool isCopy =
        choice.copy ? asAgent([&] { return launchCopy(choice.copy, request, arguments, pass, launch); }) : false;
    const CUresult status = isCopy ? CUDA_SUCCESS : launch(original);
    if (status != CUDA_SUCCESS)
        return {status, false};
    if (choice.copy && !isCopy)
        tellObstacle(Obstacle::LaunchFailed, &request.kernel);
    const bool isChecked = isCopy && choice.copy->needs.sites > 0;
    if (hasChecks(~0U) && !isChecked && !pass.isReplay && !goesIntoGraph(request.stream))
        countUncheckedLaunch(&request.kernel);
    return {status, isCopy};
}

} // namespace

CUresult launchUnderPlan(LaunchRequest request, const KernelArguments& arguments, CUfunction original,
                         const LaunchFunction& launch) {
    Choice choice = choose(request);
    if (choice.saves == SavePolicy::Never)
        return launchChoice(choice, request, arguments, {}, original, launch).status;
    const ReplayBox& box = mailbox()->replay;
    const bool isWanted = box.wantedOrdinal == request.ordinal && box.wantedKernel == request.kernel.digest;
    const HeldLaunch held{
        .number = request.number,
        .image = request.kernel.image->serial,
        .stream = request.stream,
        .saves = isWanted ? SavePolicy::Always : choice.saves,
        .variables = choice.variables,
        .findPointers = [&] { return possiblePointers(request.kernel, choice, arguments, request.stream); },
        .writeRerunQuestions = [&] { writeRerunQuestions(request); },
        .isWanted = isWanted};
    return launchAndHold(held, [&](const Pass& pass) {
        request.isReplay = pass.isReplay;
        if (pass.isReplay) {
            choice = {};
            choice = choose(request);
        }
        return launchChoice(choice, request, arguments, pass, original, launch);
    });
}

CUresult redirect(CUfunction function, const CUlaunchConfig& configuration, const KernelArguments& arguments,
                  const LaunchFunction& launch) {
    Mailbox* box = mailbox();
    if (!box)
        return launch(function);
    awaitAttach();
    const CallInFlight inFlight;
    noteCurrentContext();
    const std::shared_ptr<Kernel> kernel = kernelOf(function);
    const auto [number, record] = recordLaunch(*kernel, configuration);
    // A debugger may stop inside the launch. Without one, the stack is taken while the GPU already works.
    const bool isDebugged = hasEngine();
    if (isDebugged)
        recordStack(*record);
    else
        dropSavedMemory(); // From before a detach.

    if (isDebugged)
        asAgent([box] { DRIVER(cuCtxGetLimit)(&box->stackLimit, CU_LIMIT_STACK_SIZE); });
    CUstream stream = configuration.hStream;
    const bool isChosen = box->chosenOrdinal == record->ordinal && box->chosenKernel == kernel->digest;
    const bool awaitsStop = isChosen ? asAgent([stream] { return announceChosenLaunch(stream); }) : false;
    const CUresult status = launchUnderPlan({*kernel, stream, record->ordinal, LaunchShape::of(configuration), number},
                                            arguments, function, launch);
    record->status = status;
    if (isDebugged && status != CUDA_SUCCESS)
        asAgent(keepDriverLog);
    if (!isDebugged)
        recordStack(*record);
    if (status == CUDA_SUCCESS && goesIntoGraph(stream)) {
        record->node = capturedNode;
        noteCapturedLaunch(*record);
    }
    if (awaitsStop)
        asAgent([stream] { awaitChosenStop(stream); });
    noteOperation(WriterKind::Launch, {}, number);
    return status;
}

} // namespace warplight::agent
