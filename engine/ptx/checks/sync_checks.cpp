// Keeps each thread's epochs up to date for the other checks, and puts in the `sync` check.
#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/ir/instruction.h"

#include <QBitArray>

namespace warplight::ptx {
namespace {

using Edges = QMultiHash<qsizetype, qsizetype>;

bool hasLaneMask(const Statement& instruction) {
    const bool takesMask =
        instruction.is(Opcode::Shuffle) || instruction.is(Opcode::Vote) || instruction.is(Opcode::WarpBarrier);
    return takesMask && instruction.mnemonic().hasModifier("sync");
}

// Only the aligned form, which __syncthreads() is, asks all threads to come to the same one.
bool isAlignedBarrier(const Statement& instruction) {
    return instruction.is(Opcode::Barrier) &&
           (instruction.opcode().startsWith("bar.") || instruction.mnemonic().has(IsAligned));
}

QBitArray reachedFrom(qsizetype start, const Edges& edges, qsizetype size) {
    QBitArray reached(size + 1);
    for (QList<qsizetype> open{start}; !open.isEmpty();) {
        for (const qsizetype next : edges.values(open.takeLast())) {
            if (!reached.testBit(next))
                open << next;
            reached.setBit(next);
        }
    }
    return reached;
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
            if (instruction.is(Opcode::Barrier))
                passBarrier(index);
            else if (instruction.mnemonic().has(JoinsLanes) && out_.wants(agent::RaceCheck))
                joinLanes(index);
            else if (endsThread)
                leave(index);
        }
    }

private:
    int siteAt(qsizetype index) { return out_.numberOf({agent::SyncCheck}, index); }

    // Not all such instructions promise to order memory, but programs rely on it, and it holds.
    void joinLanes(qsizetype index) {
        const auto join = [&] { return out_.guarded(index, out_.run("join_lanes", {"%wl_shadow"})); };
        if (!followsWholeJoin(index))
            out_.addBefore(index, join());
        // The lines of a matrix are recorded under one lane each, but the whole warp has touched them.
        if (out_.hasAccessCheck(index))
            out_.addAfter(index, join());
        if (out_.at(index).mnemonic().has(IsAligned) && out_.at(index).guard().isEmpty())
            lastWholeJoin_ = index;
    }

    // With no access in between, joining again would order nothing more. An unrolled GEMM has thousands of such places.
    bool followsWholeJoin(qsizetype index) const {
        if (lastWholeJoin_ < 0)
            return false;
        for (qsizetype between = index - 1; between > lastWholeJoin_; --between) {
            const Statement& statement = out_.at(between);
            if (endsBasicBlock(statement) || statement.is(Opcode::Call) || out_.hasAccessCheck(between))
                return false;
        }
        return true;
    }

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

    bool isComparable(qsizetype index) const { return comparesBarriers_ && isAlignedBarrier(out_.at(index)); }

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

    // Returns whether every jump's target is known.
    bool findEdges(Edges& forwards, Edges& backwards) const {
        const QList<Statement>& body = out_.function().body;
        QHash<QByteArray, qsizetype> labels;
        for (qsizetype index = 0; index < body.size(); ++index) {
            if (body[index].kind != Statement::Kind::Label)
                continue;
            if (labels.contains(body[index].text))
                return false;
            labels[body[index].text] = index;
        }
        const auto add = [&](qsizetype from, qsizetype to) {
            forwards.insert(from, to);
            backwards.insert(to, from);
        };
        for (qsizetype index = 0; index < body.size(); ++index) {
            const Statement& statement = body[index];
            if (statement.is(Opcode::Brx))
                return false;
            if (statement.is(Opcode::Bra))
                add(index, labels.value(statement.operands().toByteArray()));
            if (statement.kind == Statement::Kind::Label || !endsBasicBlock(statement) || !statement.guard().isEmpty())
                add(index, index + 1);
        }
        return true;
    }

    // The writes that can follow a barrier, and from which there is no way back to it.
    void markWritesAfterBarriers() {
        constexpr qsizetype mostBarriers = 32;
        const qsizetype size = out_.function().body.size();
        Edges forwards;
        Edges backwards;
        if (!findEdges(forwards, backwards))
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
            const QBitArray laterWrites = reachedFrom(barrier, forwards, size) & ~reachedFrom(barrier, backwards, size);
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
    qsizetype lastWholeJoin_ = -1;
    QHash<qsizetype, quint32> barrierBits_;
    QByteArray skipped_; // The register with a bit for each barrier past which the thread has written.
};

} // namespace

void checkSynchronisation(CheckWriter& writer, bool comparesBarriers) {
    SyncChecks(writer, comparesBarriers).apply();
}

} // namespace warplight::ptx
