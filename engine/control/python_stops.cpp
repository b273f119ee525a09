#include "engine/control/python_stops.h"

#include "engine/machine/files.h"
#include "engine/machine/processes.h"

#include <csignal>

namespace warplight {

using python::Message;

QString PythonStops::messageFile() const {
    return debuggee_.target.pythonFolder + '/' + QString::number(debuggee_.pid);
}

const BreakpointEntry* PythonStops::entryWith(int id) const {
    const auto isIt = [id](const BreakpointEntry& entry) {
        return entry.wanted.id == id && entry.number != 0 && entry.wanted.enabled && entry.wanted.mayBePythons();
    };
    const auto found = std::ranges::find_if(breakpoints_.entries(), isIt);
    return found == breakpoints_.entries().end() ? nullptr : &*found;
}

void PythonStops::sync() {
    QList<Breakpoint> wanted;
    for (const BreakpointEntry& entry : breakpoints_.entries())
        if (entry.wanted.mayBePythons())
            wanted << entry.wanted;
    const bool isNews = wanted != known_ && !isAtLine_ && !debuggee_.target.pythonFolder.isEmpty();
    if (isNews && catchesSignal(debuggee_.pid, python::reloadSignal))
        tgkill(pid_t(debuggee_.pid), pid_t(debuggee_.pid), python::reloadSignal);
    known_ = wanted;
}

void PythonStops::noteBoundWithoutDebugger() {
    for (const QByteArray& id : contentsOf(messageFile() + "-bound").split(' '))
        if (const BreakpointEntry* entry = entryWith(id.toInt()))
            breakpoints_.noteBoundInPython(entry->number);
}

void PythonStops::forgetStop() {
    isAtLine_ = false;
    focus_.forget();
}

bool PythonStops::isMessage(const Halt& halt) {
    return halt.signalName == QString("SIG%1").arg(python::messageSignal);
}

bool PythonStops::take(Halt& halt) {
    const std::optional<Message> message = Message::parse(contentsOf(messageFile()));
    if (!message)
        return false;
    switch (message->kind) {
    case Message::Kind::Bound:
        for (const int id : message->ids)
            if (const BreakpointEntry* entry = entryWith(id))
                breakpoints_.noteBoundInPython(entry->number);
        return false;
    case Message::Kind::Line:
    case Message::Kind::Step:
        return takeLine(*message, halt);
    default:
        return takeException(*message, halt);
    }
}

bool PythonStops::takeLine(const Message& message, Halt& halt) {
    isAtLine_ = true;
    focus_.setListedFrames(message.frames, 0);
    halt = {};
    for (const int id : message.ids) {
        const BreakpointEntry* entry = entryWith(id);
        const int number = entry ? entry->number : 0;
        breakpoints_.noteBoundInPython(number);
        const bool counts = breakpoints_.countHit(number);
        if (counts && entry->wanted.isLogpoint())
            logger_.record(BreakpointEntry(*entry), message.frames.value(0).place);
        else if (counts)
            halt = {Halt::Kind::Breakpoint, number};
    }
    if (!message.text.isEmpty())
        debuggee_.context.tell(
            event::Warning{Tr::tr("The breakpoint's condition could not be evaluated: %1").arg(message.text)});
    // The hooks do not hear of it when another stop cuts their step short.
    return !halt.isArrival() || (message.kind == Message::Kind::Step && isStepping_);
}

bool PythonStops::takeException(const Message& message, Halt& halt) {
    if (!breakpoints_.options().pythonExceptions || message.frames.isEmpty())
        return false;
    focus_.setListedFrames(message.frames, usersFrame(message.frames));
    const bool isOfTest = message.kind == Message::Kind::FailedTest;
    const Place place = focus_.selection().frame.place;
    halt = {.kind = Halt::Kind::PythonException,
            .description = isOfTest ? Tr::tr("A test has failed") : Tr::tr("Uncaught exception")};
    const QString sentence = isOfTest ? Tr::tr("A test has failed at %1 with “%2”.")
                                      : Tr::tr("Nothing has caught “%2”, which was raised at %1.");
    constexpr int mostLines = 4;
    const QString text = message.text.section('\n', 0, mostLines - 1, QString::SectionSkipEmpty).simplified();
    halt.finding = {isOfTest ? "failed-test" : "uncaught-exception", sentence.arg(place.toString(), text), place};
    return true;
}

bool PythonStops::beginMotion(Motion motion) {
    isStepping_ =
        focus_.isInListedThread() && (motion == Motion::Over || motion == Motion::Into || motion == Motion::Out);
    if (isStepping_ && !isAtLine_)
        throw Failure(Tr::tr("The exception has left these frames, so there is no next line. Continue to go on."));
    if (isStepping_)
        writeFile(messageFile(), motion == Motion::Out ? "out" : "over");
    return isStepping_;
}

} // namespace warplight
