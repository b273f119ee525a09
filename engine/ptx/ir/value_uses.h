#pragma once

#include "engine/ptx/ir/origins.h"

#include <QBitArray>

namespace warplight::ptx {

// What the functions that a kernel can reach do with values.
struct CallEffects {
    QSet<QByteArray> pure;      // They only compute their result from their arguments.
    QSet<QByteArray> shuffling; // Their result may come from another lane.
};

CallEffects callEffectsOf(const QList<const Function*>& functions);

// How the values in one function's registers are used. Statements are named by their index in its body.
class ValueUses {
public:
    // What an instruction does with one of its inputs.
    enum class Role {
        Moves,
        Computes,
        Chooses,      // It may drop the input, as selp and a shuffle do.
        StoresShared, // In whole words of the block's shared memory.
        Crosses,      // Into a function that shuffles, or out of it.
        Commits       // Anything else: the input has had its effect.
    };
    // Bits for the roles that do not count as a use.
    enum Route : unsigned { ThroughRegisters = 0, ThroughShared = 1, ThroughCalls = 2 };

    struct Input {
        QByteArray name;
        Role role = Role::Commits;
    };

    ValueUses(const Function& function, const Origins& origins, const CallEffects& calls);

    // A call to a pure function counts as one step, from its arguments to the read of its result.
    const QList<Input>& inputsAt(qsizetype index) const { return steps_.at(index).inputs; }
    const QByteArrayList& resultsAt(qsizetype index) const { return steps_.at(index).results; }
    // For the write of an argument: its place in the call.
    int argumentAt(qsizetype index) const { return steps_.at(index).argument; }
    // For the read of a call's result, or else empty.
    const QByteArray& calleeAt(qsizetype index) const { return steps_.at(index).callee; }
    // Whether a result of the instruction has an effect, whichever way the thread then takes. Arithmetic whose result
    // outlives its basic block counts as one, or a sum would have to be followed through a whole kernel.
    bool isSureToBeUsed(qsizetype index, unsigned routes) const;
    static bool commits(Role role, unsigned routes);

private:
    struct Step {
        QList<Input> inputs;
        QByteArrayList results;
        QByteArray callee;
        int argument = -1;
        bool isGuarded = false;
        bool endsBlock = false;
    };

    void findRegistersBetweenBlocks();
    QBitArray findSureResults(unsigned routes) const;

    QList<Step> steps_;
    QSet<QByteArray> betweenBlocks_;
    mutable QHash<unsigned, QBitArray> sureResults_;
};

} // namespace warplight::ptx
