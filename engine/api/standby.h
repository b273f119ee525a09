#pragma once

#include <QStringList>

namespace warplight {

// Replaces this process by the program, with the agent and no debugger. Returns only to say why it could not.
QString becomeStandby(const QString& program, const QStringList& arguments);

} // namespace warplight
