#include "engine/cuda/gpu_reader.h"

#include "engine/gdb/prose.h"
#include "engine/machine/doctor.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <charconv>

namespace warplight {
namespace {

void addLanes(Warp& warp, quint64 pc, quint32 lanes) {
    // The active branch stays apart: a lane can wait at the same address as the ones that run.
    const auto found = std::find_if(warp.branches.begin() + !warp.branches.isEmpty(), warp.branches.end(),
                                    [&](const Branch& branch) { return branch.pc == pc; });
    if (found == warp.branches.end())
        warp.branches << Branch{pc, lanes};
    else
        found->lanes |= lanes;
}

quint64 shownAddressOf(const Branch& branch) {
    return branch.isAtBarrier ? branch.pc - 1 : branch.pc;
}

class NumberReader {
public:
    explicit NumberReader(QByteArrayView line) : next_(line.begin()), end_(line.end()) {}

    bool atEnd() const { return next_ >= end_; }
    quint64 number() {
        quint64 value = 0;
        if (!atEnd())
            next_ = std::from_chars(next_, end_, value).ptr + 1;
        return value;
    }
    Dim3 dim3() { return {quint32(number()), quint32(number()), quint32(number())}; }

private:
    const char* next_;
    const char* end_;
};

QList<ThreadGroup> groupByPlace(const GpuState& state) {
    QMap<std::pair<int, int>, ThreadGroup> groups;
    for (const Warp& warp : state.warps) {
        for (const Branch& branch : warp.branches) {
            ThreadGroup& group = groups[{warp.kernel, branch.place}];
            if (group.threads == 0)
                group = {warp.kernel, state.places[branch.place], 0, state.threadOf(warp, branch.lanes)};
            group.threads += std::popcount(branch.lanes);
        }
    }
    QList<ThreadGroup> sorted = groups.values();
    std::ranges::sort(sorted, {}, [](const ThreadGroup& group) {
        return std::tuple(group.kernel, group.place.file.isEmpty(), group.place.file, group.place.line);
    });
    return sorted;
}

} // namespace

void GpuReader::arrive(const QString& exception, const QSet<quint64>& breakpointAddresses) {
    exception_ = exception;
    breakpointAddresses_ = breakpointAddresses;
    state_.reset();
}

const GpuState& GpuReader::state() {
    if (state_)
        return *state_;
    static std::atomic<quint64> lastSerial;
    GpuState state{++lastSerial};
    state.kernels = navigator_.kernels();
    state.exception = exception_;
    if (debuggee_.canSeeGpu()) {
        const Reply table = debuggee_.gdb.tryRun("-cuda-info-devices");
        for (const mi::Value& row : table["InfoCudaDevicesTable"]["body"])
            state.devices << Device{row["device"].toInt(), row["name"].text, row["sm_type"].text,
                                    row["num_sms"].toInt(), row["num_warps"].toInt()};
    }
    if (!state.kernels.isEmpty()) {
        // Older releases have Python, but not all of gdb.cuda.
        const auto fast = debuggee_.hasPython ? attempt([&] { return warpsByHelper(); }) : Error{};
        state.warps = fast ? *fast : warpsByMi(state.devices);
    }
    std::ranges::sort(state.warps, {}, [](const Warp& warp) {
        return std::tuple(warp.kernel, warp.block.z, warp.block.y, warp.block.x, warp.index);
    });
    for (Warp& warp : state.warps)
        if (warp.state == WarpState::Running && breakpointAddresses_.contains(warp.branches.first().pc))
            warp.state = WarpState::AtBreakpoint;
    barriers_.mark(state.warps);
    locate(state);
    state.groups = groupByPlace(state);
    return state_.emplace(state);
}

QList<Warp> GpuReader::warpsByHelper() {
    // In a dump, cuda-gdb aborts if Python reads a warp that no command has listed yet.
    if (!debuggee_.isLive())
        for (const Kernel& kernel : navigator_.kernels())
            debuggee_.gdb.post(QString(R"(-cuda-info-blocks "kernel %1")").arg(kernel.id));
    QList<Warp> warps;
    for (const QByteArray& line : debuggee_.gdb.callHelper("resident_warps", {!exception_.isEmpty()}).split('\n')) {
        NumberReader fields(line);
        Warp warp{0, int(fields.number()), int(fields.number()), int(fields.number())};
        const auto grid = qint64(fields.number());
        const auto kernel = std::ranges::find_if(navigator_.kernels(), [&](const Kernel& candidate) {
            return candidate.gridId == grid && candidate.device == warp.device;
        });
        if (fields.atEnd() || kernel == navigator_.kernels().end())
            continue;
        warp.kernel = kernel->id;
        warp.block = fields.dim3();
        warp.index = int(fields.dim3().flatIn(kernel->block) / warpSize);
        const bool broken = fields.number();
        warp.state = fields.number() ? WarpState::Faulted : broken ? WarpState::AtBreakpoint : WarpState::Running;
        do {
            const quint64 pc = fields.number();
            addLanes(warp, pc, quint32(fields.number()));
        } while (!fields.atEnd());
        warps << warp;
    }
    return warps;
}

QList<Warp> GpuReader::warpsByMi(const QList<Device>& devices) {
    QList<Warp> warps;
    QList<qsizetype> needLanes;
    for (const Device& device : devices) {
        const QString filter = QString(R"( "device %1")").arg(device.id);
        const std::vector<Reply> tables =
            debuggee_.gdb.tryRunAll({"-cuda-info-sms" + filter, "-cuda-info-warps" + filter});
        // The warps come in the order of their SMs, without saying which.
        QList<int> smOfRow;
        for (const mi::Value& sm : tables[0]["InfoCudaSmsTable"]["body"])
            smOfRow.insert(smOfRow.size(), std::popcount(sm["active_warps_mask"].toAddress()), sm["sm"].toInt());
        qsizetype rowNumber = 0;
        for (const mi::Value& row : tables[1]["InfoCudaWarpsTable"]["body"]) {
            Warp warp{row["kernel"].toInt(), device.id, smOfRow.value(rowNumber++), row["warp"].toInt(),
                      dim3From(row["blockIdx"])};
            const auto kernel = std::ranges::find(navigator_.kernels(), warp.kernel, &Kernel::id);
            const auto active = quint32(row["active_lanes_mask"].toAddress());
            if (kernel == navigator_.kernels().end() || active == 0)
                continue;
            warp.index = int(dim3From(row["threadIdx"]).flatIn(kernel->block) / warpSize);
            addLanes(warp, row["active_physical_pc"].toAddress(), active);
            if (row["divergent_lanes_mask"].toAddress() != 0 || !exception_.isEmpty())
                needLanes << warps.size();
            warps << warp;
        }
    }
    readLanesByMi(warps, needLanes);
    return warps;
}

void GpuReader::readLanesByMi(QList<Warp>& warps, const QList<qsizetype>& wanted) {
    constexpr qsizetype batchSize = 256;
    for (qsizetype first = 0; first < wanted.size(); first += batchSize) {
        const QList<qsizetype> batch = wanted.mid(first, batchSize);
        QStringList commands;
        for (const qsizetype i : batch)
            commands << QString(R"(-cuda-info-lanes "device %1 sm %2 warp %3")")
                            .arg(warps[i].device)
                            .arg(warps[i].sm)
                            .arg(warps[i].slot);
        const std::vector<Reply> tables = debuggee_.gdb.tryRunAll(commands);
        for (qsizetype i = 0; i < batch.size(); ++i) {
            Warp& warp = warps[batch[i]];
            for (const mi::Value& lane : tables[size_t(i)]["InfoCudaLanesTable"]["body"]) {
                if (lane["state"].text == "divergent")
                    addLanes(warp, lane["physical_pc"].toAddress(), 1U << lane["lane"].toInt() % warpSize);
                else if (lane["state"].text == "active" && lane["exception"].text != "None")
                    warp.state = WarpState::Faulted;
            }
        }
    }
}

void GpuReader::locate(GpuState& state) {
    QHash<quint64, int> placeOfPc;
    for (const Warp& warp : std::as_const(state.warps))
        for (const Branch& branch : warp.branches)
            placeOfPc.insert(shownAddressOf(branch), 0);
    const QList<quint64> addresses = placeOfPc.keys();
    // An older release gives offsets, which would be taken for addresses in other code.
    const QList<Place> places = debuggee_.release < oldestCudaGdb ? QList<Place>(addresses.size(), Place{"??"})
                                                                  : prose::placesAt(debuggee_.gdb, addresses);
    for (qsizetype i = 0; i < addresses.size(); ++i) {
        if (!state.places.contains(places[i]))
            state.places << places[i];
        placeOfPc[addresses[i]] = int(state.places.indexOf(places[i]));
    }
    for (Warp& warp : state.warps)
        for (Branch& branch : warp.branches)
            branch.place = placeOfPc.value(shownAddressOf(branch));
}

} // namespace warplight
