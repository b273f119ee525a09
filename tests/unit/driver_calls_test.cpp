#include "engine/machine/tools.h"
#include "tests/support/command.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warplight::test {
namespace {

// Each function of the driver is either in the agent's table or matches one of these. So a call that a new cuda.h adds
// fails the test, unless it only belongs to a kind that has been read and found harmless.
const QStringList harmlessCalls{
    // They only ask.
    R"(cu\w*Get(?!ProcAddress)\w*)",
    R"(cu(Occupancy\w+|\w+Enumerate\w+|Device(CanAccessPeer|ComputeCapability|TotalMem)|FuncIsLoaded))",
    R"(cu(StreamIsCapturing|EventElapsedTime|CtxFromGreenCtx|Logs\w+))",
    // They change a setting.
    R"(cu(Ctx|Func|Kernel|Device|DevicePrimaryCtx|Coredump|Stream|MemPool|Mem|GraphicsResource)Set[A-Z]\w*)",
    R"(cu(Ctx(Enable|Disable)PeerAccess|Ctx(Push|Pop)Current|CtxResetPersistingL2Cache|StreamCopyAttributes))",
    R"(cu(ParamSet\w+|ThreadExchangeStreamCaptureMode|Device(Unr|R)egisterAsyncNotification|FuncLoad))",
    R"(cuCoredump(R|Der)egister\w+Callback)",
    // They make or end an object that is no memory of the program's.
    R"(cu(Ctx(Create|Attach|Detach)|DevicePrimaryCtxRetain|GreenCtx(Destroy|StreamCreate)|Dev(Sm)?Resource\w+))",
    R"(cu(StreamDestroy|Event(Create|Destroy)|IpcOpenEventHandle|Link\w+|UserObject\w+))",
    R"(cu((Tex|Surf)(Object|Ref)\w+|TensorMap\w+|(Import|Destroy)External\w+|MemPool(Create|\w+ShareableHandle)))",
    R"(cu(MemAddress(Reserve|Free)|MemRelease|MemRetainAllocationHandle))",
    R"(cuMulticast(Create|AddDevice|Bind\w+|Unbind))",
    // No kernel has an address for an array, and a launch that writes to one is never replayed.
    R"(cu((Mipmapped)?ArrayDestroy|MemcpyAtoA|MemMapArrayAsync))",
    // They describe a graph. What it does counts when it is launched.
    R"(cuGraph(Create|Clone|Upload|DebugDotPrint|NodeFindInClone|\w+UserObject))",
    R"(cuGraph(Add\w+Node|(Add|Remove)Dependencies|\w*Node(Set|Copy)\w+)|cuStreamUpdateCaptureDependencies)",
    R"(cuStream(Begin|End)CaptureToCig)",
    // They move pages or make them visible, and change no value that a program may rely on.
    R"(cu(Mem(Advise|Prefetch\w+|Discard\w+)|StreamAttachMemAsync|FlushGPUDirectRDMAWrites|CheckpointProcess\w+))",
    // Such memory counts as shared once the program has its address.
    R"(cuGraphics(MapResources|UnmapResources|UnregisterResource))",
};

// WARPLIGHT_CUDA_H may name a newer header than the one that Warplight is built with.
QString headerPath() {
    return qEnvironmentVariable("WARPLIGHT_CUDA_H", WARPLIGHT_DRIVER_HEADER);
}

// The names under which the driver exports each function that the header declares, for both kinds of default stream.
QMap<QString, QStringList> exportedNamesIn(const QString& header) {
    static const QRegularExpression declaration(R"(CUDAAPI (cu\w+)\s*\()");
    static const QRegularExpression renaming(R"(#\s*define\s+(cu\w+)\s+(?:__CUDA_API_(PT\w\w)\()?(cu\w+))");
    QMap<QString, QStringList> names;
    // What follows that line is for NVIDIA's own builds.
    const QString text = header.section("CUDA API versioning support", 0, 0);
    for (const QRegularExpressionMatch& match : declaration.globalMatch(text))
        names[match.captured(1)] = {match.captured(1)};
    for (const QRegularExpressionMatch& match : renaming.globalMatch(text)) {
        names[match.captured(1)] = {match.captured(3)};
        if (match.hasCaptured(2))
            names[match.captured(1)] << match.captured(3) + '_' + match.captured(2).toLower();
    }
    return names;
}

QStringList missedCallsIn(const QString& header) {
    const QRegularExpression harmless("^(" + harmlessCalls.join('|') + ")(_v\\d)?$");
    const QString exported = runProgram("nm", {"-D", "--defined-only", ownLibrary("agent")}).out;
    const auto isHooked = [&exported](const QString& name) { return exported.contains(' ' + name + '\n'); };
    const QMap<QString, QStringList> calls = exportedNamesIn(header);
    QStringList missed;
    for (const auto& [call, names] : calls.asKeyValueRange())
        for (const QString& name : names)
            if (!isHooked(name) && (isHooked(names.first()) || !call.contains(harmless)))
                missed << name;
    return missed;
}

} // namespace

class DriverCallsTest : public QObject {
    Q_OBJECT

private slots:
    void hooksEachCallThatIsNotKnownToBeHarmless() {
        const QString header = contentsOf(headerPath());
        QVERIFY(exportedNamesIn(header).size() > 400);
        QCOMPARE(missedCallsIn(header).join(' '), "");
    }

    void noticesNewCallsAndVersions() {
        QCOMPARE(missedCallsIn("CUresult CUDAAPI cuMemTeleportAsync(CUstream);\nCUresult CUDAAPI cuMemcpy(void);\n"
                               "#define cuMemcpy __CUDA_API_PTDS(cuMemcpy_v9)\nCUresult CUDAAPI cuCtxGetMood(int*);"),
                 (QStringList{"cuMemTeleportAsync", "cuMemcpy_v9", "cuMemcpy_v9_ptds"}));
    }

    void knowsSinceWhenEachSecondVersionIsGiven() {
        const QList<std::pair<QString, int>> table{
#define CALL(NAME, SINCE, ...) {#NAME, SINCE},
#include "engine/agent/hooks/driver_calls.inc"
#undef CALL
        };
        const QString types = contentsOf(QFileInfo(headerPath()).path() + "/cudaTypedefs.h");
        const int release =
            QString(contentsOf(headerPath())).section("#define CUDA_VERSION ", 1).section('\n', 0, 0).toInt();
        for (const auto& [name, since] : table)
            if (since != 0 && since <= release)
                QVERIFY2(types.contains(QString("PFN_%1_v%2").arg(name.chopped(3)).arg(since)), qPrintable(name));
    }
};

const bool driverCallsAdded = addSuite<DriverCallsTest>("driver-calls");

} // namespace warplight::test

#include "driver_calls_test.moc"
