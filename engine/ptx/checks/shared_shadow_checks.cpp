#include "engine/ptx/checks/shared_shadow_checks.h"

#include "engine/ptx/ir/ordering.h"

namespace warplight::ptx {
namespace {

using agent::Completion;
using agent::Touch;

} // namespace

int SharedShadowChecks::raceSiteOf(qsizetype index, const Access& access) {
    return candidates_.contains(index) ? out_.numberOf(agent::RaceCheck, access, out_.origins().of(access.base), index)
                                       : 0;
}

// These routines are too long to paste in at each access of an unrolled loop.
QByteArray SharedShadowChecks::call(const QByteArray& routine, const QByteArrayList& arguments) {
    return out_.run(routine, arguments, "%wl_verdict", true) + out_.obeyVerdict();
}

QByteArray SharedShadowChecks::ofFewWords(qsizetype index, const Access& access, int raceSite, Completion completion) {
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
                                      : digestOf(out_, access);
        code = digest + call("write_shared", arguments + QByteArrayList{"%wl_value"});
    } else if (raceSite != 0 || immediateSite != 0) {
        code = call("read_shared", arguments);
    }
    if (!origin.isEmpty())
        code += out_.run("origin_of_shared", {literal(initSite), "%wl_shadow", "%wl_offset", literal(access.size)},
                         origin, true);
    return code;
}

QByteArray SharedShadowChecks::ofRange(qsizetype index, const Access& access, int raceSite, Completion completion) {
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
    const bool reduces = out_.at(index).opcode().startsWith("red") || isBulkReduction(out_.at(index));
    return code + call("copy_with_mbarrier",
                       {literal(reduces ? 0 : raceSite), "%wl_shadow", "%wl_offset", size, "%wl_start", "%wl_length"});
}

QByteArray SharedShadowChecks::ofAccess(qsizetype index, const Access& access) {
    const Statement& instruction = out_.at(index);
    const int raceSite = instruction.is(Opcode::MbarrierInit) ? 0 : raceSiteOf(index, access);
    if (raceSite == 0 && !out_.plan().tracksOrigins())
        return {};
    Completion completion = completionOf(instruction, access, out_.plan());
    if (raceSite == 0 && completion != Completion::Mbarrier)
        completion = Completion::Plain;
    const bool isRange = access.size == 0 || completion == Completion::Mbarrier;
    QByteArray code =
        isRange ? ofRange(index, access, raceSite, completion) : ofFewWords(index, access, raceSite, completion);
    if (code.isEmpty())
        return code;
    out_.updateShadowAt(index);
    out_.noteSharedAccess(raceSite != 0, access.touch, completion);
    return code;
}

QByteArray SharedShadowChecks::ofMatrix(qsizetype index, const QByteArrayList& matrix) {
    const int site = raceSiteOf(index, {.space = Space::Shared, .kind = Access::Kind::Background});
    if (site == 0)
        return {};
    out_.noteSharedAccess(true, Touch::Read, Completion::WgmmaGroup);
    return call("read_matrix", QByteArrayList{literal(site)} + matrix + QByteArrayList{"%wl_shadow"});
}

} // namespace warplight::ptx
