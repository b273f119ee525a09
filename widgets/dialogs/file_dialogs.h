#pragma once

#include <QWidget>
#include <functional>

// These return at once, and call back only if the user chooses something.
namespace warplight {

void askSavePath(QWidget* parent, const QString& title, const QString& suffix,
                 const std::function<void(const QString&)>& chosen);
void askOpenPaths(QWidget* parent, const QString& title, const QString& filter,
                  const std::function<void(const QStringList&)>& chosen, bool several = false);
void askFolder(QWidget* parent, const QString& title, const std::function<void(const QStringList&)>& chosen);

} // namespace warplight
