#pragma once

#include "engine/gdb/frames.h"

namespace warplight::python {

// The address of a PyObject.
using Object = quint64;

struct Attribute {
    QString name;
    Object value = 0;
};

struct Entry {
    Object key = 0;
    Object value = 0;
};

// Reads the objects of CPython 3.10 to 3.14 on x86-64 out of its memory, and so runs none of the program's code.
// The program may have been halted in the middle of a change, so no count or pointer is trusted.
class Objects {
public:
    enum class Kind { None, Bool, Int, Float, Text, Bytes, List, Tuple, Set, Dict, Other };

    // No collection is read further.
    static constexpr qsizetype mostItems = 100000;

    Objects(ProcessView process, int minorVersion) : process_(std::move(process)), minor_(minorVersion) {}

    Kind kindOf(Object object) const;
    QString typeNameOf(Object object) const;
    QString nameOfType(Object type) const;
    // Whether its type has this name, or derives from one that has.
    bool isA(Object object, const QString& typeName) const;
    bool isClass(Object object) const;
    // Whether it is a class, a function or a module.
    bool isDefinition(Object object) const;

    // Nothing if it has more than 120 bits.
    std::optional<__int128> integerOf(Object object) const;
    double floatOf(Object object) const;
    // These two give only the start of a long one.
    QString textOf(Object object) const;
    QByteArray bytesOf(Object object) const;
    // Of any of the collections, of a text, or of bytes.
    qint64 lengthOf(Object object) const;
    // Of a list, a tuple or a set.
    QList<Object> itemsOf(Object object, qsizetype from, qsizetype count) const;
    // The first of a dict's, in its order.
    QList<Entry> entriesOf(Object dict, qsizetype count) const;
    // Those of the instance itself. A property is code, and is not among them.
    QList<Attribute> attributesOf(Object object) const;

    // These take the interpreter's own record of a frame. At a module's level the locals are the globals.
    QList<Attribute> localsOf(quint64 frame) const;
    QList<Attribute> globalsOf(quint64 frame) const;
    bool isAtModuleLevel(quint64 frame) const;
    quint64 frameIn(Object frameObject) const;

    template <typename T>
    T valueAt(quint64 address) const {
        T value{};
        process_.read(address, &value, sizeof value);
        return value;
    }
    quint64 word(quint64 address) const { return valueAt<quint64>(address); }

private:
    QString cStringAt(quint64 address) const;
    QList<Object> typeAndBasesOf(Object object) const;
    // `values` is 0 unless they are kept apart from the keys, which a class's instances then share.
    QList<Entry> entriesIn(quint64 keys, quint64 values, qsizetype count) const;
    QList<Entry> ownEntriesOf(Object object) const;
    QList<Attribute> named(const QList<Entry>& entries) const;
    // Of the frame's slots, in their order.
    QList<Object> slotNamesOf(Object code) const;

    ProcessView process_;
    int minor_;
};

} // namespace warplight::python
