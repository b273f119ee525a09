#include "engine/python/tensor_search.h"

#include "engine/python/path.h"
#include "engine/python/value_text.h"

namespace warplight::python {
namespace {

using Kind = Objects::Kind;

// An address that no variable holds would have the search read all of the program's objects.
// Each variable has a share, so that a data set does not use up what the model needs.
constexpr qsizetype mostObjects = 50000;
constexpr qsizetype mostObjectsOfVariable = 10000;
constexpr qsizetype mostParts = 256;
constexpr int deepestLevel = 8;

// In elements, if the address lies between its lowest and its highest.
std::optional<qint64> offsetIn(const DenseTensor& tensor, quint64 address) {
    const auto element = elementOfType(tensor.elementType);
    if (!element || tensor.address == 0 || tensor.shape.contains(0))
        return std::nullopt;
    const double offset =
        std::floor(double(qint64(address - tensor.address)) / (sizeOf(element->first) * element->second));
    const DenseTensor::Reach reach = tensor.reach();
    return offset >= reach.lowest && offset <= reach.highest ? std::optional(qint64(offset)) : std::nullopt;
}

// A Sequential and a ModuleList name their parts by number.
QString stepTo(const QString& attribute) {
    return !attribute.isEmpty() && attribute[0].isDigit() ? '[' + attribute + ']' : '.' + attribute;
}

} // namespace

QHash<quint64, QList<NamedTensor>> TensorSearch::find(const QSet<quint64>& addresses, const QList<Frame>& frames) {
    wanted_ = addresses;
    for (const Frame& frame : frames)
        if (!wanted_.isEmpty())
            searchFrom(objects_.localsOf(frame.pc), frame.place);
    for (const Frame& frame : frames)
        if (!wanted_.isEmpty())
            searchFrom(objects_.globalsOf(frame.pc), frame.place);
    return found_;
}

void TensorSearch::searchFrom(const QList<Attribute>& variables, const Place& frame) {
    // pytest and comprehensions make variables whose names no source can have.
    QList<Branch> branches;
    for (const Attribute& variable : variables)
        if (!variable.name.startsWith("__") && Path::parse(variable.name))
            branches << Branch{.level = {variable}};
    for (int depth = 0; depth <= deepestLevel && !wanted_.isEmpty(); ++depth) {
        QList<NamedTensor> tensors;
        for (Branch& branch : branches) {
            if (depth > 0)
                descend(branch);
            tensors << takeTensors(branch, frame);
        }
        match(tensors);
    }
}

void TensorSearch::descend(Branch& branch) {
    for (const Attribute& container : std::exchange(branch.level, {})) {
        if (branch.objectsRead >= mostObjectsOfVariable || objectsRead_ >= mostObjects)
            return;
        const QList<Attribute> parts = partsOf(container);
        branch.objectsRead += parts.size();
        objectsRead_ += parts.size();
        std::ranges::copy_if(parts, std::back_inserter(branch.level),
                             [this](const Attribute& part) { return mayHoldTensor(part.value); });
    }
}

// Each of PyTorch's modules has a dozen empty dicts for its hooks.
bool TensorSearch::mayHoldTensor(Object object) const {
    const Kind kind = objects_.kindOf(object);
    const bool isCollection = kind == Kind::List || kind == Kind::Tuple || kind == Kind::Dict;
    return kind == Kind::Other || (isCollection && objects_.lengthOf(object) > 0);
}

QList<NamedTensor> TensorSearch::takeTensors(Branch& branch, const Place& frame) {
    QList<NamedTensor> tensors;
    for (const Attribute& each : std::exchange(branch.level, {})) {
        if (seen_.contains(each.value))
            continue;
        seen_ << each.value;
        if (const std::optional<DenseTensor> tensor = arrays_.read(each.value))
            tensors << NamedTensor{each.name, frame, *tensor};
        else
            branch.level << each;
    }
    return tensors;
}

void TensorSearch::match(const QList<NamedTensor>& tensors) {
    const auto beginsThere = [](const NamedTensor& each) { return each.offset == 0; };
    for (const quint64 address : wanted_.values()) {
        QList<NamedTensor> holders;
        for (const NamedTensor& each : tensors)
            if (const std::optional<qint64> offset = offsetIn(each.tensor, address))
                holders << NamedTensor{each.name, each.frame, each.tensor, *offset};
        if (std::ranges::any_of(holders, beginsThere))
            holders.removeIf(std::not_fn(beginsThere));
        if (holders.isEmpty())
            continue;
        found_[address] = holders;
        wanted_.remove(address);
    }
}

QList<Attribute> TensorSearch::partsOf(const Attribute& whole) const {
    const Kind kind = objects_.kindOf(whole.value);
    QList<Attribute> parts;
    if (kind == Kind::List || kind == Kind::Tuple) {
        for (const Object item : objects_.itemsOf(whole.value, 0, mostParts))
            parts << Attribute{whole.name + '[' + QString::number(parts.size()) + ']', item};
    } else if (kind == Kind::Dict) {
        const auto nothingSpecial = [](Object) { return std::nullopt; };
        for (const Entry& entry : objects_.entriesOf(whole.value, mostParts))
            if (const Kind key = objects_.kindOf(entry.key); key == Kind::Text || key == Kind::Int)
                parts << Attribute{whole.name + '[' + textOfValue(objects_, entry.key, nothingSpecial) + ']',
                                   entry.value};
    } else if (kind == Kind::Other && !objects_.isDefinition(whole.value)) {
        parts = attributesOf(whole);
    }
    return parts;
}

QList<Attribute> TensorSearch::attributesOf(const Attribute& instance) const {
    QList<Attribute> parts;
    for (const auto& [name, value] : objects_.attributesOf(instance.value).mid(0, mostParts)) {
        if (std::ranges::count(tablesOfModule, name) == 0) {
            parts << Attribute{instance.name + '.' + name, value};
            continue;
        }
        for (const Entry& entry : objects_.entriesOf(value, mostParts))
            if (objects_.kindOf(entry.key) == Kind::Text)
                parts << Attribute{instance.name + stepTo(objects_.textOf(entry.key)), entry.value};
    }
    return parts;
}

} // namespace warplight::python
