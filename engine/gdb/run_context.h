#pragma once

#include "engine/api/messages.h"
#include "engine/machine/program_streams.h"
#include "engine/machine/scratch_folder.h"

#include <QAbstractEventDispatcher>
#include <functional>

namespace warplight {

class ConsoleSettings;
class History;

// The user ended the run. Unwinds whatever the engine was waiting for.
struct Aborted : std::exception {};

// The run cannot go on.
struct Fatal : std::exception {
    explicit Fatal(QString text, bool isBadInput = false) : message(std::move(text)), badInput(isBadInput) {}
    QString message;
    bool badInput;
};

// A process's part in a run. engine/protocol/family.h tells how a child comes in.
enum class ProcessRole { Alone, First, Child };

// The first process tells its terminal as soon as it exists. A child tells its mailbox once it may go on.
struct Introduction {
    qint64 pid = 0;
    QString terminal;
    QString mailbox;
};

// Engine code is sequential and blocks its own thread. While it waits, commands still arrive and leave their mark here.
struct RunContext {
    std::function<void(Event)> tell;
    std::function<void(const Introduction&)> introduce;
    ProcessRole role = ProcessRole::Alone;
    std::shared_ptr<History> history;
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

    // Returns after any event, and at least ten times a second.
    void wait() const {
        if (!abortWanted)
            QAbstractEventDispatcher::instance()->processEvents(QEventLoop::WaitForMoreEvents);
        if (abortWanted)
            throw Aborted();
    }

    void progress(const QString& text) const { tell(event::Progress{text}); }
};

} // namespace warplight
