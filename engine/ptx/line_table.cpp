#include "engine/ptx/line_table.h"

#include "engine/ptx/byte_reader.h"

namespace warplight {

QMap<int, quint64> addressesByLine(const QByteArray& section) {
    enum Opcode { Extended, Copy, AdvancePc, AdvanceLine, ConstAddPc = 8, FixedAdvancePc };
    enum ExtendedOpcode { EndSequence = 1, SetAddress };
    QMap<int, quint64> addresses;
    for (ByteReader units(section); !units.atEnd();) {
        ByteReader program(units.take(units.fixed(4)), 2);
        ByteReader header(program.take(program.fixed(4)));
        const quint64 step = header.fixed(1);
        header.fixed(1);
        const int lineBase = int(header.fixed(1) ^ 128) - 128;
        const int lineRange = std::max(1, int(header.fixed(1)));
        const QByteArray operandCounts = header.take(header.fixed(1) - 1);
        const int firstSpecial = int(operandCounts.size()) + 1;
        quint64 address = 0;
        quint64 line = 1;
        while (!program.atEnd()) {
            const int opcode = int(program.fixed(1));
            if (opcode >= firstSpecial || opcode == ConstAddPc) {
                const int special = (opcode >= firstSpecial ? opcode : 255) - firstSpecial;
                address += step * quint64(special / lineRange);
                line += opcode >= firstSpecial ? quint64(lineBase + special % lineRange) : 0;
            } else if (opcode == Extended) {
                ByteReader extended(program.take(program.leb()));
                const quint64 kind = extended.fixed(1);
                address = kind == SetAddress ? extended.fixed(8) : address;
                line = kind == EndSequence ? 1 : line;
            } else if (opcode == AdvancePc || opcode == FixedAdvancePc) {
                address += opcode == AdvancePc ? step * program.leb() : program.fixed(2);
            } else if (opcode == AdvanceLine) {
                line += program.leb(true);
            } else {
                for (int i = 0; i < operandCounts[opcode - 1]; ++i)
                    program.leb();
            }
            if (opcode >= firstSpecial || opcode == Copy)
                addresses[int(line)] = std::min(address, addresses.value(int(line), address));
        }
    }
    return addresses;
}

} // namespace warplight
