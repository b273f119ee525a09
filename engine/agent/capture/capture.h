#pragma once

#include "engine/agent/capture/reach.h"

// The launches that a run without a debugger was started for: one to save, one that faults, or those before a failure.
namespace warplight::agent {

// Whether a graph's node with this kernel and number is to run alone, and so to come to the next function.
bool mayBeCaptured(const Kernel& kernel, uint64_t number);
// Around each launch. `run` makes it.
CUresult captureLaunch(const Launch& launch, const std::function<CUresult()>& run);
// Of a node that was wanted, in a graph that cannot be launched in pieces.
void refuseCapture(const Kernel& kernel, uint64_t number);

// The parts of that, each in a file of its own. They work as the agent.

// For as long as a kernel may wait for the host.
CUresult awaitLaunch(CUstream stream);

// engine/protocol/saving.h tells the protocol.
class LaunchSaver {
public:
    explicit LaunchSaver(const Launch& launch) : launch_(launch) {}
    // Returns whether the engine has got all of them.
    bool sendInputs(const SourceOf& sourceOf = std::identity());
    // After the launch.
    void finish(bool hasResult);
    void refuse(SaveObstacle obstacle);

private:
    bool sendImage();
    void describeLaunch(const Work& work);
    SaveObstacle listRegions(const Work& work, const SourceOf& sourceOf);
    bool sendBytes(const SourceOf& sourceOf);

    SaveBox& box_ = mailbox()->save;
    const Launch& launch_;
};

// engine/protocol/causes.h tells of these.
bool keepsOperations();
CUresult keepLaunch(const Launch& launch, const std::function<CUresult()>& run);

} // namespace warplight::agent
