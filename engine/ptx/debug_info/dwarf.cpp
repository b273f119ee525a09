#include "engine/ptx/debug_info/dwarf.h"

#include "engine/ptx/debug_info/byte_reader.h"

namespace warplight::ptx {

Data Data::slice(qsizetype start, qsizetype size) const {
    Data part{ByteReader(bytes, start).take(quint64(size)).toByteArray()};
    auto next = std::ranges::lower_bound(mentions, start, {}, &Mention::at);
    for (; next != mentions.end() && next->at + next->size <= start + size; ++next)
        part.mentions << Mention{next->at - start, next->size, next->symbol, next->offset, next->isInHalves};
    return part;
}

void Data::append(const Data& other) {
    for (Mention mention : other.mentions) {
        mention.at += bytes.size();
        mentions << mention;
    }
    bytes += other.bytes;
}

void Data::appendNumber(quint64 number, int size) {
    bytes.append(reinterpret_cast<const char*>(&number), size);
}

void Data::appendMention(const QByteArray& symbol, quint64 offset, int size) {
    mentions << Mention{bytes.size(), size, symbol, offset};
    appendNumber(0, size);
}

void AttributeValue::forEachData(const std::function<void(Data&)>& visit) {
    visit(data);
    for (Range& range : ranges) {
        visit(range.low);
        visit(range.high);
        visit(range.location);
    }
}

const AttributeValue* Entry::find(Attribute attribute) const {
    const auto found = std::ranges::find(values, attribute, &AttributeValue::attribute);
    return found == values.end() ? nullptr : &*found;
}

quint64 Entry::number(Attribute attribute, quint64 otherwise) const {
    const AttributeValue* value = find(attribute);
    return value ? value->number : otherwise;
}

Data Entry::data(Attribute attribute) const {
    const AttributeValue* value = find(attribute);
    return value ? value->data : Data{};
}

void Entry::remove(Attribute attribute) {
    values.removeIf([attribute](const AttributeValue& value) { return value.attribute == attribute; });
}

Data* DwarfSections::named(QByteArrayView name) {
    if (name == ".debug_abbrev")
        return &abbreviations;
    if (name == ".debug_info")
        return &entries;
    if (name == ".debug_loc")
        return &locations;
    return name == ".debug_ranges" ? &ranges : nullptr;
}

int fixedSizeOf(Form form) {
    switch (form) {
    case Form::Data1:
    case Form::Flag:
        return 1;
    case Form::Data2:
        return 2;
    case Form::Data4:
    case Form::Reference:
        return 4;
    case Form::Data8:
    case Form::SectionReference:
        return 8;
    default:
        return 0;
    }
}

} // namespace warplight::ptx
