#include "engine/ptx/debug_info/debug_info.h"

#include "engine/expression/device_names.h"
#include "engine/ptx/debug_info/byte_reader.h"

namespace warplight::ptx {
namespace {

bool isVariable(const Entry& entry) {
    return entry.tag == Tag::Variable || entry.tag == Tag::Parameter;
}

// DW_OP_regx's operand is the register's name in ASCII: 0x257231 is %r1.
std::optional<Storage> registerIn(ByteReader& bytes) {
    Storage storage;
    for (quint64 letters = bytes.leb(); letters != 0; letters >>= 8)
        storage.name.prepend(char(letters));
    if (!bytes.atEnd() || !storage.name.startsWith('%'))
        return std::nullopt;
    return storage;
}

std::optional<Storage> memoryIn(ByteReader& bytes, const Data& location, AddressClass addressClass) {
    static const QMap<AddressClass, QByteArray> spaces{{AddressClass::Constant, "const"},
                                                       {AddressClass::Global, "global"},
                                                       {AddressClass::Local, "local"},
                                                       {AddressClass::Parameter, "param"},
                                                       {AddressClass::Shared, "shared"}};
    bytes.take(addressSize);
    Storage storage{location.symbol(), spaces.value(addressClass), location.mentions.value(0).offset};
    if (!bytes.atEnd()) {
        if (Operation(bytes.fixed(1)) != Operation::PlusConstant)
            return std::nullopt;
        storage.offset += bytes.leb();
    }
    if (!bytes.atEnd() || storage.name.isEmpty() || storage.space.isEmpty())
        return std::nullopt;
    return storage;
}

} // namespace

DebugInfo::DebugInfo(const Module& module) : entries_(module.dwarf) {
    for (const Function& function : module.functions)
        for (const Statement& statement : function.body)
            if (statement.kind == Statement::Kind::Label)
                labels_[statement.text] = statement.position;
    for (const Function& function : module.functions)
        if (!function.body.isEmpty())
            functionFrom_[function.body.first().position] = function;
    for (const int file : module.files.keys())
        paths_[file] = module.pathOf(file);
    // Entries come after their parents, so the last one that covers a position is the innermost.
    for (int index = 1; index < entries_.size(); ++index) {
        const Entry& entry = entries_[index];
        indexScope(index, entry.data(Attribute::LowPc), entry.data(Attribute::HighPc));
        if (const AttributeValue* list = entry.find(Attribute::Ranges))
            for (const Range& range : list->ranges)
                indexScope(index, range.low, range.high);
    }
    indexGlobals();
}

void DebugInfo::indexScope(int index, const Data& low, const Data& high) {
    const Position first = positionOf(low);
    const Position end = positionOf(high);
    if (first < 0 || first >= end)
        return;
    const int after = std::prev(scopeFrom_.upper_bound(end))->second;
    scopeFrom_.erase(scopeFrom_.lower_bound(first), scopeFrom_.upper_bound(end));
    scopeFrom_.insert({{first, index}, {end, after}});
}

// nvcc describes no namespaces. A variable in one goes by its mangled name.
void DebugInfo::indexGlobals() {
    for (const int index : entries_.value(0).children) {
        const Entry& entry = entries_[index];
        // With -rdc, those of a function's inner scopes stand here too, once for each instance of a template.
        const QString symbol = QString::fromUtf8(entry.data(Attribute::LinkageName).bytes);
        if (entry.tag == Tag::Variable)
            globals_[symbol.startsWith("_ZZ") ? symbol : sourceNameOf(QString::fromUtf8(nameOf(entry)))] = index;
    }
}

const Entry* DebugInfo::owner(const Entry& entry, Attribute attribute) const {
    constexpr int mostHops = 3;
    const Entry* candidate = &entry;
    for (int hops = 0; hops < mostHops; ++hops) {
        if (candidate->find(attribute))
            return candidate;
        const AttributeValue* link = candidate->find(Attribute::Origin);
        if (!link)
            link = candidate->find(Attribute::Specification);
        if (!link || link->form != Form::Reference)
            break;
        candidate = &entries_[qsizetype(link->number)];
    }
    return nullptr;
}

QByteArray DebugInfo::nameOf(const Entry& entry) const {
    const Entry* named = owner(entry, Attribute::Name);
    return named ? named->data(Attribute::Name).bytes : QByteArray();
}

const Entry* DebugInfo::typeOf(const Entry& entry) const {
    const Entry* typed = owner(entry, Attribute::Type);
    const AttributeValue* type = typed ? typed->find(Attribute::Type) : nullptr;
    return type && type->form == Form::Reference ? &entries_[qsizetype(type->number)] : nullptr;
}

const Entry* DebugInfo::scopeAt(Position position) const {
    const int index = std::prev(scopeFrom_.upper_bound(position))->second;
    return index < 0 ? nullptr : &entries_[index];
}

const Entry* DebugInfo::functionAt(Position position) const {
    const Entry* scope = scopeAt(position);
    while (scope && scope->tag == Tag::Block && scope->parent >= 0)
        scope = &entries_[scope->parent];
    return scope;
}

const Entry* DebugInfo::breakpointScopeAt(Position position) const {
    const Entry* scope = scopeAt(position);
    return scope && scope->find(Attribute::DeclarationLine) ? scope : functionAt(position);
}

int DebugInfo::inlineDepthOf(const Entry& function) const {
    int depth = 0;
    for (const Entry* scope = &function; scope->parent >= 0; scope = &entries_[scope->parent])
        depth += int(scope->tag == Tag::Inlined);
    return depth;
}

const Entry* DebugInfo::childNamed(const Entry& scope, const QByteArray& name) const {
    for (const int index : scope.children)
        if (const Entry& child = entries_[index]; isVariable(child) && nameOf(child) == name)
            return &child;
    return nullptr;
}

int DebugInfo::declarationLine(const Entry& entry) const {
    if (entry.tag != Tag::Variable || entry.parent <= 0)
        return 0;
    const Entry* declaration = owner(entry, Attribute::DeclarationLine);
    return declaration ? int(declaration->number(Attribute::DeclarationLine)) : 0;
}

QList<const Entry*> DebugInfo::localsAt(Position position) const {
    QList<const Entry*> locals;
    for (const Entry* scope = scopeAt(position); scope && scope->parent >= 0; scope = &entries_[scope->parent]) {
        for (const int index : scope->children)
            if (isVariable(entries_[index]))
                locals << &entries_[index];
        if (scope->tag != Tag::Block)
            break;
    }
    return locals;
}

const Entry* DebugInfo::variableAt(Position position, const QByteArray& name) const {
    for (const Entry* local : localsAt(position))
        if (nameOf(*local) == name)
            return local;
    // In a member function a bare name may be a member, which hides a global of the same name.
    const Entry* function = functionAt(position);
    if (function && childNamed(*function, "this") && !name.contains("::"))
        return nullptr;
    return globalSeenFrom(function, QString::fromUtf8(name));
}

const Entry* DebugInfo::globalSeenFrom(const Entry* function, const QString& name) const {
    const Entry* named = function ? owner(*function, Attribute::LinkageName) : nullptr;
    const QByteArray symbol = named ? named->data(Attribute::LinkageName).bytes : QByteArray();
    for (const QString& candidate : namesSeenFrom(QString::fromUtf8(symbol), name))
        if (globals_.contains(candidate))
            return &entries_[globals_[candidate]];
    const QString inner = mangledLocalName(QString::fromUtf8(symbol), name);
    return globals_.contains(inner) && !globals_.contains(inner + "_0") ? &entries_[globals_[inner]] : nullptr;
}

Place DebugInfo::placeAt(Position position) const {
    const Entry* function = functionAt(position);
    const Entry* named = function ? owner(*function, Attribute::LinkageName) : nullptr;
    const auto next = functionFrom_.upper_bound(position);
    if (!named || next == functionFrom_.begin())
        return {};
    SourcePoint source;
    for (const Statement& statement : std::prev(next)->second.body)
        if (statement.kind == Statement::Kind::Location && statement.position <= position)
            source = statement.source;
    return {demangledWhole(QString::fromUtf8(named->data(Attribute::LinkageName).bytes)), paths_.value(source.file),
            source.line};
}

QByteArrayList DebugInfo::wideRegistersAt(Position position) const {
    QByteArrayList registers;
    for (const Entry* scope = scopeAt(position); scope && scope->parent >= 0; scope = &entries_[scope->parent]) {
        for (const int index : scope->children) {
            const QByteArray name = listedStorageOf(entries_[index], position).value_or(Storage{}).name;
            if (name.startsWith("%rd") || name.startsWith("%fd"))
                registers << name;
        }
    }
    return registers;
}

Flow* DebugInfo::flowAt(Position position) const {
    const auto after = functionFrom_.upper_bound(position);
    if (after == functionFrom_.begin())
        return nullptr;
    const auto& [start, function] = *std::prev(after);
    return &flows_.try_emplace(start, function).first->second;
}

// nvcc lists a variable's registers in the order of the text. So in an else branch it names the register that only the
// other branch has written. The right one is then that from before the branch.
std::optional<Storage> DebugInfo::storageOf(const Entry& variable, Position position) const {
    constexpr qsizetype mostBranches = 256;
    Flow* flow = flowAt(position);
    std::optional<Storage> found;
    QList<Position> places{position};
    for (qsizetype index = 0; index < places.size() && index < mostBranches; ++index) {
        std::optional<Storage> listed = listedStorageOf(variable, places[index]);
        if (!listed || !listed->space.isEmpty() || !flow)
            return index == 0 ? listed : std::nullopt;
        if (flow->isAlwaysWritten(listed->name, places[index])) {
            if (found && found->name != listed->name)
                return std::nullopt;
            found = listed;
            continue;
        }
        const QList<Position> branches = flow->branchesInto(places[index]);
        if (branches.isEmpty())
            return std::nullopt;
        for (const Position branch : branches)
            if (!places.contains(branch))
                places << branch;
    }
    return places.size() <= mostBranches ? found : std::nullopt;
}

bool DebugInfo::isMisplaced(const Entry& variable, Position position) const {
    const std::optional<Storage> listed = listedStorageOf(variable, position);
    const std::optional<Storage> real =
        listed && listed->space.isEmpty() ? storageOf(variable, position) : std::nullopt;
    return listed && real && real->name != listed->name;
}

std::optional<Storage> DebugInfo::listedStorageOf(const Entry& variable, Position position) const {
    const AttributeValue* value = variable.find(Attribute::Location);
    if (!value)
        return std::nullopt;
    const auto range = std::ranges::find_if(value->ranges, [&](const Range& each) {
        return positionOf(each.low) <= position && position < positionOf(each.high);
    });
    const Data& location = range == value->ranges.end() ? value->data : range->location;
    ByteReader bytes(location.bytes);
    const Operation operation = bytes.atEnd() ? Operation::Nothing : Operation(bytes.fixed(1));
    if (operation == Operation::Register)
        return registerIn(bytes);
    if (operation == Operation::Address)
        return memoryIn(bytes, location, AddressClass(quint8(variable.number(Attribute::AddressClass))));
    return std::nullopt;
}

} // namespace warplight::ptx
