#pragma once

#include "engine/api/target.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>

namespace warplight {

// Asks for a job whose ranks are on standby. Deletes itself when it closes.
class JoinDialog : public QDialog {
    Q_OBJECT
public:
    explicit JoinDialog(QWidget* parent);
    void accept() override;

signals:
    void chosen(const warplight::Target& target);

private:
    QLineEdit* slurmJob_ = new QLineEdit;
    QLineEdit* hosts_ = new QLineEdit;
    QLabel* problem_;
};

} // namespace warplight
