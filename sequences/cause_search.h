#pragma once

#include "sequences/side_run.h"

namespace warplight {

// Leads through the runs that it takes to answer Why?
class CauseSearch : public QObject {
    Q_OBJECT

public:
    explicit CauseSearch(const Session& session);

    // Empty if it can begin at the session's stop or end.
    static QString whyNot(const Session& session);

    // These lead to found(), unless they are cancelled.
    void begin(const Finding& failure);
    void choose(const CauseChoice& choice);
    void repeat();
    void cancel() { run_.cancel(); }

    bool isUnderWay() const { return run_.isUnderWay(); }
    const Causes& causes() const { return causes_; }
    // Of a run that stops at that step. Nothing if no thread and line are known for it.
    std::optional<Target> targetFor(const CauseStep& step) const;

signals:
    void progressed(const QString& text);
    void found();

private:
    void take(const Causes& causes);

    const Session& session_;
    SideRun run_{session_};
    Target target_;
    CauseQuery query_;
    Causes causes_;
    QStringList rebuiltFiles_;
};

} // namespace warplight
