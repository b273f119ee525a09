#include "widgets/stack/stack_summary.h"

#include "engine/api/function_names.h"

#include <QHash>
#include <QRegularExpression>

namespace warplight {
namespace {

bool isRuntimes(const Frame& frame) {
    static const QRegularExpression runtime(
        R"(^(\?\?$|libcudart_static_|__cudaLaunchKernel|__cudart|_*(wrapper__)?device_stub_))");
    return frame.place.function.contains(runtime);
}

// Python threads have the same C frames wherever they are, so their Python frames count too.
QString keyOf(const ThreadStack& thread) {
    QStringList parts;
    for (const Frame& frame : thread.frames)
        parts << QString::number(frame.pc);
    for (const Frame& frame : thread.pythonFrames)
        parts << frame.place.file << QString::number(frame.place.line);
    return parts.join(' ');
}

} // namespace

QList<bool> plumbingIn(const ThreadStack& thread) {
    const bool runsPython = !thread.pythonFrames.isEmpty() && !thread.focus.gpu;
    QList<bool> plumbing(thread.frames.size());
    // What the agent has called, such as the C library's waits, is the agent's business too.
    bool isCalledByAgent = false;
    for (qsizetype index = thread.frames.size() - 1; index >= 0; --index) {
        const Frame& frame = thread.frames[index];
        isCalledByAgent = frame.isAgents() || (isCalledByAgent && !frame.usersCode);
        plumbing[index] = isCalledByAgent || isRuntimes(frame) || (runsPython && !frame.usersCode);
    }
    return plumbing;
}

QString whereaboutsOf(const ThreadStack& thread) {
    for (const Frame& frame : thread.frames + thread.pythonFrames)
        if (frame.usersCode)
            return shortName(frame.place.function) + ", " + frame.place.toString();
    for (const Frame& frame : thread.frames)
        if (frame.place.function != "??")
            return shortName(frame.place.function);
    return thread.frames.value(0).library.section('/', -1);
}

QList<QList<ThreadStack>> groupEqualStacks(const QList<ThreadStack>& threads, int selectedThread) {
    QList<QList<ThreadStack>> groups;
    QHash<QString, qsizetype> groupByKey;
    for (const ThreadStack& thread : threads) {
        if (thread.focus.gpu || thread.focus.hostThread == selectedThread) {
            groups << QList{thread};
            continue;
        }
        const QString key = keyOf(thread);
        if (!groupByKey.contains(key)) {
            groupByKey[key] = groups.size();
            groups.emplace_back();
        }
        groups[groupByKey[key]] << thread;
    }
    return groups;
}

} // namespace warplight
