#include "engine/machine/processes.h"

#include "engine/api/text.h"
#include "engine/machine/files.h"

#include <QDir>
#include <unistd.h>

namespace warplight {
namespace {

QByteArray statusField(const QByteArray& status, const char* name) {
    const qsizetype start = status.indexOf('\n' + QByteArray(name));
    return start < 0 ? QByteArray()
                     : status.mid(start, status.indexOf('\n', start + 1) - start).simplified().split(' ').value(1);
}

bool mayTraceAnyone() {
    constexpr int sysPtrace = 19;
    static const bool capable =
        statusField(contentsOf("/proc/self/status"), "CapEff:").toULongLong(nullptr, 16) >> sysPtrace & 1;
    return capable;
}

QString obstacleTo(qint64 pid, const QByteArray& status) {
    if (pid == getpid())
        return Tr::tr("This is Warplight itself.");
    if (statusField(status, "State:") == "Z")
        return Tr::tr("It has ended, and only waits for its parent to collect it.");
    if (const QString tracer = statusField(status, "TracerPid:"); tracer != "0")
        return Tr::tr("%1 (process %2) is already tracing it. Detach that first.")
            .arg(contentsOf("/proc/" + tracer + "/comm").trimmed(), tracer);
    if (statusField(status, "Uid:").toUInt() != getuid() && !mayTraceAnyone())
        return Tr::tr("It is another user's. Run Warplight as that user.");
    return {};
}

} // namespace

std::optional<ProcessInfo> describeProcess(qint64 pid) {
    enum { State, Flags = 6, StartTime = 19, KernelThread = 0x200000 };
    const QString folder = QString("/proc/%1/").arg(pid);
    const QByteArrayList fields = processStatus(pid);
    if (fields.size() <= StartTime || fields[Flags].toUInt() & KernelThread)
        return std::nullopt;
    const QByteArray status = contentsOf(folder + "status");
    const QString command = QString::fromUtf8(contentsOf(folder + "cmdline").left(4096).replace('\0', ' ')).trimmed();
    static const qint64 booted = statusField(contentsOf("/proc/stat"), "btime").toLongLong();
    ProcessInfo info{pid, QFileInfo(folder).owner(),
                     command.isEmpty() ? contentsOf(folder + "comm").trimmed() : command};
    info.started = booted * 1000 + fields[StartTime].toLongLong() * 1000 / sysconf(_SC_CLK_TCK);
    // The driver starts threads of its own, which spares reading the memory map of most processes.
    info.usesCuda = statusField(status, "Threads:").toInt() > 1 && contentsOf(folder + "maps").contains("/libcuda.so");
    info.obstacle = obstacleTo(pid, status);
    return info;
}

ProcessList listProcesses() {
    ProcessList list;
    for (const QString& name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs, QDir::NoSort))
        if (const std::optional<ProcessInfo> info = describeProcess(name.toLongLong()))
            list.processes << *info;
    std::ranges::sort(list.processes, {},
                      [](const ProcessInfo& info) { return std::tuple(!info.usesCuda, -info.started, -info.pid); });
    return list;
}

QString explainRefusedAttach() {
    const int scope = contentsOf("/proc/sys/kernel/yama/ptrace_scope").trimmed().toInt();
    if (scope > 0)
        return Tr::tr("kernel.yama.ptrace_scope is %1. “sudo sysctl kernel.yama.ptrace_scope=0” allows attaching.")
            .arg(scope);
    return mayTraceAnyone() ? QString() : Tr::tr("In a container, attaching may need --cap-add=SYS_PTRACE.");
}

} // namespace warplight
