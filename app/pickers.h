#pragma once

#include "app/commands.h"
#include "widgets/source/source_tabs.h"

#include <QMainWindow>

namespace warplight {

void pickSourceFile(Workspace& workspace, SourceTabs& sources);
void pickFunction(Workspace& workspace, SourceTabs& sources);
// Every action in the window's menus.
void pickCommand(QMainWindow& window);
void pickCommandForKey(QMainWindow& window, Commands& commands);
// Asks for the editor's command if there is none yet, or if `asks`.
void openInEditor(Workspace& workspace, QWidget* window, const Place& place, bool asks);

} // namespace warplight
