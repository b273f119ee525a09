#include "engine/cuda/host_map.h"

#include "engine/machine/files.h"

#include <algorithm>

namespace warplight {
namespace {

bool covers(const QList<AddressRange>& ranges, quint64 address) {
    return std::ranges::any_of(ranges, [&](AddressRange range) { return range.contains(address); });
}

} // namespace

const HostMap::Map& HostMap::map() {
    if (map_)
        return *map_;
    if (!debuggee_.isLive())
        return map_.emplace(Map{debuggee_.unreadableInDump});
    Map map;
    for (const QByteArray& line : contentsOf(QString("/proc/%1/maps").arg(debuggee_.pid)).split('\n')) {
        const qsizetype dash = line.indexOf('-');
        const qsizetype space = line.indexOf(' ');
        if (space < 0)
            continue;
        (line.mid(space + 1, 3) == "---"    ? map.reserved
         : line.endsWith("/dev/nvidia-uvm") ? map.managed
                                            : map.readable)
            << AddressRange{line.first(dash).toULongLong(nullptr, 16),
                            line.sliced(dash + 1, space - dash - 1).toULongLong(nullptr, 16)};
    }
    return map_.emplace(map);
}

bool HostMap::isReserved(quint64 address) {
    return covers(map().reserved, address) || covers(map().managed, address);
}

bool HostMap::isHostMemory(quint64 address) {
    return covers(map().readable, address);
}

void HostMap::raiseFence() {
    constexpr quint64 gpuPage = 2 << 20; // Smaller ones are the guards of stacks and libraries.
    QStringList wanted;
    for (const auto& [start, end] : debuggee_.usesCuda&& debuggee_.isLive() ? map().reserved : QList<AddressRange>())
        if (end - start >= gpuPage)
            wanted << QString("mem %1 %2 wo").arg(hexAddress(start), hexAddress(end));
    QStringList commands;
    if (std::exchange(fence_, wanted) != wanted)
        commands << "set mem inaccessible-by-default off"
                 << "delete mem" << wanted;
    else if (!wanted.isEmpty())
        commands << "enable mem";
    for (const QString& command : std::as_const(commands))
        debuggee_.gdb.post(mi::console(command));
}

// The debugger's own work, such as inserting breakpoints, must not meet a map that is out of date.
void HostMap::lowerFence() {
    if (!fence_.isEmpty())
        debuggee_.gdb.post(mi::console("disable mem"));
}

} // namespace warplight
