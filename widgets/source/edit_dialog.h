#pragma once

#include "widgets/common/workspace.h"

#include <QDialog>

class QDialogButtonBox;
class QLabel;
class QPlainTextEdit;

namespace warplight {

// For a small fix. The source's own view stays as the running code was built, so the file is edited in this.
// Deletes itself when it closes.
class EditDialog : public QDialog {
    Q_OBJECT
public:
    EditDialog(Workspace& workspace, const Place& place, QWidget* parent);

signals:
    void replayWanted();

private:
    void load(const Result<MachineFile>& file, int line);
    QByteArray contents() const;
    void save(bool replays);
    void finishSaving(const Result<std::optional<QByteArray>>& outcome, bool replays);
    void reject() override;

    QString path_;
    QByteArray onDisk_; // As it was last seen.
    bool hasOutsideEdit_ = false;
    bool hasByteOrderMark_ = false;
    bool hasCarriageReturns_ = false;
    bool hasWarnedOfLoss_ = false;
    QPlainTextEdit* text_;
    QLabel* remark_;
    QDialogButtonBox* buttons_;
    QList<QPushButton*> saveButtons_;
};

} // namespace warplight
