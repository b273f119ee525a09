// The way of one launch through the agent.
#include "engine/agent/agent.h"

#include <unistd.h>

namespace warplight::agent {
namespace {

// Earlier launches end first, so that the breakpoint which the engine now sets can only be hit by this one.
bool announceIfChosen(const Kernel& kernel, uint64_t ordinal, Handle stream) {
    if (mailbox()->chosenOrdinal != ordinal || mailbox()->chosenKernel != digestOf(kernel.name))
        return false;
    return warplight_agent_work([&] {
        int capturing = 0;
        if (callDriver("cuStreamIsCapturing", stream, &capturing) == 0 && !capturing)
            callDriver("cuCtxSynchronize");
        mailbox()->holdsHost = 1;
        return askInTurn(Question::ChosenLaunch), !capturing;
    });
}

void keepDriverLog() {
    auto& kept = mailbox()->driverLog;
    std::string log(25600, 0); // The most that the driver holds.
    size_t size = log.size();
    warplight_agent_work([&] { return callDriver("cuLogsDumpToMemory", Handle(), log.data(), &size, 0U) == 0; });
    const std::string_view text = log.c_str();
    kept[text.substr(text.size() - std::min(text.size(), kept.size() - 1)).copy(kept.data(), kept.size() - 1)] = 0;
}

} // namespace

Status redirect(Handle kernel, const LaunchConfiguration& configuration, const std::function<Status(Handle)>& launch) {
    const Mailbox* box = mailbox();
    if (!box)
        return launch(kernel);
    const std::shared_ptr<Kernel> known = kernelOf(kernel);
    const auto [number, record] = recordLaunch(known->name, configuration);
    // A debugger may stop inside the launch. Without one, the stack is taken while the GPU already works.
    const bool isDebugged = hasEngine();
    if (isDebugged)
        recordStack(*record);
    else
        dropSavedMemory(); // From before a detach.
    const uint64_t ordinal = record->ordinal;
    const bool isChosen = announceIfChosen(*known, ordinal, configuration.stream);
    const auto launchOnce = [&](const Pass& pass) {
        return launchCopy(*known, ordinal, configuration, pass, launch) ? Launched{0, true}
                                                                        : Launched{launch(kernel), false};
    };
    const std::optional<Watch> watch = watchOf(*known, ordinal, configuration.stream);
    if (!watch)
        noteOtherWork();
    const Status status =
        watch ? launchAndHold(*watch, number, configuration.stream, launchOnce) : launchOnce({}).status;
    record->status = status;
    if (isDebugged && status != 0)
        keepDriverLog();
    if (!isDebugged)
        recordStack(*record);
    if (isChosen)
        warplight_agent_work([&] {
            while (box->holdsHost && callDriver("cuStreamQuery", configuration.stream) == notReady)
                usleep(100);
            return true;
        });
    return status;
}

} // namespace warplight::agent
