#include "sequences/launch_export.h"

#include "engine/api/function_names.h"

#include <QLocale>

namespace warplight {

QString describe(const SavedLaunch& saved) {
    if (!saved.error.isEmpty())
        return LaunchExport::tr("The launch has not been saved. %1").arg(saved.error);
    return LaunchExport::tr("The launch of %1 is in %2 (%3). The file holds the program's data and source.")
        .arg(shortName(saved.kernel), saved.file, QLocale().formattedDataSize(saved.bytes));
}

LaunchExport::LaunchExport(Session& session) : session_(session) {
    connect(&session, &Session::launchSaved, this, &LaunchExport::finished);
    connect(&run_, &SideRun::launchSaved, this, &LaunchExport::finished);
    connect(&run_, &SideRun::progressed, this, &LaunchExport::progressed);
    connect(&run_, &SideRun::ended, this, &LaunchExport::onEnded);
}

QString LaunchExport::whyNot(const Session& session) {
    const Stop& stop = session.stop();
    if (session.isStopped() && stop.replay.isPossible)
        return {};
    if (session.state() == State::Running || (!stop.failure() && !stop.replay.choice))
        return tr("Stop in a kernel first, or choose a launch in the Launches pane.");
    return SideRun::whyNot(session.target());
}

void LaunchExport::savePresent(const QString& file) {
    const Stop& stop = session_.stop();
    const std::optional<Finding> failure = failureOf(stop);
    // A replay would have to run the launch to its end, and so into its fault.
    if (failure && SideRun::whyNot(session_.target()).isEmpty())
        return save(session_.target(), failure->launches, file);
    if (stop.replay.isPossible)
        return session_.resume({.motion = Motion::SaveLaunch, .file = file});
    const LaunchChoice launch = stop.replay.choice.value_or(LaunchChoice{});
    file_ = file;
    findsFault_ = false;
    run_.start(session_.target(), {.save = SaveGoal{file, {.rank = stop.process.rank}, launch.symbol, launch.ordinal}});
}

void LaunchExport::save(const Target& target, const LaunchSpan& launches, const QString& file) {
    target_ = target;
    file_ = file;
    findsFault_ = launches.first != launches.last;
    run_.start(target_, findsFault_ ? RunGoal{.findsFault = true} : RunGoal{.save = SaveGoal{file, launches}});
}

void LaunchExport::cancel() {
    run_.cancel();
}

void LaunchExport::onEnded(const event::Ended& how) {
    const std::optional<Finding> failure = how.exit && findsFault_ ? how.exit->failure() : std::nullopt;
    findsFault_ = false;
    if (failure)
        return run_.start(target_, {.save = SaveGoal{file_, failure->launches}});
    emit finished(
        {.file = file_,
         .error = how.exit ? tr("A second run has ended before it came to that launch (%1).").arg(how.exit->description)
                           : how.failure});
}

} // namespace warplight
