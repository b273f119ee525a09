#include "engine/diagnosis/memory_access.h"

#include "engine/api/text.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/ptx/images/cubin.h"

namespace warplight {

Place usersPlaceAt(Connection& gdb, quint64 address, const Place& shown) {
    if (!isSystemFile(shown.file))
        return shown;
    Place place = shown;
    quint64 nearest = 0;
    ptx::Cubin module(prose::symbolAt(gdb, hexAddress(address)).objectFile);
    for (const ptx::LineTable& table : module.loadedSourceLines()) {
        for (const ptx::LineSequence& sequence : table.sequences) {
            const qsizetype number =
                std::ranges::upper_bound(sequence.rows, address, {}, &ptx::LineRow::address) - sequence.rows.begin();
            if (number == 0 || sequence.rows[number - 1].address < nearest)
                continue;
            nearest = sequence.rows[number - 1].address;
            place = shown;
            for (const ptx::LineRow& row : sequence.withCallers(number)) {
                const QString file = sourcePathIn(QString::fromUtf8(table.files.value(row.file)));
                if (!isSystemFile(file))
                    place = {shown.function, file, row.line};
            }
        }
    }
    return place;
}

} // namespace warplight
