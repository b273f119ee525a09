#include "engine/gdb/console_settings.h"

#include <QRegularExpression>

namespace warplight {
namespace {

bool canBeKept(const QString& command, const QString& setting) {
    static const QRegularExpression lasting(R"(^\s*(handle\s+\S+\s+\S|skip\s+(-|fi|fu\w*\s+\S)|alias\s))");
    // The project says how the program is started.
    static const QStringList projectsOwn{"args", "cwd", "exec-wrapper", "inferior-tty"};
    return command.contains(lasting) ||
           (!setting.isEmpty() && command.trimmed().startsWith("set ") && !projectsOwn.contains(setting));
}

} // namespace

void ConsoleSettings::beginRun(const QString& program) {
    if (program != program_)
        commands_.clear();
    program_ = program;
}

QString ConsoleSettings::noteWithoutKeeping(const QString& command, const QString& setting) {
    static const QRegularExpression leavesState(
        R"(^\s*(catch|tcatch|tb\w*|rbreak|dprintf|ignore|display|source|python|py|dir\w*|skip|add-symbol-file)\b)"
        R"(|^\s*(un)?set\s+(env|substitute-path|\$))");
    const bool lapses = !setting.isEmpty() || command.contains(leavesState) || canBeKept(command, setting);
    return lapses ? Tr::tr("This lasts only until the program is restarted.") : QString();
}

QString ConsoleSettings::note(const QString& command, const QString& setting) {
    if (!canBeKept(command, setting))
        return noteWithoutKeeping(command, setting);
    commands_.removeAll(command);
    commands_ << command;
    return Tr::tr("This is kept when the program is restarted, until you quit Warplight.");
}

void ConsoleSettings::apply(Debuggee& debuggee) const {
    for (const QString& command : commands_) {
        const Reply reply = debuggee.gdb.tryRun(mi::console(command));
        const QString outcome = reply.ok ? Tr::tr("Set again: %1").arg(command)
                                         : Tr::tr("Could not be set again: %1. %2").arg(command, reply.error());
        debuggee.context.tell(event::ConsoleText{outcome + '\n'});
    }
}

} // namespace warplight
