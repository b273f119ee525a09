#include "adapter/memory.h"

#include "adapter/places.h"

namespace warplight::dap {
namespace {

std::optional<quint64> addressIn(const Request& request) {
    constexpr int base = 16;
    const QString reference = request["memoryReference"].toString();
    bool isNumber = false;
    const quint64 address = reference.toULongLong(&isNumber, base);
    return isNumber && reference.startsWith("0x") ? std::optional(address) : std::nullopt;
}

void readFrom(Inspector& inspector, const Request& request, MemoryAddress start) {
    start.address += quint64(request["offset"].toInteger());
    const qint64 size = std::clamp<qint64>(request["count"].toInteger(), 0, ReadMemoryRequest::maxSize);
    inspector.ask(request, ReadMemoryRequest{start, size}, [=](const Memory& memory) {
        request.reply({{"address", hexAddress(start.address)},
                       {"data", QString::fromLatin1(memory.bytes.toBase64())},
                       {"unreadableBytes", size - memory.bytes.size()}});
    });
}

QJsonObject describe(const QList<Instruction>& instructions, qsizetype index) {
    if (index < 0 || index >= instructions.size())
        return {{"address", "-1"}, {"instruction", ""}, {"presentationHint", "invalid"}};
    const Instruction& each = instructions[index];
    return withPlace({{"address", hexAddress(each.address)}, {"instruction", each.text}}, each.place, "location");
}

} // namespace

void readMemory(Inspector& inspector, Values& values, const Request& request) {
    inspector.requireStop();
    if (const std::optional<quint64> address = addressIn(request))
        return readFrom(inspector, request, {AddressSpace::Host, *address});
    values.findNumbered(request, request["memoryReference"].toString().toInt(), [&, request](const Variable& pointer) {
        inspector.ask(request, BufferRequest{pointer.expression},
                      [&, request](const BufferInfo& buffer) { readFrom(inspector, request, buffer.start); });
    });
}

void disassemble(Inspector& inspector, const Threads& threads, const Request& request) {
    constexpr int mostInstructions = 10000;
    const std::optional<quint64> reference = addressIn(request);
    const int count = request["instructionCount"].toInt();
    if (!reference || count < 0 || count > mostInstructions)
        throw Failure(Tr::tr("Disassembly needs an address, and a count of at most %L1.").arg(mostInstructions));
    const auto reply = [=, address = *reference + quint64(request["offset"].toInteger())](const Listing& listing) {
        const QList<Instruction>& all = listing.instructions;
        const auto found = std::ranges::find(all, address, &Instruction::address);
        if (found == all.end())
            throw Failure(Tr::tr("No instruction of the chosen frame's function is at %1.").arg(hexAddress(address)));
        const qsizetype first = found - all.begin() + request["instructionOffset"].toInt();
        QJsonArray instructions;
        for (qsizetype index = first; index < first + count; ++index)
            instructions << describe(all, index);
        request.reply({{"instructions", instructions}});
    };
    inspector.select(request, threads.focusAt(*reference).value_or(inspector.session().selection().focus),
                     [&inspector, request, reply] { inspector.ask(request, ListingRequest{}, reply); });
}

} // namespace warplight::dap
