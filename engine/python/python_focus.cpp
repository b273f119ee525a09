#include "engine/python/python_focus.h"

namespace warplight::python {

void PythonFocus::forget() {
    listed_.clear();
    chosen_ = -1;
    reader_.reset();
    objects_.reset();
}

void PythonFocus::setListedFrames(const QList<Frame>& frames, int chosen) {
    listed_ = frames;
    listedThread_ = navigator_.focus().hostThread;
    listedChoice_ = chosen;
    select(-1, -1);
}

bool PythonFocus::isInListedThread() const {
    return !listed_.isEmpty() && !navigator_.focus().gpu && navigator_.focus().hostThread == listedThread_;
}

void PythonFocus::select(int hostFrame, int pythonFrame) {
    reader_.reset();
    chosen_ = -1;
    hostFocus_ = navigator_.focus();
    const bool hasOwnHostFrame = navigator_.selection().frame.usersCode && !isInListedThread();
    if (pythonFrame < 0 && (hostFrame >= 0 || hasOwnHostFrame))
        return;
    const QList<Frame> frames = isInListedThread() ? listed_ : navigator_.pythonFrames();
    if (pythonFrame < 0 && isInListedThread())
        pythonFrame = listedChoice_;
    else if (pythonFrame < 0 && usersPlaceIn(frames))
        pythonFrame = usersFrame(frames);
    if (pythonFrame < 0 || pythonFrame >= frames.size())
        return;
    chosen_ = pythonFrame;
    frame_ = frames[pythonFrame];
}

Selection PythonFocus::selection() const {
    Selection selection = navigator_.selection();
    if (!isChosen())
        return selection;
    selection.focus.frame = 0;
    selection.focus.pythonFrame = chosen_;
    // Disassembly and Registers stay with the machine's own frame.
    selection.frame = {frame_.place, selection.frame.pc, {}, frame_.usersCode};
    return selection;
}

void PythonFocus::amend(Stacks& stacks) const {
    for (ThreadStack& thread : stacks.threads)
        if (!listed_.isEmpty() && !thread.focus.gpu && thread.focus.hostThread == listedThread_)
            thread.pythonFrames = listed_;
}

const Objects& PythonFocus::objects() {
    if (objects_)
        return *objects_;
    const ProcessView process = viewThroughDebugger(debuggee_.gdb);
    const int minor = pythonMinorVersionOf(process);
    if (!isKnownPython(process, minor))
        throw Failure(explainUnknownPython());
    return objects_.emplace(process, minor);
}

QList<Frame> PythonFocus::framesOfAllThreads() {
    QList<Frame> frames = listed_;
    for (Frame& frame : frames)
        frame.pc = objects().frameIn(frame.pc);
    for (const ThreadStack& thread : navigator_.stacks().threads)
        if (listed_.isEmpty() || thread.focus.hostThread != listedThread_)
            frames << thread.pythonFrames;
    return frames;
}

FrameReader* PythonFocus::reader() {
    if (!isChosen())
        return nullptr;
    if (!reader_)
        reader_.emplace(debuggee_, objects(), memory_, isInListedThread() ? objects().frameIn(frame_.pc) : frame_.pc,
                        !navigator_.kernels().isEmpty());
    return &*reader_;
}

} // namespace warplight::python
