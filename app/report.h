#pragma once

#include "app/launch_report.h"
#include "app/past_report.h"
#include "app/run_report.h"
#include "engine/api/quit_signals.h"

#include <QJsonObject>

namespace warplight {

// Runs to the first stop without a window, prints it, and ends the application with the right status.
class Report : public QObject {
    Q_OBJECT
public:
    explicit Report(Options options);

private:
    void connectStreams();
    void relayInput();
    void passSignal(const ReceivedSignal& signal);
    // In case the program does not end before Warplight is killed.
    void saveInterim(Stop stop);
    void planPause();
    void onStopped();
    void onEnded(const event::Ended& how);
    void checkBreakpoints();
    void saveRecording(const Result<Recording>& recording);
    void gather();
    void gatherWatches();
    void onSettled();
    // Puts in what the session knows of the run, which the search for a writer may then end.
    void conclude() { concludeAt(session_.stop()); }
    void concludeAt(const Stop& stop);
    void addRun(QJsonObject& json, const Stop& stop) const;
    void print();
    QString textOf(const QJsonObject& json) const;
    QString fileFor(const Stop& stop) const;
    // Returns the exit status.
    int deliver(const QString& text) const;
    void fail(const QString& message, int status);

    Options options_;
    Session session_;
    PastReport past_{options_, session_};
    LaunchReport launch_{options_, session_};
    RunReport runs_{options_, session_};
    QJsonObject json_;
    Stop stop_;                                    // That is reported.
    QHash<int, BreakpointState> breakpointStates_; // The session forgets them when the program ends.
    QString output_;
    qint64 droppedBytes_ = 0;
    QSocketNotifier input_{QSocketNotifier::Read};
    int passedSignal_ = 0;
    bool isPausePlanned_ = false;
    bool awaitsStacks_ = false;
    bool recording_ = false;
    bool gathering_ = false;
    bool finished_ = false;
};

QString reportAsText(const QJsonObject& report);
QJsonObject reportAsSarif(const QJsonObject& report);

} // namespace warplight
