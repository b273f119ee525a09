#pragma once

#include "engine/api/latest.h"
#include "sequences/side_run.h"

#include <QTemporaryDir>

namespace warplight {

// One of two runs that are compared.
struct RunSource {
    std::optional<Target> target; // Without it, there is only the file.
    QString file;                 // Its fingerprints, if they have been taken already.
    bool isShaken = false;
};

// Leads through the runs that it takes to say where two first differ: those that take their fingerprints, those that
// fetch the two results, and one that finds the writer.
class RunSearch : public QObject {
    Q_OBJECT

public:
    explicit RunSearch(Session& session);

    // Leads to found() or failed(), unless it is cancelled. The second needs a target.
    void begin(const RunSource& first, const RunSource& second, const Tolerances& tolerances);
    // Only keeps the fingerprints of one run. Leads to saved() or failed().
    void save(const Target& target, const QString& file);
    void cancel();
    const std::array<RunSource, 2>& sources() const { return sources_; }
    const RunComparison& comparison() const { return comparison_; }

signals:
    void progressed(const QString& text);
    void found();
    void saved(const QString& file);
    void failed(const QString& reason, bool isBadInput);

private:
    void runToEnd(const Target& target, const FingerprintGoal& goal, const std::function<void()>& next);
    void takeFingerprints();
    void compare();
    void fetch(size_t side);
    void compareResults();
    void findWriter();
    QString resultFile(size_t side) const;

    Session& session_;
    SideRun run_{session_};
    Latest request_{session_};
    std::optional<QTemporaryDir> folder_;
    std::array<RunSource, 2> sources_;
    Tolerances tolerances_;
    RunComparison comparison_;
    RunDifference difference_;
    std::function<void(const event::Ended&)> afterRun_;
};

} // namespace warplight
