#pragma once

#include "engine/control/replayer.h"

namespace warplight {

// The motions that run the held launch with other code, and tell what that does to its buffers.
class Comparer {
public:
    Comparer(Debuggee& debuggee, AgentLink& agent, DebugImages& images, Rebuilder& rebuilder, Replay& replay,
             Replayer& replayer)
        : debuggee_(debuggee), agent_(agent), images_(images), rebuilder_(rebuilder), replay_(replay),
          replayer_(replayer) {}

    // Throws a Failure, before anything has moved, if it cannot be done.
    Halt move(Motion motion, const ReplayState& state);

private:
    struct Buffer {
        QString name;
        Element element = Element::U32;
        bool isOutput = false;
    };

    // Returns nothing if the launch is at its end after all of it.
    std::optional<Halt> runAndCompare(Differences::Cause cause);
    // One for each saved range.
    QList<Buffer> describeBuffers();
    void tell(Differences differences, const QList<Buffer>& buffers);

    Debuggee& debuggee_;
    AgentLink& agent_;
    DebugImages& images_;
    Rebuilder& rebuilder_;
    Replay& replay_;
    Replayer& replayer_;
};

} // namespace warplight
