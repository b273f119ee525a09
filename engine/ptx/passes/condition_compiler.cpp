#include "engine/ptx/passes/condition_compiler.h"

#include "engine/api/buffer.h"
#include "engine/expression/plain_types.h"
#include "engine/ptx/debug_info/byte_reader.h"

namespace warplight::ptx {
namespace {

using NodeKind = Expression::Kind;
constexpr int maxTypeDepth = 32;

enum Encoding { Float = 4, Signed = 5, SignedChar = 6, Unsigned = 7 };

[[noreturn]] void beyondSubset(const QString& what) {
    throw Failure(
        Tr::tr("%1 is outside what the GPU can evaluate. Use numbers, array elements and C's operators.").arg(what));
}

bool namesObject(const Expression& node) {
    return node.kind == NodeKind::Name || node.kind == NodeKind::Member || node.readsThroughPointer();
}

// The debug information has only the types that the kernel uses. Null for what is no number.
const Entry* entryOfScalar(const QString& type) {
    static const QMap<Element, Entry> entries = [] {
        QMap<Element, Entry> all;
        for (const auto& [element, encoding] : {std::pair(Element::I8, Signed),
                                                {Element::I16, Signed},
                                                {Element::I32, Signed},
                                                {Element::I64, Signed},
                                                {Element::U8, Unsigned},
                                                {Element::U16, Unsigned},
                                                {Element::U32, Unsigned},
                                                {Element::U64, Unsigned},
                                                {Element::Float, Encoding::Float},
                                                {Element::Double, Encoding::Float}})
            all[element] = {.tag = Tag::Base,
                            .values = {{.attribute = Attribute::ByteSize, .number = quint64(sizeOf(element))},
                                       {.attribute = Attribute::Encoding, .number = quint64(encoding)}}};
        return all;
    }();
    const auto element = elementOfType(plainScalarType(type));
    return element ? &*entries.constFind(element->first) : nullptr;
}

} // namespace

bool ConditionCompiler::isLocal(const QString& name) {
    return info_.variableAt(position_, name.toUtf8()) != nullptr;
}

QList<int> ConditionCompiler::partsOf(const Expression& node, const QList<Tag>& kinds) const {
    Emitter unused("");
    const Result<Object> found = attempt([&] { return ConditionCompiler(info_, position_, unused).object(node); });
    return found && kinds.contains(found->type->tag) ? found->type->children : QList<int>();
}

QStringList ConditionCompiler::membersOf(const Expression& whole) {
    QStringList names;
    for (const int index : partsOf(whole, {Tag::Structure, Tag::Class, Tag::Union}))
        if (info_.at(index).tag == Tag::Member)
            names << QString::fromUtf8(info_.nameOf(info_.at(index)));
    return names;
}

QHash<QString, qint64> ConditionCompiler::enumeratorsOf(const Expression& value) {
    QHash<QString, qint64> enumerators;
    for (const int index : partsOf(value, {Tag::Enumeration}))
        enumerators[QString::fromUtf8(info_.nameOf(info_.at(index)))] =
            qint64(info_.at(index).number(Attribute::Constant));
    return enumerators;
}

const SourceConstants& ConditionCompiler::constants() {
    if (constants_)
        return *constants_;
    const Place place = info_.placeAt(position_);
    return constants_.emplace(place.file, place.line, place.function);
}

std::optional<Expression> ConditionCompiler::constantNamed(const QString& name) {
    static const QStringList builtIns{"threadIdx", "blockIdx", "blockDim", "gridDim"};
    const Entry* entry = info_.variableAt(position_, name.toUtf8());
    if (builtIns.contains(name) || defined_.contains(name) || (entry && info_.storageOf(*entry, position_)) ||
        membersOf({NodeKind::Unary, "*", {{NodeKind::Name, "this"}}}).contains(name))
        return std::nullopt;
    return constants().valueOf(name, entry != nullptr);
}

const Entry& ConditionCompiler::bare(const Entry* type) const {
    for (int depth = 0; type && depth < maxTypeDepth; ++depth, type = info_.typeOf(*type))
        if (type->tag != Tag::Typedef && type->tag != Tag::Const && type->tag != Tag::Volatile &&
            type->tag != Tag::Restrict)
            return *type;
    beyondSubset(Tr::tr("A value of unknown type"));
}

quint64 ConditionCompiler::sizeOf(const Entry& type, qsizetype skippedDimensions, int depth) const {
    if (type.tag == Tag::Pointer || type.tag == Tag::Reference)
        return 8;
    if (type.tag != Tag::Array || depth > maxTypeDepth)
        return type.number(Attribute::ByteSize);
    quint64 size = sizeOf(bare(info_.typeOf(type)), 0, depth + 1);
    for (const int range : type.children.mid(skippedDimensions))
        size *= info_.at(range).number(Attribute::Count, info_.at(range).number(Attribute::UpperBound) + 1);
    return size;
}

ConditionCompiler::Object ConditionCompiler::variable(const QString& name) {
    const Entry* entry = info_.variableAt(position_, name.toUtf8());
    const std::optional<Storage> storage = entry ? info_.storageOf(*entry, position_) : std::nullopt;
    if (const Expression self{NodeKind::Unary, "*", {{NodeKind::Name, "this"}}};
        !entry && name != "this" && membersOf(self).contains(name))
        return member(object(self), name);
    const QString lack = Tr::tr("“%1” is not a variable with a value on that line.").arg(name);
    if (!entry)
        throw NotInScope(lack);
    if (!storage)
        throw Failure(lack);
    Object found{&bare(info_.typeOf(*entry)), *storage, storage->space.isEmpty()};
    if (found.type->tag != Tag::Reference)
        return found;
    return {&bare(info_.typeOf(*found.type)), {load(found).name}};
}

Value ConditionCompiler::addressOf(const Object& object) {
    const Storage& storage = object.storage;
    if (object.inRegister || storage.space == "param")
        beyondSubset(Tr::tr("The address of a register or parameter"));
    Value address{Scalar::U64, storage.name};
    if (!storage.space.isEmpty())
        address = out_.instruction("cvta." + storage.space, Scalar::U64,
                                   {out_.instruction("mov", Scalar::U64, {storage.name}).name});
    return out_.instruction("add", Scalar::U64, {address.name, QByteArray::number(storage.offset)});
}

Value ConditionCompiler::offset(const Value& address, const Value& index, quint64 stride) {
    if (isFloat(index.scalar) || index.pointee || stride == 0)
        beyondSubset(Tr::tr("This pointer arithmetic"));
    Value moved = out_.instruction("mad.lo", Scalar::U64,
                                   {out_.convert(index, Scalar::S64).name, QByteArray::number(stride), address.name});
    moved.pointee = address.pointee;
    return moved;
}

ConditionCompiler::Object ConditionCompiler::element(const Expression& base, const Value& index) {
    const std::optional<Object> whole = namesObject(base) ? std::optional(object(base)) : std::nullopt;
    if (whole && whole->type->tag == Tag::Array) {
        const Storage storage{offset(addressOf(*whole), index, sizeOf(*whole->type, whole->indexed + 1)).name};
        if (whole->indexed + 1 < whole->type->children.size())
            return {whole->type, storage, false, whole->indexed + 1};
        return {&bare(info_.typeOf(*whole->type)), storage};
    }
    const Value pointer = whole ? load(*whole) : value(base);
    return {&bare(pointer.pointee), {offset(pointer, index, sizeOf(bare(pointer.pointee))).name}};
}

ConditionCompiler::Object ConditionCompiler::member(const Object& whole, const QString& name) {
    for (const int index : whole.inRegister ? QList<int>() : whole.type->children) {
        const Entry& field = info_.at(index);
        const QByteArray place = field.data(Attribute::MemberOffset).bytes;
        if (field.tag != Tag::Member || info_.nameOf(field) != name.toUtf8() || field.find(Attribute::BitSize) ||
            place.isEmpty())
            continue;
        Object part{&bare(info_.typeOf(field)), whole.storage};
        part.storage.offset += ByteReader(place, 1).leb();
        if (part.type->tag != Tag::Reference)
            return part;
        // A lambda keeps what it captures by reference so.
        return {&bare(info_.typeOf(*part.type)), {load(part).name}};
    }
    beyondSubset(Tr::tr("The member “%1”").arg(name));
}

ConditionCompiler::Object ConditionCompiler::object(const Expression& node) {
    if (!namesObject(node))
        beyondSubset(node.toString());
    if (node.kind == NodeKind::Name)
        return variable(node.text);
    if (node.kind == NodeKind::Member)
        return member(object(node.operands[0]), node.text);
    const Object target =
        element(node.operands[0], node.kind == NodeKind::Index ? value(node.operands[1]) : out_.literal("0"));
    return node.kind == NodeKind::Arrow ? member(target, node.text) : target;
}

// Known by the type's name, its size and the name of its one member, since nvcc describes no namespaces.
std::optional<Element> ConditionCompiler::smallFloatIn(const Entry& type) const {
    const auto named = elementOfType(QString::fromUtf8(info_.nameOf(type)));
    const bool isSmall =
        named && named->second == 1 && named->first >= Element::Half && named->first <= Element::Fp8E5M2;
    if (!isSmall || type.tag == Tag::Base || sizeOf(type) != quint64(warplight::sizeOf(named->first)))
        return std::nullopt;
    const auto holdsBits = [this](int index) {
        const QByteArray name = info_.nameOf(info_.at(index));
        return info_.at(index).tag == Tag::Member && (name == "x" || name == "__x");
    };
    return std::ranges::any_of(type.children, holdsBits) ? std::optional(named->first) : std::nullopt;
}

void ConditionCompiler::addNumbers(const QString& name, const Entry& type, int depth, QStringList& names) const {
    constexpr int deepest = 2;
    constexpr quint64 longestArray = 4;
    if (type.tag == Tag::Base || type.tag == Tag::Pointer || type.tag == Tag::Enumeration || smallFloatIn(type)) {
        names << name;
    } else if (type.tag == Tag::Array && type.children.size() == 1 && depth < deepest) {
        const Entry& element = bare(info_.typeOf(type));
        const quint64 length = sizeOf(type) / std::max<quint64>(1, sizeOf(element));
        for (quint64 index = 0; index < length && length <= longestArray; ++index)
            addNumbers(name + '[' + QString::number(index) + ']', element, depth + 1, names);
    } else if ((type.tag == Tag::Structure || type.tag == Tag::Class) && depth < deepest) {
        for (const int index : type.children)
            if (const Entry& field = info_.at(index); field.tag == Tag::Member)
                addNumbers(name + '.' + QString::fromUtf8(info_.nameOf(field)), bare(info_.typeOf(field)), depth + 1,
                           names);
    }
}

bool ConditionCompiler::isThreadsOwn(const Entry& local) const {
    const std::optional<Storage> storage = info_.storageOf(local, position_);
    return storage && storage->space != "shared" && storage->space != "global" && storage->space != "const";
}

QStringList ConditionCompiler::numbersIn(const Entry& local) const {
    QStringList names;
    if (isThreadsOwn(local))
        attempt([&] { addNumbers(QString::fromUtf8(info_.nameOf(local)), bare(info_.typeOf(local)), 0, names); });
    return names;
}

std::optional<ConditionCompiler::Object> ConditionCompiler::partOf(const Entry& local, const Expression& node) const {
    const auto ofType = [this](const Entry& owner) {
        const Entry& type = bare(info_.typeOf(owner));
        return type.tag == Tag::Reference ? std::nullopt : std::optional(Object{&type});
    };
    if (node.kind == NodeKind::Name)
        return node.text.toUtf8() == info_.nameOf(local) && isThreadsOwn(local) ? ofType(local) : std::nullopt;
    const bool isPart = node.kind == NodeKind::Member || node.kind == NodeKind::Index;
    const std::optional<Object> whole = isPart ? partOf(local, node.operands[0]) : std::nullopt;
    if (!whole)
        return std::nullopt;
    const Entry& type = *whole->type;
    if (node.kind == NodeKind::Member) {
        for (const int index : type.children)
            if (const Entry& field = info_.at(index);
                field.tag == Tag::Member && info_.nameOf(field) == node.text.toUtf8())
                return ofType(field);
        return std::nullopt;
    }
    bool isConstant = false;
    const quint64 index = node.operands[1].text.toUInt(&isConstant, 0);
    if (type.tag != Tag::Array || node.operands[1].kind != NodeKind::Number || !isConstant ||
        index * sizeOf(type, whole->indexed + 1) >= sizeOf(type, whole->indexed))
        return std::nullopt;
    return whole->indexed + 1 < type.children.size() ? Object{&type, {}, false, whole->indexed + 1} : ofType(type);
}

Value ConditionCompiler::read(const Object& object, Scalar scalar, const QByteArray& stored) {
    const Storage& storage = object.storage;
    if (!object.inRegister)
        return out_.instruction(storage.space.isEmpty() ? "ld" : "ld." + storage.space, scalar,
                                {'[' + storage.name + '+' + QByteArray::number(storage.offset) + ']'}, stored);
    if (storage.name.startsWith("%p"))
        return out_.instruction("selp", scalar, {"1", "0", storage.name});
    if (sizeOf(*object.type) < 4)
        return out_.instruction("cvt", scalar, {storage.name}, "s32." + stored);
    return out_.instruction("mov", scalar, {storage.name}, bitsOf(scalar));
}

Value ConditionCompiler::load(const Object& object) {
    const Entry& type = *object.type;
    if (const std::optional<Element> format = smallFloatIn(type))
        return out_.widen(read(object, Scalar::U32, 'u' + QByteArray::number(sizeOf(type) * 8)), *format);
    const bool pointer = type.tag == Tag::Pointer || type.tag == Tag::Reference;
    const quint64 size = sizeOf(type);
    if ((!pointer && type.tag != Tag::Base && type.tag != Tag::Enumeration) || !std::has_single_bit(size) || size > 8)
        beyondSubset(Tr::tr("A value that is not a number or a pointer"));
    // An enumeration does not say whether it has a sign, but a negative enumerator does.
    const bool hasNegative = std::ranges::any_of(
        type.children, [this](int index) { return qint64(info_.at(index).number(Attribute::Constant)) < 0; });
    const quint64 encoding = hasNegative ? quint64(Signed) : type.number(Attribute::Encoding);
    const char kind = encoding == Float ? 'f' : encoding == Signed || encoding == SignedChar ? 's' : 'u';
    const QByteArray stored = kind + QByteArray::number(size * 8);
    Scalar scalar = Scalar::S32;
    for (const Scalar wider : {Scalar::U32, Scalar::S64, Scalar::U64, Scalar::F32, Scalar::F64})
        scalar = nameOf(wider) == stored ? wider : scalar;
    Value loaded = read(object, scalar, stored);
    loaded.pointee = pointer ? info_.typeOf(type) : nullptr;
    return loaded;
}

std::optional<Value> ConditionCompiler::builtIn(const Expression& node) {
    static const QHash<QString, QByteArray> registers{
        {"threadIdx", "%tid"}, {"blockIdx", "%ctaid"}, {"blockDim", "%ntid"}, {"gridDim", "%nctaid"}};
    static const QHash<QString, QString> constants{
        {"warpSize", "32"}, {"true", "1"}, {"false", "0"}, {"nullptr", "0ul"}};
    if (node.kind == NodeKind::Name && defined_.contains(node.text))
        return defined_[node.text];
    if (node.kind == NodeKind::Name && constants.contains(node.text))
        return out_.literal(constants[node.text]);
    if (node.kind == NodeKind::Member && node.operands[0].kind == NodeKind::Name &&
        registers.contains(node.operands[0].text) && QStringList{"x", "y", "z"}.contains(node.text))
        return out_.instruction("mov", Scalar::U32, {registers[node.operands[0].text] + '.' + node.text.toLatin1()});
    return std::nullopt;
}

Value ConditionCompiler::value(const Expression& node) {
    if (const std::optional<Value> known = builtIn(node))
        return *known;
    if (namesObject(node))
        return load(object(node));
    switch (node.kind) {
    case NodeKind::Number:
        return out_.literal(node.text);
    case NodeKind::Unary:
        return unary(node);
    case NodeKind::Binary:
        return binary(node);
    case NodeKind::Conditional:
        return choose(node.operands[0], node.operands[1], node.operands[2]);
    case NodeKind::Cast:
        return node.text.endsWith('*') ? castToPointer(node.text, node.operands[0])
                                       : cast(node.text, value(node.operands[0]));
    default:
        if (node.kind == NodeKind::Literal && node.text.size() == 3 && node.text[0] == '\'')
            return out_.literal(QString::number(node.text[1].unicode()));
        beyondSubset(node.toString());
    }
}

Value ConditionCompiler::unary(const Expression& node) {
    Value operand = value(node.operands[0]);
    if (node.text == "!")
        return out_.instruction("selp", Scalar::S32, {"0", "1", out_.test(operand)});
    if (node.text == "-" && isFloat(operand.scalar))
        return out_.instruction("neg", operand.scalar, {operand.name});
    if (node.text == "-")
        return out_.binary("-", out_.literal("0"), operand);
    if (node.text == "~" && !isFloat(operand.scalar))
        return out_.instruction("not", operand.scalar, {operand.name}, bitsOf(operand.scalar));
    if (node.text != "+")
        beyondSubset(node.toString());
    return operand;
}

Value ConditionCompiler::binary(const Expression& node) {
    const Expression zero{NodeKind::Number, "0"};
    const Expression one{NodeKind::Number, "1"};
    if (node.text == "&&")
        return choose(node, one, zero);
    if (node.text == "||")
        return choose(node.operands[0], one, {NodeKind::Conditional, "?", {node.operands[1], one, zero}});
    const Value left = value(node.operands[0]);
    const Value right = value(node.operands[1]);
    if (node.text == "+" && left.pointee)
        return offset(left, right, sizeOf(bare(left.pointee)));
    if ((left.pointee || right.pointee) && (node.text == "+" || node.text == "-"))
        beyondSubset(Tr::tr("This pointer arithmetic"));
    return out_.binary(node.text, left, right);
}

Value ConditionCompiler::choose(const Expression& test, const Expression& whenTrue, const Expression& whenFalse) {
    const QByteArray otherwise = out_.newLabel();
    const QByteArray takeFirst = out_.newLabel();
    const QByteArray end = out_.newLabel();
    branchUnless(test, otherwise);
    const Value first = value(whenTrue);
    // The result's type is known only once both arms are, so the first arm is converted after the second.
    out_.add("bra " + takeFirst + ";\n" + otherwise + ':');
    const Value second = value(whenFalse);
    const Scalar common = std::max(first.scalar, second.scalar);
    Value result = out_.instruction("mov", common, {out_.convert(second, common).name});
    out_.add("bra " + end + ";\n" + takeFirst + ':');
    out_.add("mov." + nameOf(common) + ' ' + result.name + ", " + out_.convert(first, common).name + ";\n" + end + ':');
    result.pointee = first.pointee;
    return result;
}

Value ConditionCompiler::cast(const QString& type, const Value& operand) {
    using enum Scalar;
    static const QHash<QString, Scalar> types{{"int", S32},       {"unsigned int", U32},  {"long", S64},
                                              {"long long", S64}, {"unsigned long", U64}, {"unsigned long long", U64},
                                              {"float", F32},     {"double", F64}};
    if (type == "bool")
        return out_.instruction("selp", S32, {"1", "0", out_.test(operand)});
    if (!types.contains(type))
        beyondSubset(Tr::tr("A cast to %1").arg(type));
    return out_.convert(operand, types[type]);
}

Value ConditionCompiler::castToPointer(const QString& type, const Expression& operand) {
    const Entry* pointee = entryOfScalar(type.chopped(1));
    if (!pointee)
        beyondSubset(Tr::tr("A cast to %1").arg(type));
    const bool takesAddress = operand.kind == NodeKind::Unary && operand.text == "&";
    Value address;
    if (takesAddress || namesObject(operand)) {
        const Object named = object(takesAddress ? operand.operands[0] : operand);
        address = takesAddress || named.type->tag == Tag::Array ? addressOf(named) : load(named);
    } else {
        address = value(operand);
    }
    if (address.scalar != Scalar::U64)
        beyondSubset(Tr::tr("A cast to %1").arg(type));
    address.pointee = pointee;
    return address;
}

void ConditionCompiler::branchUnless(const Expression& node, const QByteArray& label) {
    if (node.kind == NodeKind::Binary && node.text == "&&") {
        branchUnless(node.operands[0], label);
        branchUnless(node.operands[1], label);
    } else {
        out_.leaveUnless(value(node), label);
    }
}

} // namespace warplight::ptx
