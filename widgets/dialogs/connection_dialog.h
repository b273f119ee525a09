#pragma once

#include "engine/api/session.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace warplight {

// Edits one named connection. Deletes itself when it closes.
class ConnectionDialog : public QDialog {
    Q_OBJECT
public:
    ConnectionDialog(const Machine& machine, QWidget* parent);
    void accept() override;

signals:
    // With an empty name if it was removed.
    void saved(const QString& name);

private:
    enum Way { Ssh, Command, Listening };

    Machine machine() const;
    void showWay();
    void test();
    void store(const std::optional<Machine>& replacement);

    QString originalName_;
    QFormLayout* form_ = new QFormLayout(this);
    QLineEdit* name_ = new QLineEdit;
    QComboBox* way_ = new QComboBox;
    QLineEdit* where_ = new QLineEdit;
    QLineEdit* keyFile_ = new QLineEdit;
    QLineEdit* monitor_ = new QLineEdit;
    QCheckBox* syncs_ = new QCheckBox(tr("&Synchronize the program and its files before a launch"));
    QLabel* status_;
    Session* session_ = new Session;
};

} // namespace warplight
