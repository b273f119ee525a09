#include "engine/machine/doctor.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/machine/tools.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <algorithm>
#include <unistd.h>

namespace warplight {
namespace {

QString outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments, QIODevice::ReadOnly);
    if (!process.waitForFinished(10000)) {
        process.kill();
        process.waitForFinished();
    }
    return QString::fromUtf8(process.readAllStandardOutput());
}

QString driverDescription() {
    return QString::fromUtf8(contentsOf("/proc/driver/nvidia/version")).section('\n', 0, 0).simplified();
}

bool hasLibrary(const QString& name) {
    const QStringList directories = qEnvironmentVariable("LD_LIBRARY_PATH").split(':', Qt::SkipEmptyParts);
    return std::ranges::any_of(directories, [&](const QString& path) { return QDir(path).exists(name); }) ||
           contentsOf("/etc/ld.so.cache").contains(name.toUtf8());
}

Check checkDebugger(const QString& chosen, bool& usable) {
    const Result<QString> path = attempt([&] { return findDebugger(chosen); });
    if (!path)
        return {Tr::tr("Debugger"), false, path.error(), {}};
    const QString banner = outputOf(*path, {"--version"});
    usable = banner.contains("GNU gdb");
    if (!usable)
        return {Tr::tr("Debugger"), false, Tr::tr("%1 does not run, or is not gdb.").arg(*path),
                missingCudaGdb(*path).fix};
    const QVersionNumber release = cudaGdbReleaseIn(banner);
    return release.isNull() ? missingCudaGdb(*path) : checkCudaGdbRelease(release, *path);
}

Check checkCopyTools() {
    const QString subject = Tr::tr("Fast conditions");
    QStringList missing{"cuobjdump", "ptxas", "nvlink"};
    missing.removeIf([](const QString& tool) { return !findTool(tool).isEmpty(); });
    if (missing.isEmpty())
        return {subject, true, findTool("ptxas"), {}};
    return {subject, false, Tr::tr("Not installed: %1. Some conditions will be slow.").arg(missing.join(", ")),
            Tr::tr("Install the CUDA Toolkit's cuda-nvcc and cuda-cuobjdump packages.")};
}

Check checkDisassembler() {
    const QString path = findTool("nvdisasm");
    if (!path.isEmpty())
        return {Tr::tr("Disassembler"), true, path, {}};
    return {Tr::tr("Disassembler"), false, Tr::tr("nvdisasm is missing, so GPU code cannot be disassembled."),
            Tr::tr("Install the CUDA Toolkit's cuda-nvdisasm and cuda-cuobjdump packages.")};
}

Check checkAttachRights() {
    const int scope = contentsOf("/proc/sys/kernel/yama/ptrace_scope").trimmed().toInt();
    const QString subject = Tr::tr("Attach rights");
    if (scope == 0 || (scope < 3 && geteuid() == 0))
        return {subject, true, Tr::tr("You may attach to your own processes."), {}};
    return {subject, false, Tr::tr("kernel.yama.ptrace_scope is %1, which restricts attaching.").arg(scope),
            scope < 3 ? Tr::tr("Run “sudo sysctl kernel.yama.ptrace_scope=0”. Launching does not need this.")
                      : Tr::tr("Lower it in /etc/sysctl.d, and reboot.")};
}

} // namespace

Check checkCudaGdbRelease(const QVersionNumber& release, const QString& path) {
    const QString subject = Tr::tr("Debugger");
    const QString found = Tr::tr("cuda-gdb %1 at %2").arg(release.toString(), path);
    if (release >= oldestCudaGdb)
        return {subject, true, found, {}};
    return {subject, false,
            Tr::tr("%1 is older than %2, and does not say where each warp is.").arg(found, oldestCudaGdb.toString()),
            Tr::tr("Install a newer one, and give its path with --debugger.")};
}

Check checkDriverRelease(const QString& description) {
    constexpr int oldestForReplay = 555;
    constexpr int oldestForCopies = 525;
    static const QRegularExpression number(R"(\s(\d{3,})\.\d+)");
    const QString subject = Tr::tr("Driver release");
    const int release = number.match(description).captured(1).toInt();
    if (release == 0)
        return {subject, true, Tr::tr("Not known. Warplight needs %1 or later.").arg(oldestForReplay), {}};
    if (release >= oldestForReplay)
        return {subject, true, QString::number(release), {}};
    const QString lack = release >= oldestForCopies ? Tr::tr("Driver %1 is too old for replay and Grid Watch.")
                                                    : Tr::tr("Driver %1 is too old for fast conditions and replay.");
    return {subject, false, lack.arg(release), Tr::tr("Install driver %1 or later.").arg(oldestForReplay)};
}

Check missingCudaGdb(const QString& debugger) {
    return {Tr::tr("Debugger"), false,
            Tr::tr("%1 is plain gdb, not cuda-gdb, so only host code can be debugged.").arg(debugger),
            Tr::tr("Install cuda-gdb from the CUDA Toolkit, or give its path with --debugger.")};
}

Check checkTracing() {
    const QString subject = Tr::tr("Traced runs");
    if (findCupti().isEmpty())
        return {subject, false, Tr::tr("A traced run needs CUPTI, which is not installed."),
                Tr::tr("Install the CUDA Toolkit's cuda-cupti package, or name its library in WARPLIGHT_CUPTI.")};
    if (ownLibrary("trace").isEmpty())
        return {subject, false, Tr::tr("This Warplight was built without CUPTI's headers, so it cannot trace."),
                Tr::tr("Install them, and build it again.")};
    return {subject, true, findCupti(), {}};
}

bool lacksDebuggingLibrary() {
    return hasLibrary("libcuda.so.1") && !hasLibrary("libcudadebugger.so.1");
}

QList<Check> checkGpu() {
    Check driver{Tr::tr("Driver"), hasLibrary("libcuda.so.1"), {}, {}};
    if (driver.passed) {
        driver.detail = driverDescription().isEmpty() ? "libcuda.so.1" : driverDescription();
    } else {
        driver.detail = Tr::tr("The NVIDIA driver (libcuda.so.1) is not installed, so no kernel can run.");
        driver.fix = Tr::tr("Install the driver, or start the container with --gpus all. Core dumps open without it.");
    }
    const QStringList nodes = QDir("/dev").entryList({"nvidia[0-9]*", "dxg"}, QDir::System);
    Check gpu{Tr::tr("GPU"), !nodes.isEmpty(), "/dev/" + nodes.join(", /dev/"), {}};
    if (!gpu.passed) {
        gpu.detail = Tr::tr("No NVIDIA GPU is visible (there is no /dev/nvidia0).");
        gpu.fix = Tr::tr("Check that nvidia-smi lists one, or debug on another machine.");
    }
    Check library{Tr::tr("Debugging library"), hasLibrary("libcudadebugger.so.1"), "libcudadebugger.so.1", {}};
    if (!library.passed) {
        library.detail = Tr::tr("libcudadebugger.so.1 is missing, so kernels would run past their breakpoints.");
        library.fix = Tr::tr("It comes with the driver. In a container, mount it from the host beside libcuda.so.1.");
    }
    return {driver, gpu, library};
}

Checkup runCheckup(const CheckupRequest& request) {
    Checkup checkup;
    checkup.checks << checkDebugger(request.debugger, checkup.canDebug) << checkGpu();
    checkup.canDebugGpu = std::ranges::all_of(checkup.checks, &Check::passed);
    if (hasLibrary("libcuda.so.1"))
        checkup.checks << checkDriverRelease(driverDescription());
    checkup.checks << checkCopyTools() << checkDisassembler() << checkAttachRights() << checkTracing();
    return checkup;
}

} // namespace warplight
