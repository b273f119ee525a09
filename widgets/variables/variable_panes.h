#pragma once

#include "widgets/common/pane.h"
#include "widgets/variables/variable_view.h"

namespace warplight {

class LocalsPane : public Pane {
    Q_OBJECT
public:
    explicit LocalsPane(Workspace& workspace);

private:
    void refresh() override;

    VariableView* view_;
};

class WatchPane : public Pane {
    Q_OBJECT
public:
    explicit WatchPane(Workspace& workspace);

private:
    void refresh() override;
    void showNotStopped(const QString& why) override;
    void rename(int row, const QString& expression);

    VariableView* view_;
    QStringList shown_;
};

} // namespace warplight
