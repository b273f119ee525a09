#pragma once

#include "sequences/side_run.h"

namespace warplight {

// Saves a launch to a file: from the memory that a replay keeps, or else in another run.
class LaunchExport : public QObject {
    Q_OBJECT

public:
    explicit LaunchExport(Session& session);

    // Empty if the launch of the stop or of the failure can be saved.
    static QString whyNot(const Session& session);

    // These lead to finished(), unless they are cancelled.
    void savePresent(const QString& file);
    void save(const Target& target, const LaunchSpan& launches, const QString& file);
    void cancel();

signals:
    void progressed(const QString& text);
    void finished(const warplight::SavedLaunch& saved);

private:
    void onEnded(const event::Ended& how);

    Session& session_;
    SideRun run_{session_};
    Target target_;
    QString file_;
    bool findsFault_ = false;
};

// For the user, once it is there.
QString describe(const SavedLaunch& saved);

} // namespace warplight
