#pragma once

#include "engine/gdb/debuggee.h"

namespace warplight {

// Owns the debugger's focus and frame. Both are global state that steps follow, so whoever moves them puts them back.
class Navigator {
public:
    explicit Navigator(Debuggee& debuggee) : debuggee_(debuggee) {}

    const Selection& selection() const { return selection_; }
    const Focus& focus() const { return selection_.focus; }
    const QList<Frame>& frames() const { return frames_; }
    const QList<Kernel>& kernels() const { return kernels_; }

    // Each launch of a graph's node has the same grid number, and cuda-gdb keeps the arguments that it first saw for
    // it.
    bool mayShowOldArguments() const;
    // In one that runs with its variables.
    bool isInTritonKernel() const;

    // Learns where the debugger has stopped. With a frame of -1, selects the user's innermost.
    void arrive(int frame);
    // Learns of a change of focus that a console command has made.
    void follow();
    void select(const Focus& wanted);
    // Shows the faulting instruction, and not the one after it, as the innermost frame of this warp.
    void markFault(const Place& place, quint64 pc);
    void restore();
    void restoreFrame();
    Stacks stacks();
    // Of the host thread in focus.
    QList<Frame> pythonFrames();

    // Runs work that moves the focus.
    template <typename Work>
    auto excursion(Work work) {
        const auto result = attempt(work);
        restore();
        if (!result)
            throw Failure(result.error());
        return *result;
    }

private:
    struct Fault {
        GpuThread thread;
        Place place;
        quint64 pc = 0;
    };

    void adopt(int frame);
    QList<Frame> listFrames(const Focus& focus, const Reply& stack) const;
    void checkExists(const GpuThread& thread) const;

    Debuggee& debuggee_;
    Selection selection_;
    QList<Frame> frames_;
    QList<Kernel> kernels_;
    std::optional<GpuThread> lastGpuThread_;
    std::optional<Fault> fault_;
    QHash<std::pair<int, qint64>, quint32> graphChangesWhenFirstSeen_; // By device and grid.
    QString hardwareFocus_; // Quicker to switch to than block and thread, which cuda-gdb searches the GPU for.
};

QString focusCommand(const GpuThread& thread);
QString listFramesCommand();
Dim3 dim3From(const mi::Value& value);

} // namespace warplight
