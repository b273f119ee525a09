#pragma once

#include "engine/python/frame_reader.h"

namespace warplight::python {

// Which of a host thread's Python frames is in focus. The debugger knows nothing of that.
class PythonFocus {
public:
    PythonFocus(Debuggee& debuggee, Navigator& navigator, MemoryReader& memory)
        : debuggee_(debuggee), navigator_(navigator), memory_(memory) {}

    // When the program runs.
    void forget();
    // The hooks have stopped the thread in focus, and have listed its frames, or those that an exception has left.
    void setListedFrames(const QList<Frame>& frames, int chosen);
    bool isInListedThread() const;
    // After the Navigator has moved. With -1 for both frames, Python is chosen if none of the user's compiled code is
    // nearer.
    void select(int hostFrame, int pythonFrame);

    // The Navigator's, with the Python frame in place of the host's.
    Selection selection() const;
    void amend(Stacks& stacks) const;
    // Null unless a Python frame is in focus.
    FrameReader* reader();
    // Throws a Failure if the release of Python is not known.
    const Objects& objects();
    // Of all threads, whatever is in focus. Each has the address of the interpreter's record as its pc.
    QList<Frame> framesOfAllThreads();

private:
    bool isChosen() const { return chosen_ >= 0 && navigator_.focus() == hostFocus_; }

    Debuggee& debuggee_;
    Navigator& navigator_;
    MemoryReader& memory_;
    QList<Frame> listed_;
    int listedThread_ = 0;
    int listedChoice_ = 0;
    Focus hostFocus_; // For which the choice holds.
    int chosen_ = -1;
    Frame frame_;
    std::optional<Objects> objects_;
    std::optional<FrameReader> reader_;
};

} // namespace warplight::python
