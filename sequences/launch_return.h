#pragma once

#include "engine/api/session.h"

namespace warplight {

// Leads a new run to the launch, line and thread at which the last one had stopped. It passes over earlier stops at
// breakpoints and checks, which the user has seen then. Any other stop ends the search.
class LaunchReturn : public QObject {
    Q_OBJECT
public:
    explicit LaunchReturn(Session& session);

    // Empty if it can begin at this stop.
    QString whyNot() const;
    // Remembers this stop. Returns what is to be started next.
    Target begin();

signals:
    void failed(const QString& reason);

private:
    struct Origin {
        Stop stop;
        QString kernel; // As it was before the user moved the focus.
        Breakpoint destination;

        qint64 ordinal() const { return stop.replay.choice.value_or(LaunchChoice{}).ordinal; }
    };

    void onStop();
    Breakpoint destinationOfStop() const;
    bool isBefore(const Origin& origin) const;
    bool isAtPlaceOf(const Origin& origin) const;
    void arrive(const Origin& origin);

    Session& session_;
    Origin latest_;
    std::optional<Origin> origin_; // While it is on the way.
};

} // namespace warplight
