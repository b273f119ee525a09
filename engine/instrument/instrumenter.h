#pragma once

#include "engine/instrument/checker.h"
#include "engine/instrument/copy_cache.h"
#include "engine/instrument/placement.h"
#include "engine/instrument/probes.h"
#include "engine/instrument/replay.h"
#include "engine/instrument/speed_notes.h"
#include "engine/instrument/traps.h"

namespace warplight {

// Answers the agent's questions with copies of kernels that have the breakpoints' conditions and the checks
// compiled in.
// The debugger's own breakpoint stays set in the original, so a launch that is not redirected is slow, but never
// missed.
class Instrumenter {
public:
    // What a halt at one of the debugger's breakpoints turns out to be.
    enum class Outcome { NotTheAgent, Answered, LaunchEnded, RestoreFailed, InquiryEnded };

    Instrumenter(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, AgentLink& agent,
                 DebugImages& images, Traps& traps, Replay& replay, Checker& checker, Probes& probes,
                 Rebuilder& rebuilder)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), agent_(agent), images_(images),
          traps_(traps), replay_(replay), checker_(checker), probes_(probes), rebuilder_(rebuilder) {}

    // Before each resume: passes changes to the breakpoints on to the agent, and to copies that are running.
    void sync();
    // The same, and the agent asks about each module anew.
    void renew();
    // After the advice to rewind. It spares the rerun the halts for its first questions.
    void answerForRerun();
    Outcome serve(int breakpoint);
    // The agent is loading a copy, and will halt the program before anything runs.
    bool awaitsLoad() const { return awaitsLoad_; }
    // While the program runs.
    bool holdsLaunch() const { return agent_.isPresent() && agent_.replayBox().saving == agent::Saving::Held; }
    void passOnLog() { probes_.log.passOnRows(false); }

private:
    void noteNewConditions(const QList<std::pair<int, Breakpoint>>& plan);
    void answerImage();
    // The image's own, if that is of use, and what has been compiled anew for it.
    QList<const DebugImage*> codeFor(const ImageQuestion& question);
    // For those kernels of the image that run this code.
    void addToAnswer(quint64 serial, const DebugImage& code, ImageAnswer& answer, QList<Placed>& placed) const;
    KernelAnswer answerTo(const KernelQuestion& question);
    void chooseCode(const KernelQuestion& question, const DebugImage& image, const QByteArray& kernel,
                    KernelAnswer& answer);
    // Returns the breakpoints by slot.
    QList<int> plantTraps(ptx::KernelCopy& copy, const QList<Placed>& placed, QList<LogSite>& sites, quint32& probes);
    // For a replay into the past, or a run that looks for a writer. Returns whether it has added anything.
    bool plantInquiry(ptx::KernelCopy& copy, const KernelQuestion& question, const QByteArray& kernel,
                      const QList<Breakpoint>& breakpoints, Traps::Duty& duty, QList<LogSite>& sites);
    // How many warps cuda-gdb can serve in the time that compiling would take, or 0 if compiling is always worth it.
    static quint64 warpsWorthCompiling(const CopySource& source, const ptx::KernelCopy& copy,
                                       const QList<Placed>& placed, bool isReplay);
    void noteObstacle();
    QList<Placed> placedIn(quint64 image, const QByteArray& kernel) const;
    static QList<int> conditionsAmong(const QList<Placed>& placed);

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    AgentLink& agent_;
    DebugImages& images_;
    Traps& traps_;
    Replay& replay_;
    Checker& checker_;
    Probes& probes_;
    Rebuilder& rebuilder_;
    SpeedNotes speed_{debuggee_, breakpoints_};
    CopyCache cache_{debuggee_.context};
    QList<std::pair<int, Breakpoint>> plan_; // By the debugger's number.
    BreakOptions plannedOptions_;
    int plannedRevision_ = 0;
    bool wasCancelled_ = false;
    bool awaitsLoad_ = false;
    bool wasInquiring_ = false;
    QHash<quint64, QList<Placed>> placedByImage_;
    QHash<quint64, QList<ImageVariable>> variablesByImage_; // As the agent has been given them.
};

} // namespace warplight
