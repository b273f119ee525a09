#pragma once

// The agent's end of engine/protocol/job.h.
namespace warplight::agent {

// Whether this process has been started by a launcher on another node than Warplight's, or descends from one that has.
bool isOnOtherNode();
// For the child of a fork.
void detachIfSlurmsWatcher();

} // namespace warplight::agent
