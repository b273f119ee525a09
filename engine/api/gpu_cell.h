#pragma once

#include "engine/api/buffer.h"
#include "engine/api/dim3.h"
#include "engine/api/text.h"

namespace warplight {

// One number in the GPU's global or shared memory, or several in a row.
struct GpuCell {
    QString expression; // What the user calls it.
    Element element = Element::Float;
    qint64 count = 1;
    quint64 address = 0;
    std::optional<Dim3> block; // Whose shared memory it is in. The address is then an offset.
    QString kernel;            // Likewise.
    // Another run finds it by these, since the address may differ. A serial of 0 means that it is in no allocation.
    quint64 allocationSerial = 0;
    quint64 allocationSize = 0;
    quint64 offset = 0;
    quint64 bits = 0; // Of the first number, when it was looked up.

    bool operator==(const GpuCell&) const = default;
};

// How to read a value that the GPU has recorded in a word of 8 bytes.
struct ValueForm {
    QString name;
    Element element = Element::I32;
    bool isPointer = false;
};

inline QString formatBits(Element element, quint64 bits) {
    return format(element, reinterpret_cast<const char*>(&bits));
}

inline QString formatWord(const ValueForm& form, quint64 word) {
    return form.isPointer ? hexAddress(word) : formatBits(form.element, word);
}

// Without the bytes that the element does not use.
inline quint64 significantBits(Element element, quint64 word) {
    return sizeOf(element) == sizeof word ? word : word & ((quint64(1) << 8 * sizeOf(element)) - 1);
}

} // namespace warplight
