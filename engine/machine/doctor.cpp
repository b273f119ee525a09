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
    static const QRegularExpression release(R"(NVIDIA[\s\S]*?(\d+\.\d+))");
    const QRegularExpressionMatch match = release.match(banner);
    if (!match.hasMatch())
        return missingCudaGdb(*path);
    return {Tr::tr("Debugger"), true, Tr::tr("cuda-gdb %1 at %2").arg(match.captured(1), *path), {}};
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

QList<Check> checkGpu() {
    Check driver{Tr::tr("Driver"), hasLibrary("libcuda.so.1"), {}, {}};
    if (driver.passed) {
        const QString version = QString::fromUtf8(contentsOf("/proc/driver/nvidia/version")).section('\n', 0, 0);
        driver.detail = version.isEmpty() ? "libcuda.so.1" : version.simplified();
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
    checkup.checks << checkDisassembler() << checkAttachRights() << checkTracing();
    return checkup;
}

} // namespace warplight
