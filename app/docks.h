#pragma once

#include "app/layouts.h"
#include "widgets/common/workspace.h"

namespace warplight {

// The panes around the source view, and when each comes to the front.
class Docks : public QMainWindow {
    Q_OBJECT
public:
    Docks(Workspace& workspace, QWidget* sources, bool keepsLayout);
    ~Docks() override;

    const QList<QDockWidget*>& all() const { return docks_; }
    void reveal(const QString& name) { layouts_.reveal(name); }
    // The same, and moves the keyboard there.
    void enter(const QString& name);
    void resetLayout() { layouts_.reset(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void add(const char* name, const QString& title, QWidget* pane);
    void showOutputBetweenRuns(const Session& session);
    void followSide(const Session& session);
    QDockWidget* dock(const QString& name) const;
    QWidget* paneOf(const QString& name) const;

    QList<QDockWidget*> docks_;
    Layouts layouts_;
    bool hasLogged_ = false;
    bool arranged_ = false;
    bool outputStandsIn_ = false;
};

} // namespace warplight
