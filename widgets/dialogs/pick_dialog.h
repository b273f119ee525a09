#pragma once

#include "widgets/common/table_model.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace warplight {

// Picks one item of a list by typing part of it. Deletes itself when it closes.
class PickDialog : public QDialog {
    Q_OBJECT
public:
    struct Item {
        QString text;
        QString detail;
        QString obstacle; // Why it cannot be picked.
        std::function<void()> pick;
    };

    PickDialog(const QString& title, QWidget* parent);
    void setItems(const QList<Item>& items);
    // While there are none.
    void setStatus(const QString& text, bool isWaiting);

private:
    Item current() const;
    void goToRow(int row);
    void pick();

    QList<Item> items_;
    TableModel* model_ = new TableModel(this);
    QSortFilterProxyModel* matching_ = new QSortFilterProxyModel(this);
    QTreeView* list_ = new QTreeView;
    QLabel* status_;
    QWidget* busy_;
};

} // namespace warplight
