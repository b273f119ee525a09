#pragma once

#include "widgets/common/pane.h"
#include "widgets/gridwatch/recording_views.h"

#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace warplight {

// One expression on one line, in every thread of a launch. It stays until the next recording, and says when its launch
// is over.
class GridWatchPane : public QWidget {
    Q_OBJECT
public:
    explicit GridWatchPane(Workspace& workspace);
    const Recording& recording() const { return recording_; }

signals:
    void filled();

private:
    QLayout* buildControls();
    void choose(const RecordingPlan& plan);
    void record();
    void onStopped();
    void present(const Recording& recording, const RecordingSummary& summary);
    void showText(const QString& text);
    void stopIn(qint64 index);
    QString whyNotReplay() const;
    void updateButtons();

    Workspace& workspace_;
    Session& session_;
    RecordingPlan plan_;
    Recording recording_;
    RecordingSummary summary_;
    qint64 launch_ = 0; // That was recorded, while it is held.
    bool isRecording_ = false;
    quint64 turn_ = 0;
    QString lastWarning_;
    QLineEdit* expression_ = new QLineEdit;
    QSpinBox* pass_ = new QSpinBox;
    QLineEdit* blocks_ = new QLineEdit;
    QPushButton* record_ = new QPushButton(tr("Record"));
    QPushButton* firstNan_ = new QPushButton(tr("Go to First NaN"));
    QPushButton* export_ = new QPushButton(tr("Export…"));
    QLabel* message_ = messageLabel();
    QLabel* caption_ = plainLabel();
    QLabel* pointed_ = plainLabel();
    QWidget* results_ = new QWidget;
    RecordingMap* map_ = new RecordingMap;
    Histogram* histogram_ = new Histogram;
};

} // namespace warplight
