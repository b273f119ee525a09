#pragma once

#include "engine/api/buffer.h"

#include <QStringList>

// What a kernel's symbol says about its parameters.
namespace warplight {

// Empty for a name that is not mangled.
QStringList parameterTypesOf(const QString& symbol);
// Of a number's type, or of what a pointer's type points to.
std::optional<Element> elementNamed(QString type);

} // namespace warplight
