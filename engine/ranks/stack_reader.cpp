#include "engine/ranks/stack_reader.h"

#include "engine/gdb/frames.h"
#include "engine/protocol/family.h"
#include "engine/ranks/unwinder.h"

namespace warplight {
namespace {

bool isPythonsPlumbing(const Frame& frame) {
    static const QRegularExpression interpreter(R"(/(lib)?python[^/]*$|/lib-dynload/)");
    return frame.library.contains(interpreter) || frame.place.function.startsWith("pybind11");
}

// These count as a library's even if they have debug information, or have been linked into the program.
bool isWaitingCall(const Frame& frame) {
    static const QRegularExpression call(R"(^(P?MPI_[A-Z]|p?mpi_.*_$|p?nccl[A-Z]|cuda[A-Z][A-Za-z_0-9]*$|nvshmem))");
    return frame.place.function.contains(call) && (frame.place.file.isEmpty() || frame.library.contains("/lib"));
}

// Outermost first. With Python, only those that its innermost frame has called.
QList<Frame> hostFramesOf(Unwinder& unwinder, bool hasPythonFrames) {
    QList<Frame> frames;
    for (const quint64 address : unwinder.addresses()) {
        const QList<Frame> here = unwinder.framesAt(address);
        if (hasPythonFrames && runsPython(here))
            break;
        frames << here;
    }
    markUsersCode(frames);
    frames.removeIf([](const Frame& frame) { return frame.place.function == "??" || frame.isAgents(); });
    if (hasPythonFrames)
        frames.removeIf(isPythonsPlumbing);
    std::ranges::reverse(frames);
    return frames;
}

// The program's own frames, and the function that the innermost of them has called.
QList<RankFrame> withoutLibraries(QList<Frame> frames, const QString& program, bool hasPythonFrames) {
    const auto waiting = std::ranges::find_if(frames, isWaitingCall);
    const bool isWaiting = waiting != frames.end();
    QString call = isWaiting ? waiting->place.function : QString();
    frames.erase(waiting, frames.end());

    const bool hasLines = std::ranges::any_of(frames, &Frame::usersCode);
    const auto isOwn = [&](const Frame& frame) {
        return hasLines ? frame.usersCode : frame.library == program && frame.place.function != "_start";
    };
    const auto innermostOwn = std::find_if(frames.rbegin(), frames.rend(), isOwn);
    // Without a frame of its own, the outermost function would be the C library's start-up.
    const bool hasCaller = innermostOwn != frames.rend() || hasPythonFrames;
    if (!isWaiting && innermostOwn.base() != frames.end())
        call = (hasCaller ? *innermostOwn.base() : frames.last()).place.function;

    QList<RankFrame> kept;
    for (const Frame& frame : std::as_const(frames))
        if (isOwn(frame))
            kept << RankFrame{FrameSide::Host, frame.place, true};
    if (!call.isEmpty())
        kept << RankFrame{FrameSide::Host, {call.startsWith("PMPI_") ? call.sliced(1) : call}};
    return kept;
}

QList<RankFrame> framesOf(const MainThread& thread) {
    Unwinder unwinder(thread);
    const ProcessView view{[&](quint64 address, void* to, size_t size) { unwinder.read(address, to, size); },
                           [&](const QString& symbol) { return unwinder.addressOf(symbol, "python"); }};
    const QList<Frame> python = pythonFramesIn(view, thread.threadPointer).value_or(QList<Frame>());
    QList<RankFrame> frames;
    for (auto frame = python.crbegin(); frame != python.crend(); ++frame)
        frames << RankFrame{FrameSide::Python, frame->place, frame->usersCode};
    QString program = QFileInfo(QString("/proc/%1/exe").arg(thread.pid)).symLinkTarget();
    if (agent::isInstalledFile(program.toStdString()))
        program.clear();
    frames << withoutLibraries(hostFramesOf(unwinder, !python.isEmpty()), program, !python.isEmpty());
    if (frames.isEmpty())
        throw Failure(Tr::tr("No function on its stack has a name."));
    return frames;
}

} // namespace

RankStack readRankStack(const MainThread& thread, const History& history) {
    const Result<QList<RankFrame>> frames = attempt([&] { return framesOf(thread); });
    RankStack stack{{thread.pid}, frames.valueOr({}), frames.error(), history.ncclLaunches()};
    if (const QString kernel = history.lastKernelName(); frames && !kernel.isEmpty())
        stack.frames << RankFrame{FrameSide::Gpu, {kernel}};
    return stack;
}

MainThread mainThreadOf(Debuggee& debuggee) {
    const QRegularExpression ownId(QString(R"((LWP|process) %1\b)").arg(debuggee.pid));
    const Reply listed = debuggee.gdb.run("-thread-info");
    const auto& threads = listed["threads"].children;
    const auto main =
        std::ranges::find_if(threads, [&](const mi::Value& each) { return each["target-id"].text.contains(ownId); });
    if (main == threads.end())
        throw Failure(Tr::tr("Its main thread has ended."));
    debuggee.gdb.run(mi::console("thread " + (*main)["id"].text));
    debuggee.gdb.run("-stack-select-frame 0");
    const auto valueOf = [&debuggee](const QString& name) {
        return debuggee.gdb.run(evaluation("(unsigned long)$" + name))["value"].text.toULongLong(nullptr, 0);
    };
    MainThread thread{.pid = debuggee.pid, .threadPointer = valueOf("fs_base")};
    std::ranges::transform(MainThread::registerNames, thread.registers.begin(), valueOf);
    return thread;
}

} // namespace warplight
