#pragma once

#include <QAction>
#include <QDialog>

class QKeySequenceEdit;
class QLabel;

// The keys that the user has chosen in place of the usual ones. They are kept by the names of the commands.
namespace warplight {

// Once, when all commands have their usual keys.
void applyChosenKeys(const QList<QAction*>& commands);

// Asks for one command's key. Deletes itself when it closes.
class KeyDialog : public QDialog {
    Q_OBJECT
public:
    KeyDialog(QAction& command, QList<QAction*> commands, QWidget* parent);

private:
    void accept() override;
    QAction* otherOwnerOfKey() const;
    void explain();

    QAction& command_;
    QList<QAction*> commands_;
    QKeySequenceEdit* key_;
    QLabel* remark_;
};

} // namespace warplight
