#pragma once

#include "engine/gdb/debuggee.h"
#include "engine/history/history.h"

namespace warplight {

// The engine's end of the memory that it shares with the agent in the target.
class AgentLink {
public:
    explicit AgentLink(Debuggee& debuggee) : debuggee_(debuggee) {}
    ~AgentLink();

    // Returns the shell code that preloads the agent, or nothing if it is not installed.
    QString install(const BreakOptions& options);
    // To the agent of a process that was started with --standby, if it has one.
    void join(qint64 pid);
    void follow(qint64 pid);
    // Null without an agent.
    agent::Mailbox* mailbox() const;
    // From now on the program halts whenever the agent has a question.
    void listen();
    bool isAsking(int breakpoint) const { return breakpoint != 0 && breakpoint == askBreakpoint_; }
    QString pathOf(const char* file) const { return debuggee_.context.scratch.path() + file; }

private:
    void introduce();

    Debuggee& debuggee_;
    int askBreakpoint_ = 0;
};

} // namespace warplight
