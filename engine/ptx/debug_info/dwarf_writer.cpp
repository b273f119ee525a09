#include "engine/ptx/debug_info/dwarf.h"

#include <QHash>
#include <cstring>

namespace warplight::ptx {
namespace {

void printBytes(QByteArray& text, QByteArrayView bytes) {
    constexpr qsizetype bytesInALine = 64;
    for (qsizetype i = 0; i < bytes.size(); ++i) {
        text += i % bytesInALine == 0 ? "\n.b8 " : ",";
        text += QByteArray::number(quint8(bytes[i]));
    }
}

QByteArray printSection(const char* name, const Data& section) {
    if (section.bytes.isEmpty())
        return {};
    QByteArray text = QByteArray(".section ") + name + "\n{";
    qsizetype printed = 0;
    for (const Data::Mention& mention : section.mentions) {
        if (mention.at < printed)
            continue;
        printBytes(text, QByteArrayView(section.bytes).sliced(printed, mention.at - printed));
        text += "\n.b" + QByteArray::number(mention.isInHalves ? 4 * mention.size : 8 * mention.size) + ' ' +
                mention.symbol;
        if (mention.offset != 0)
            text += '+' + QByteArray::number(mention.offset);
        printed = mention.at + mention.size;
    }
    printBytes(text, QByteArrayView(section.bytes).sliced(printed));
    return text + "\n}\n";
}

class UnitWriter {
public:
    explicit UnitWriter(const Dwarf& dwarf) : dwarf_(dwarf), offsets_(dwarf.size()) {}

    QByteArray print() {
        constexpr quint64 version = 2;
        Data& entries = sections_.entries;
        entries.appendNumber(0, 4); // The length, once it is known.
        entries.appendNumber(version, 2);
        entries.appendMention(".debug_abbrev", 0, 4);
        entries.appendNumber(addressSize, 1);
        writeEntry(0);
        patch(0, quint32(entries.bytes.size() - 4));
        for (const auto& [at, index] : std::as_const(references_))
            patch(at, offsets_[index]);
        sections_.abbreviations.bytes += '\0';
        return printSection(".debug_loc", sections_.locations) + printSection(".debug_ranges", sections_.ranges) +
               printSection(".debug_abbrev", sections_.abbreviations) + printSection(".debug_info", entries);
    }

private:
    void patch(qsizetype at, quint32 number) {
        std::memcpy(sections_.entries.bytes.data() + at, &number, sizeof number);
    }

    qsizetype abbreviationOf(const Entry& entry) {
        QByteArray shape;
        appendLeb(shape, quint64(entry.tag));
        shape += char(!entry.children.isEmpty());
        for (const AttributeValue& value : entry.values) {
            appendLeb(shape, quint64(value.attribute));
            appendLeb(shape, quint64(value.form));
        }
        shape.append(2, '\0');
        qsizetype& code = codes_[shape];
        if (code == 0) {
            code = codes_.size();
            appendLeb(sections_.abbreviations.bytes, quint64(code));
            sections_.abbreviations.bytes += shape;
        }
        return code;
    }

    void writeEntry(int index) {
        const Entry& entry = dwarf_[index];
        QByteArray& bytes = sections_.entries.bytes;
        offsets_[index] = quint32(bytes.size());
        appendLeb(bytes, quint64(abbreviationOf(entry)));
        for (const AttributeValue& value : entry.values)
            writeValue(value);
        for (const int child : entry.children)
            writeEntry(child);
        if (!entry.children.isEmpty())
            bytes += '\0';
    }

    void writeValue(const AttributeValue& value) {
        Data& out = sections_.entries;
        const auto length = quint64(value.data.bytes.size());
        // ptxas crashes unless these offsets name their section.
        if (value.isList())
            return writeList(value);
        if (value.attribute == Attribute::LineTable && value.form == Form::Data4)
            return out.appendMention(".debug_line", 0, 4);
        switch (value.form) {
        case Form::Address:
            return out.append(value.data);
        case Form::String:
            out.bytes += value.data.bytes + '\0';
            return;
        case Form::Signed:
        case Form::Unsigned:
            return appendLeb(out.bytes, value.number, value.form == Form::Signed);
        case Form::Block:
            appendLeb(out.bytes, length);
            return out.append(value.data);
        case Form::Block1:
            out.appendNumber(length, 1);
            return out.append(value.data);
        case Form::Block2:
        case Form::Block4:
            out.appendNumber(length, value.form == Form::Block2 ? 2 : 4);
            return out.append(value.data);
        case Form::Reference:
            references_.emplace_back(out.bytes.size(), int(value.number));
            return out.appendNumber(0, 4);
        default:
            return out.appendNumber(value.number, fixedSizeOf(value.form));
        }
    }

    void writeList(const AttributeValue& value) {
        const bool hasLocations = value.attribute == Attribute::Location;
        Data& list = hasLocations ? sections_.locations : sections_.ranges;
        sections_.entries.appendMention(hasLocations ? ".debug_loc" : ".debug_ranges", quint64(list.bytes.size()), 4);
        for (const Range& range : value.ranges) {
            list.append(range.low);
            list.append(range.high);
            if (hasLocations) {
                list.appendNumber(quint64(range.location.bytes.size()), 2);
                list.append(range.location);
            }
        }
        list.bytes.append(2 * addressSize, '\0');
    }

    const Dwarf& dwarf_;
    DwarfSections sections_;
    QHash<QByteArray, qsizetype> codes_;
    QList<quint32> offsets_;
    QList<std::pair<qsizetype, int>> references_; // Where each stands, and the entry that it means.
};

} // namespace

void appendLeb(QByteArray& bytes, quint64 number, bool isSigned) {
    constexpr quint8 more = 0x80;
    constexpr quint8 sign = 0x40;
    while (true) {
        const auto low = quint8(number & ~quint64(more) & 0xff);
        number = isSigned ? quint64(qint64(number) >> 7) : number >> 7;
        const quint64 restWhenDone = isSigned && (low & sign) ? ~quint64(0) : 0;
        if (number == restWhenDone) {
            bytes += char(low);
            return;
        }
        bytes += char(low | more);
    }
}

QByteArray printDwarf(const Dwarf& dwarf) {
    return dwarf.isEmpty() ? QByteArray() : UnitWriter(dwarf).print();
}

} // namespace warplight::ptx
