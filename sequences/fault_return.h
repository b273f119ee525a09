#pragma once

#include "engine/api/session.h"

namespace warplight {

// After a fault, the GPU runs nothing more for a process. This starts the program again, and stops the same thread
// just before its fault, in a launch that can be replayed.
class FaultReturn : public QObject {
    Q_OBJECT

public:
    explicit FaultReturn(Session& session);

    static bool isPossible(const Session& session);

    // Calls back at that stop. Where the present one is no such fault, it calls back at once.
    void thenDo(const std::function<void()>& work);
    bool isUnderWay() const { return bool(work_); }

signals:
    void failed(const QString& reason);

private:
    void onStop();

    Session& session_;
    std::function<void()> work_;
};

} // namespace warplight
