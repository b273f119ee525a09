#include "engine/api/writers.h"

#include "engine/api/function_names.h"

namespace warplight {

QString describe(const Writer& writer, const GpuCell& cell) {
    const QString value = formatBits(cell.element, writer.bits);
    const QString place =
        writer.place.toString().isEmpty() ? Tr::tr("a line that is not known") : writer.place.toString();
    if (writer.kind == Writer::Kind::Copy)
        return Tr::tr("A copy wrote %1, at %2.").arg(value, place);
    if (writer.kind == Writer::Kind::Fill)
        return Tr::tr("A fill wrote %1, at %2.").arg(value, place);
    const QString kernel = writer.kernel.isEmpty() ? Tr::tr("a graph") : shortName(writer.kernel);
    const QString launch = writer.launch.ordinal > 0
                               ? Tr::tr("launch %1 of %2").arg(QString::number(writer.launch.ordinal), kernel)
                               : Tr::tr("a launch of %1").arg(kernel);
    if (!writer.thread)
        return Tr::tr(
                   "It became %1 in %2, made at %3. The thread is known only for plain writes in code built with -G.")
            .arg(value, launch, place);
    return Tr::tr("Thread %1 of block %2 wrote %3, at %4 in %5.")
        .arg(writer.thread->thread.toString(), writer.thread->block.toString(), value, place, launch);
}

} // namespace warplight
