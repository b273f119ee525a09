#include "engine/ptx/checks/global_race_checks.h"

#include "engine/ptx/ir/ordering.h"

namespace warplight::ptx {

using agent::Touch;

bool GlobalRaceChecks::mayBePartOfUpdate(qsizetype index, const Access& access) const {
    const Statement& instruction = out_.at(index);
    const Extent* extent = out_.origins().of(access.base);
    return (access.space == Space::Global || access.space == Space::Generic) && access.kind == Access::Kind::Scalar &&
           !isStrongInGrid(instruction) && (!extent || extent->isOfModule()) && instruction.guard().isEmpty() &&
           !instruction.mnemonic().has(IsNonCoherent) && !access.isThreadsOwn();
}

void GlobalRaceChecks::followLoads(qsizetype index, const QList<Access>& accesses) {
    constexpr qsizetype mostFollowed = 4;
    const Statement& statement = out_.at(index);
    if (endsBasicBlock(statement))
        loadsBehind_.clear();
    if (statement.kind != Statement::Kind::Instruction || candidates_.inGlobal.isEmpty())
        return;
    QList<qsizetype> loads;
    if (accesses.isEmpty() && !statement.is(Opcode::Call)) {
        for (const QByteArray& input : inputsOf(statement))
            loads << loadsBehind_.value(input);
    } else if (accesses.size() == 1 && candidates_.writtenReads.contains(index) &&
               mayBePartOfUpdate(index, accesses[0])) {
        loads << index;
    }
    // The value that is updated tends to be the first or the last that is read.
    if (loads.size() > mostFollowed)
        loads.remove(mostFollowed / 2, loads.size() - mostFollowed);
    for (const QByteArray& result : resultsOf(statement))
        loadsBehind_[result] = loads;
}

// Code that sets %wl_holds if the write goes back to where one of its value's reads came from. Empty if it cannot.
QByteArray GlobalRaceChecks::testOfUpdate(qsizetype index, const Access& access) {
    QList<qsizetype> loads;
    if (mayBePartOfUpdate(index, access))
        for (const QByteArray& value : access.values)
            loads << loadsBehind_.value(value);
    QByteArray code = loads.isEmpty() ? "" : "mov.pred %wl_holds, 0;\n";
    for (const qsizetype load : std::as_const(loads)) {
        if (!keptAddresses_.contains(load)) {
            keptAddresses_[load] = out_.newRegister(64);
            out_.addBefore(load, out_.wideAddressOf(accessesOf(out_.at(load)).first(), keptAddresses_[load]));
        }
        code += "setp.eq.or.u64 %wl_holds, %wl_address, " + keptAddresses_[load] + ", %wl_holds;\n";
    }
    return code;
}

// Code that leaves the access's Touch in %wl_length, and the value for its cell in %wl_value.
QByteArray GlobalRaceChecks::description(qsizetype index, const Access& access, const QByteArray& site) {
    const Statement& instruction = out_.at(index);
    const auto describe = [](Touch touch) { return "mov.u32 %wl_length, " + literal(touch) + ";\n"; };
    if (access.touch != Touch::Write || isBulkReduction(instruction))
        return "mov.u32 %wl_value, 0;\n" + describe(Touch::Read);
    if (access.size == 0)
        return out_.windowOffsetOf(accessesOf(instruction).last(), Space::Shared, "%wl_value") +
               out_.run("first_word_of", {"%wl_value"}, "%wl_value") + describe(Touch::Write);
    QByteArray write = digestOf(out_, access) + describe(Touch::Write);
    const QByteArray test = testOfUpdate(index, access);
    if (test.isEmpty())
        return write;
    const bool countsBarriers = out_.plan().traits.hasBarrier && out_.plan().traits.hasOnlyWholeBarriers();
    out_.needs().usesBlockShadows |= countsBarriers;
    const QByteArray isUpdate = out_.newLabel();
    const QByteArray done = out_.newLabel();
    return test + "@%wl_holds bra " + isUpdate + ";\n" + write + "bra " + done + ";\n" + isUpdate + ":\n" +
           out_.run("compare_updates", {site, "%wl_address"}) + out_.obeyVerdict() +
           out_.run("barriers_of_update", {countsBarriers ? "%wl_shadow" : "0"}, "%wl_value") +
           describe(Touch::Update) + done + ":\n";
}

QByteArray GlobalRaceChecks::ofAccess(qsizetype index, const Access& access) {
    // More would take too long to compile.
    constexpr qsizetype mostPasted = 24;
    const int site = candidates_.inGlobal.contains(index)
                         ? out_.numberOf(agent::RaceCheck, access, out_.origins().of(access.base), index)
                         : 0;
    if (site == 0)
        return {};
    // The first element stands for all of a copy, and for all of a matrix's line.
    const bool isWhole = access.kind == Access::Kind::Scalar && access.sizeOperand.isEmpty();
    out_.updateShadowAt(index);
    out_.noteGlobalAccess(isWhole ? access.size : wordSize);
    const QByteArray size = literal(isWhole ? access.size : 1);
    const bool isPasted = out_.isOptimised() && candidates_.inGlobal.size() <= mostPasted;
    const bool isStrong = isStrongInGrid(out_.at(index)) || isBulkReduction(out_.at(index));
    return description(index, access, literal(site)) +
           out_.run("touch_global", {literal(site), "%wl_address", size, "%wl_length", literal(isStrong), "%wl_value"},
                    "%wl_verdict", !isPasted) +
           out_.obeyVerdict();
}

} // namespace warplight::ptx
