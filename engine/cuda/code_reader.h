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
    QMap<int, Place> sourceOfPtxLines(ElfFile& module);

    Debuggee& debuggee_;
    Navigator& navigator_;
    LaneReader& lanes_;
};

// The file that holds the code at this address. cuda-gdb keeps a temporary one for each GPU module.
QString objectFileAt(Connection& gdb, quint64 address);

} // namespace warplight
