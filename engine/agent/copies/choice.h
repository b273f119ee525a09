#pragma once

#include "engine/agent/copies/copies.h"
#include "engine/agent/operations/launch.h"

#include <vector>

// Decides, with the engine, what runs when the program launches a kernel. engine/protocol/mailbox.h tells the protocol.
namespace warplight::agent {

// A variable of the kernel's module that a launch could write.
struct WritableVariable {
    CUdeviceptr address = 0;
    size_t size = 0;
};

struct Choice {
    std::shared_ptr<Copy> copy; // Null for the original. It stays loaded while this is held.
    SavePolicy saves = SavePolicy::Never;
    std::shared_ptr<const std::vector<WritableVariable>> variables;
    uint32_t parameterCount = 0;
    bool mayWait = false; // As in CheckNeeds. It is told even if a dry run is refused.
    bool servesOnlyRaces = false;
};

// Its address is 0 if the driver does not know it.
WritableVariable variableOf(const Image& image, const char* name, bool isManaged);
ImageQuestion questionAbout(const Kernel& kernel);
// As the engine tells them, for a module of the user's own. The caller works as the agent.
std::vector<WritableVariable> variablesWrittenBy(const Launch& launch);

// Whether the engine has any breakpoint.
bool hasPlan();
bool mayHaveCopy(const Kernel& kernel);
Choice choose(const Launch& launch, CopyPurpose purpose = CopyPurpose::Run);
// For a launch that has been saved, so that the engine can answer them in advance.
void writeRerunQuestions(const Launch& launch);
// Once under each plan for each kernel, which may be null for any.
void tellObstacle(Obstacle obstacle, const Kernel* kernel);
// Lets go of the copies of a module that the program unloads.
void forgetChoices(void* imageHandle);

// Has the driver launch with this function.
using StartKernel = std::function<CUresult(CUfunction)>;

// The way of every launch that may get a copy: the engine chooses the code, memory is saved if it asks for that, and
// each pass runs with its probes and checks.
CUresult runLaunch(const Launch& launch, const StartKernel& start);

} // namespace warplight::agent
