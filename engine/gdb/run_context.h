#pragma once

#include "engine/api/messages.h"
#include "engine/machine/program_streams.h"
#include "engine/machine/scratch_folder.h"

#include <QAbstractEventDispatcher>

namespace warplight {

class ConsoleSettings;
class History;
namespace agent {
struct Shared;
}

// The user ended the run. Unwinds whatever the engine was waiting for.
struct Aborted : std::exception {};

// A process's part in a run. engine/protocol/family.h tells how a child comes in.
enum class ProcessRole { Alone, First, Child };

// The first process tells its terminal as soon as it exists. A child tells its mailbox once it may go on.
struct Introduction {
    qint64 pid = 0;
    QString terminal;
    QString mailbox;
};

// Whom a run reports to.
class RunListener {
public:
    virtual ~RunListener() = default;
    virtual void tell(const Event& event) = 0;
    virtual void introduce(const Introduction& introduction) = 0;
    // The debugger is ready to attach. Returns whether the process has been left for it with SIGSTOP.
    virtual bool handOverProcess() { return false; }
};

// Engine code is sequential and blocks its own thread. While it waits, commands still arrive and leave their mark here.
struct RunContext {
    RunListener* listener = nullptr;
    ProcessRole role = ProcessRole::Alone;
    std::shared_ptr<History> history;
    const agent::Shared* agentMemory = nullptr; // The history's, once the process is known to have the agent.
    ConsoleSettings* consoleSettings = nullptr; // Only for a process that Warplight launches.
    ScratchFolder scratch;
    std::unique_ptr<ProgramStreams> streams; // Only for a program that Warplight starts.
    bool abortWanted = false;
    bool killWanted = false;
    bool pauseWanted = false;
    bool interimWanted = false;
    bool releaseWanted = false;
    bool moving = false;        // From a resume until the stop that the user sees.
    bool targetRunning = false; // Within that, while the target really runs.
    std::optional<command::SetBreakpoints> newBreakpoints;
    std::optional<QString> sourceLine;
    quint64 awaitedCompile = 0; // Every process of a run hears each answer.
    std::optional<command::Compiled> compiled;

    // Returns after any event, and at least ten times a second.
    void wait() const {
        if (!abortWanted)
            QAbstractEventDispatcher::instance()->processEvents(QEventLoop::WaitForMoreEvents);
        if (abortWanted)
            throw Aborted();
    }

    void tell(const Event& event) const { listener->tell(event); }
    void progress(const QString& text) const { tell(event::Progress{text}); }
};

} // namespace warplight
