#include "engine/ptx/debug_info.h"

#include "engine/ptx/byte_reader.h"

namespace warplight::ptx {
namespace {

// A symbol's address is not known, so it is assembled as this bit, the symbol's number, and an offset in the low half.
constexpr quint64 symbolBit = quint64(1) << 62;
constexpr int maxScopeDepth = 256;

struct Abbreviation {
    Tag tag{};
    bool hasChildren = false;
    QList<std::pair<int, int>> forms;
};

QHash<quint64, Abbreviation> readAbbreviations(ByteReader bytes) {
    QHash<quint64, Abbreviation> table;
    while (const quint64 code = bytes.atEnd() ? 0 : bytes.leb()) {
        Abbreviation& abbreviation = table[code] = {Tag(bytes.leb()), bytes.fixed(1) != 0};
        for (std::pair<int, int> form; (form = {int(bytes.leb()), int(bytes.leb())}).first;)
            abbreviation.forms << form;
    }
    return table;
}

void readAttribute(ByteReader& bytes, Entry& entry, int attribute, int form) {
    static const QHash<int, int> numberSizes{{0x01, 8}, {0x05, 2}, {0x06, 4}, {0x07, 8}, {0x0b, 1},
                                             {0x0c, 1}, {0x0e, 4}, {0x10, 8}, {0x13, 4}};
    static const QHash<int, int> lengthSizes{{0x03, 2}, {0x04, 4}, {0x0a, 1}};
    enum { String = 0x08, Block = 0x09, Signed = 0x0d, Unsigned = 0x0f };
    if (numberSizes.contains(form))
        entry.numbers[attribute] = bytes.fixed(numberSizes[form]);
    else if (form == Signed || form == Unsigned)
        entry.numbers[attribute] = bytes.leb(form == Signed);
    else if (form == String)
        entry.blocks[attribute] = bytes.string();
    else if (form == Block || lengthSizes.contains(form))
        entry.blocks[attribute] = bytes.take(form == Block ? bytes.leb() : bytes.fixed(lengthSizes[form]));
    else
        throw Failure(Tr::tr("The debug information has a form that Warplight does not know (%1).").arg(form));
}

} // namespace

DebugInfo::DebugInfo(const QByteArrayList& lines) {
    assembleSections(lines);
    readEntries();
    indexScopes();
}

void DebugInfo::assembleSections(const QByteArrayList& lines) {
    QByteArray section;
    for (qsizetype i = 0; i < lines.size(); ++i) {
        const QByteArray& line = lines[i];
        if (line.startsWith(".section"))
            section = line.simplified().split(' ').value(1);
        else if (line.endsWith(':'))
            labels_[line.chopped(1)] = i;
        else if (!section.isEmpty() && line.startsWith(".b"))
            appendData(sections_[section], line);
    }
}

void DebugInfo::appendData(QByteArray& section, const QByteArray& line) {
    const qsizetype space = std::max<qsizetype>(2, line.indexOf(' '));
    const int size = std::clamp(line.mid(2, space - 2).toInt() / 8, 1, 8);
    for (const QByteArray& item : line.mid(space + 1).split(',')) {
        bool isNumber = false;
        quint64 value = item.startsWith('-') ? quint64(item.toLongLong(&isNumber, 0)) : item.toULongLong(&isNumber, 0);
        if (!isNumber) {
            const QByteArrayList parts = item.trimmed().split('+');
            value = parts.value(1).toUInt();
            if (!parts[0].startsWith(".debug_")) {
                value |= symbolBit | quint64(symbols_.size()) << 32;
                symbols_ << parts[0];
            }
        }
        section.append(reinterpret_cast<const char*>(&value), size);
    }
}

void DebugInfo::readEntries() {
    constexpr qsizetype headerSize = 11;
    const QHash<quint64, Abbreviation> abbreviations = readAbbreviations(ByteReader(sections_[".debug_abbrev"]));
    ByteReader bytes(sections_[".debug_info"], headerSize);
    QList<int> open;
    while (!bytes.atEnd() && (entries_.isEmpty() || !open.isEmpty())) {
        const auto offset = quint64(bytes.position());
        const quint64 code = bytes.leb();
        if (code == 0 && !open.isEmpty()) {
            open.removeLast();
            continue;
        }
        if (!abbreviations.contains(code) || open.size() > maxScopeDepth)
            throw Failure(Tr::tr("The debug information is damaged."));
        const Abbreviation abbreviation = abbreviations[code];
        Entry entry{abbreviation.tag, open.value(open.size() - 1, -1)};
        for (const auto& [attribute, form] : abbreviation.forms)
            readAttribute(bytes, entry, attribute, form);
        const int index = entryAtOffset_[offset] = int(entries_.size());
        if (entry.parent >= 0)
            entries_[entry.parent].children << index;
        entries_ << entry;
        if (abbreviation.hasChildren)
            open << index;
    }
    if (entries_.isEmpty())
        throw Failure(Tr::tr("Its PTX has no debug information. Build it with -G."));
}

const Entry* DebugInfo::owner(const Entry& entry, Attribute attribute) const {
    const Entry* candidate = &entry;
    for (int hops = 0; hops < 3; ++hops) {
        if (candidate->numbers.contains(int(attribute)) || candidate->blocks.contains(int(attribute)))
            return candidate;
        const quint64 offset =
            candidate->numbers.value(int(Attribute::Origin), candidate->numbers.value(int(Attribute::Specification)));
        if (!entryAtOffset_.contains(offset))
            break;
        candidate = &entries_[entryAtOffset_[offset]];
    }
    return nullptr;
}

QByteArray DebugInfo::nameOf(const Entry& entry) const {
    const Entry* named = owner(entry, Attribute::Name);
    return named ? named->blocks[int(Attribute::Name)] : QByteArray();
}

const Entry* DebugInfo::typeOf(const Entry& entry) const {
    const Entry* typed = owner(entry, Attribute::Type);
    const int index = typed ? entryAtOffset_.value(typed->numbers[int(Attribute::Type)], -1) : -1;
    return index < 0 ? nullptr : &entries_[index];
}

qsizetype DebugInfo::positionOf(quint64 address) const {
    return address & symbolBit ? labels_.value(symbols_.value(qsizetype((address ^ symbolBit) >> 32)), -1) : -1;
}

// Entries come after their parents, so the last one that covers a position is the innermost.
void DebugInfo::indexScopes() {
    for (int index = 0; index < entries_.size(); ++index) {
        const Entry& entry = entries_.at(index);
        const qsizetype low = positionOf(entry.numbers[int(Attribute::LowPc)]);
        const qsizetype high = positionOf(entry.numbers[int(Attribute::HighPc)]);
        if (entry.parent < 0 || low >= high)
            continue;
        const int after = std::prev(scopeFrom_.upper_bound(high))->second;
        scopeFrom_.erase(scopeFrom_.lower_bound(low), scopeFrom_.upper_bound(high));
        scopeFrom_.insert({{low, index}, {high, after}});
    }
}

const Entry* DebugInfo::scopeAt(qsizetype position) const {
    const int index = std::prev(scopeFrom_.upper_bound(position))->second;
    return index < 0 ? nullptr : &entries_[index];
}

const Entry* DebugInfo::functionAt(qsizetype position) const {
    const Entry* scope = scopeAt(position);
    while (scope && scope->tag == Tag::Block && scope->parent >= 0)
        scope = &entries_[scope->parent];
    return scope;
}

const Entry* DebugInfo::childNamed(const Entry& scope, const QByteArray& name) const {
    for (const int index : scope.children)
        if (const Entry& child = entries_[index];
            (child.tag == Tag::Variable || child.tag == Tag::Parameter) && nameOf(child) == name)
            return &child;
    return nullptr;
}

int DebugInfo::declarationLine(const Entry& entry) const {
    const Entry* declaration =
        entry.tag == Tag::Variable && entry.parent > 0 ? owner(entry, Attribute::DeclarationLine) : nullptr;
    return declaration ? int(declaration->numbers.value(int(Attribute::DeclarationLine))) : 0;
}

const Entry* DebugInfo::variableAt(qsizetype position, const QByteArray& name) const {
    for (const Entry* scope = scopeAt(position); scope;
         scope = scope->tag == Tag::Block ? &entries_[scope->parent] : nullptr)
        if (const Entry* variable = childNamed(*scope, name))
            return variable;
    // In a member function a bare name may be a member, which hides a global of the same name.
    const Entry* function = functionAt(position);
    return function && childNamed(*function, "this") ? nullptr : childNamed(entries_.first(), name);
}

QByteArrayList DebugInfo::wideRegistersAt(qsizetype position) const {
    QByteArrayList registers;
    for (const Entry* scope = scopeAt(position); scope && scope->parent >= 0; scope = &entries_[scope->parent]) {
        for (const int index : scope->children) {
            const QByteArray name = storageOf(entries_[index], position).value_or(Storage{}).name;
            if (name.startsWith("%rd") || name.startsWith("%fd"))
                registers << name;
        }
    }
    return registers;
}

std::optional<Storage> DebugInfo::storageOf(const Entry& variable, qsizetype position) const {
    QByteArray expression = variable.blocks.value(int(Attribute::Location));
    if (variable.numbers.contains(int(Attribute::Location))) {
        ByteReader list(sections_[".debug_loc"], qsizetype(variable.numbers[int(Attribute::Location)]));
        for (std::pair<quint64, quint64> range;
             expression.isEmpty() && (range = {list.fixed(8), list.fixed(8)}).second;)
            if (const QByteArray here = list.take(list.fixed(2));
                positionOf(range.first) <= position && position < positionOf(range.second))
                expression = here;
    }
    enum { Address = 0x03, PlusConstant = 0x23, Register = 0x90 };
    static const QHash<quint64, QByteArray> spaces{
        {4, "const"}, {5, "global"}, {6, "local"}, {7, "param"}, {8, "shared"}};
    ByteReader bytes(expression);
    const quint64 operation = bytes.atEnd() ? 0 : bytes.fixed(1);
    Storage storage;
    if (operation == Register) {
        for (quint64 letters = bytes.leb(); letters != 0; letters >>= 8)
            storage.name.prepend(char(letters));
        return bytes.atEnd() && storage.name.startsWith('%') ? std::optional(storage) : std::nullopt;
    }
    if (operation != Address)
        return std::nullopt;
    const quint64 address = bytes.fixed(8);
    storage = {symbols_.value(qsizetype((address ^ symbolBit) >> 32)),
               spaces.value(variable.numbers[int(Attribute::AddressClass)]), quint32(address)};
    if (!bytes.atEnd() && bytes.fixed(1) == PlusConstant)
        storage.offset += bytes.leb();
    else if (bytes.position() > 9)
        return std::nullopt;
    return bytes.atEnd() && !storage.name.isEmpty() && !storage.space.isEmpty() ? std::optional(storage) : std::nullopt;
}

} // namespace warplight::ptx
