#include "engine/python/frame_reader.h"

#include "engine/python/value_text.h"

namespace warplight::python {
namespace {

using Kind = Objects::Kind;

constexpr qsizetype childrenPerPage = 100;

const QStringList tensorProperties{"shape", "strides", "dtype", "device", "range"};

std::optional<Object> valueNamed(const QList<Attribute>& attributes, const QString& name) {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? std::nullopt : std::optional(found->value);
}

} // namespace

FrameReader::FrameReader(Debuggee& debuggee, const Objects& objects, MemoryReader& memory, quint64 frame,
                         bool isGpuBusy)
    : objects_(objects), memory_(memory), arrays_(debuggee, objects, memory), frame_(frame), isGpuBusy_(isGpuBusy) {}

std::optional<Object> FrameReader::find(const QString& name) {
    if (!names_)
        names_ = objects_.localsOf(frame_) + objects_.globalsOf(frame_);
    return valueNamed(*names_, name);
}

bool FrameReader::isMeant(const QString& expression) {
    static const QRegularExpression name(R"((?<![\w.$@])[^\W\d]\w*)", QRegularExpression::UseUnicodePropertiesOption);
    // A cast is C, whatever the names in it.
    static const QRegularExpression cast(R"(^[\s*(]*\([^()]*\*\s*\))");
    if (expression.contains(cast))
        return false;
    for (const QRegularExpressionMatch& match : name.globalMatch(expression))
        if (find(match.captured()))
            return true;
    return Path::parse(expression).has_value();
}

QString FrameReader::textOf(Object object) {
    return textOfValue(objects_, object, [this](Object each) { return arrays_.textOf(each); });
}

Variable FrameReader::variableFor(const QString& name, const QString& expression, Object object) {
    Variable variable{name, expression, objects_.typeNameOf(object), textOf(object)};
    const Kind kind = objects_.kindOf(object);
    const std::optional<DenseTensor> tensor = kind == Kind::Other ? arrays_.read(object) : std::nullopt;
    variable.isBuffer = tensor && !expression.isEmpty();
    if (kind == Kind::Other)
        variable.hasChildren = tensor || (!objects_.isClass(object) && !objects_.attributesOf(object).isEmpty());
    else
        variable.hasChildren = kind >= Kind::List && objects_.lengthOf(object) > 0;
    if (tensor && tensor->isOnGpu() && isGpuBusy_)
        variable.buffer = Tr::tr("The GPU has not finished its work, so the elements may yet change.");
    variable.handle = "python " + QString::number(handedOut_.size());
    handedOut_.emplace_back(object, expression);
    return variable;
}

Variables FrameReader::locals() {
    const bool isAtModuleLevel = objects_.isAtModuleLevel(frame_);
    Variables variables;
    for (const auto& [name, object] : objects_.localsOf(frame_)) {
        const bool isDefinition = name.startsWith("__") || objects_.isDefinition(object);
        // pytest and comprehensions make variables whose names no source can have.
        if (Path::parse(name) && !(isAtModuleLevel && isDefinition))
            variables.items << variableFor(name, name, object);
    }
    return variables;
}

std::optional<Object> FrameReader::valueFor(Object dict, const Path::Step& key) const {
    for (const Entry& entry : objects_.entriesOf(dict, Objects::mostItems)) {
        const Kind kind = objects_.kindOf(entry.key);
        const bool matches = key.indices.isEmpty() ? kind == Kind::Text && objects_.textOf(entry.key) == key.name
                                                   : kind == Kind::Int && key.indices.size() == 1 &&
                                                         objects_.integerOf(entry.key) == key.indices[0];
        if (matches)
            return entry.value;
    }
    return std::nullopt;
}

std::optional<Object> FrameReader::attributeOf(Object object, const QString& name) const {
    const QList<Attribute> attributes = objects_.attributesOf(object);
    std::optional<Object> found = valueNamed(attributes, name);
    for (const char* table : tablesOfModule)
        if (const std::optional<Object> dict = found ? std::nullopt : valueNamed(attributes, table))
            found = valueFor(*dict, {.name = name});
    return found;
}

QString FrameReader::propertyOf(const DenseTensor& tensor, const QString& name) {
    if (name == "range")
        return arrays_.rangeOf(tensor);
    if (name == "shape" || name == "strides")
        return listText(name == "shape" ? tensor.shape : tensor.strides);
    return name == "dtype" ? tensor.dtype : tensor.device;
}

FrameReader::Value FrameReader::take(Object object, const Path::Step& step) {
    const Kind kind = objects_.kindOf(object);
    const std::optional<DenseTensor> tensor = kind == Kind::Other ? arrays_.read(object) : std::nullopt;
    if (step.kind == Path::Step::Kind::Attribute) {
        if (tensor && tensorProperties.contains(step.name))
            return propertyOf(*tensor, step.name);
        if (const std::optional<Object> found = attributeOf(object, step.name))
            return *found;
        throw Failure(Tr::tr("This %1 stores no “%2”. A property or a method is code, which is not run.")
                          .arg(objects_.typeNameOf(object), step.name));
    }
    if (tensor && !step.indices.isEmpty())
        return arrays_.elementAt(*tensor, step.indices);
    if (kind == Kind::Dict) {
        if (const std::optional<Object> found = valueFor(object, step))
            return *found;
        throw Failure(Tr::tr("That key was not found."));
    }
    // A Sequential and a ModuleList name their parts by number.
    if (const auto part =
            step.indices.size() == 1 ? attributeOf(object, QString::number(step.indices[0])) : std::nullopt)
        return *part;
    if ((kind != Kind::List && kind != Kind::Tuple) || step.indices.size() != 1)
        throw Failure(Tr::tr("This %1 cannot be indexed so without running code.").arg(objects_.typeNameOf(object)));
    const qint64 length = objects_.lengthOf(object);
    const qint64 index = step.indices[0] < 0 ? step.indices[0] + length : step.indices[0];
    if (index < 0 || index >= length)
        throw Failure(Tr::tr("Index %1 is outside a length of %2.").arg(step.indices[0]).arg(length));
    return objects_.itemsOf(object, index, 1).value(0);
}

FrameReader::Value FrameReader::follow(const QString& expression) {
    const QString limit = Tr::tr("In Python, only names, attributes and indices can be read, such as a.b[2]['c'].");
    const std::optional<Path> path = Path::parse(expression);
    const std::optional<Object> root = path ? find(path->root) : std::nullopt;
    if (!path)
        throw Failure(limit);
    if (!root)
        throw Failure(Tr::tr("There is no variable “%1” here.").arg(path->root));
    Value value = *root;
    for (const Path::Step& step : path->steps) {
        if (!std::holds_alternative<Object>(value))
            throw Failure(limit);
        value = take(std::get<Object>(value), step);
    }
    return value;
}

Variable FrameReader::evaluate(const QString& expression) {
    const Result<Value> value = attempt([&] { return follow(expression); });
    if (!value) {
        const std::optional<Path> path = Path::parse(expression);
        const bool isUnknown = path && !find(path->root);
        return {.name = expression, .expression = expression, .error = value.error(), .unknown = isUnknown};
    }
    if (const auto* text = std::get_if<QString>(&*value))
        return {.name = expression, .expression = expression, .value = *text};
    return variableFor(expression, expression, std::get<Object>(*value));
}

Variables FrameReader::children(const ChildrenRequest& request) {
    const qsizetype index = request.handle.section(' ', 1).toLongLong();
    if (index < 0 || index >= handedOut_.size())
        throw Failure(Tr::tr("The program has moved on."));
    const Object object = handedOut_[index].first;
    const QString parent = handedOut_[index].second;
    const auto expressionFor = [&parent](const QString& step) {
        return !parent.isEmpty() && Path::parse(parent + step) ? parent + step : QString();
    };
    const qsizetype from = std::max(0, request.from);
    const Kind kind = objects_.kindOf(object);
    Variables page;
    qint64 total = objects_.lengthOf(object);
    if (const std::optional<DenseTensor> tensor = kind == Kind::Other ? arrays_.read(object) : std::nullopt) {
        for (const QString& name : tensorProperties) {
            const Result<QString> text = attempt([&] { return propertyOf(*tensor, name); });
            page.items << Variable{name, expressionFor('.' + name), {}, text.valueOr({}), text.error()};
        }
        return page;
    }
    if (kind == Kind::Other) {
        const QList<Attribute> attributes = objects_.attributesOf(object);
        total = attributes.size();
        for (const auto& [name, value] : attributes.mid(from, childrenPerPage))
            page.items << variableFor(name, expressionFor('.' + name), value);
    } else if (kind == Kind::Dict) {
        for (const Entry& entry : objects_.entriesOf(object, from + childrenPerPage).mid(from)) {
            const QString key = '[' + textOf(entry.key) + ']';
            page.items << variableFor(key, expressionFor(key), entry.value);
        }
    } else {
        for (const Object item : objects_.itemsOf(object, from, childrenPerPage)) {
            const QString place = QString("[%1]").arg(from + page.items.size());
            page.items << variableFor(place, kind == Kind::Set ? QString() : expressionFor(place), item);
        }
    }
    page.more = !page.items.isEmpty() && from + page.items.size() < total;
    return page;
}

BufferInfo FrameReader::describe(const BufferRequest& request) {
    const Value value = follow(request.expression);
    const Object* object = std::get_if<Object>(&value);
    const std::optional<DenseTensor> tensor = object ? arrays_.read(*object) : std::nullopt;
    if (!tensor)
        throw Failure(
            Tr::tr("%1 is not a dense tensor of PyTorch's, or an array of NumPy's or CuPy's.").arg(request.expression));
    BufferInfo info = tensor->asBuffer(request.numbers.isEmpty());
    info.start.space = memory_.spaceOf(*tensor);
    for (const QString& number : request.numbers)
        info.numbers << memory_.wholeNumber(isMeant(number) ? evaluate(number).value : number);
    return info;
}

} // namespace warplight::python
