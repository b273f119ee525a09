#pragma once

#include "widgets/common/pane.h"
#include "widgets/common/table_model.h"

class QPushButton;
class QStackedWidget;

namespace warplight {

// What the checks have found, by line, and the kernels that they had to leave out. It outlasts the run.
class FindingsPane : public QWidget {
    Q_OBJECT
public:
    explicit FindingsPane(Workspace& workspace);

private:
    QPushButton* addButton(QBoxLayout* bar, const char* name, const QString& text, const std::function<void()>& act);
    void present();
    void showCurrent();
    std::optional<Finding> current() const;
    void ignoreCurrent();

    Workspace& workspace_;
    QTreeView* view_ = new QTreeView;
    TableModel* model_ = new TableModel(this);
    QLabel* summary_;
    QPushButton* other_;
    QPushButton* ignore_;
};

} // namespace warplight
