#include "engine/ptx/debug_info/line_table.h"

#include "engine/ptx/debug_info/byte_reader.h"

namespace warplight::ptx {
namespace {

class LineProgram {
public:
    explicit LineProgram(const Data& unit) : unit_(unit), bytes_(unit.bytes) {}

    LineTable run() {
        readHeader();
        while (!bytes_.atEnd())
            step(int(bytes_.fixed(1)));
        return table_;
    }

private:
    enum Opcode { Extended, Copy, AdvancePc, AdvanceLine, SetFile, ConstAddPc = 8, FixedAdvancePc };
    enum ExtendedOpcode { EndSequence = 1, SetAddress, NvidiaInlinedCall = 144 };
    static constexpr int lastOpcode = 255;

    void readHeader() {
        bytes_.fixed(2); // The version.
        ByteReader header(bytes_.take(bytes_.fixed(4)));
        addressStep_ = header.fixed(1);
        header.fixed(1);                                           // Whether rows are statements.
        lineBase_ = std::bit_cast<qint8>(quint8(header.fixed(1))); // NOLINT(bugprone-signed-char-misuse)
        lineRange_ = std::max(1, int(header.fixed(1)));
        operandCounts_ = header.take(header.fixed(1) - 1);
        QByteArrayList folders{{}};
        for (QByteArrayView folder = header.string(); !folder.isEmpty(); folder = header.string())
            folders << folder.toByteArray() + '/';
        for (QByteArrayView name = header.string(); !name.isEmpty(); name = header.string()) {
            const QByteArray folder = folders.value(qsizetype(header.leb()));
            header.leb(); // Its time.
            header.leb(); // Its size.
            const int number = int(table_.files.size()) + 1;
            table_.files[number] = (name.startsWith('/') ? QByteArray() : folder) + name.toByteArray();
        }
    }

    void step(int opcode) {
        const int firstSpecial = int(operandCounts_.size()) + 1;
        if (opcode >= firstSpecial) {
            address_ += addressStep_ * quint64((opcode - firstSpecial) / lineRange_);
            line_ += quint32(lineBase_ + (opcode - firstSpecial) % lineRange_);
            return addRow();
        }
        switch (opcode) {
        case Extended:
            return stepExtended();
        case Copy:
            return addRow();
        case AdvancePc:
            address_ += addressStep_ * bytes_.leb();
            return;
        case AdvanceLine:
            line_ += quint32(bytes_.leb(true));
            return;
        case SetFile:
            file_ = int(bytes_.leb());
            return;
        case ConstAddPc:
            address_ += addressStep_ * quint64((lastOpcode - firstSpecial) / lineRange_);
            return;
        case FixedAdvancePc:
            address_ += bytes_.fixed(2);
            return;
        default:
            for (int operand = 0; operand < operandCounts_[opcode - 1]; ++operand)
                bytes_.leb();
        }
    }

    void stepExtended() {
        const quint64 size = bytes_.leb();
        const qsizetype start = bytes_.position();
        ByteReader operation(bytes_.take(size));
        const quint64 kind = operation.fixed(1);
        if (kind == SetAddress) {
            const Data address = unit_.slice(start + 1, addressSize);
            sequence_.function = address.symbol();
            address_ = address.mentions.isEmpty() ? operation.fixed(addressSize) : address.mentions[0].offset;
        } else if (kind == NvidiaInlinedCall) {
            caller_ = operation.leb();
        } else if (kind == EndSequence) {
            caller_ = 0;
            sequence_.end = address_;
            table_.sequences << std::exchange(sequence_, {});
            file_ = 1;
            line_ = 1;
        }
    }

    void addRow() { sequence_.rows << LineRow{address_, file_, int(line_), caller_}; }

    const Data& unit_;
    ByteReader bytes_;
    quint64 addressStep_ = 1;
    int lineBase_ = 0;
    int lineRange_ = 1;
    QByteArrayView operandCounts_;
    LineTable table_;
    LineSequence sequence_;
    quint64 address_ = 0;
    int file_ = 1;
    quint32 line_ = 1;
    quint64 caller_ = 0;
};

} // namespace

QList<LineRow> LineSequence::withCallers(qsizetype number) const {
    QList<LineRow> chain;
    while (number > 0) {
        const LineRow& row = rows[number - 1];
        chain.prepend(row);
        number = row.caller < quint64(number) ? qsizetype(row.caller) : 0;
    }
    return chain;
}

QList<LineTable> readLineTables(const Data& section) {
    QList<LineTable> tables;
    for (ByteReader units(section.bytes); !units.atEnd();) {
        const qsizetype offset = units.position();
        const qsizetype size = units.take(units.fixed(4)).size();
        const Data unit = section.slice(offset + 4, size);
        tables << LineProgram(unit).run();
        tables.last().offset = offset;
    }
    return tables;
}

} // namespace warplight::ptx
