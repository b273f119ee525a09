#include "engine/control/stop_reader.h"
#include "engine/gdb/startup.h"
#include "engine/machine/tools.h"
#include "tests/support/suite.h"

#include <QTimer>

namespace warplight::test {

// The order of a live GPU's events cannot be chosen, so these hand a halt to the reader while a real dump is open.
class StopReaderTest : public QObject {
    Q_OBJECT

    struct Silent : RunListener {
        void tell(const Event&) override {}
        void introduce(const Introduction&) override {}
    };

    struct ByNvcc : KernelBuilder, MisplacedLocals {
        Builder builderOfFocus() override { return Builder::Nvcc; }
        QStringList misplacedLocalsOf(const Selection&) override { return {}; }
    };

    static QList<Stop> stopsAtTwoFailedCalls(const QString& dump) {
        // The engine's waits end only at an event.
        QTimer heartbeat;
        heartbeat.start(100);
        Silent listener;
        ByNvcc builder;
        RunContext context{.listener = &listener, .history = std::make_shared<History>()};
        const Target target = dumpOf(dump, findDebugger({}));
        Connection gdb(context, target);
        const auto quit = qScopeGuard([&gdb] { gdb.quit(); });
        Debuggee debuggee{
            .context = context, .gdb = gdb, .target = target, .misplacedLocals = &builder, .kernelBuilder = &builder};
        configureDebugger(debuggee);
        openDumps(debuggee);
        Navigator navigator(debuggee);
        HostMap hostMap(debuggee);
        DevicePointers pointers(debuggee, navigator, hostMap);
        MemoryReader memory(debuggee, pointers);
        GpuReader gpu(debuggee, navigator);
        LaneReader lanes(debuggee, navigator, pointers);
        BreakpointTable breakpoints(debuggee);
        StopReader reader(debuggee, navigator, breakpoints, gpu, lanes, hostMap, memory);
        const Halt failedCall{.kind = Halt::Kind::ApiError,
                              .signalMeaning = "Cuda API error detected: cudaDeviceSynchronize returned (0x2bc)"};
        QList<Stop> stops;
        for (int count = 0; count < 2; ++count) {
            navigator.arrive(-1);
            gpu.arrive({}, {});
            stops << reader.ofHalt(failedCall);
        }
        return stops;
    }

private slots:
    void reportsTheFaultBehindAFailedCallOnce() {
        const QList<Stop> stops = stopsAtTwoFailedCalls("wild");
        QCOMPARE(stops[0].reason, StopReason::Fault);
        QCOMPARE(stops[0].findings.value(0).thread, (GpuThread{0, {1}, {13}}));
        QCOMPARE(stops[1].reason, StopReason::ApiError);
    }

    void reportsTheCallBesideAKernelWithoutAFault() {
        QCOMPARE(stopsAtTwoFailedCalls("stuck")[0].reason, StopReason::ApiError);
    }
};

const bool stopReaderAdded = addSuite<StopReaderTest>("stop-reader");

} // namespace warplight::test

#include "stop_reader_test.moc"
