#pragma once

#include "engine/api/session.h"

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QTimer>

namespace warplight {

// Always says whether the program runs, why it stopped, where the focus is, and who a step would move.
class StatusLine : public QStatusBar {
    Q_OBJECT
public:
    explicit StatusLine(Session& session);

    // For a change that the session does not announce.
    void describe();

private:
    QString stateText() const;
    QString scopeText() const;

    Session& session_;
    QLabel* state_;
    QLabel* scope_;
    QProgressBar* busy_ = new QProgressBar;
    QTimer patience_;
    int ticksWaited_ = 0;
};

} // namespace warplight
