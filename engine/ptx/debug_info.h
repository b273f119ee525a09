#pragma once

#include <QByteArrayList>
#include <QHash>
#include <map>

namespace warplight::ptx {

// The numbers are DWARF's.
enum class Tag {
    Array = 0x01,
    Class = 0x02,
    Enumeration = 0x04,
    Parameter = 0x05,
    Block = 0x0b,
    Member = 0x0d,
    Pointer = 0x0f,
    Reference = 0x10,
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
    Restrict = 0x37
};
enum class Attribute {
    Location = 0x02,
    Name = 0x03,
    ByteSize = 0x0b,
    BitSize = 0x0d,
    LowPc = 0x11,
    HighPc = 0x12,
    Constant = 0x1c,
    UpperBound = 0x2f,
    Origin = 0x31,
    AddressClass = 0x33,
    Count = 0x37,
    MemberOffset = 0x38,
    DeclarationLine = 0x3b,
    Encoding = 0x3e,
    Specification = 0x47,
    Type = 0x49
};

struct Entry {
    Tag tag{};
    int parent = -1;
    QList<int> children;
    QHash<int, quint64> numbers;
    QHash<int, QByteArray> blocks;
};

// Where a variable is: in a register, or at a symbol in a state space.
struct Storage {
    QByteArray name;
    QByteArray space; // "local", "param", …; empty for a register.
    quint64 offset = 0;
};

// The DWARF that nvcc -G writes into PTX. Its addresses are labels, which are taken as positions in the list of lines.
class DebugInfo {
public:
    // Throws a Failure if it is damaged.
    explicit DebugInfo(const QByteArrayList& lines);

    // These look through to the declaration that an inlined or defined entry stands for.
    const Entry* owner(const Entry& entry, Attribute attribute) const;
    QByteArray nameOf(const Entry& entry) const;
    const Entry* typeOf(const Entry& entry) const;

    // 0 for parameters and globals, which have their values from the start.
    int declarationLine(const Entry& entry) const;

    const Entry& at(int index) const { return entries_[index]; }
    // The innermost function, or inlined copy of one, around a position.
    const Entry* functionAt(qsizetype position) const;
    const Entry* variableAt(qsizetype position, const QByteArray& name) const;
    std::optional<Storage> storageOf(const Entry& variable, qsizetype position) const;
    // Those that hold a variable of 64 bits.
    QByteArrayList wideRegistersAt(qsizetype position) const;

private:
    void assembleSections(const QByteArrayList& lines);
    void appendData(QByteArray& section, const QByteArray& line);
    void readEntries();
    void indexScopes();
    qsizetype positionOf(quint64 address) const;
    const Entry* scopeAt(qsizetype position) const;
    const Entry* childNamed(const Entry& scope, const QByteArray& name) const;

    QHash<QByteArray, QByteArray> sections_;
    QHash<QByteArray, qsizetype> labels_;
    QByteArrayList symbols_;
    QList<Entry> entries_;
    std::map<qsizetype, int> scopeFrom_{{-1, -1}}; // The innermost from this position on, or -1.
    QHash<quint64, int> entryAtOffset_;
};

} // namespace warplight::ptx
