#pragma once

#include "widgets/common/table_model.h"
#include "widgets/help/manual_search.h"

#include <QDialog>
#include <QLineEdit>
#include <QTreeView>

class QTextBrowser;

namespace warplight {

// The pages of docs/, which are built into the program. It can stay open beside the main window.
class ManualWindow : public QDialog {
    Q_OBJECT
public:
    // Opens the parent's one such window at a page, such as "keys.md".
    static void showPage(QWidget* parent, const QString& page);

private:
    explicit ManualWindow(QWidget* parent);
    QStringList soughtWords() const;
    void search();
    void showResult(const QModelIndex& row);

    QTextBrowser* browser_;
    QLineEdit* sought_ = new QLineEdit;
    QTreeView* results_ = new QTreeView;
    TableModel* model_ = new TableModel(this);
    QList<ManualPassage> found_;
};

} // namespace warplight
