// Decides which checks a kernel can take without a false finding, and has them written into each of its functions.
#include "engine/api/gpu_state.h"
#include "engine/api/text.h"
#include "engine/ptx/check_routines.h"
#include "engine/ptx/check_writer.h"
#include "engine/ptx/habits.h"
#include "engine/ptx/instruction.h"

#include <QVersionNumber>
#include <deque>

namespace warplight::ptx {
namespace {

// The compiler's math functions have no source lines.
bool isOfMathLibrary(const Module& module, const Function& function) {
    if (module.files.isEmpty())
        return function.name.startsWith("__internal_") || function.name.startsWith("__cuda_");
    return std::ranges::find(function.body, Statement::Kind::Location, &Statement::kind) == function.body.end();
}

void requireCheckable(const Habits& habits) {
    if (!habits.unknown.isEmpty())
        throw Failure(Tr::tr("It has an instruction whose effect Warplight does not know (%1).").arg(habits.unknown));
    if (habits.movesRegisters)
        throw Failure(Tr::tr("It hands registers from warp to warp, which leaves none for checks."));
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
uint32_t omitUnsound(const Habits& habits, uint32_t checks, PlantedChecks& planted) {
    const auto omit = [&](agent::CheckBit check, const QString& habit, const QString& sentence) {
        if ((checks & check) && !habit.isEmpty())
            planted.omissions[check] = sentence.arg(habit);
    };
    omit(agent::MemoryCheck, habits.hiddenAddress, Tr::tr("Its accesses are checked, but not those of %1."));
    omit(agent::RaceCheck, habits.ordering, Tr::tr("It synchronises in a way that the check does not model (%1)."));
    omit(agent::InitCheck, habits.unseenWrite,
         Tr::tr("It writes memory in a way that the check does not follow (%1)."));
    omit(agent::SyncCheck, habits.partialBarrier,
         Tr::tr("Its masks are checked, but not its barriers, since some are for a part of the block (%1)."));
    for (const agent::CheckBit check : {agent::RaceCheck, agent::InitCheck})
        if (planted.omissions.contains(check))
            checks &= ~check;
    omit(agent::RaceCheck, habits.asyncCopy,
         Tr::tr("Its accesses are checked, but not that it waits for its copies (%1)."));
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
    constexpr int step = 8;
    constexpr int most = 255;
    const int registers = std::clamp((originalsRegisters + step - 1) / step * step, fewestThatLimit, most);
    setRegisterLimit(copy, registers);
    // ptxas ignores that limit for a kernel with launch bounds.
    for (Module& unit : copy.program.units)
        for (Function& function : unit.functions)
            if (function.isKernel && function.header.contains("ntid ") && !function.header.contains(".maxnreg"))
                function.header += "\n.maxnreg " + literal(registers);
}

// CUDA 12 makes PTX for sm_52 unless it is told otherwise, and that lacks instructions which the routines use.
void allowRoutines(Module& unit) {
    constexpr const char* oldestTarget = "sm_70";
    const QVersionNumber oldestVersion(7, 7);
    const QByteArray target = unit.target();
    for (QByteArray& line : unit.preamble) {
        if (target.size() == strlen("sm_52") && target < oldestTarget)
            line.replace(target, oldestTarget);
        const QByteArrayList words = line.simplified().split(' ');
        if (words.first() == ".version" && QVersionNumber::fromString(words.value(1)) < oldestVersion)
            line = ".version " + oldestVersion.toString().toLatin1();
    }
}

} // namespace

PlantedChecks addChecks(KernelCopy& copy, const CheckPlan& plan) {
    requireRoutines();
    const Habits habits = habitsOf(copy);
    requireCheckable(habits);
    PlantedChecks planted;
    CheckPlan sound{.checks = omitUnsound(habits, plan.checks, planted),
                    .isIgnored = plan.isIgnored,
                    .isLibraryFile = plan.isLibraryFile,
                    .hasBarriers = habits.hasBarrier,
                    .hasSharedMemory = habits.hasSharedMemory,
                    .hasClusterMemory = habits.hasClusterMemory,
                    .hasWordAtomics = habits.hasWordAtomics,
                    .readsTensorMaps = habits.readsTensorMaps};
    if (sound.checks & (agent::InitCheck | agent::SyncCheck))
        sound.calls = callEffectsIn(copy);
    const bool comparesBarriers =
        (sound.checks & agent::SyncCheck) && habits.hasBarrier && habits.partialBarrier.isEmpty();
    planted.needs.usesDesks = comparesBarriers;
    planted.needs.tracksWrites = (sound.checks & agent::InitCheck) != 0;
    planted.needs.usesHeap = std::ranges::any_of(copy.reach.externals, isHeapFunction);
    planted.needs.mayWait = habits.mayWait;

    const Program original = copy.program;
    const QList<FunctionId> functions = copy.functionsInOrder();
    QSet<QByteArray> library;
    std::deque<CheckWriter> writers;
    for (const FunctionId id : functions) {
        const Module& module = original.units[id.unit];
        const Function& function = module.functions[id.index];
        if (isOfMathLibrary(module, function) && !function.isKernel)
            library << function.name;
        writers.emplace_back(module, function, copy.survey.debugInfoAt({id}), sound, planted);
    }
    attributeToCallers(writers, plan);
    sound.usesPoison = (sound.checks & (agent::RaceCheck | agent::InitCheck)) == agent::InitCheck &&
                       habits.hasSharedMemory && std::ranges::all_of(writers, canUsePoison);
    // All accesses come first, since they decide whether the kernel needs a desk.
    std::ranges::for_each(writers, checkAccesses);
    const bool notesWords = sound.notesSharedWords();
    for (qsizetype index = 0; index < functions.size(); ++index) {
        CheckWriter& writer = writers[size_t(index)];
        checkSynchronisation(writer, comparesBarriers);
        followUndefinedValues(writer);
        if (writer.wants(agent::NanCheck) && !library.contains(writer.function().name))
            checkNumbers(writer, library);
        if (planted.needs.usesDesks && writer.function().isKernel)
            writer.addAtEntry(
                writer.run("borrow_desk", {literal(notesWords), literal(planted.needs.notesUpdates)}, "%wl_desk"));
        else if (writer.mentions("%wl_desk"))
            writer.addAtEntry(writer.run("find_desk", {}, "%wl_desk"));
        if (!writer.function().body.isEmpty())
            copy.program.units[functions[index].unit].functions[functions[index].index].body = writer.body();
    }
    if (planted.needs.pointerCount > 0)
        copy.program.units[copy.kernel.unit].variables << boundsVariable();
    planted.callsOnlyToReport = !planted.needs.usesDesks && writers.size() == 1 && writers.front().isOptimised();
    planted.needs.sites = uint32_t(planted.sites.size());
    planted.needs.wholeChecks = plan.checks;
    for (const agent::CheckBit check : planted.omissions.keys())
        planted.needs.wholeChecks &= ~check;
    const bool hasRaceSites = std::ranges::count(planted.sites, agent::RaceCheck, &CheckSite::check) > 0;
    planted.needs.checksOnNotes = agent::InitCheck | (hasRaceSites ? uint32_t(agent::RaceCheck) : 0U) |
                                  (comparesBarriers ? uint32_t(agent::SyncCheck) : 0U);
    return planted;
}

void finishChecks(KernelCopy& copy, const PlantedChecks& planted, const OriginalKernel& original) {
    for (Module& unit : copy.program.units) {
        addCalledRoutines(unit);
        allowRoutines(unit);
    }
    // The `nan` check keeps each operation's operands.
    const bool checksNumbers = std::ranges::count(planted.sites, agent::NanCheck, &CheckSite::check) > 0;
    const int fewRegisters = checksNumbers ? 20 : 28;
    // Left to itself, ptxas spends 50 registers on the code that reports a finding. Given only 32, it spills in that
    // code alone, provided that the kernel itself has left it some room.
    const bool isLight = planted.callsOnlyToReport && original.registers <= fewRegisters;
    // Blocks that wait for each other must all run at once.
    if (original.registers > 0 && (isLight || planted.needs.mayWait))
        keepOccupancy(copy, original.registers);
    else
        limitRegisters(copy, original.mostThreadsInBlock);
}

} // namespace warplight::ptx
