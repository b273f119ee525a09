#pragma once

#include "engine/api/session.h"

namespace warplight {

// Runs a session's program once more, without a debugger, and leaves that session as it is.
class SideRun : public QObject {
    Q_OBJECT

public:
    explicit SideRun(const Session& main) : main_(main) {}

    // Empty if it can be done for this target.
    static QString whyNot(const Target& target);

    void start(Target target, const RunGoal& goal);
    // No signal follows.
    void cancel();
    bool isUnderWay() const { return isUnderWay_; }

signals:
    void progressed(const QString& text);
    void rebuilt(const warplight::RebuildOutcome& outcome);
    // Each of these ends the run.
    void causesFound(const warplight::Causes& causes);
    void launchSaved(const warplight::SavedLaunch& saved);
    void resultFetched(const warplight::Place& calledAt);
    void ended(const warplight::event::Ended& how);

private:
    void makeSession();

    const Session& main_;
    std::unique_ptr<Session> session_; // Made at the first start.
    bool isUnderWay_ = false;
};

// Of the stop, with the rank that it has happened in.
std::optional<Finding> failureOf(const Stop& stop);

} // namespace warplight
