#pragma once

#include "widgets/common/workspace.h"

#include <QMainWindow>

namespace warplight {

// The panes around the source view. Their layout can be kept between runs.
class Docks : public QMainWindow {
    Q_OBJECT
public:
    Docks(Workspace& workspace, QWidget* sources, bool keepsLayout);
    ~Docks() override;

    const QList<QDockWidget*>& all() const { return docks_; }
    void reveal(const QString& name);
    // The same, and moves the keyboard there.
    void enter(const QString& name);
    void resetLayout();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void add(const char* name, const QString& title, QWidget* pane);
    void showOutputBetweenRuns(const Session& session);
    void placeNewDocks(const QByteArray& stored);
    QDockWidget* dock(const QString& name) const;
    QWidget* paneOf(const QString& name) const;

    QList<QDockWidget*> docks_;
    bool keepsLayout_;
    bool arranged_ = false;
    bool outputStandsIn_ = false;
};

} // namespace warplight
