#pragma once

#include "engine/agent/driver/driver.h"

namespace warplight::agent {

// The thread takes no signals, since those are for the program's own.
void startAgentThread(const std::function<void()>& work);

// While one lives, a thread of the agent's repeats the work in the caller's context. There is one such thread for the
// whole run, since a debugger halts the program for each new one. Only one task may live at a time.
class SideTask {
public:
    explicit SideTask(std::function<void()> work);
    ~SideTask();
    SideTask(const SideTask&) = delete;
    SideTask& operator=(const SideTask&) = delete;
};

} // namespace warplight::agent
