#pragma once

#include <QByteArrayList>

// What the first word of a PTX instruction means, such as "ld.volatile.global.v2.f32". mnemonic.cpp has the one table
// of opcodes and modifiers that all passes rely on. Whatever that table lacks has an unknown effect.
namespace warplight::ptx {

// Those that some pass tells apart. Others are known by their effects alone.
enum class Opcode {
    None, // The statement is no instruction.
    Unknown,
    Other,
    // Computation.
    Add,
    Sub,
    Mul,
    Mad,
    Div,
    Reciprocal,    // rcp and rsqrt
    Logarithm,     // lg2
    FloatFunction, // fma, sqrt, sin and the like
    SignChange,    // neg, abs and copysign
    MinMax,
    And,
    Or,
    Bitwise, // xor, not and the shifts
    Mov,
    Cvt,
    Cvta,
    Mapa,
    Selp,
    Setp,
    Test, // set and testp
    // Memory.
    Ld,
    St,
    Atom,
    Red,
    AsyncStore, // st.async and red.async
    AsyncCopy,
    BulkCopy,
    BulkFill,
    TensorCopy,
    LoadMatrix,
    StoreMatrix,
    WmmaLoad,
    WmmaStore,
    SurfaceWrite,
    MbarrierInit,
    Alloca,
    // Control.
    Bra,
    Brx,
    Call,
    Ret,
    Exit,
    Trap,
    Barrier,
    WarpBarrier,
    Shuffle,
    Elect,
    Vote, // vote, match and redux
    ClusterBarrier,
    Fence,
    MbarrierArrive, // Also an expectation of bytes.
    MbarrierWait,
    CopyArrive, // cp.async.mbarrier.arrive
    CommitGroup,
    WaitGroup,
    Mma, // mma and wmma.mma
    Wgmma,
    WgmmaFence,
    TensorMemory, // tcgen05
    Setmaxnreg
};

enum class Space { Generic, Global, Shared, Cluster, Local, Constant, Parameter };

// Bits of a mask. They come from the opcode and from its modifiers.
enum Effect : uint32_t {
    HasResult = 1 << 0,       // Its first operand is written.
    IsPure = 1 << 1,          // It only computes that result from its other operands.
    IsCollective = 1 << 2,    // It involves other threads, which must come to the same instruction.
    JoinsLanes = 1 << 3,      // The lanes that take part wait for each other.
    OrdersMemory = 1 << 4,    // It synchronises threads by other means than a barrier of the block or warp.
    IsCoherent = 1 << 5,      // An access that sees other threads' writes: volatile, relaxed, acquiring or atomic.
    WritesUnseen = 1 << 6,    // In a way that the `init` check cannot follow.
    HidesAddresses = 1 << 7,  // It touches memory at addresses that accessesOf() cannot give.
    UsesCarry = 1 << 8,       // It reads or writes the carry flag.
    IsNonCoherent = 1 << 9,   // ld.nc, of memory that the kernel does not write.
    IsAligned = 1 << 10,      // All lanes of the warp run it together.
    HasCachePolicy = 1 << 11, // Its last operand is a hint.
    OrdersUnseen = 1 << 12,   // In a way that the `races` check cannot follow.
};

struct DataType {
    enum class Kind { Bits, Unsigned, Signed, Float, Bfloat, Predicate };

    QByteArray name; // "f16x2"
    Kind kind = Kind::Bits;
    int bits = 0; // Of the whole of a packed type.
};

struct Mnemonic {
    Opcode opcode = Opcode::None;
    uint32_t effects = 0;
    QList<Space> spaces; // A copy names its destination's and then its source's.
    QList<DataType> types;
    int vectorWidth = 1;
    QByteArrayList modifiers; // Without their dots.

    // The same text gives the same object, which lives as long as the thread.
    static const Mnemonic& named(QByteArrayView text);

    bool has(uint32_t anyOfEffects) const { return (effects & anyOfEffects) != 0; }
    bool hasModifier(QByteArrayView modifier) const { return modifiers.contains(modifier); }
    Space space() const { return spaces.value(0, Space::Generic); }
    // For a conversion, this is its source's.
    DataType type() const { return types.value(types.size() - 1); }
};

} // namespace warplight::ptx
