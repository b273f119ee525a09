#include "engine/cuda/code_reader.h"

#include "engine/api/text.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/machine/tools.h"
#include "engine/ptx/images/cubin.h"

#include <QRegularExpression>

namespace warplight {
namespace {

void appendInstructions(Listing& listing, const mi::Value& instructions, const Place& place) {
    for (const mi::Value& entry : instructions) {
        if (entry.has("line_asm_insn"))
            appendInstructions(listing, entry["line_asm_insn"],
                               {{}, sourcePathIn(entry["fullname"].text), entry["line"].toInt()});
        else
            listing.instructions << Instruction{entry["address"].toAddress(), entry["inst"].text.simplified(), place};
    }
}

// Empty if the text does not define it. `places` are by line, from 1.
Listing listFunction(const QByteArrayList& lines, const QString& symbol, const QMap<int, Place>& places) {
    const QRegularExpression header(R"(\.(entry|func)\b.*\s)" + QRegularExpression::escape(symbol) + R"((\(\)?)?$)");
    Listing listing;
    Place place;
    int depth = 0;
    for (int number = 1; number <= lines.size(); ++number) {
        const QString line = QString::fromUtf8(lines[number - 1]);
        if (line.isEmpty() || (listing.instructions.isEmpty() && !line.contains(header)))
            continue;
        place = places.value(number, place);
        listing.instructions << Instruction{0, line.simplified(), place};
        depth += int(line.count('{') - line.count('}'));
        if (depth == 0 && line == ";")
            listing.instructions.clear(); // Only a declaration.
        else if (depth == 0 && line.contains('}'))
            return listing;
    }
    return {};
}

} // namespace

Registers CodeReader::registers() {
    Registers registers{prose::registers(debuggee_.gdb)};
    if (navigator_.focus().gpu)
        readPredicates(registers);
    return registers;
}

void CodeReader::readPredicates(Registers& registers) {
    static const QRegularExpression predicateName(R"(^P\d$)");
    std::stable_partition(registers.items.begin(), registers.items.end(), [](const Register& item) {
        return item.name.endsWith("pc") || item.name.contains(predicateName);
    });
    QList<Register*> predicates;
    LanesRequest request;
    for (Register& item : registers.items) {
        if (item.name.contains(predicateName)) {
            predicates << &item;
            request.expressions << '$' + item.name;
            item.lanes = 0;
        }
    }
    const Lanes warp = lanes_.read(request);
    for (qsizetype lane = 0; lane < warp.lanes.size(); ++lane) {
        const QList<LaneValue>& values = warp.lanes[lane].values;
        if (values.isEmpty() || !values[0].valid)
            continue;
        registers.liveLanes |= 1U << lane;
        for (qsizetype i = 0; i < predicates.size(); ++i)
            *predicates[i]->lanes |= quint32(values[i].text.toInt(nullptr, 0) != 0) << lane;
    }
}

Listing CodeReader::machineCode() {
    const quint64 pc = navigator_.selection().frame.pc;
    const QString around = QString("-data-disassemble -s %1 -e %2 -- 4");
    Reply reply = debuggee_.gdb.tryRun("-data-disassemble -a " + hexAddress(pc) + " -- 4");
    if (!reply.ok)
        reply = debuggee_.gdb.tryRun(around.arg(hexAddress(pc), hexAddress(pc + 256)));
    if (!reply.ok && navigator_.focus().gpu && findTool("nvdisasm").isEmpty())
        throw Failure(Tr::tr("GPU code cannot be disassembled without nvdisasm, which comes with the CUDA Toolkit."));
    if (!reply.ok)
        throw Failure(reply.error());
    Listing listing;
    appendInstructions(listing, reply["asm_insns"], {});
    return listing;
}

Listing CodeReader::ptx() {
    if (!navigator_.focus().gpu)
        throw Failure(Tr::tr("Host code has no PTX."));
    const Frame& frame = navigator_.selection().frame;
    const prose::Symbol symbol = prose::symbolAt(debuggee_.gdb, hexAddress(frame.pc));
    // The module's PTX has lost its .loc lines, so the way from PTX to source leads through the machine code.
    QHash<quint64, Place> placeAt;
    for (const Instruction& instruction : machineCode().instructions)
        placeAt[instruction.address] = instruction.place;
    for (const ptx::Cubin::Text& text : ptx::Cubin(symbol.objectFile).loadedTexts()) {
        QMap<int, Place> places;
        for (const ptx::LineSequence& sequence : text.addresses.sequences)
            for (const ptx::LineRow& row : sequence.rows)
                if (placeAt.contains(row.address) && !places.contains(row.line))
                    places[row.line] = placeAt[row.address];
        if (Listing listing = listFunction(text.lines, symbol.gpuSymbol(), places); !listing.instructions.isEmpty())
            return listing;
    }
    throw Failure(Tr::tr("This module has no PTX for %1. Build it with -G or -lineinfo.").arg(frame.place.function));
}

} // namespace warplight
