#pragma once

#include "engine/api/stop.h"
#include "engine/protocol/checks.h"
#include "engine/ptx/checks/kernel_traits.h"
#include "engine/ptx/ir/value_uses.h"
#include "engine/ptx/passes/kernel_copy.h"

#include <functional>

namespace warplight::ptx {

// What a sentence about a finding needs to know of its site.
struct CheckSite {
    agent::CheckBit check = agent::MemoryCheck;
    Place place; // Its function is a symbol.
    agent::Touch touch = agent::Touch::Read;
    int size = 0;
    int elementSize = 0;
    int alignment = 0;
    QByteArray variable; // The symbol that the address comes from, if that is known.
    bool isDynamic = false;
    bool isOfModule = false;
    QByteArray background; // The instruction, such as "cp.async", if the access goes on after it.
    QList<agent::FloatFormat> operands;
    QByteArray operation;   // Such as "/", where the result comes from one operation on two operands.
    bool isProduct = false; // Of tensor cores, whose operands are not told.

    bool operator==(const CheckSite&) const = default;
};

struct CheckPlan {
    uint32_t checks = 0;
    std::function<bool(const Place&)> isIgnored;
    std::function<bool(const QString&)> isLibraryFile;
    bool isDryRun = false;   // Without this, `order` only stops at a race that is proven already.
    bool mayStop = true;     // At a finding, under a debugger.
    bool watchesAll = false; // It assumes nothing of the launch, as RaceNeeds tells.
    bool isCompact = false;  // Each check is one call. That is quicker to compile, and slower to run.
    // Filled in by the pass.
    KernelTraits traits;
    bool isOneFunction = false; // No other function has accesses or barriers.
    bool usesPoison = false;    // As poison_checks.cpp tells.
    CallEffects calls;
    QSet<QByteArray> mathFunctions; // Each counts as one operation.

    bool tracksOrigins() const { return (checks & agent::InitCheck) && !usesPoison; }
};

struct InsertedChecks {
    QList<CheckSite> sites{CheckSite{}}; // The first is not used.
    agent::CheckNeeds needs{};
    QMap<agent::CheckBit, QString> omissions; // With a sentence that says why.
    bool callsOnlyToReport = false;
    uint32_t traits = 0; // The bits of CopyTrait.
    bool usesClusters = false;
    bool watchesShared = false; // For races.
    // Of the accesses that are watched in global memory.
    int smallestAccess = INT_MAX;
    int largestAccess = 0;
};

// After the passes that add code, and before prune(). Throws a Failure if the kernel can take no check at all.
InsertedChecks addChecks(KernelCopy& copy, const CheckPlan& plan);
// In place of addChecks(). engine/protocol/dry_run.h tells what such a copy does.
InsertedChecks addDryRun(KernelCopy& copy, const std::function<bool(const QString&)>& isLibraryFile);
// After finishChecks(): gives the copy a name of its own and no lines, so that no breakpoint binds in it.
void hideDryRun(KernelCopy& copy);

// What the driver says of the kernel that is copied.
struct OriginalKernel {
    int mostThreadsInBlock = 0; // The copy can be launched with as many.
    int registers = 0;          // 0 if it is not known.
};

// After prune().
void finishChecks(KernelCopy& copy, const InsertedChecks& inserted, const OriginalKernel& original);

} // namespace warplight::ptx
