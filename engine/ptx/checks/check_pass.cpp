// Decides which checks a kernel can take without a false finding, and has them written into each of its functions.
#include "engine/api/text.h"
#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/checks/kernel_traits.h"
#include "engine/ptx/ir/instruction.h"

#include <QVersionNumber>
#include <bit>
#include <deque>

namespace warplight::ptx {
namespace {

// The compiler's math functions have no source lines.
bool isOfMathLibrary(const Module& module, const Function& function) {
    if (module.files.isEmpty())
        return function.name.startsWith("__internal_") || function.name.startsWith("__cuda_");
    return std::ranges::find(function.body, Statement::Kind::Location, &Statement::kind) == function.body.end();
}

void requireCheckable(const KernelTraits& traits) {
    if (!traits.unknown.isEmpty())
        throw Failure(Tr::tr("It has an instruction whose effect Warplight does not know (%1).").arg(traits.unknown));
}

CallEffects callEffectsIn(const KernelCopy& copy) {
    QList<const Function*> functions;
    for (const FunctionId id : copy.functionsInOrder())
        functions << &copy.program.units[id.unit].functions[id.index];
    // Its callers would not know to look for the origin of a result.
    return copy.reach.callsIndirectly ? CallEffects{} : callEffectsOf(functions);
}

// In a debug build, atomicAdd() and its like are functions in a header, whose lines mean nothing to the user.
void attributeToCallers(std::deque<CheckWriter>& writers, const CheckPlan& plan) {
    constexpr int deepestChain = 6;
    const auto isUsers = [&plan](const Place& place) {
        return !place.file.isEmpty() && !plan.isLibraryFile(place.file);
    };
    QHash<QByteArray, QList<std::pair<const CheckWriter*, qsizetype>>> calls;
    for (const CheckWriter& writer : writers)
        for (const qsizetype index : writer.instructions())
            if (writer.at(index).is(Opcode::Call))
                calls[calleeOf(writer.at(index))].emplace_back(&writer, index);
    for (int depth = 0; depth < deepestChain; ++depth) {
        for (CheckWriter& writer : writers) {
            QList<Place> callers;
            for (const auto& [caller, index] : calls.value(writer.function().name))
                callers << caller->placeAt(index);
            const bool hasOneCaller = !callers.isEmpty() && callers.count(callers[0]) == callers.size();
            if (hasOneCaller && isUsers(callers[0]) && !writer.instructions().isEmpty() &&
                !isUsers(writer.placeAt(writer.instructions().last())))
                writer.standFor(callers[0]);
        }
    }
}

// Returns the checks that are left.
uint32_t omitUnsound(const KernelTraits& traits, uint32_t checks, InsertedChecks& inserted) {
    const auto omit = [&](agent::CheckBit check, const QString& instance, const QString& sentence) {
        if ((checks & check) && !instance.isEmpty())
            inserted.omissions[check] = sentence.arg(instance);
    };
    omit(agent::MemoryCheck, traits.hiddenAddress, Tr::tr("Its accesses are checked, but not those of %1."));
    omit(agent::RaceCheck, traits.unseenOrdering,
         Tr::tr("It synchronises in a way that the check does not model (%1)."));
    omit(agent::InitCheck, traits.unseenWrite,
         Tr::tr("It writes memory in a way that the check does not follow (%1)."));
    for (const agent::CheckBit check : {agent::MemoryCheck, agent::NanCheck})
        omit(check, traits.tensorMemory, Tr::tr("Its tensor memory is not checked (%1)."));
    if ((checks & agent::SyncCheck) && traits.mixesBarriers)
        inserted.omissions[agent::SyncCheck] = Tr::tr(
            "Its masks are checked, but not its barriers, since one serves both the whole block and a part of it.");
    for (const agent::CheckBit check : {agent::RaceCheck, agent::InitCheck})
        if (inserted.omissions.contains(check))
            checks &= ~check;
    return checks;
}

// It is in no space that a pass redirects.
Variable boundsVariable() {
    const QByteArray name = agent::boundsSymbol;
    return {name,
            ".visible .const .align 16 .b8 " + name + '[' + literal(agent::maxBounds * sizeof(agent::Bounds)) + ']'};
}

// So that as many of the copy's blocks run at once as of the original's. ptxas spills what does not fit.
void keepOccupancy(KernelCopy& copy, int originalsRegisters) {
    constexpr int fewestThatLimit = 32;
    const int registers = std::clamp((originalsRegisters + registerStep - 1) / registerStep * registerStep,
                                     fewestThatLimit, mostRegisters);
    setRegisterLimit(copy, registers);
    // ptxas ignores that limit for a kernel with launch bounds.
    for (Module& unit : copy.program.units)
        for (Function& function : unit.functions)
            if (function.isKernel && function.header.contains("ntid ") && !function.header.contains(".maxnreg"))
                function.header += "\n.maxnreg " + literal(registers);
}

bool involvesOtherThreads(const Statement& statement) {
    const auto isOwn = [](const Access& access) { return access.isThreadsOwn() || access.space == Space::Constant; };
    return statement.mnemonic().has(IsCollective | OrdersMemory) || statement.is(Opcode::Exit) ||
           !std::ranges::all_of(accessesOf(statement), isOwn);
}

// The compiler's math functions have nothing but their own tables and frames.
bool isOneFunction(const std::deque<CheckWriter>& writers, const CheckPlan& plan) {
    return std::ranges::all_of(writers, [&](const CheckWriter& writer) {
        const Function& function = writer.function();
        return function.isKernel || function.name.startsWith("__internal_") ||
               (plan.traits.unseenOrdering.isEmpty() && std::ranges::none_of(function.body, involvesOtherThreads));
    });
}

// One cell for each access of the kernel's usual size, but no more than four for its largest.
uint32_t granuleShiftOf(const InsertedChecks& inserted) {
    constexpr int mostBytesToldApart = 4;
    const int size = std::max(inserted.smallestAccess, std::min(mostBytesToldApart, inserted.largestAccess / 4));
    return uint32_t(std::countr_zero(uint32_t(size)));
}

// After the checks of all accesses.
void settleTraits(const CheckPlan& plan, InsertedChecks& inserted) {
    const KernelTraits& traits = plan.traits;
    agent::RaceNeeds& global = inserted.needs.races;
    global.watchesAny = inserted.largestAccess > 0;
    global.granuleShift = global.watchesAny ? granuleShiftOf(inserted) : 0;
    global.ordersBlocks = global.watchesAny && traits.ordersBlocks;
    // Accesses that share a cell displace each other, so what the check sees of them depends on their timing.
    global.pattern.isFixed &= inserted.smallestAccess >= 1 << global.granuleShift;
    inserted.usesClusters = traits.hasClusterMemory;
    for (const auto& [trait, holds] :
         {std::pair(agent::TracksOrigins, plan.tracksOrigins() && (inserted.traits & agent::TracksWriters)),
          std::pair(agent::UsesClocks, inserted.watchesShared && traits.needsClocks()),
          std::pair(agent::HasMbarriers, inserted.watchesShared && traits.hasMbarrier),
          std::pair(agent::OrdersBlocks, global.ordersBlocks != 0),
          std::pair(agent::ComparesUpdates, traits.hasOnlyWholeBarriers()),
          std::pair(agent::HasFixedPattern, global.pattern.isFixed), std::pair(agent::HasBarriers, traits.hasBarrier)})
        if (holds)
            inserted.traits |= trait;
}

QByteArray leaseOfShadow(const CheckWriter& kernel) {
    const QByteArray barrier = kernel.plan().traits.hasClusterMemory
                                   ? "barrier.cluster.arrive;\nbarrier.cluster.wait;\n"
                                   : "barrier.sync 0;\n";
    return kernel.run("lease_shadow", {}) + barrier + kernel.run("find_shadow", {}, "%wl_shadow") +
           kernel.run("clear_shadow", {"%wl_shadow"}) + barrier;
}

void runOwnPasses(CheckWriter& writer) {
#define CHECK(BIT, NAME, PASS, ...)                                                                                    \
    if (writer.wants(agent::BIT))                                                                                      \
        PASS(writer);
#include "engine/protocol/check_list.inc"
#undef CHECK
}

} // namespace

void inSharedWalk(CheckWriter& /*writer*/) {}

InsertedChecks addChecks(KernelCopy& copy, const CheckPlan& plan) {
    requireRoutines();
    const KernelTraits traits = traitsOf(copy);
    requireCheckable(traits);
    InsertedChecks inserted;
    CheckPlan sound = plan;
    sound.checks = omitUnsound(traits, plan.checks, inserted);
    sound.traits = traits;
    if (sound.checks & (agent::InitCheck | agent::SyncCheck))
        sound.calls = callEffectsIn(copy);
    const bool comparesBarriers = (sound.checks & agent::SyncCheck) && traits.hasBarrier && !traits.mixesBarriers;
    inserted.needs.usesBlockShadows = comparesBarriers;
    inserted.needs.tracksWrites = (sound.checks & agent::InitCheck) != 0;
    inserted.needs.usesHeap = std::ranges::any_of(copy.reach.externals, isHeapFunction);
    inserted.needs.mayWait = traits.mayWait;

    const Program original = copy.program;
    const QList<FunctionId> functions = copy.functionsInOrder();
    std::deque<CheckWriter> writers;
    for (const FunctionId id : functions) {
        const Module& module = original.units[id.unit];
        const Function& function = module.functions[id.index];
        if (isOfMathLibrary(module, function) && !function.isKernel)
            sound.mathFunctions << function.name;
        writers.emplace_back(module, function, copy.survey.debugInfoAt({id}), sound, inserted);
    }
    attributeToCallers(writers, plan);
    sound.isOneFunction = isOneFunction(writers, sound);
    sound.usesPoison = (sound.checks & agent::InitCheck) && traits.hasSharedMemory && !traits.needsClocks() &&
                       std::ranges::all_of(writers, canUsePoison);
    // All accesses come first, since they decide whether the kernel needs shadow memory.
    std::ranges::for_each(writers, checkAccesses);
    settleTraits(sound, inserted);
    for (qsizetype index = 0; index < functions.size(); ++index) {
        CheckWriter& writer = writers[size_t(index)];
        checkSynchronisation(writer, comparesBarriers);
        followOrdering(writer);
        followUndefinedValues(writer);
        runOwnPasses(writer);
        keepProductsFused(writer);
        if (plan.isDryRun)
            addDryRunExits(writer);
        if (inserted.needs.usesBlockShadows && writer.function().isKernel)
            writer.addAtEntry(leaseOfShadow(writer));
        else if (writer.mentions("%wl_shadow"))
            writer.addAtEntry(writer.run("find_shadow", {}, "%wl_shadow"));
        if (writer.function().body.isEmpty())
            continue;
        QList<Statement>& body = copy.program.units[functions[index].unit].functions[functions[index].index].body;
        body = writer.body();
        const bool callsLoops = inserted.needs.usesBlockShadows || inserted.needs.races.watchesAny || plan.isCompact;
        if (writer.isOptimised() && callsLoops)
            reconvergeAfterCalls(body);
    }
    if (inserted.needs.pointerCount > 0)
        copy.program.units[copy.kernel.unit].variables << boundsVariable();
    inserted.callsOnlyToReport =
        !plan.isCompact && !inserted.needs.usesBlockShadows && writers.size() == 1 && writers.front().isOptimised();
    inserted.needs.sites = uint32_t(inserted.sites.size());
    inserted.needs.wholeChecks = plan.checks & ~agent::checksOfOperations;
    for (const agent::CheckBit check : inserted.omissions.keys())
        inserted.needs.wholeChecks &= ~check;
    const bool hasRaceSites = std::ranges::count(inserted.sites, agent::RaceCheck, &CheckSite::check) > 0 ||
                              inserted.needs.races.restsOnLaunch();
    inserted.needs.checksOnShadow = agent::InitCheck | (hasRaceSites ? uint32_t(agent::RaceCheck) : 0U) |
                                    (comparesBarriers ? uint32_t(agent::SyncCheck) : 0U);
    return inserted;
}

void finishChecks(KernelCopy& copy, const InsertedChecks& inserted, const OriginalKernel& original) {
    for (Module& unit : copy.program.units) {
        addCalledRoutines(unit);
        fillInConstants(unit, inserted, copy.program.architecture);
        allowRoutines(unit);
    }
    // The `nan` check keeps each operation's operands.
    const bool checksNumbers = std::ranges::count(inserted.sites, agent::NanCheck, &CheckSite::check) > 0;
    const int fewRegisters = checksNumbers ? 20 : 28;
    // Left to itself, ptxas spends 50 registers on the code that reports a finding. Given only 32, it spills in that
    // code alone, provided that the kernel itself has left it some room.
    const bool isLight = inserted.callsOnlyToReport && original.registers <= fewRegisters;
    // Blocks that wait for each other must all run at once.
    if (original.registers > 0 && (isLight || inserted.needs.mayWait))
        keepOccupancy(copy, original.registers);
    else
        limitRegisters(copy, original.mostThreadsInBlock);
}

} // namespace warplight::ptx
