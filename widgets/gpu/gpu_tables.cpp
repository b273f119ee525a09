#include "widgets/gpu/gpu_tables.h"

#include "engine/api/text.h"
#include "widgets/common/theme.h"

#include <bit>

namespace warplight {
namespace {

// Rows are built one at a time, when a view or a sort asks. A Dim3 sorts by position, and a mask is drawn as cells.
struct LaneCells {
    quint32 lanes;
    quint32 live;
};
using Field = std::variant<qint64, QString, Dim3, LaneCells>;
using FieldSource = std::function<Field(int row, int column)>;

TableModel::Cell cellsOf(const FieldSource& source) {
    return [source](int row, int column, int role) -> QVariant {
        if (role != Qt::DisplayRole && role != SortRole && role != LaneMaskRole)
            return {};
        const Field field = source(row, column);
        if (const auto* mask = std::get_if<LaneCells>(&field))
            return role == LaneMaskRole ? LaneMaskDelegate::maskOf(mask->lanes, mask->live)
                   : role == SortRole   ? QVariant(std::popcount(mask->lanes))
                                        : laneList(mask->lanes);
        if (role == LaneMaskRole)
            return {};
        if (const auto* at = std::get_if<Dim3>(&field))
            return role == SortRole ? QVariant(at->flatIn({1U << 31, 1U << 16, 1})) : at->toString();
        return std::holds_alternative<qint64>(field) ? QVariant(std::get<qint64>(field)) : std::get<QString>(field);
    };
}

QString kernelLabel(const GpuState& state, int id) {
    const QString& name = state.kernel(id)->name;
    return state.kernels.size() > 1 ? QString::number(id) + ": " + name : name;
}

QString stateText(const GpuState& state, theme::WarpLook look) {
    return look == theme::WarpLook::Faulted ? state.exception : theme::nameOf(look);
}

QList<GpuThread> firstThreads(const GpuState& state, const QList<Warp>& warps) {
    QList<GpuThread> threads;
    for (const Warp& warp : warps)
        threads << state.threadOf(warp, warp.activeLanes());
    return threads;
}

GpuThread firstThreadWith(const GpuState& state, int Warp::*member, int value) {
    const auto found = std::ranges::find(state.warps, value, member);
    return found == state.warps.end() ? GpuThread{} : state.threadOf(*found, found->activeLanes());
}

QList<GpuThread> fillDevices(TableModel& model, const GpuState& state) {
    model.reset(
        {Tr::tr("Device"), Tr::tr("Name"), Tr::tr("Architecture"), Tr::tr("SMs"), Tr::tr("Warps per SM"),
         Tr::tr("Resident warps")},
        state.devices.size(), cellsOf([state](int row, int column) {
            const Device& device = state.devices[row];
            return QList<Field>{device.id,           device.name,
                                device.architecture, device.sms,
                                device.warpsPerSm,   std::ranges::count(state.warps, device.id, &Warp::device)}[column];
        }));
    QList<GpuThread> threads;
    for (const Device& device : state.devices)
        threads << firstThreadWith(state, &Warp::device, device.id);
    return threads;
}

QList<GpuThread> fillKernels(TableModel& model, const GpuState& state) {
    model.reset({Tr::tr("Kernel"), Tr::tr("Device"), Tr::tr("Grid"), Tr::tr("Block"), Tr::tr("Resident blocks")},
                state.kernels.size(), cellsOf([state](int row, int column) {
                    const Kernel& kernel = state.kernels[row];
                    return QList<Field>{kernelLabel(state, kernel.id), kernel.device, kernel.grid, kernel.block,
                                        state.residentBlocks(kernel.id)}[column];
                }));
    QList<GpuThread> threads;
    for (const Kernel& kernel : state.kernels)
        threads << firstThreadWith(state, &Warp::kernel, kernel.id);
    return threads;
}

// A block is shown by its first warp, with the highest state of them all.
QList<GpuThread> fillBlocksOrWarps(TableModel& model, const GpuState& state, bool byBlock) {
    QList<Warp> rows;
    QList<int> counts;
    QList<theme::WarpLook> looks;
    for (const Warp& warp : state.warps) {
        if (!byBlock || rows.isEmpty() || rows.last().block != warp.block || rows.last().kernel != warp.kernel) {
            rows << warp;
            counts << 0;
            looks << theme::WarpLook::Running;
        }
        ++counts.last();
        looks.last() = std::max(looks.last(), theme::lookOf(warp));
    }
    QStringList headers{Tr::tr("Kernel"), Tr::tr("Block"), byBlock ? Tr::tr("Warps") : Tr::tr("Warp"),
                        Tr::tr("Device"), Tr::tr("SM"),    Tr::tr("Line"),
                        Tr::tr("State")};
    if (!byBlock)
        headers << Tr::tr("Active lanes") << Tr::tr("Divergent lanes");
    model.reset(headers, rows.size(), cellsOf([state, rows, counts, looks, byBlock](int row, int column) -> Field {
                    const Warp& warp = rows[row];
                    switch (column) {
                    case 0:
                        return kernelLabel(state, warp.kernel);
                    case 1:
                        return warp.block;
                    case 2:
                        return byBlock ? counts[row] : warp.index;
                    case 3:
                        return warp.device;
                    case 4:
                        return warp.sm;
                    case 5:
                        return state.places[warp.branches.first().place].toString();
                    case 6:
                        return stateText(state, looks[row]);
                    default:
                        return LaneCells{column == 7 ? warp.activeLanes() : warp.divergentLanes(), warp.liveLanes()};
                    }
                }));
    return firstThreads(state, rows);
}

QList<GpuThread> fillLanes(TableModel& model, const GpuState& state, const Warp& warp) {
    QList<QList<Field>> rows;
    QList<GpuThread> threads;
    for (int lane = 0; lane < warpSize; ++lane) {
        for (const Branch& branch : warp.branches) {
            if (!(branch.lanes >> lane & 1))
                continue;
            threads << state.threadOf(warp, 1U << lane);
            rows << QList<Field>{lane, threads.last().thread,
                                 warp.activeLanes() >> lane & 1 ? stateText(state, theme::lookOf(warp))
                                                                : Tr::tr("diverged"),
                                 state.places[branch.place].toString(), hexAddress(branch.pc)};
        }
    }
    model.reset({Tr::tr("Lane"), Tr::tr("Thread"), Tr::tr("State"), Tr::tr("Line"), Tr::tr("PC")}, rows.size(),
                cellsOf([rows](int row, int column) { return rows[row][column]; }));
    return threads;
}

} // namespace

QList<GpuThread> fillGpuTable(TableModel& model, GpuTable table, const GpuState& state,
                              const std::optional<GpuThread>& focus) {
    switch (table) {
    case GpuTable::Devices:
        return fillDevices(model, state);
    case GpuTable::Kernels:
        return fillKernels(model, state);
    case GpuTable::Lanes:
        return fillLanes(model, state, (focus ? state.warpOf(*focus) : std::nullopt).value_or(Warp{}));
    default:
        return fillBlocksOrWarps(model, state, table == GpuTable::Blocks);
    }
}

} // namespace warplight
