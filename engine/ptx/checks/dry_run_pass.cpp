// Makes the copy for a dry run. access_checks.cpp treats its accesses, and this file keeps it from every other effect.
#include "engine/api/text.h"
#include "engine/protocol/dry_run.h"
#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/checks/kernel_traits.h"

namespace warplight::ptx {
namespace {

using Callees = QHash<QByteArray, QSet<QByteArray>>;

// Removes the functions that call no other, until only those are left that lead into a cycle.
bool hasRecursion(Callees callees) {
    const auto callsNoneOfTheRest = [&callees](const QSet<QByteArray>& called) {
        return std::ranges::none_of(called, [&](const QByteArray& name) { return callees.contains(name); });
    };
    for (qsizetype before = -1; before != callees.size();) {
        before = callees.size();
        for (const QByteArray& name : callees.keys())
            if (callsNoneOfTheRest(callees.value(name)))
                callees.remove(name);
    }
    return !callees.isEmpty();
}

// A texture may have been destroyed since the launch.
bool isUnsafeToRepeat(const Statement& statement) {
    static const QByteArrayList opcodes{"tex", "tld4", "txq", "suld", "suq", "discard", "alloca"};
    return statement.kind == Statement::Kind::Instruction &&
           opcodes.contains(statement.opcode().toByteArray().split('.').first());
}

bool canRunDry(const KernelCopy& copy) {
    const KernelTraits traits = traitsOf(copy);
    if (traits.ordersMemory || !traits.unseenWrite.isEmpty() || !traits.hiddenAddress.isEmpty() || traits.mayWait ||
        copy.reach.callsIndirectly || std::ranges::any_of(copy.reach.externals, isHeapFunction))
        return false;
    Callees callees;
    for (const FunctionId id : copy.functionsInOrder()) {
        const Function& function = copy.program.units[id.unit].functions[id.index];
        if (std::ranges::any_of(function.body, isUnsafeToRepeat))
            return false;
        for (const Statement& statement : function.body)
            if (statement.is(Opcode::Call))
                callees[function.name] << calleeOf(statement);
    }
    return !hasRecursion(callees);
}

QByteArray exitIf(const CheckWriter& writer, const QByteArray& routine) {
    return writer.run(routine, {}, "%wl_word", true) + "setp.ne.u32 %wl_holds, %wl_word, 0;\n@%wl_holds exit;\n";
}

// The clock is slow to read, so only some rounds of a loop look at it.
QByteArray exitIfOverdue(CheckWriter& writer, const QByteArray& rounds) {
    constexpr int roundsBetweenLooks = 256;
    const QByteArray goesOn = writer.newLabel();
    return "add.u32 " + rounds + ", " + rounds + ", 1;\nand.b32 %wl_word, " + rounds + ", " +
           literal(roundsBetweenLooks - 1) + ";\nsetp.ne.u32 %wl_holds, %wl_word, 0;\n@%wl_holds bra " + goesOn +
           ";\n" + exitIf(writer, "is_dry_run_overdue") + goesOn + ":\n";
}

} // namespace

void addDryRunExits(CheckWriter& writer) {
    const QByteArray rounds = writer.newRegister(32);
    writer.addAtEntry("mov.u32 " + rounds + ", 0;\n");
    QSet<QByteArray> passedLabels;
    for (qsizetype index = 0; index < writer.function().body.size(); ++index) {
        const Statement& statement = writer.at(index);
        if (statement.kind == Statement::Kind::Label)
            passedLabels << statement.text;
        if (statement.kind != Statement::Kind::Instruction)
            continue;
        const bool loops = statement.is(Opcode::Brx) ||
                           (statement.is(Opcode::Bra) && passedLabels.contains(statement.operands().toByteArray()));
        if (loops)
            writer.addBefore(index, exitIfOverdue(writer, rounds));
        else if (statement.is(Opcode::Trap) || statement.opcode() == "brkpt" || calleeOf(statement) == "__assertfail")
            writer.addBefore(index, writer.guarded(index, "exit;\n"));
        else if (statement.opcode() == "griddepcontrol.wait")
            writer.addBefore(index, writer.guarded(index, exitIf(writer, "dry_run_ends_at_wait")));
    }
}

InsertedChecks addDryRun(KernelCopy& copy, const std::function<bool(const QString&)>& isLibraryFile) {
    if (!canRunDry(copy))
        throw Failure(Tr::tr("It cannot run without its writes."));
    silencePrintf(copy);
    // Made-up data may lead outside shared or local memory, where `memory` then leaves the access out.
    return addChecks(
        copy, {.checks = agent::MemoryCheck | agent::OrderCheck, .isLibraryFile = isLibraryFile, .isDryRun = true});
}

void hideDryRun(KernelCopy& copy) {
    for (Module& unit : copy.program.units) {
        dropDebugInformation(unit);
        unit.assemblerOptions.removeIf([](const QString& option) { return option.contains("line"); });
        unit.assemblerOptions.removeAll("-O0");
        for (Function& function : unit.functions) {
            if (!function.isKernel)
                continue;
            const QByteArray keyword = ".entry";
            const qsizetype name =
                function.header.indexOf(function.name, function.header.indexOf(keyword) + keyword.size());
            function.header.replace(name, function.name.size(), agent::dryRunSymbol);
            function.name = agent::dryRunSymbol;
        }
    }
}

} // namespace warplight::ptx
