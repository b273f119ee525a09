#pragma once

#include <QString>

namespace warplight {

// Replaces the file whole, or throws a Failure and leaves it as it was.
void writeFile(const QString& path, const QByteArray& contents);

} // namespace warplight
