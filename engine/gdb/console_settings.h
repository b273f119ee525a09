#pragma once

#include "engine/gdb/debuggee.h"

namespace warplight {

// What the user has set in the Console. It is set again in each later run of the same program.
class ConsoleSettings {
public:
    // Forgets the settings of any other program.
    void beginRun(const QString& program);
    // Takes a command that has succeeded, and the setting that the debugger says it has changed, if any.
    // Returns what the user should know about how long its effect lasts.
    QString note(const QString& command, const QString& setting);
    bool isEmpty() const { return commands_.isEmpty(); }
    void apply(Debuggee& debuggee) const;

    // For a process whose settings are never kept.
    static QString noteWithoutKeeping(const QString& command, const QString& setting);

private:
    QString program_;
    QStringList commands_;
};

} // namespace warplight
