#pragma once

#include "widgets/buffer/buffer_loader.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace warplight {

// The file or other buffer that a buffer is compared with, the tolerance, and the outcome. It is hidden without one.
class CompareBar : public QWidget {
    Q_OBJECT
public:
    CompareBar();

    void chooseFile();
    void chooseBuffer();
    // Empty unless the reference is a buffer. The query then lacks its path.
    const QString& otherBuffer() const { return expression_; }
    // Without a signal.
    void forgetReference();
    // An error if a tolerance is not a number.
    Result<ReferenceQuery> query() const;
    void present(const BufferPage& page, bool hasOtherPages);
    void clearOutcome();

signals:
    void changed();
    void worstWanted();

private:
    void begin(const QString& path, const QString& expression);
    QString referenceName() const;

    QString path_;
    QString expression_;
    QLabel* outcome_;
    QLineEdit* relative_ = new QLineEdit;
    QLineEdit* absolute_ = new QLineEdit;
    QPushButton* worst_ = new QPushButton(tr("Go to the Worst"));
};

} // namespace warplight
