#pragma once

#include "engine/cuda/lane_reader.h"
#include "engine/gdb/debuggee.h"

namespace warplight {

// Registers, machine code and PTX of the selected frame.
class CodeReader {
public:
    CodeReader(Debuggee& debuggee, Navigator& navigator, LaneReader& lanes)
        : debuggee_(debuggee), navigator_(navigator), lanes_(lanes) {}

    Registers registers();
    Listing machineCode();
    Listing ptx();

private:
    void readPredicates(Registers& registers);

    Debuggee& debuggee_;
    Navigator& navigator_;
    LaneReader& lanes_;
};

// Host files, the GPU code in them, what the GPU has loaded, and source that was compiled at run time.
Modules readModules(Debuggee& debuggee);

} // namespace warplight
