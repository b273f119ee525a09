#pragma once

#include "engine/protocol/operations.h"
#include "engine/protocol/shared_list.h"

// The fingerprints of a run. After each launch, copy and fill, a kernel of the agent's sums up each buffer that the
// operation names. What an operation has read is then known too: it is what the earlier ones have left.
//
// Fresh memory is filled first, so that what was never written is the same in each run. The agent collects the results
// in a RunBox, and asks Question::Fingerprints when that is full. The engine takes the rest when the process has ended.
// Run files hold these structures as they are, so they must not change.
namespace warplight::agent {

// A shaken run has this in fresh memory, and any other has zeros. Two such bytes in a row count as zeros in both.
constexpr uint8_t shakenByte = 0x4b;

struct Fingerprint {
    uint64_t checksum;
    uint64_t checksumWithoutAddresses; // Leaves out each word of 8 bytes that looks like one.
    // Over the words of 4 bytes, the second weighted by their positions from 1. Where two buffers differ in one word,
    // these tell which it is.
    uint64_t sum;
    uint64_t weightedSum;
    // Over the finite numbers, which are floats where the type is not known. The second gives each a sign that depends
    // on its position, so the distance between two of those estimates the distance between the buffers.
    double squares;
    double projection;
};

struct BufferPrint {
    enum Flags : uint32_t {
        IsDownloaded = 1, // The host can see these bytes.
        IsBusy = 2,       // Another stream may have been changing them.
        IsManaged = 4,
    };

    Fingerprint print;
    uint64_t serial;
    uint64_t size;
    ElementType element;
    uint16_t place;     // The pointer's offset among a kernel's arguments. For a copy, 0 is the source.
    uint16_t parameter; // That is this pointer and nothing else, from 1. Otherwise 0.
    uint32_t flags;
};

struct OperationPrint {
    OperationKind kind;
    uint32_t name;      // Of a kernel, among the journal's texts.
    uint64_t launch;    // Its number in the journal.
    uint64_t ordinal;   // Among its kernel's launches.
    uint32_t buffers;   // So many BufferPrints belong to it.
    uint32_t isPartial; // It may have used others too.
};

struct RunBox {
    // From the engine.
    uint32_t isOn;
    uint32_t isShaken;
    // In place of fingerprints: the agent writes this buffer of this operation, which counts from 1, to its resultFile,
    // and asks Question::ResultFetched.
    uint64_t fetchedOperation;
    uint64_t fetchedSerial;
    // From the agent.
    uint32_t fetchedStack;
    uint32_t isFetched;
    SharedList<OperationPrint, 1 << 12> operations;
    SharedList<BufferPrint, 1 << 16> buffers;
};

} // namespace warplight::agent
