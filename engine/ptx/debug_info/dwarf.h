#pragma once

#include <QByteArray>
#include <QList>
#include <functional>

// The debug information of one compilation unit, as a tree that can be read from PTX or a cubin, changed, and written
// as PTX again. The numbers are DWARF's.
namespace warplight::ptx {

enum class Tag {
    Array = 0x01,
    Class = 0x02,
    Enumeration = 0x04,
    Parameter = 0x05,
    Block = 0x0b,
    Member = 0x0d,
    Pointer = 0x0f,
    Reference = 0x10,
    Unit = 0x11,
    Structure = 0x13,
    Typedef = 0x16,
    Union = 0x17,
    Inlined = 0x1d,
    Subrange = 0x21,
    Base = 0x24,
    Const = 0x26,
    Function = 0x2e,
    Variable = 0x34,
    Volatile = 0x35,
    Restrict = 0x37,
    Namespace = 0x39
};

enum class Attribute {
    Sibling = 0x01,
    Location = 0x02,
    Name = 0x03,
    ByteSize = 0x0b,
    BitSize = 0x0d,
    LineTable = 0x10,
    LowPc = 0x11,
    HighPc = 0x12,
    Language = 0x13,
    Constant = 0x1c,
    UpperBound = 0x2f,
    Origin = 0x31,
    AddressClass = 0x33,
    Count = 0x37,
    MemberOffset = 0x38,
    DeclarationLine = 0x3b,
    Encoding = 0x3e,
    FrameBase = 0x40,
    Macros = 0x43,
    Specification = 0x47,
    Type = 0x49,
    Ranges = 0x55,
    CallFile = 0x58,
    CallLine = 0x59,
    LinkageName = 0x2007
};

enum class Form {
    Address = 0x01,
    Block2 = 0x03,
    Block4 = 0x04,
    Data2 = 0x05,
    Data4 = 0x06,
    Data8 = 0x07,
    String = 0x08,
    Block = 0x09,
    Block1 = 0x0a,
    Data1 = 0x0b,
    Flag = 0x0c,
    Signed = 0x0d,
    Unsigned = 0x0f,
    SectionReference = 0x10,
    Reference = 0x13
};

// NVIDIA's values of Attribute::AddressClass.
enum class AddressClass { Register = 2, Constant = 4, Global = 5, Local = 6, Parameter = 7, Shared = 8, Generic = 12 };

// The operations of a location that Warplight looks at.
enum class Operation : quint8 {
    Address = 0x03,
    PlusConstant = 0x23,
    Register = 0x90,
    FrameOffset = 0x91,
    Nothing = 0x96
};

constexpr int addressSize = 8;

// Bytes in which some addresses are known only by name.
struct Data {
    struct Mention {
        qsizetype at = 0;
        int size = addressSize;
        QByteArray symbol;
        quint64 offset = 0;
        bool isInHalves = false; // The symbol is two numbers, each of half the size.
    };

    QByteArray bytes;
    QList<Mention> mentions; // In the order of their places.

    // Throws a Failure unless it lies inside.
    Data slice(qsizetype start, qsizetype size) const;
    void append(const Data& other);
    void appendNumber(quint64 number, int size);
    void appendMention(const QByteArray& symbol, quint64 offset = 0, int size = addressSize);
    // The first one that it mentions.
    QByteArray symbol() const { return mentions.value(0).symbol; }
};

// A stretch of code and, in a variable's list, where the variable is meanwhile.
struct Range {
    Data low;
    Data high;
    Data location;
};

struct AttributeValue {
    Attribute attribute{};
    Form form{};
    quint64 number = 0; // For a reference, the index of an entry.
    Data data;          // A string, a block or an address.
    QList<Range> ranges;

    bool isList() const {
        return form == Form::Data4 && (attribute == Attribute::Location || attribute == Attribute::Ranges);
    }
    void forEachData(const std::function<void(Data&)>& visit);
};

struct Entry {
    Tag tag{};
    int parent = -1;
    QList<int> children;
    QList<AttributeValue> values;

    // Null if it has none.
    const AttributeValue* find(Attribute attribute) const;
    quint64 number(Attribute attribute, quint64 otherwise = 0) const;
    Data data(Attribute attribute) const;
    void remove(Attribute attribute);
};

// Entries come after their parents, and the unit's own is the first.
using Dwarf = QList<Entry>;

struct DwarfSections {
    Data abbreviations;
    Data entries;
    Data locations;
    Data ranges;

    // Null for a section that is not one of these.
    Data* named(QByteArrayView name);
};

// One tree for each unit. Throws a Failure if they are damaged.
QList<Dwarf> readDwarf(const DwarfSections& sections);
// As the sections at the end of a PTX text.
QByteArray printDwarf(const Dwarf& dwarf);
void appendLeb(QByteArray& bytes, quint64 number, bool isSigned = false);
// The size of a number of this form, or 0 if it has no fixed one.
int fixedSizeOf(Form form);

} // namespace warplight::ptx
