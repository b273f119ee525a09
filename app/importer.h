#pragma once

#include "app/launcher.h"

// These ask where it is, list what is in it, and open the user's choice as a project.
namespace warplight {

void chooseCMakeBuild(Launcher& launcher, QWidget* window);
void openCMakeBuild(Launcher& launcher, QWidget* window, const QString& directory);
void chooseLaunchJson(Launcher& launcher, QWidget* window);
void openLaunchJson(Launcher& launcher, QWidget* window, const QString& path);

} // namespace warplight
