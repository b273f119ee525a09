#pragma once

#include "engine/project/project.h"

#include <QFileInfo>
#include <QSettings>

// The project files and programs that were last used, newest first.
namespace warplight::recent {

inline QStringList paths() {
    return QSettings().value("recentProjects").toStringList();
}

inline void add(const QString& path) {
    constexpr qsizetype kept = 6;
    QStringList all = QStringList{path} + paths();
    all.removeDuplicates();
    QSettings().setValue("recentProjects", all.mid(0, kept));
}

inline QString lastProgram() {
    for (const QString& path : paths())
        if (QFileInfo::exists(memoryFileOf(path)))
            return path;
    return {};
}

} // namespace warplight::recent
