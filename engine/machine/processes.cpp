#include "engine/machine/processes.h"

#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/machine/gpu_clients.h"
#include "engine/protocol/mailbox.h"

#include <QDir>
#include <QThread>
#include <fcntl.h>
#include <filesystem>
#include <future>
#include <sys/stat.h>
#include <unistd.h>

namespace warplight {
namespace {

QByteArray procPath(qint64 pid, const char* file) {
    return "/proc/" + QByteArray::number(pid) + '/' + file;
}

// One read, since a list takes thousands of these.
QByteArray startOf(const QByteArray& path) {
    std::array<char, 4096> bytes;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t size = read(file, bytes.data(), bytes.size());
    close(file);
    return {bytes.data(), std::max<ssize_t>(0, size)};
}

// The first word after the name.
QByteArray statusField(const QByteArray& status, const char* name) {
    const char* line = strstr(status.constData(), '\n' + QByteArray(name));
    const char* word = line ? line + strlen(name) + 2 : "";
    return {word, qsizetype(strcspn(word, " \t\n"))};
}

class Describer {
public:
    explicit Describer(QHash<qint64, GpuClient> clients) : clients_(std::move(clients)) {}

    std::optional<ProcessInfo> describe(qint64 pid) {
        enum { Flags = 6, StartTime = 19, KernelThread = 0x200000 };
        const QByteArray line = startOf(procPath(pid, "stat"));
        const QByteArrayList fields = line.mid(line.lastIndexOf(')') + 2).split(' ');
        if (fields.size() <= StartTime || fields[Flags].toUInt() & KernelThread)
            return std::nullopt;
        const QByteArray status = startOf(procPath(pid, "status"));
        const uint owner = statusField(status, "Uid:").toUInt();
        if (!users_.contains(owner))
            users_[owner] = QFileInfo(procPath(pid, "")).owner();
        static const qint64 booted = statusField(contentsOf("/proc/stat"), "btime").toLongLong();
        ProcessInfo info{pid, users_[owner].isEmpty() ? QString::number(owner) : users_[owner], commandOf(pid)};
        info.started = booted * 1000 + fields[StartTime].toLongLong() * 1000 / sysconf(_SC_CLK_TCK);
        // The driver starts threads of its own, which spares reading the memory map of most processes.
        info.usesCuda =
            statusField(status, "Threads:").toInt() > 1 && contentsOf(procPath(pid, "maps")).contains("/libcuda.so");
        info.isStandby =
            statusField(status, "FDSize:").toInt() > agent::standbyDescriptor && !standbyMemoryOf(pid).isEmpty();
        const GpuClient client = info.usesCuda ? clients_.value(pid) : GpuClient{};
        info.gpus = client.gpus;
        info.gpuMemory = client.memory;
        info.obstacle = obstacleTo(pid, owner, status, client);
        if (info.obstacle.isEmpty() && client.onDisplayGpu)
            info.caution = Tr::tr("Its GPU drives a display, and the watchdog there usually refuses attaching. Give it "
                                  "another GPU with CUDA_VISIBLE_DEVICES, or launch it from Warplight.");
        else if (info.obstacle.isEmpty() && !info.isStandby)
            info.caution = caution_;
        return info;
    }

private:
    QString obstacleTo(qint64 pid, uint owner, const QByteArray& status, const GpuClient& client) const {
        if (pid == self_)
            return Tr::tr("This is Warplight itself.");
        if (statusField(status, "State:") == "Z")
            return Tr::tr("It has ended, and only waits for its parent to collect it.");
        if (const QString tracer = statusField(status, "TracerPid:"); tracer != "0")
            return Tr::tr("%1 (process %2) is already tracing it. Detach that first.")
                .arg(contentsOf("/proc/" + tracer + "/comm").trimmed(), tracer);
        if (client.usesMps)
            return Tr::tr("It is a client of MPS, which cannot be debugged. Start it with CUDA_MPS_PIPE_DIRECTORY set "
                          "to an empty folder.");
        // The files of a process that has forbidden tracing pass to root.
        struct stat file {};
        return rights_.obstacle(owner, rights_.hasCapability || stat(procPath(pid, "status"), &file) != 0 ||
                                           file.st_uid == owner);
    }

    QHash<qint64, GpuClient> clients_;
    TracingRights rights_ = TracingRights::current();
    QString caution_ = rights_.caution();
    QHash<uint, QString> users_;
    pid_t self_ = getpid();
};

} // namespace

TracingRights TracingRights::current() {
    constexpr int sysPtrace = 19;
    return {contentsOf("/proc/sys/kernel/yama/ptrace_scope").trimmed().toInt(),
            (statusField(contentsOf("/proc/self/status"), "CapEff:").toULongLong(nullptr, 16) >> sysPtrace & 1) != 0,
            getuid()};
}

QString TracingRights::obstacle(uint owner, bool isDumpable) const {
    if (scope >= 3)
        return Tr::tr(
            "kernel.yama.ptrace_scope is 3, which forbids all tracing. Lower it in /etc/sysctl.d, and reboot.");
    if (hasCapability)
        return {};
    if (user == 0 && (owner != user || scope == 2))
        return Tr::tr("This container lacks SYS_PTRACE, so even root cannot trace it. Start the container with "
                      "--cap-add=SYS_PTRACE.");
    if (owner != user)
        return Tr::tr("It is another user's. Run Warplight as that user.");
    if (scope == 2)
        return Tr::tr("kernel.yama.ptrace_scope is 2, which lets only root attach. “sudo sysctl "
                      "kernel.yama.ptrace_scope=0” allows it.");
    return isDumpable
               ? QString()
               : Tr::tr("It has forbidden tracing of itself, or has changed its user. Only root can attach to it.");
}

QString TracingRights::caution() const {
    if (scope != 1 || hasCapability)
        return {};
    return Tr::tr("kernel.yama.ptrace_scope is 1, so attaching works only if the process has allowed it. “sudo sysctl "
                  "kernel.yama.ptrace_scope=0” allows it for all, and “warplight --standby” for one.");
}

bool isZombie(qint64 pid) {
    const QStringList threads = QDir(QString("/proc/%1/task").arg(pid)).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    const auto hasEnded = [](const QString& thread) { return processStatus(thread.toLongLong()).value(0) == "Z"; };
    return !threads.isEmpty() && std::ranges::all_of(threads, hasEnded);
}

bool catchesSignal(qint64 pid, int number) {
    return (statusField(contentsOf(procPath(pid, "status")), "SigCgt:").toULongLong(nullptr, 16) >> (number - 1) & 1) !=
           0;
}

QString newestErrorOutputOf(qint64 pid) {
    constexpr qint64 most = 1 << 20;
    // Reading a pipe or a terminal would take the text from its real reader.
    struct stat status {};
    const QByteArray path = procPath(pid, "fd/2");
    QFile file(path);
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !file.open(QIODevice::ReadOnly))
        return {};
    file.seek(std::max<qint64>(0, status.st_size - most));
    return QString::fromUtf8(file.read(most));
}

qint64 spareDescriptors() {
    const qsizetype open =
        QDir("/proc/self/fd").entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot).size();
    // The list is empty if there was no descriptor left to read it with.
    return open == 0 ? 0 : sysconf(_SC_OPEN_MAX) - open;
}

QString commandOf(qint64 pid) {
    const QString command = QString::fromUtf8(startOf(procPath(pid, "cmdline")).replace('\0', ' ')).trimmed();
    return command.isEmpty() ? startOf(procPath(pid, "comm")).trimmed() : command;
}

bool isNamed(qint64 pid, const QString& name) {
    const QStringList words = QString::fromUtf8(startOf(procPath(pid, "cmdline"))).split(QChar(0));
    // In the middle of exec a process has its new name and no command line, which Reattach would then never see again.
    if (words.size() == 1 && words[0].isEmpty())
        return false;
    const auto matches = [&](const QString& path) { return path == name || path.endsWith('/' + name); };
    return matches(words.value(0)) || (name.contains('.') && matches(words.value(1))) ||
           startOf(procPath(pid, "comm")).trimmed() == name;
}

std::optional<ProcessInfo> describeProcess(qint64 pid) {
    return Describer(listGpuClients()).describe(pid);
}

QString standbyMemoryOf(qint64 pid) {
    const QByteArray path = procPath(pid, "fd/") + QByteArray::number(agent::standbyDescriptor);
    std::array<char, 64> link{};
    const QByteArrayView file(link.data(), std::max<ssize_t>(0, readlink(path, link.data(), link.size())));
    return file == QByteArray("/memfd:") + agent::standbyName + " (deleted)" ? path : QString();
}

QList<qint64> processNumbers() {
    QList<qint64> numbers;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored))
        if (const qint64 pid = QByteArray(entry.path().filename().c_str()).toLongLong())
            numbers << pid;
    return numbers;
}

bool hasOpenedGpu(qint64 pid) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(procPath(pid, "fd").constData(), ignored))
        // The second is the GPU under WSL.
        if (const std::string file = std::filesystem::read_symlink(entry, ignored);
            file.starts_with("/dev/nvidia") || file == "/dev/dxg")
            return true;
    return false;
}

QList<qint64> descendantsOf(qint64 pid) {
    QMultiHash<qint64, qint64> children;
    for (const qint64 each : processNumbers())
        children.insert(processStatus(each).value(1).toLongLong(), each);
    QList<qint64> found = children.values(pid);
    for (qsizetype index = 0; index < found.size(); ++index)
        found << children.values(found[index]);
    return found;
}

ProcessList listProcesses() {
    const auto describeAll = [clients = listGpuClients()](const QList<qint64>& numbers) {
        Describer describer(clients);
        QList<ProcessInfo> described;
        for (const qint64 pid : numbers)
            if (const std::optional<ProcessInfo> info = describer.describe(pid))
                described << *info;
        return described;
    };
    const QList<qint64> numbers = processNumbers();
    // Nearly all of the time is the kernel's, and it divides well.
    const qsizetype share = numbers.size() / std::clamp(QThread::idealThreadCount(), 1, 8) + 1;
    std::vector<std::future<QList<ProcessInfo>>> parts;
    for (qsizetype first = 0; first < numbers.size(); first += share)
        parts.push_back(std::async(std::launch::async, describeAll, numbers.mid(first, share)));
    ProcessList list;
    for (auto& part : parts)
        list.processes << part.get();
    std::ranges::sort(list.processes, {}, [](const ProcessInfo& info) {
        return std::tuple(!info.usesCuda && !info.isStandby, -info.started, -info.pid);
    });
    return list;
}

QString explainRefusedAttach() {
    const TracingRights rights = TracingRights::current();
    return rights.hasCapability ? QString()
           : rights.scope > 0   ? rights.caution()
                                : Tr::tr("In a container, attaching may need --cap-add=SYS_PTRACE.");
}

} // namespace warplight
