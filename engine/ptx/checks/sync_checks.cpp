// Puts in the `sync` check. Also counts each thread's barriers, and gives the block's shadow back at its end.
#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/ir/ordering.h"
#include "engine/ptx/ir/statement_graph.h"

namespace warplight::ptx {
namespace {

bool hasLaneMask(const Statement& instruction) {
    const bool takesMask =
        instruction.is(Opcode::Shuffle) || instruction.is(Opcode::Vote) || instruction.is(Opcode::WarpBarrier);
    return takesMask && instruction.mnemonic().hasModifier("sync");
}

class SyncChecks {
public:
    SyncChecks(CheckWriter& writer, bool comparesBarriers) : out_(writer), comparesBarriers_(comparesBarriers) {}

    void apply() {
        if (comparesBarriers_ && out_.function().isKernel)
            markWritesAfterBarriers();
        for (const qsizetype index : out_.instructions()) {
            const Statement& instruction = out_.at(index);
            const bool endsThread =
                instruction.is(Opcode::Exit) || (instruction.is(Opcode::Ret) && out_.function().isKernel);
            if (hasLaneMask(instruction))
                checkMask(index);
            if (!out_.needs().usesBlockShadows)
                continue;
            if (isWholeBarrier(instruction))
                passBarrier(index);
            else if (endsThread)
                leave(index);
        }
    }

private:
    int siteAt(qsizetype index) { return out_.numberOf({agent::SyncCheck}, index); }

    void checkMask(qsizetype index) {
        const Statement& instruction = out_.at(index);
        const QByteArray mask = operandsOf(instruction).last();
        const bool namesAll = mask == "-1" || mask.toLower() == "0xffffffff";
        const int site = instruction.is(Opcode::Shuffle) || !namesAll ? siteAt(index) : 0;
        if (site == 0)
            return;
        QByteArray code = namesAll ? QByteArray() : out_.run("check_mask", {literal(site), mask}) + out_.obeyVerdict();
        if (instruction.is(Opcode::Shuffle))
            code += checkOfSourceLane(index, site);
        out_.addBefore(index, out_.guarded(index, code));
    }

    QByteArray checkOfSourceLane(qsizetype index, int site) {
        const QByteArrayList arguments = QByteArrayList{literal(site)} + shuffleOperandsOf(out_.at(index));
        if (const QByteArray origin = out_.originRegisterOf(index, site, ValueUses::ThroughCalls); !origin.isEmpty())
            return out_.run("origin_of_shuffle", arguments, origin);
        return out_.run("check_shuffle", arguments) + out_.obeyVerdict();
    }

    bool isComparable(qsizetype index) const { return comparesBarriers_ && isAlignedWholeBarrier(out_.at(index)); }

    void passBarrier(qsizetype index) {
        const int site = isComparable(index) ? siteAt(index) : 0;
        QByteArray after;
        if (site != 0)
            out_.addBefore(index, out_.guarded(index, out_.run("check_arrival", {literal(site), "%wl_shadow"}) +
                                                          out_.obeyVerdict()));
        if (site != 0 && barrierBits_.contains(index))
            after = out_.run("check_skipped", {literal(site), "%wl_shadow", literal(barrierBits_[index])}) +
                    out_.obeyVerdict();
        if (!skipped_.isEmpty())
            after += "mov.b32 " + skipped_ + ", 0;\n";
        out_.addAfter(index, out_.guarded(index, after + out_.run("pass_barrier", {"%wl_shadow"})));
    }

    void leave(qsizetype index) {
        const QByteArray note = skipped_.isEmpty() ? QByteArray() : out_.run("note_skipped", {"%wl_shadow", skipped_});
        out_.addBefore(index, out_.guarded(index, note + out_.run("release_shadow", {"%wl_shadow"})));
    }

    // The writes that can follow a barrier, and from which there is no way back to it.
    void markWritesAfterBarriers() {
        constexpr qsizetype mostBarriers = 32;
        const StatementGraph graph(out_.function());
        if (!graph.isKnown())
            return;
        QList<qsizetype> writes = out_.instructions();
        writes.removeIf([this](qsizetype index) {
            const Access access = accessesOf(out_.at(index)).value(0);
            return access.touch == agent::Touch::Read || access.base.startsWith("%SP");
        });
        QMap<qsizetype, quint32> writesAfterBarriers;
        for (const qsizetype barrier : out_.instructions()) {
            if (!isComparable(barrier) || barrierBits_.size() == mostBarriers)
                continue;
            const quint32 bit = 1U << barrierBits_.size();
            barrierBits_[barrier] = bit;
            const QBitArray laterWrites = graph.after(barrier) & ~graph.before(barrier);
            for (const qsizetype write : std::as_const(writes))
                if (laterWrites.testBit(write))
                    writesAfterBarriers[write] |= bit;
        }
        if (writesAfterBarriers.isEmpty())
            return;
        skipped_ = out_.newRegister(32);
        out_.addAtEntry("mov.b32 " + skipped_ + ", 0;\n");
        for (const auto& [write, bits] : writesAfterBarriers.asKeyValueRange())
            out_.addAfter(write, out_.at(write).guard().toByteArray() + " or.b32 " + skipped_ + ", " + skipped_ + ", " +
                                     literal(bits) + ";\n");
    }

    CheckWriter& out_;
    bool comparesBarriers_;
    QHash<qsizetype, quint32> barrierBits_;
    QByteArray skipped_; // The register with a bit for each barrier past which the thread has written.
};

} // namespace

void checkSynchronisation(CheckWriter& writer, bool comparesBarriers) {
    SyncChecks(writer, comparesBarriers).apply();
}

} // namespace warplight::ptx
