#include "engine/ptx/checks/shadow_checks.h"

#include "engine/ptx/ir/ordering.h"

namespace warplight::ptx {
namespace {

using agent::Completion;
using agent::Touch;

} // namespace

int ShadowChecks::raceSiteOf(qsizetype index, const Access& access, const QSet<qsizetype>& candidates) {
    return candidates.contains(index) ? out_.numberOf(agent::RaceCheck, access, out_.origins().of(access.base), index)
                                      : 0;
}

// Those for shared memory are too long to paste in at each access of an unrolled loop.
QByteArray ShadowChecks::call(const QByteArray& routine, const QByteArrayList& arguments) {
    return out_.run(routine, arguments, "%wl_verdict", !routine.endsWith("_global")) + out_.obeyVerdict();
}

// Into %wl_value.
QByteArray ShadowChecks::digestOf(const Access& access) const {
    QByteArray code = "mov.u32 %wl_value, 0;\n";
    for (const QByteArray& value : access.values) {
        const int bits = registersIn(value).isEmpty() ? access.elementSize * CHAR_BIT : out_.bitsOf(value);
        if (bits == 64)
            code += "{\n.reg .b64 %wl_both;\nmov.b64 %wl_both, " + value +
                    ";\nmov.b64 {%wl_word, %wl_start}, %wl_both;\n}\nmad.lo.u32 %wl_word, %wl_start, 37, %wl_word;\n";
        else if (bits == 32 || registersIn(value).isEmpty())
            code += "mov.b32 %wl_word, " + value + ";\n";
        else if (bits == 16)
            code += "mov.b32 %wl_word, {" + value + ", " + value + "};\n";
        else
            continue;
        if (access.elementSize < wordSize)
            code += "and.b32 %wl_word, %wl_word, " + literal((1 << access.elementSize * CHAR_BIT) - 1) + ";\n";
        code += "mad.lo.u32 %wl_value, %wl_value, 31, %wl_word;\n";
    }
    return code;
}

QByteArray ShadowChecks::ofFewWords(qsizetype index, const Access& access, int raceSite, Completion completion) {
    const int initSite = out_.plan().tracksOrigins() ? out_.initSiteOf(access, index) : 0;
    const QByteArray origin =
        initSite != 0 && out_.at(index).is(Opcode::Ld)
            ? out_.originRegisterOf(index, initSite, ValueUses::ThroughShared | ValueUses::ThroughCalls)
            : QByteArray();
    const int immediateSite = origin.isEmpty() ? initSite : 0;
    const QByteArrayList arguments{literal(raceSite), literal(immediateSite), "%wl_shadow",
                                   "%wl_offset",      literal(access.size),   literal(completion)};
    QByteArray code;
    if (access.touch != Touch::Read) {
        // Two copies from the same place bring the same data.
        const QByteArray digest = out_.at(index).is(Opcode::AsyncCopy)
                                      ? out_.wideAddressOf(accessesOf(out_.at(index)).first(), "%wl_wide") +
                                            "cvt.u32.u64 %wl_value, %wl_wide;\n"
                                      : digestOf(access);
        code = digest + call("write_shared", arguments + QByteArrayList{"%wl_value"});
    } else if (raceSite != 0 || immediateSite != 0) {
        code = call("read_shared", arguments);
    }
    if (!origin.isEmpty())
        code += out_.run("origin_of_shared", {literal(initSite), "%wl_shadow", "%wl_offset", literal(access.size)},
                         origin, true);
    return code;
}

QByteArray ShadowChecks::ofRange(qsizetype index, const Access& access, int raceSite, Completion completion) {
    const QByteArray size = access.sizeOperand.isEmpty() ? literal(access.size) : "%wl_size";
    if (access.size == 0)
        out_.addTraits(agent::HasBulkCopies);
    if (completion != Completion::Mbarrier)
        return call("touch_in_bulk", {literal(raceSite), "%wl_shadow", "%wl_offset", size,
                                      literal(access.touch != Touch::Read), literal(completion)});
    out_.addTraits(agent::HasMbarriers);
    Access mbarrier{access.space};
    readAddress(access.mbarrier, mbarrier);
    QByteArray code = out_.windowOffsetOf(mbarrier, Space::Cluster, "%wl_start");
    code += access.multicastMask.isEmpty() ? "mov.u32 %wl_length, 0;\n"
                                           : "{\n.reg .b16 %wl_ranks;\nmov.b16 %wl_ranks, " + access.multicastMask +
                                                 ";\ncvt.u32.u16 %wl_length, %wl_ranks;\n}\n";
    // Reductions do not race with each other.
    const bool reduces = out_.at(index).opcode().startsWith("red") || out_.at(index).opcode().startsWith("cp.reduce");
    return code + call("copy_with_mbarrier",
                       {literal(reduces ? 0 : raceSite), "%wl_shadow", "%wl_offset", size, "%wl_start", "%wl_length"});
}

QByteArray ShadowChecks::inShared(qsizetype index, const Access& access) {
    const Statement& instruction = out_.at(index);
    const int raceSite = instruction.is(Opcode::MbarrierInit) ? 0 : raceSiteOf(index, access, candidates_.inShared);
    if (raceSite == 0 && !out_.plan().tracksOrigins())
        return {};
    Completion completion = completionOf(instruction, access, out_.plan());
    if (raceSite == 0 && completion != Completion::Mbarrier)
        completion = Completion::Plain;
    const bool isRange = access.size == 0 || completion == Completion::Mbarrier;
    const QByteArray code =
        isRange ? ofRange(index, access, raceSite, completion) : ofFewWords(index, access, raceSite, completion);
    if (code.isEmpty())
        return code;
    out_.updateShadowAt(index);
    out_.noteSharedAccess(raceSite != 0, access.touch, completion);
    return code;
}

QByteArray ShadowChecks::ofMatrix(qsizetype index, const QByteArrayList& matrix) {
    const int site =
        raceSiteOf(index, {.space = Space::Shared, .kind = Access::Kind::Background}, candidates_.inShared);
    if (site == 0)
        return {};
    out_.noteSharedAccess(true, Touch::Read, Completion::WgmmaGroup);
    return call("read_matrix", QByteArrayList{literal(site)} + matrix + QByteArrayList{"%wl_shadow"});
}

bool ShadowChecks::mayBePartOfUpdate(qsizetype index, const Access& access) const {
    const Statement& instruction = out_.at(index);
    const Extent* extent = out_.origins().of(access.base);
    return (access.space == Space::Global || access.space == Space::Generic) && access.kind == Access::Kind::Scalar &&
           !isStrongInGrid(instruction) && (!extent || extent->isOfModule()) && instruction.guard().isEmpty() &&
           !instruction.mnemonic().has(IsNonCoherent) && !access.isThreadsOwn();
}

void ShadowChecks::followLoads(qsizetype index, const QList<Access>& accesses) {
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

// Whether a write goes back to where one of its value's reads came from is only known when it runs.
QByteArray ShadowChecks::ofGlobalWrite(qsizetype index, const Access& access, const QByteArrayList& arguments) {
    QList<qsizetype> loads;
    if (mayBePartOfUpdate(index, access))
        for (const QByteArray& value : access.values)
            loads << loadsBehind_.value(value);
    const QByteArray write =
        digestOf(access) +
        call("write_global", arguments + QByteArrayList{literal(isStrongInGrid(out_.at(index))), "%wl_value"});
    if (loads.isEmpty())
        return write;
    const bool countsBarriers = out_.plan().traits.hasBarrier && out_.plan().traits.hasOnlyWholeBarriers();
    out_.needs().usesBlockShadows |= countsBarriers;
    QByteArray code = "mov.pred %wl_holds, 0;\n";
    for (const qsizetype load : std::as_const(loads)) {
        if (!keptAddresses_.contains(load)) {
            keptAddresses_[load] = out_.newRegister(64);
            out_.addBefore(load, out_.wideAddressOf(accessesOf(out_.at(load)).first(), keptAddresses_[load]));
        }
        code += "setp.eq.or.u64 %wl_holds, %wl_address, " + keptAddresses_[load] + ", %wl_holds;\n";
    }
    const QByteArray isUpdate = out_.newLabel();
    const QByteArray done = out_.newLabel();
    return code + "@%wl_holds bra " + isUpdate + ";\n" + write + "bra " + done + ";\n" + isUpdate + ":\n" +
           call("update_global", arguments + QByteArrayList{countsBarriers ? "%wl_shadow" : "0"}) + done + ":\n";
}

QByteArray ShadowChecks::inGlobal(qsizetype index, const Access& access) {
    const Statement& instruction = out_.at(index);
    const int site = raceSiteOf(index, access, candidates_.inGlobal);
    if (site == 0)
        return {};
    // The first element stands for all of a copy, and for all of a matrix's line.
    const bool isWhole = access.kind == Access::Kind::Scalar && access.sizeOperand.isEmpty();
    const int size = isWhole ? access.size : 1;
    out_.updateShadowAt(index);
    out_.noteGlobalAccess(isWhole ? size : wordSize);
    const QByteArrayList arguments{literal(site), "%wl_address", literal(size)};
    const bool reduces = instruction.opcode().startsWith("cp.reduce");
    if (access.touch != Touch::Write || reduces)
        return call("read_global", arguments + QByteArrayList{literal(isStrongInGrid(instruction) || reduces)});
    if (access.size != 0)
        return ofGlobalWrite(index, access, arguments);
    return out_.windowOffsetOf(accessesOf(instruction).last(), Space::Shared, "%wl_value") +
           call("copy_to_global", {literal(site), "%wl_address", "%wl_value"});
}

} // namespace warplight::ptx
