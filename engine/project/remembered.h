#pragma once

#include "engine/project/project.h"

// What the user has set up for a program that has no project of its own. It is kept in the format of a project file.
namespace warplight {

QString memoryFileOf(const QString& program);
// As a project without a file.
std::optional<Project> rememberedProject(const QString& program);

} // namespace warplight
