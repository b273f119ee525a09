#pragma once

#include "engine/ptx/passes/probes.h"

// The passes that put in what engine/protocol/flow.h describes. Each throws a Failure if it cannot.
namespace warplight::ptx {

// What a row of the trace stands for. An instruction has a row for each register that it writes.
struct FlowSite {
    enum class Kind {
        Compute,
        Move,    // It passes its one input on.
        Index,   // A special register, such as %tid.x.
        Shuffle, // Its first input is that of another lane.
        Opaque,  // Several threads have computed it, or it is not known how.
        Address, // Of the loads or stores that follow.
        Load,
        Store,
        Branch,
        // These pass values in slots, which are named by a parameter's position and an offset in it.
        Call,
        Entry,
        Parameter,
        Return,
        Returned
    };

    Kind kind = Kind::Compute;
    Site site;
    Place place; // Without a file in a function that is not the user's.
    Opcode opcode = Opcode::Other;
    QByteArray result;
    QByteArrayList inputs;    // Registers and numbers, in the instruction's order.
    QByteArrayList slotNames; // For each input of a call or return. One for a parameter or a returned value.
    QByteArray parameter;     // Its symbol, if the whole of it is loaded.
    Element element = Element::I32;
    std::optional<Element> floatInput; // If its inputs are floating-point numbers.
    int offset = 0;                    // Of a load's or store's element.
    bool isUpdate = false;             // The store is atomic.
    bool mayWrap = false;              // It is signed arithmetic that keeps only 32 bits.
};

// With the watch. The rows name their site by its place in the list.
QList<FlowSite> addFlowTrace(KernelCopy& copy, const IsUsersFile& isUsers);
// After that. If it `traps`, the thread that agent::writerSlot names stops first.
void addGuard(KernelCopy& copy, bool traps);
// For the pruned copy of either.
void finishFlow(KernelCopy& copy, int mostThreadsInBlock);

} // namespace warplight::ptx
