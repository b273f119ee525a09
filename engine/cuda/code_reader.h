#pragma once

#include "engine/cuda/lane_reader.h"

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

} // namespace warplight
