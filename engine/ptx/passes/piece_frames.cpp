// A register that is live where a piece begins or ends has a slot in a local array of the caller. A piece reads its
// registers from there and writes them back. The caller keeps its own up to date, so it writes them to their slots
// before a call, and reads them again after one that may have changed them.
//
// The driver sets a kernel's stack aside for each thread that the GPU can hold, so 1 KiB costs about 270 MiB. Registers
// therefore share a slot unless both are live at the ends of one piece.
#include "engine/ptx/passes/piece_frames.h"

namespace warplight::ptx {
namespace {

constexpr qsizetype narrowSlot = 4;
constexpr qsizetype wideSlot = 8;

// A bit for each register.
struct TouchedRegisters {
    QBitArray used;
    QBitArray written;
};

class FrameMaker {
public:
    FrameMaker(const QList<Piece>& pieces, const Function& function, const Registers& registers)
        : pieces_(pieces), registers_(registers), offsets_(registers.count()) {
        QList<qsizetype> ends;
        for (const Piece& piece : pieces)
            ends << piece.first << piece.end;
        live_ = liveRegistersBefore(ends, function, registers);
        const TouchedRegisters none{QBitArray(registers.count()), QBitArray(registers.count())};
        caller_ = none;
        qsizetype done = 0;
        for (const Piece& piece : pieces) {
            addUses(caller_, done, piece.first);
            touched_ << none;
            addUses(touched_.last(), piece.first, piece.end);
            done = piece.end;
        }
        addUses(caller_, done, function.body.size());
    }

    PieceFrames make() {
        PieceFrames result;
        // The wide ones come first, so that all are aligned.
        for (const qsizetype size : {wideSlot, narrowSlot})
            result.slotsSize += assignSlots(size, result.slotsSize);
        for (qsizetype piece = 0; piece < pieces_.size(); ++piece)
            result.frames << frameOf(piece);
        return result;
    }

private:
    void addUses(TouchedRegisters& touched, qsizetype first, qsizetype end) const {
        for (qsizetype index = first; index < end; ++index) {
            for (const Registers::Use& use : registers_.usesAt(index)) {
                touched.used.setBit(use.number);
                if (use.isWritten)
                    touched.written.setBit(use.number);
            }
        }
    }

    bool isLiveAtStart(qsizetype piece, int number) const { return live_.at(2 * piece).testBit(number); }
    bool isLiveAtEnd(qsizetype piece, int number) const { return live_.at(2 * piece + 1).testBit(number); }

    QList<qsizetype> piecesAtWhichIsLive(int number) const {
        QList<qsizetype> pieces;
        for (qsizetype piece = 0; piece < pieces_.size(); ++piece)
            if (isLiveAtStart(piece, number) || isLiveAtEnd(piece, number))
                pieces << piece;
        return pieces;
    }

    // For the registers of this size. Returns how many bytes they take.
    qsizetype assignSlots(qsizetype size, qsizetype start) {
        QBitArray usedByPieces(registers_.count());
        for (const TouchedRegisters& touched : std::as_const(touched_))
            usedByPieces |= touched.used;
        QList<QBitArray> takenSlots; // Each has a bit for each piece.
        for (int number = 0; number < registers_.count(); ++number) {
            const bool hasSize = registers_.typeOf(number).endsWith("64") == (size == wideSlot);
            if (!hasSize || !usedByPieces.testBit(number))
                continue;
            const QList<qsizetype> pieces = piecesAtWhichIsLive(number);
            const auto isFree = [&pieces](const QBitArray& taken) {
                return std::ranges::none_of(pieces, [&taken](qsizetype piece) { return taken.testBit(piece); });
            };
            const qsizetype slot = std::ranges::find_if(std::as_const(takenSlots), isFree) - takenSlots.cbegin();
            if (slot == takenSlots.size())
                takenSlots << QBitArray(pieces_.size());
            for (const qsizetype piece : pieces)
                takenSlots[slot].setBit(piece);
            offsets_[number] = start + slot * size;
        }
        return takenSlots.size() * size;
    }

    QByteArray slotOf(int number) const { return "[%wl_slots+" + QByteArray::number(offsets_.at(number)) + ']'; }

    QByteArray store(int number) const {
        const QByteArray& name = registers_.nameOf(number);
        if (registers_.typeOf(number) == "pred")
            return "selp.b32 %wl_truth, 1, 0, " + name + ";\nst.local.b32 " + slotOf(number) + ", %wl_truth;\n";
        return "st.local.b" + registers_.typeOf(number).sliced(1) + ' ' + slotOf(number) + ", " + name + ";\n";
    }

    QByteArray load(int number) const {
        const QByteArray& name = registers_.nameOf(number);
        if (registers_.typeOf(number) == "pred")
            return "ld.local.b32 %wl_truth, " + slotOf(number) + ";\nsetp.ne.b32 " + name + ", %wl_truth, 0;\n";
        return "ld.local.b" + registers_.typeOf(number).sliced(1) + ' ' + name + ", " + slotOf(number) + ";\n";
    }

    PieceFrame frameOf(qsizetype piece) const {
        const TouchedRegisters& touched = touched_.at(piece);
        QMap<QByteArray, QByteArrayList> namesByType;
        PieceFrame frame;
        for (int number = 0; number < registers_.count(); ++number) {
            if (!touched.used.testBit(number))
                continue;
            namesByType[registers_.typeOf(number)] << registers_.nameOf(number);
            const bool isGiven = isLiveAtStart(piece, number);
            const bool isReturned = touched.written.testBit(number) && isLiveAtEnd(piece, number);
            if (isGiven)
                frame.entry += load(number);
            if (isGiven && caller_.written.testBit(number))
                frame.beforeCall += store(number);
            if (isReturned)
                frame.exit += store(number);
            if (isReturned && caller_.used.testBit(number))
                frame.afterCall += load(number);
        }
        for (const auto& [type, names] : namesByType.asKeyValueRange())
            frame.entry.prepend(".reg ." + type + ' ' + names.join(", ") + ";\n");
        return frame;
    }

    const QList<Piece>& pieces_;
    const Registers& registers_;
    QList<QBitArray> live_; // At the start and at the end of each piece.
    QList<TouchedRegisters> touched_;
    TouchedRegisters caller_;
    QList<qsizetype> offsets_; // Of each register's slot.
};

} // namespace

PieceFrames framesOf(const QList<Piece>& pieces, const Function& function, const Registers& registers) {
    return FrameMaker(pieces, function, registers).make();
}

} // namespace warplight::ptx
