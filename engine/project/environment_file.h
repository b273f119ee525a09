#pragma once

#include <QStringList>

namespace warplight {

// NAME=VALUE for each assignment in a text as dotenv reads it. Other lines are passed over.
QStringList parseEnvironment(QString text);
// Throws a Failure if the file cannot be read.
QStringList readEnvironmentFile(const QString& path);

} // namespace warplight
