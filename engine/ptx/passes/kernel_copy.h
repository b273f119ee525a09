#pragma once

#include "engine/api/recording.h"
#include "engine/ptx/ir/survey.h"

// A copy of one kernel is made in passes, each in a file of its own. Those that add code come first and in any order,
// then prune(), and last redirectVariables().
namespace warplight::ptx {

struct KernelCopy {
    // Throws a Failure, which says why, if a copy of this kernel could not stand in for it.
    KernelCopy(const Survey& survey, const QByteArray& name);

    void insert(const Site& site, const QByteArray& code);
    // Behind the instruction at that site.
    void insertAfter(const Site& site, const QByteArray& code) { insert({site.function, site.position + 1}, code); }
    // Passes over the sites where the code names something that is not in scope, unless all are such. Returns at how
    // many it was put. Changes nothing if it throws.
    int insertAtEach(const QList<Site>& sites, const std::function<QByteArray(const Site&)>& codeAt);
    // Those of the original that the kernel can reach, always in the same order.
    QList<FunctionId> functionsInOrder() const;

    const Survey& survey;
    FunctionId kernel;
    Reach reach;
    Program program;
};

// Throws a Failure unless the kernel's PTX is for the architecture that the driver names for the original, such as 90.
void requireTarget(const KernelCopy& copy, int architecture);
// A thread is given its registers in such steps.
constexpr int registerStep = 8;
constexpr int mostRegisters = 255;
// In a block, as the kernel's launch bounds and its registers allow.
int mostThreadsOf(const Function& kernel, int registers);
// So that the copy can be launched with blocks of so many threads.
void limitRegisters(KernelCopy& copy, int mostThreadsInBlock);
void setRegisterLimit(KernelCopy& copy, int registers);

// Stops the lanes for which the breakpoint's condition holds, while its slot in the control block is armed. Its block
// and thread are data of that slot. Returns at how many places it was put. Throws a Failure, and changes nothing, if
// the condition cannot be compiled.
int addTrap(KernelCopy& copy, const Breakpoint& breakpoint, int slot);

// Has each thread write the expression's value as the control block directs. Fills in the layout's element, and the
// line that is really used. Throws a Failure if the expression cannot be compiled.
void addRecorder(KernelCopy& copy, Recording& layout);

// Makes printf do nothing. Returns whether the kernel uses it.
bool silencePrintf(KernelCopy& copy);

// Drops the functions that the kernel cannot reach and their debug information, and declares the control block.
void prune(KernelCopy& copy);
// Drops all other definitions of functions likewise, and declares those that these call.
void keepOnly(Module& module, const QList<int>& indices);
// A finished copy of one unit, as up to so many that can be compiled apart.
Program splitIntoUnits(const Program& whole, int count);

// Makes the copy use the original's variable for each of these names, so that there is only ever one of each. Their
// addresses are left open, so that the result can be cached: fillInAddresses() takes them in the same order.
// Throws a Failure if the kernel may write one that is not among them.
void redirectVariables(KernelCopy& copy, const QByteArrayList& names);
// For every finished copy: keeps ptxas from a mistake that would change the result of a vote.
void hideBitTests(KernelCopy& copy);
void dropDebugInformation(Module& unit);
// For a finished copy in which nothing will stop: makes a very long -G function quicker to compile, at the price of its
// unit's debug information.
void outlineLongFunctions(KernelCopy& copy);
// Likewise for optimised code, at the price of its lines and of much of its speed.
void outlineOptimisedFunctions(KernelCopy& copy);
// In machine code or PTX.
void fillInAddresses(QByteArray& code, const QList<quint64>& addresses);

// The compiler's strings and tables, and the empty tag objects of libraries. A copy may keep its own.
bool isNeverWritten(const Variable& variable);
// By a kernel.
bool mayBeWritten(const Variable& variable);

} // namespace warplight::ptx
