#pragma once

#include "engine/traps/placement.h"
#include "engine/traps/speed_notes.h"
#include "engine/traps/traps.h"
#include "engine/traps/watches.h"

namespace warplight {

// Compiles conditions, logpoints and data breakpoints into copies, and has Traps keep track of each loaded copy.
// The debugger's own breakpoint stays set in the original, so a launch that is not redirected is slow, but never
// missed.
class BreakpointCopies : public CopyFeature {
public:
    BreakpointCopies(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, AgentLink& agent,
                     DebugImages& images, Traps& traps, Watches& watches)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), agent_(agent), images_(images),
          traps_(traps), watches_(watches) {}

    // The breakpoints have changed. `known` are the numbers of those that the agent knew before.
    void noteNewConditions(const QList<int>& known);

    bool needsOptimisedCode() const override;
    void select(KernelSelection& selection) override;
    void amend(CopyDraft& draft) override;
    bool answerEarly(CopyDraft& draft, const CopySource& source) override;
    void expect(const CopyDraft& draft) override;
    void hear(agent::Question question) override;
    void refuseImage(const ImageQuestion& question, const QString& reason) override;
    void refuseKernel(const CopyRefusal& refusal) override;

private:
    void warnAbout(const ImageQuestion& question);
    void insert(const PlacedBreakpoint& breakpoint, CopyDraft& draft);
    void addGatesIfWanted(CopyDraft& draft);
    QList<PlacedBreakpoint> placedIn(quint64 image, const QByteArray& kernel) const;
    // The numbers of those that need a copy.
    QList<int> conditionsIn(quint64 image, const QByteArray& kernel) const;

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    AgentLink& agent_;
    DebugImages& images_;
    Traps& traps_;
    Watches& watches_;
    SpeedNotes speed_{debuggee_, breakpoints_};
    QHash<quint64, QList<PlacedBreakpoint>> placedByImage_;
};

} // namespace warplight
