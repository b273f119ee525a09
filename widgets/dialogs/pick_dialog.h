#pragma once

#include "widgets/common/table_model.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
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
    QString text() const { return filter_->text().trimmed(); }
    void setItems(const QList<Item>& items);
    // While there are none.
    void setStatus(const QString& text, bool isWaiting);

signals:
    void typed();

private:
    void showMatching();
    Item current() const;
    void goToRow(int row);
    void pick();

    QList<Item> items_;
    QList<Item> matching_; // The best match first.
    TableModel* model_ = new TableModel(this);
    QLineEdit* filter_ = new QLineEdit;
    QTreeView* list_ = new QTreeView;
    QLabel* status_;
    QWidget* busy_;
};

} // namespace warplight
