#pragma once

#include "widgets/buffer/buffer_loader.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace warplight {

// The file that a buffer is compared with, the tolerance, and the outcome. It is hidden while there is no file.
class CompareBar : public QWidget {
    Q_OBJECT
public:
    CompareBar();

    void chooseFile();
    // Without a signal.
    void forgetFile();
    // An error if a tolerance is not a number.
    Result<ReferenceQuery> query() const;
    void present(const BufferPage& page, bool hasOtherPages);
    void clearOutcome();

signals:
    void changed();
    void worstWanted();

private:
    QString path_;
    QLabel* outcome_;
    QLineEdit* relative_ = new QLineEdit;
    QLineEdit* absolute_ = new QLineEdit;
    QPushButton* worst_ = new QPushButton(tr("Go to the Worst"));
};

} // namespace warplight
