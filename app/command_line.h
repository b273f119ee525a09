#pragma once

#include "engine/api/machine.h"
#include "engine/api/recording.h"
#include "engine/api/stop.h"
#include "engine/project/project.h"

namespace warplight {

enum class Mode { Window, Report, Doctor, Print, Standby, CopyMonitor, Adapter };
enum class ReportFormat { Text, Json, Sarif };

struct Options {
    Mode mode = Mode::Window;
    QString text; // For Mode::Print: the help or the version.
    ReportFormat format = ReportFormat::Text;
    QString screenshot;
    QString reportFile;       // With %p and %r still in it.
    QStringList savedReports; // To open in the window.
    Project project;
    QList<Breakpoint> breakpoints;
    QStringList watches;
    std::optional<Target> target; // What to start at once.
    std::optional<RecordingPlan> recording;
    QString recordingFile;
    std::optional<std::chrono::milliseconds> pauseAfter;
    int stepsBack = 0;
    QStringList histories;
    QString whoWrote;
    QString runToCompareWith;
    bool runsTwice = false;
    bool shakes = false;
    Tolerances tolerances;
    bool asksWhy = false;
    QString failingLaunchFile; // Where to save the launch that fails.
    QString debugger;
    Machine machine;

    QStringList sourceDirectories;
    std::optional<Dim3> block;
    std::optional<Dim3> thread;
};

constexpr int exitFailed = 1;
constexpr int exitBadUsage = 2;
constexpr int exitWithFindings = 3;

// The first argument is the program's own name.
Result<Options> parseCommandLine(const QStringList& arguments);
// Where --block and --thread point at this stop; nothing if neither was given.
std::optional<Focus> requestedFocus(const Options& options, const Stop& stop, const Focus& present);
// To standard output. Returns the exit status, which is 0 only if all of it was written.
int printResult(const QString& text);
// One line on standard error.
void complain(const QString& message);

} // namespace warplight
