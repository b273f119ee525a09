#pragma once

#include "engine/api/launch_tensors.h"
#include "engine/python/python_focus.h"
#include "engine/python/tensor_search.h"

namespace warplight::python {

// Joins the pointers that the agent has noted for a launch with the variables that hold their memory now.
class LaunchTensorReader {
public:
    LaunchTensorReader(Debuggee& debuggee, Navigator& navigator, MemoryReader& memory, PythonFocus& python)
        : debuggee_(debuggee), navigator_(navigator), memory_(memory), python_(python) {}

    // At each new stop.
    void forget() { searches_.clear(); }
    // Throws a Failure.
    LaunchTensors read(const LaunchTensorsRequest& request, const Stop& stop);

private:
    struct Search {
        QHash<quint64, QList<NamedTensor>> holders; // By address.
        bool isAtSameLine = false;                  // As at the launch.
    };

    const Search& searchFor(const Launch& launch, const QSet<quint64>& addresses, Arrays& arrays);
    LaunchTensors chooseLaunch(qint64 number, const Stop& stop) const;
    // Those of the user's functions that have led to the launch and are still running, innermost first.
    QList<Frame> presentFramesOf(const Launch& launch);
    void describe(const NamedTensor& holder, PassedTensor& passed);
    BufferView viewOf(const DenseTensor& tensor);

    Debuggee& debuggee_;
    Navigator& navigator_;
    MemoryReader& memory_;
    PythonFocus& python_;
    QHash<qint64, Search> searches_; // By launch. One in a large model takes most of a second.
};

} // namespace warplight::python
