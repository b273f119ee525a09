#include "engine/triton/debug_entries.h"

namespace warplight::triton {
namespace {

using namespace ptx;

constexpr int unitEntry = 0;
constexpr quint64 cPlusPlus = 4;
constexpr char frameOfCall = char(0x9c); // DW_OP_call_frame_cfa

struct ElementType {
    enum Encoding { Wrapped = 0, Boolean = 2, Float = 4, Signed = 5, Unsigned = 7 };

    QByteArray name;
    quint64 size = 0;
    Encoding encoding = Wrapped; // CUDA's small floats are structures around their bits.
};

// The other formats of 8 bits have no type in CUDA, and are shown as their bits.
ElementType elementTypeNamed(const QByteArray& element) {
    using enum ElementType::Encoding;
    static const QHash<QByteArray, ElementType> types{{"int1", {"bool", 1, Boolean}},
                                                      {"int8", {"signed char", 1, Signed}},
                                                      {"int16", {"short", 2, Signed}},
                                                      {"int32", {"int", 4, Signed}},
                                                      {"int64", {"long", 8, Signed}},
                                                      {"uint8", {"unsigned char", 1, Unsigned}},
                                                      {"uint16", {"unsigned short", 2, Unsigned}},
                                                      {"uint32", {"unsigned int", 4, Unsigned}},
                                                      {"uint64", {"unsigned long", 8, Unsigned}},
                                                      {"fp8e4nv", {"__nv_fp8_e4m3", 1}},
                                                      {"fp8e5", {"__nv_fp8_e5m2", 1}},
                                                      {"fp16", {"__half", 2}},
                                                      {"bf16", {"__nv_bfloat16", 2}},
                                                      {"fp32", {"float", 4, Float}},
                                                      {"fp64", {"double", 8, Float}}};
    return types.value(element, {element + "_bits", 1, Unsigned});
}

AttributeValue text(Attribute attribute, const QByteArray& bytes) {
    return {.attribute = attribute, .form = Form::String, .data = {bytes}};
}

AttributeValue number(Attribute attribute, quint64 value) {
    return {.attribute = attribute, .form = Form::Unsigned, .number = value};
}

AttributeValue addressClass(AddressClass value) {
    return {.attribute = Attribute::AddressClass, .form = Form::Data1, .number = quint64(value)};
}

AttributeValue block(Attribute attribute, const Data& data) {
    return {.attribute = attribute, .form = Form::Block1, .data = data};
}

AttributeValue address(Attribute attribute, const QByteArray& label) {
    Data data;
    data.appendMention(label);
    return {.attribute = attribute, .form = Form::Address, .data = data};
}

AttributeValue type(int entry) {
    return {.attribute = Attribute::Type, .form = Form::Reference, .number = quint64(entry)};
}

Data plus(quint64 offset) {
    Data operation{QByteArray(1, char(Operation::PlusConstant))};
    appendLeb(operation.bytes, offset);
    return operation;
}

Data locationOfSlot(quint64 slot) {
    Data location{QByteArray(1, char(Operation::Address))};
    location.appendMention(slotsSymbol);
    location.append(plus(slot));
    return location;
}

} // namespace

DebugEntries::DebugEntries(const Description& description) : description_(description) {
    const Description::Statement& first = description.statements.first();
    dwarf_ << Entry{.tag = Tag::Unit,
                    .values = {number(Attribute::Language, cPlusPlus),
                               text(Attribute::Name, first.file.toUtf8()),
                               {.attribute = Attribute::LineTable, .form = Form::Data4}}};
    for (const Description::Variable& variable : description.variables)
        variableTypes_ << typeOf(variable);
}

int DebugEntries::openKernel(const QByteArray& name, const QByteArray& label) {
    return add(Tag::Function, unitEntry,
               {address(Attribute::LowPc, label), block(Attribute::FrameBase, {QByteArray(1, frameOfCall)}),
                text(Attribute::LinkageName, name), text(Attribute::Name, name),
                number(Attribute::DeclarationLine, quint64(description_.statements.first().firstLine))});
}

int DebugEntries::openCall(const Description::Statement& callee, SourcePoint caller, int parent,
                           const QByteArray& label) {
    return add(Tag::Inlined, parent,
               {address(Attribute::LowPc, label), text(Attribute::LinkageName, callee.function),
                text(Attribute::Name, callee.function), number(Attribute::DeclarationLine, quint64(callee.firstLine)),
                number(Attribute::CallFile, quint64(caller.file)), number(Attribute::CallLine, quint64(caller.line))});
}

void DebugEntries::close(int scope, const QByteArray& label) {
    dwarf_[scope].values << address(Attribute::HighPc, label);
}

int DebugEntries::add(Tag tag, int parent, const QList<AttributeValue>& values) {
    const auto index = int(dwarf_.size());
    dwarf_ << Entry{.tag = tag, .parent = parent, .values = values};
    dwarf_[parent].children << index;
    return index;
}

int DebugEntries::elementType(const QByteArray& element) {
    if (elementTypes_.contains(element))
        return elementTypes_[element];
    const ElementType known = elementTypeNamed(element);
    const QList<AttributeValue> values{text(Attribute::Name, known.name), number(Attribute::ByteSize, known.size)};
    int entry = 0;
    if (known.encoding == ElementType::Wrapped) {
        const int bits = elementType(known.size == 1 ? "uint8" : "uint16");
        entry = add(Tag::Structure, unitEntry, values);
        add(Tag::Member, entry, {text(Attribute::Name, "__x"), type(bits), block(Attribute::MemberOffset, plus(0))});
    } else {
        entry = add(Tag::Base, unitEntry, values + QList{number(Attribute::Encoding, known.encoding)});
    }
    elementTypes_[element] = entry;
    return entry;
}

int DebugEntries::typeOf(const Description::Variable& variable) {
    int element = elementType(variable.element);
    if (variable.isPointer)
        element = add(Tag::Pointer, unitEntry, {type(element), addressClass(AddressClass::Generic)});
    if (variable.shape.isEmpty())
        return element;
    const int index = elementType("uint64");
    const int array = add(Tag::Array, unitEntry, {type(element)});
    for (const quint64 extent : variable.shape)
        add(Tag::Subrange, array, {type(index), number(Attribute::Count, extent)});
    return add(Tag::Reference, unitEntry, {type(array), addressClass(AddressClass::Generic)});
}

int DebugEntries::openStatement(const Description::Statement& statement, int parent, const QByteArray& label) {
    const int scope =
        add(Tag::Block, parent,
            {address(Attribute::LowPc, label), number(Attribute::DeclarationLine, quint64(statement.line))});
    for (const int index : statement.variables) {
        const Description::Variable& variable = description_.variables[index];
        // One that is declared on the statement's own line would count as having no value yet.
        const int line = std::min(variable.line, statement.line - 1);
        add(Tag::Variable, scope,
            {addressClass(AddressClass::Local), block(Attribute::Location, locationOfSlot(variable.slot)),
             text(Attribute::Name, variable.name), number(Attribute::DeclarationLine, quint64(line)),
             type(variableTypes_[index])});
    }
    return scope;
}

} // namespace warplight::triton
