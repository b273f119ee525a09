#pragma once

#include "widgets/source/source_tabs.h"

#include <QMainWindow>

namespace warplight {

void pickSourceFile(Session& session, SourceTabs& sources);
void pickFunction(Session& session, SourceTabs& sources);
// Every action in the window's menus.
void pickCommand(QMainWindow& window);
// Asks for the editor's command if there is none yet, or if `asks`.
void openInEditor(Workspace& workspace, QWidget* window, const Place& place, bool asks);

} // namespace warplight
