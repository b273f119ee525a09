#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace warplight {

// What there is to do when nothing is being debugged: each action as a large button, with its tooltip below its name.
class StartPage : public QScrollArea {
    Q_OBJECT
public:
    StartPage(const QList<QAction*>& beginnings, const QList<QAction*>& demos);
    void setRecentProjects(const QStringList& paths);

signals:
    void projectChosen(const QString& path);

private:
    QVBoxLayout* recent_;
};

} // namespace warplight
