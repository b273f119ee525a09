#pragma once

#include "engine/ptx/ir/module.h"

#include <QHash>

namespace warplight::ptx {

// A function's definition in a Program.
struct FunctionId {
    int unit = -1;
    int index = -1;

    bool operator==(const FunctionId&) const = default;
    friend size_t qHash(const FunctionId& id, size_t seed = 0) { return qHashMulti(seed, id.unit, id.index); }
};

// All that a kernel can come to, and what it does there.
struct Reach {
    QSet<FunctionId> functions;
    QSet<QByteArray> externals; // Functions without PTX, such as the driver's malloc.
    QSet<QByteArray> variables; // Those of the module.
    bool callsIndirectly = false;
    bool storesFunctionAddress = false;
    bool launchesKernels = false;
    bool writesSurface = false;
};

// Which functions of a program name which others. One whose address is taken counts as called from there.
class CallGraph {
public:
    explicit CallGraph(const Program& program);

    // Throws a Failure if the program has no such kernel, or several.
    FunctionId kernelNamed(const QByteArray& name) const;
    Reach reachOf(FunctionId kernel) const;
    QSet<QByteArray> kernelsReaching(const QSet<FunctionId>& functions) const;
    QSet<QByteArray> usedVariables() const;
    // Whether a function's address can outlive a launch, in a table or wherever some kernel stores it.
    bool keepsFunctionPointers() const { return keepsFunctionPointers_; }
    // Whether one thread of the kernel may pass the place many times, since a loop lies around it or a call to it.
    bool mayRepeat(const Reach& kernel, FunctionId function, Position position) const;

private:
    struct Call {
        FunctionId caller;
        Position position = 0;
    };
    struct Node {
        QByteArray name;
        bool isKernel = false;
        Reach own;         // `functions` are those that it names.
        QList<Call> calls; // To it.
        QList<std::pair<Position, Position>> loops;
    };
    using Names = QHash<QByteArray, FunctionId>;

    QList<Names> resolveNames(const Program& program);
    void examine(FunctionId id, const Function& function, const Names& functions, const QSet<QByteArray>& variables);
    bool isInLoop(FunctionId function, Position position) const;

    QHash<FunctionId, Node> nodes_;
    QMultiHash<QByteArray, FunctionId> kernels_;
    bool keepsFunctionPointers_ = false;
};

} // namespace warplight::ptx
