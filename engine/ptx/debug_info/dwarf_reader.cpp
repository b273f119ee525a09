#include "engine/ptx/debug_info/byte_reader.h"
#include "engine/ptx/debug_info/dwarf.h"

#include <QHash>

namespace warplight::ptx {
namespace {

constexpr int maxEntryDepth = 256;

struct Abbreviation {
    Tag tag{};
    bool hasChildren = false;
    QList<std::pair<Attribute, Form>> forms;
};

QHash<quint64, Abbreviation> readAbbreviations(ByteReader bytes) {
    QHash<quint64, Abbreviation> table;
    while (!bytes.atEnd()) {
        const quint64 code = bytes.leb();
        if (code == 0)
            break;
        Abbreviation abbreviation{Tag(quint16(bytes.leb())), bytes.fixed(1) != 0};
        while (true) {
            const auto attribute = quint16(bytes.leb());
            const auto form = quint16(bytes.leb());
            if (attribute == 0)
                break;
            abbreviation.forms.emplace_back(Attribute(attribute), Form(form));
        }
        table[code] = abbreviation;
    }
    return table;
}

class UnitReader {
public:
    UnitReader(const DwarfSections& sections, qsizetype start)
        : sections_(sections), start_(start), bytes_(sections.entries.bytes, start) {}

    qsizetype end() const { return end_; }

    Dwarf read() {
        const quint64 length = bytes_.fixed(4);
        end_ = bytes_.position() + qsizetype(length);
        bytes_.fixed(2); // The version.
        abbreviations_ = readAbbreviations(ByteReader(sections_.abbreviations.bytes, qsizetype(number(4))));
        bytes_.fixed(1); // The size of an address.
        readEntries();
        resolveReferences();
        return std::move(entries_);
    }

private:
    // An offset into a section is a plain number in a cubin, and the section's name plus a number in PTX.
    quint64 number(int size) {
        const qsizetype at = bytes_.position();
        const quint64 plain = bytes_.fixed(size);
        if (size < 4)
            return plain;
        const QList<Data::Mention>& mentions = sections_.entries.mentions;
        const auto mention = std::ranges::lower_bound(mentions, at, {}, &Data::Mention::at);
        return mention != mentions.end() && mention->at == at ? mention->offset : plain;
    }

    static Data take(const Data& section, ByteReader& bytes, quint64 size) {
        const qsizetype start = bytes.position();
        return section.slice(start, bytes.take(size).size());
    }

    void readEntries() {
        QList<int> open;
        while (bytes_.position() < end_ && (entries_.isEmpty() || !open.isEmpty())) {
            const qsizetype offset = bytes_.position();
            const quint64 code = bytes_.leb();
            if (code == 0 && !open.isEmpty()) {
                open.removeLast();
                continue;
            }
            const auto abbreviation = abbreviations_.constFind(code);
            if (abbreviation == abbreviations_.cend() || open.size() > maxEntryDepth)
                refuseDamagedDebugInfo();
            Entry entry{abbreviation->tag, open.isEmpty() ? -1 : open.last()};
            entry.values.reserve(abbreviation->forms.size());
            for (const auto& [attribute, form] : abbreviation->forms)
                entry.values << readValue(attribute, form);
            // These name places in sections that are not written again.
            entry.remove(Attribute::Sibling);
            entry.remove(Attribute::Macros);

            const auto index = int(entries_.size());
            indexAt_[quint64(offset)] = index;
            if (entry.parent >= 0)
                entries_[entry.parent].children << index;
            entries_ << std::move(entry);
            if (abbreviation->hasChildren)
                open << index;
        }
    }

    AttributeValue readValue(Attribute attribute, Form form) {
        AttributeValue value{attribute, form};
        switch (form) {
        case Form::Address:
            value.data = take(sections_.entries, bytes_, addressSize);
            break;
        case Form::String:
            value.data.bytes = bytes_.string().toByteArray();
            break;
        case Form::Signed:
        case Form::Unsigned:
            value.number = bytes_.leb(form == Form::Signed);
            break;
        case Form::Block:
        case Form::Block1:
        case Form::Block2:
        case Form::Block4:
            value.data = take(sections_.entries, bytes_, blockLength(form));
            break;
        case Form::Reference:
            value.number = quint64(start_) + number(fixedSizeOf(form));
            break;
        case Form::SectionReference:
            value.number = number(fixedSizeOf(form));
            value.form = Form::Reference;
            break;
        default:
            if (fixedSizeOf(form) == 0)
                throw Failure(warplight::Tr::tr("The debug information has a form that Warplight does not know (%1).")
                                  .arg(int(form)));
            value.number = number(fixedSizeOf(form));
        }
        if (value.isList())
            value.ranges = readRanges(value);
        return value;
    }

    quint64 blockLength(Form form) {
        if (form == Form::Block)
            return bytes_.leb();
        if (form == Form::Block1)
            return bytes_.fixed(1);
        return bytes_.fixed(form == Form::Block2 ? 2 : 4);
    }

    QList<Range> readRanges(const AttributeValue& value) {
        const bool hasLocations = value.attribute == Attribute::Location;
        const Data& section = hasLocations ? sections_.locations : sections_.ranges;
        ByteReader bytes(section.bytes, qsizetype(value.number));
        QList<Range> ranges;
        while (true) {
            Range range{take(section, bytes, addressSize), take(section, bytes, addressSize)};
            if (range.high.mentions.isEmpty() && ByteReader(range.high.bytes).fixed(addressSize) == 0)
                break;
            if (hasLocations)
                range.location = take(section, bytes, bytes.fixed(2));
            ranges << range;
        }
        // Lists that overlap could make the work grow with the square of the input.
        listedBytes_ += bytes.position() - qsizetype(value.number);
        if (listedBytes_ > 4 * (sections_.locations.bytes.size() + sections_.ranges.bytes.size()))
            refuseDamagedDebugInfo();
        return ranges;
    }

    void resolveReferences() {
        for (Entry& entry : entries_) {
            for (AttributeValue& value : entry.values) {
                if (value.form != Form::Reference)
                    continue;
                const int index = indexAt_.value(value.number, -1);
                if (index < 0)
                    refuseDamagedDebugInfo();
                value.number = quint64(index);
            }
        }
    }

    const DwarfSections& sections_;
    qsizetype start_;
    qsizetype end_ = 0;
    qsizetype listedBytes_ = 0;
    ByteReader bytes_;
    QHash<quint64, Abbreviation> abbreviations_;
    QHash<quint64, int> indexAt_;
    Dwarf entries_;
};

} // namespace

QList<Dwarf> readDwarf(const DwarfSections& sections) {
    QList<Dwarf> units;
    for (qsizetype start = 0; start < sections.entries.bytes.size();) {
        UnitReader reader(sections, start);
        units << reader.read();
        start = reader.end();
    }
    return units;
}

} // namespace warplight::ptx
