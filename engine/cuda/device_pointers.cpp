#include "engine/cuda/device_pointers.h"

#include "engine/api/text.h"
#include "engine/expression/plain_types.h"
#include "engine/expression/watch_text.h"
#include "engine/gdb/prose.h"
#include "engine/machine/files.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warplight {
namespace {

bool declaresDeviceVariable(const QString& file, int line) {
    const QByteArray text = contentsOf(file).split('\n').value(line - 1);
    return (text.contains("__device__") || text.contains("__constant__")) && !text.contains("__managed__");
}

} // namespace

QString qualifierOf(AddressSpace space) {
    return QStringList{"", "@global", "@generic", "@shared", "@local", "@constant"}.value(int(space));
}

QString referent(const QString& reference) {
    return "*&(" + reference + ')';
}

QString plainType(QString type) {
    static const QRegularExpression qualifier(R"(@\w+)");
    return type.remove(qualifier).simplified();
}

void DevicePointers::requireGpu() const {
    if (!debuggee_.hasCudaGdb)
        throw Failure(Tr::tr("This points into GPU memory, which only cuda-gdb can read."));
}

bool DevicePointers::isDeviceAddress(quint64 address) {
    if (!debuggee_.usesCuda || address == 0)
        return false;
    if (!debuggee_.hasHost || hostMap_.isReserved(address))
        return true;
    return !debuggee_.isLive() && debuggee_.hasCudaGdb &&
           debuggee_.gdb.tryRun(evaluation("*(@global char*)" + hexAddress(address))).ok;
}

bool DevicePointers::isOnlyOnGpu(const QString& expression) {
    static const QRegularExpression firstName(R"([A-Za-z_]\w*)");
    if (!debuggee_.usesCuda)
        return false;
    const QString pointer = "&(" + expression + ')';
    if (prose::typeOf(debuggee_.gdb, pointer).valueOr({}).contains('@') ||
        isHostShadow(firstName.match(expression).captured()))
        return true;
    hostMap_.forget();
    const std::optional<quint64> address = debuggee_.pid == 0 ? std::nullopt : deviceAddressIn(pointer);
    return address && !hostMap_.isHostMemory(*address);
}

AddressSpace DevicePointers::spaceOf(const QString& pointerType, quint64 address) {
    // What follows the last star says where the pointer itself is kept.
    const QString pointee = pointerType.left(pointerType.lastIndexOf('*')).section('*', -1);
    for (const AddressSpace space :
         {AddressSpace::Shared, AddressSpace::Local, AddressSpace::Constant, AddressSpace::Global})
        if (pointee.contains(qualifierOf(space)))
            return space;
    if (navigator_.focus().gpu)
        return AddressSpace::Generic;
    return isDeviceAddress(address) ? AddressSpace::Global : AddressSpace::Host;
}

QString DevicePointers::typeOf(const QString& expression) {
    return prose::typeOf(debuggee_.gdb, expression).orThrow();
}

QString DevicePointers::guard(const QString& source) {
    requireHarmless(source);
    if (FormattedWatch::read(source).hasFormat())
        throw Failure(Tr::tr("A format after a comma works only in the Watch pane."));
    if (changesValues(source))
        throw Failure(Tr::tr("This would change the program. Edit the value instead, or use the Console."));
    const Result<Expression> parsed = Expression::parse(source);
    if (!debuggee_.usesCuda) {
        const QString spelled = parsed ? withoutMathCalls(*parsed).toString() : QString();
        return !parsed || spelled == parsed->toString() ? source : spelled;
    }
    if (!parsed) {
        // gdb understands more C++ than the parser does. It may try, as long as no GPU pointer is involved.
        for (const QString& value : mentionedValues(source))
            if (!navigator_.focus().gpu && deviceAddressIn(value))
                throw Failure(parsed.error());
        return source;
    }
    Expression expression = navigator_.focus().gpu ? inDeviceTerms(*parsed, scope()) : withoutMathCalls(*parsed);
    rewrite(expression);
    return expression.toString();
}

QString DevicePointers::guardNewValue(const QString& target, const QString& source) {
    if (navigator_.isInTritonKernel())
        throw Failure(
            Tr::tr("A Triton kernel's variables are copies of its values, so changing one would do nothing."));
    const Result<Expression> written = Expression::parse(source);
    const Result<Expression> variable = Expression::parse(target);
    if (!navigator_.focus().gpu || !written || !variable)
        return guard(source);
    return guard(asEnumerator(*written, inDeviceTerms(*variable, scope()), scope()).toString());
}

DebuggerScope& DevicePointers::scope() {
    const quint64 pc = navigator_.selection().frame.pc;
    if (scope_ && scopePc_ == pc)
        return *scope_;
    scopePc_ = pc;
    const Place& place = navigator_.selection().frame.place;
    const qint64 built = debuggee_.isLive() && !debuggee_.isRebuilt(place.file) ? debuggee_.binariesModified : 0;
    const bool isStale = built > 0 && QFileInfo(place.file).lastModified().toMSecsSinceEpoch() > built;
    return scope_.emplace(debuggee_.gdb, debuggee_.hasPython, isStale ? Place{} : place);
}

void DevicePointers::rewrite(Expression& node) {
    using Kind = Expression::Kind;
    for (size_t i = node.kind == Kind::Call ? 1 : 0; i < node.operands.size(); ++i)
        rewrite(node.operands[i]);
    if (navigator_.focus().gpu) {
        if (node.kind == Kind::Name) {
            requireIntact(node.text);
            node.text = scope().inNamespace(node.text);
            node = throughArrayReference(node);
            return;
        }
        if (node.kind != Kind::Cast || !node.text.contains('*'))
            return;
        // The debugger's own complaint would quote what has been made of the expression here.
        if (const QString type = plainType(node.text).section('*', 0, 0).trimmed();
            plainScalarType(type).isEmpty() && !node.text.contains('(') && !prose::typeOf(debuggee_.gdb, type))
            throw Failure(Tr::tr("The debug information has no type “%1” here.").arg(type));
        if (!node.text.contains('@'))
            node.text.prepend(qualifierOf(spaceOf(typeOf(node.operands[0].toString()), 0)) + ' ');
        // Casting a kernel parameter directly loses its address space, and the read fails.
        node.operands[0] = {Kind::Binary, "+", {node.operands[0], {Kind::Number, "0", {}}}};
    } else if (node.readsThroughPointer()) {
        redirect(node.operands[0]);
    } else if (node.kind == Kind::Name && isHostShadow(node.text)) {
        node = deviceVariable(node.text);
    }
}

// If the reference is kept in local memory, cuda-gdb finds the array's elements, but not the whole of it.
Expression DevicePointers::throughArrayReference(const Expression& name) {
    using Kind = Expression::Kind;
    static const QRegularExpression arrayReference(R"(^([^(]*)\(& ?\)((\[\d+\])+)$)");
    if (!navigator_.focus().gpu)
        return name;
    const QRegularExpressionMatch type = arrayReference.match(plainType(scope().declaredTypeOf(name.text)));
    if (!type.hasMatch())
        return name;
    const Expression first{Kind::Index, {}, {name, {Kind::Number, "0"}}};
    const QString extents = type.captured(2);
    // A cast reads nothing before it has to, but cuda-gdb knows no structure of the GPU's by its name.
    if (const QString element = type.captured(1).remove('*').trimmed();
        element != "bool" && plainScalarType(element).isEmpty())
        return {Kind::Binary, "@", {first, {Kind::Number, extents.section(']', 0, 0).sliced(1)}}};
    return {
        Kind::Unary, "*", {{Kind::Cast, type.captured(1) + "@generic (*)" + extents, {{Kind::Unary, "&", {first}}}}}};
}

void DevicePointers::requireIntact(const QString& name) {
    // The handler never returns, so it reuses its caller's registers without saving them. cuda-gdb shows what is left.
    const bool aboveHandler = navigator_.focus().gpu && navigator_.focus().frame > 0 &&
                              navigator_.frames().first().place.function == "__assert_fail";
    if (aboveHandler && prose::typeOf(debuggee_.gdb, name).valueOr({}).contains("@register"))
        throw Failure(Tr::tr("The assert's handler has reused its register. Break on this line to see it."));
    if (debuggee_.misplacedLocals->misplacedLocalsOf(navigator_.selection()).contains(name))
        throw Failure(Tr::tr("On this line, nvcc's debug information names a wrong register for it. History and Grid "
                             "Watch have its value."));
    if (navigator_.mayShowOldArguments() && prose::typeOf(debuggee_.gdb, name).valueOr({}).contains("@parameter"))
        throw Failure(
            Tr::tr("A graph has been changed since the first stop in this kernel, and cuda-gdb would show the "
                   "argument as it was then. A fast condition sees the right value."));
}

Expression DevicePointers::deviceVariable(const QString& name) {
    const quint64 address = debuggee_.hasPython ? debuggee_.gdb.callHelper("device_address", {name}).toULongLong() : 0;
    if (address == 0)
        throw Failure(Tr::tr("“%1” lives on the GPU, and the host only has a placeholder. It can be read once one of "
                             "its kernels has been launched.")
                          .arg(name));
    const Expression pointer{Expression::Kind::Cast,
                             "@global " + plainType(typeOf('&' + name)),
                             {{Expression::Kind::Number, hexAddress(address)}}};
    return {Expression::Kind::Unary, "*", {pointer}};
}

void DevicePointers::redirect(Expression& pointer) {
    const QString text = pointer.toString();
    if (!deviceAddressIn(text) || text.startsWith("(*((@global"))
        return;
    requireGpu();
    const QString type = typeOf("&*" + text);
    pointer = {Expression::Kind::Cast, "@global " + plainType(type), {pointer}};
}

std::optional<quint64> DevicePointers::deviceAddressIn(const QString& expression) {
    // Adding zero makes an array decay, and fails for a class.
    const Reply reply = debuggee_.gdb.tryRun(evaluation('(' + expression + ") + 0"));
    const quint64 address = reply["value"].toAddress();
    return reply["value"].text.startsWith("0x") && isDeviceAddress(address) ? std::optional(address) : std::nullopt;
}

// nvcc gives every __device__ and __constant__ variable a host namesake that never holds its value.
bool DevicePointers::isHostShadow(const QString& name) {
    if (!prose::hasStaticStorage(debuggee_.gdb, name))
        return false;
    if (!shadows_.contains(name)) {
        const Reply found = debuggee_.gdb.tryRun("-symbol-info-variables --name " + mi::quote("\\b" + name + '$'));
        bool shadow = false;
        for (const mi::Value& file : found["symbols"]["debug"])
            for (const mi::Value& symbol : file["symbols"])
                shadow |= symbol["type"].text.contains("@constant") || symbol["type"].text.contains("@global") ||
                          declaresDeviceVariable(file["fullname"].text, symbol["line"].toInt());
        shadows_.insert(name, shadow);
    }
    return shadows_.value(name);
}

} // namespace warplight
