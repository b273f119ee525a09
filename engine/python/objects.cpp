#include "engine/python/objects.h"

#include "engine/protocol/python_stack.h"

namespace warplight::python {
namespace {

constexpr quint64 wordSize = 8;

// In any object, and in one that has a length.
constexpr quint64 typeAt = 8;
constexpr quint64 contentsAt = 16;
constexpr quint64 lengthAt = 16;

// In a type.
constexpr quint64 nameAt = 24;
constexpr quint64 basicSizeAt = 32;
constexpr quint64 flagsAt = 168;
constexpr quint64 membersAt = 240;
constexpr quint64 baseAt = 256;
constexpr quint64 dictOffsetAt = 288;

enum TypeFlag : quint64 {
    HasInlineValues = 1 << 2,
    HasManagedDict = 1 << 4,
    IsOnHeap = 1 << 9,
    IsInt = 1 << 24,
    IsList = 1 << 25,
    IsTuple = 1 << 26,
    IsBytes = 1 << 27,
    IsDict = 1 << 29,
    IsClass = 1U << 31,
};

struct FrameLayout {
    quint64 code;
    quint64 globals;
    quint64 locals;
    quint64 variables;
};

FrameLayout frameLayoutOf(int minor) {
    if (minor == 10)
        return {.code = 32, .globals = 48, .locals = 56, .variables = 352};
    if (minor == 11)
        return {.code = 32, .globals = 8, .locals = 24, .variables = 72};
    return {.code = 0, .globals = 24, .locals = 40, .variables = minor >= 14 ? 80U : 72U};
}

// From 3.14 on, the low bits of a frame's pointers say how they are counted.
Object untagged(quint64 reference) {
    constexpr quint64 tagBits = 3;
    return reference & ~tagBits;
}

} // namespace

QString Objects::cStringAt(quint64 address) const {
    constexpr qsizetype longest = 200;
    QByteArray text;
    for (char letter = valueAt<char>(address); letter != 0 && text.size() < longest;
         letter = valueAt<char>(address + quint64(text.size())))
        text += letter;
    return QString::fromUtf8(text);
}

QString Objects::typeNameOf(Object object) const {
    return nameOfType(word(object + typeAt));
}

QString Objects::nameOfType(Object type) const {
    return cStringAt(word(type + nameAt));
}

QList<Object> Objects::typeAndBasesOf(Object object) const {
    constexpr qsizetype deepest = 32;
    QList<Object> types;
    for (Object type = word(object + typeAt); type != 0 && types.size() < deepest; type = word(type + baseAt))
        types << type;
    return types;
}

bool Objects::isA(Object object, const QString& typeName) const {
    return std::ranges::any_of(typeAndBasesOf(object), [&](Object type) { return nameOfType(type) == typeName; });
}

bool Objects::isClass(Object object) const {
    return word(word(object + typeAt) + flagsAt) & IsClass;
}

bool Objects::isDefinition(Object object) const {
    static const QStringList types{"module", "function", "builtin_function_or_method"};
    return isClass(object) || types.contains(typeNameOf(object));
}

Objects::Kind Objects::kindOf(Object object) const {
    static const QHash<QString, Kind> byName{{"NoneType", Kind::None}, {"bool", Kind::Bool}, {"float", Kind::Float},
                                             {"str", Kind::Text},      {"set", Kind::Set},   {"frozenset", Kind::Set}};
    const quint64 flags = word(word(object + typeAt) + flagsAt);
    if (const auto found = byName.constFind(typeNameOf(object)); found != byName.cend() && !(flags & IsOnHeap))
        return *found;
    for (const auto& [flag, kind] : {std::pair(IsInt, Kind::Int),
                                     {IsList, Kind::List},
                                     {IsTuple, Kind::Tuple},
                                     {IsBytes, Kind::Bytes},
                                     {IsDict, Kind::Dict}})
        if (flags & flag)
            return kind;
    return Kind::Other;
}

std::optional<__int128> Objects::integerOf(Object object) const {
    constexpr quint64 digitsAt = 24;
    constexpr int digitBits = 30;
    constexpr quint64 mostDigits = 4;
    // From 3.12 on, the low bits of the count hold the sign. Before, the count had it.
    constexpr int signBits = 3;
    constexpr quint64 minusSign = 2;
    const quint64 tag = word(object + lengthAt);
    const bool isNegative = minor_ >= 12 ? (tag & 3) == minusSign : qint64(tag) < 0;
    const quint64 count = minor_ >= 12 ? tag >> signBits : isNegative ? -tag : tag;
    if (count > mostDigits)
        return std::nullopt;
    __int128 value = 0;
    for (quint64 digit = 0; digit < count; ++digit)
        value += __int128(valueAt<quint32>(object + digitsAt + digit * sizeof(quint32))) << (digitBits * digit);
    return isNegative ? -value : value;
}

double Objects::floatOf(Object object) const {
    return valueAt<double>(object + contentsAt);
}

QString Objects::textOf(Object object) const {
    const auto& layout = *std::ranges::find(layouts, minor_, &Layout::minorVersion);
    return QString::fromStdString(textAt(object, layout, process_.read));
}

QByteArray Objects::bytesOf(Object object) const {
    constexpr quint64 bytesAt = 32;
    constexpr qint64 longest = 4096;
    QByteArray bytes(std::min(lengthOf(object), longest), 0);
    process_.read(object + bytesAt, bytes.data(), size_t(bytes.size()));
    return bytes;
}

qint64 Objects::lengthOf(Object object) const {
    constexpr quint64 usedOfSetAt = 24;
    return std::max<qint64>(0, valueAt<qint64>(object + (kindOf(object) == Kind::Set ? usedOfSetAt : lengthAt)));
}

QList<Object> Objects::itemsOf(Object object, qsizetype from, qsizetype count) const {
    constexpr quint64 itemsAt = 24;
    constexpr quint64 maskOfSetAt = 32;
    constexpr quint64 tableOfSetAt = 40;
    const Kind kind = kindOf(object);
    QList<Object> items;
    if (kind == Kind::Set) {
        const quint64 last = std::min<quint64>(word(object + maskOfSetAt), mostItems);
        for (quint64 index = 0; index <= last && items.size() < from + count; ++index) {
            const quint64 entry = word(object + tableOfSetAt) + 2 * wordSize * index;
            const bool isRemoved = valueAt<qint64>(entry + wordSize) == -1;
            if (word(entry) != 0 && !isRemoved)
                items << word(entry);
        }
        return items.mid(from);
    }
    // From 3.14 on, a tuple keeps its hash before them.
    const quint64 first =
        kind == Kind::List ? word(object + itemsAt) : object + itemsAt + (minor_ >= 14 ? wordSize : 0);
    const qint64 end = std::min<qint64>(lengthOf(object), from + std::min(count, mostItems));
    for (qint64 index = from; index < end; ++index)
        items << word(first + wordSize * quint64(index));
    return items;
}

QList<Entry> Objects::entriesIn(quint64 keys, quint64 values, qsizetype count) const {
    // A table of indices comes before the entries. An entry begins with a hash, unless all keys are texts.
    quint64 first = 0;
    quint64 used = 0;
    bool hasHashes = true;
    if (minor_ == 10) {
        const quint64 size = word(keys + 8);
        first = keys + 40 + size * (size <= 0xff ? 1 : size <= 0xffff ? 2 : 4);
        used = word(keys + 32);
    } else {
        first = keys + 32 + (quint64(1) << valueAt<quint8>(keys + 9) % 64);
        used = word(keys + 24);
        hasHashes = valueAt<quint8>(keys + 10) == 0;
    }
    const quint64 entrySize = (hasHashes ? 3 : 2) * wordSize;
    // From 3.13 on, separate values begin with their number, which may be less than that of the shared keys.
    if (values != 0 && minor_ >= 13) {
        used = std::min<quint64>(used, valueAt<quint8>(values));
        values += wordSize;
    }
    QList<Entry> entries;
    for (quint64 index = 0; index < std::min<quint64>(used, mostItems) && entries.size() < count; ++index) {
        const quint64 key = first + entrySize * index + (hasHashes ? wordSize : 0);
        const Entry entry{word(key), word(values != 0 ? values + wordSize * index : key + wordSize)};
        if (entry.key != 0 && entry.value != 0)
            entries << entry;
    }
    return entries;
}

QList<Entry> Objects::entriesOf(Object dict, qsizetype count) const {
    constexpr quint64 keysAt = 32;
    constexpr quint64 valuesAt = 40;
    if (dict == 0 || kindOf(dict) != Kind::Dict)
        return {};
    return entriesIn(word(dict + keysAt), word(dict + valuesAt), count);
}

QList<Entry> Objects::ownEntriesOf(Object object) const {
    constexpr quint64 managedDictBefore = 24;
    const Object type = word(object + typeAt);
    const quint64 flags = word(type + flagsAt);
    if (minor_ == 10 || !(flags & HasManagedDict)) {
        const auto offset = valueAt<qint64>(type + dictOffsetAt);
        return offset > 0 ? entriesOf(word(object + quint64(offset)), mostItems) : QList<Entry>();
    }
    // Until something asks for an instance's dict, it has only values, and its class has their keys.
    const quint64 sharedKeys = word(type + (minor_ == 11 ? 872 : 880));
    const quint64 dict = word(object - managedDictBefore);
    quint64 values = 0;
    if (minor_ == 11)
        values = word(object - managedDictBefore - wordSize);
    else if (minor_ == 12 && dict % 2 == 1)
        values = dict + 1;
    else if (minor_ >= 13 && dict == 0 && (flags & HasInlineValues))
        values = object + (minor_ == 13 ? contentsAt : word(type + basicSizeAt));
    return values != 0 ? entriesIn(sharedKeys, values, mostItems) : entriesOf(dict, mostItems);
}

QList<Attribute> Objects::named(const QList<Entry>& entries) const {
    QList<Attribute> attributes;
    for (const Entry& entry : entries)
        if (const QString name = kindOf(entry.key) == Kind::Text ? textOf(entry.key) : QString(); !name.isEmpty())
            attributes << Attribute{name, entry.value};
    return attributes;
}

QList<Attribute> Objects::attributesOf(Object object) const {
    // Of a PyMemberDef, which describes one of __slots__.
    constexpr quint64 memberSize = 40;
    constexpr quint64 memberKindAt = 8;
    constexpr quint64 memberOffsetAt = 16;
    constexpr int holdsObject = 16;
    constexpr quint64 mostMembers = 256;
    QList<Attribute> attributes = named(ownEntriesOf(object));
    for (const Object type : typeAndBasesOf(object)) {
        const quint64 members = word(type + flagsAt) & IsOnHeap ? word(type + membersAt) : 0;
        for (quint64 index = 0; members != 0 && index < mostMembers && word(members + memberSize * index); ++index) {
            const quint64 member = members + memberSize * index;
            const Object value = word(object + word(member + memberOffsetAt));
            if (valueAt<int>(member + memberKindAt) == holdsObject && value != 0)
                attributes << Attribute{cStringAt(word(member)), value};
        }
    }
    return attributes;
}

QList<Object> Objects::slotNamesOf(Object code) const {
    constexpr qsizetype mostSlots = 4096;
    constexpr quint64 allNamesAt = 96;
    constexpr std::array<quint64, 3> plainCellAndFreeNamesAt{72, 88, 80};
    if (minor_ > 10)
        return itemsOf(word(code + allNamesAt), 0, mostSlots);
    QList<Object> names;
    for (const quint64 offset : plainCellAndFreeNamesAt)
        names << itemsOf(word(code + offset), 0, mostSlots);
    return names;
}

QList<Attribute> Objects::localsOf(quint64 frame) const {
    constexpr quint64 kindsAt = 104;
    constexpr quint8 isCellOrFree = 0xc0;
    constexpr quint64 plainCountAt = 28;
    const FrameLayout layout = frameLayoutOf(minor_);
    const Object code = untagged(word(frame + layout.code));
    const QList<Object> names = slotNamesOf(code);
    const QByteArray kinds = minor_ > 10 ? bytesOf(word(code + kindsAt)) : QByteArray();
    QList<Attribute> locals;
    for (qsizetype index = 0; index < names.size(); ++index) {
        Object value = untagged(word(frame + layout.variables + wordSize * quint64(index)));
        const bool isShared = minor_ > 10 ? index < kinds.size() && (quint8(kinds[index]) & isCellOrFree)
                                          : index >= valueAt<int>(code + plainCountAt);
        if (value != 0 && isShared && typeNameOf(value) == "cell")
            value = word(value + contentsAt);
        if (value != 0)
            locals << Attribute{textOf(names[index]), value};
    }
    // A function has the dict only as a copy, which may be stale.
    constexpr int hasSlots = 1;
    if (!(valueAt<int>(code + (minor_ == 10 ? 36 : 48)) & hasSlots))
        locals << named(entriesOf(word(frame + layout.locals), mostItems));
    return locals;
}

QList<Attribute> Objects::globalsOf(quint64 frame) const {
    return named(entriesOf(word(frame + frameLayoutOf(minor_).globals), mostItems));
}

bool Objects::isAtModuleLevel(quint64 frame) const {
    const FrameLayout layout = frameLayoutOf(minor_);
    return word(frame + layout.locals) == word(frame + layout.globals);
}

quint64 Objects::frameIn(Object frameObject) const {
    constexpr quint64 recordAt = 24;
    return minor_ == 10 ? frameObject : word(frameObject + recordAt);
}

} // namespace warplight::python
