#include "engine/ptx/images/compatibility.h"

#include "engine/api/function_names.h"
#include "engine/api/text.h"
#include "engine/expression/device_names.h"
#include "engine/ptx/passes/kernel_copy.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

QList<quint64> sizesDeclaredIn(const QByteArray& text) {
    static const QRegularExpression declaration(
        R"(\.[busf](8|16|32|64|128)\b(?:\s+\.\w+(?:\s+\d+)?)*\s+[\w$]+(?:\[(\d*)\])?)");
    QList<quint64> sizes;
    for (const QRegularExpressionMatch& match : declaration.globalMatch(QString::fromLatin1(text)))
        sizes << match.captured(1).toULongLong() / 8 * (match.hasCaptured(2) ? match.captured(2).toULongLong() : 1);
    return sizes;
}

QList<const Entry*> parametersIn(const Survey& survey, FunctionId kernel) {
    const QList<Statement>& body = survey.functionOf(kernel).body;
    const DebugInfo& info = survey.debugInfoAt({kernel});
    const auto first = std::ranges::find(body, Statement::Kind::Instruction, &Statement::kind);
    const Entry* function = first == body.end() ? nullptr : info.functionAt(first->position);
    QList<const Entry*> parameters;
    for (const int index : function ? function->children : QList<int>())
        if (info.at(index).tag == Tag::Parameter)
            parameters << &info.at(index);
    return parameters;
}

// All that decides where the bytes of a type lie, and of what it points to.
QByteArray layoutOf(const DebugInfo& info, const Entry* type, QSet<const Entry*>& seen) {
    constexpr qsizetype mostTypes = 2000;
    if (!type)
        return {};
    const bool isComposite = type->tag == Tag::Structure || type->tag == Tag::Class || type->tag == Tag::Union;
    if (seen.size() > mostTypes || (isComposite && seen.contains(type)))
        return info.nameOf(*type);
    seen << type;
    QByteArray text = (type->tag == Tag::Base || type->tag == Tag::Member ? info.nameOf(*type) : QByteArray()) + ':';
    for (const Attribute attribute : {Attribute::ByteSize, Attribute::Count, Attribute::UpperBound, Attribute::BitSize})
        text += QByteArray::number(type->number(attribute)) + ',';
    text += type->data(Attribute::MemberOffset).bytes.toHex() + layoutOf(info, info.typeOf(*type), seen);
    for (const int index : type->children)
        if (const Entry& part = info.at(index); part.tag == Tag::Member || part.tag == Tag::Subrange)
            text += '{' + layoutOf(info, &part, seen) + '}';
    return text;
}

QString nameOfKernel(const QByteArray& symbol) {
    return bareName(sourceNameOf(QString::fromUtf8(symbol)));
}

void requireSameParameters(const Survey& running, const Survey& edited, const QByteArray& name) {
    const FunctionId old = running.calls().kernelNamed(name);
    const Result<FunctionId> now = attempt([&] { return edited.calls().kernelNamed(name); });
    const QList<const Entry*> before = parametersIn(running, old);
    const QList<const Entry*> after = now ? parametersIn(edited, *now) : before;
    const QString changed = Tr::tr("The parameters of %1 have changed, or the kernel is gone.").arg(nameOfKernel(name));
    if (!now)
        throw Failure(changed);
    for (qsizetype index = 0; index < before.size() && before.size() == after.size(); ++index) {
        const DebugInfo& oldInfo = running.debugInfoAt({old});
        const DebugInfo& newInfo = edited.debugInfoAt({*now});
        QSet<const Entry*> seenBefore;
        QSet<const Entry*> seenAfter;
        if (layoutOf(oldInfo, oldInfo.typeOf(*before[index]), seenBefore) !=
            layoutOf(newInfo, newInfo.typeOf(*after[index]), seenAfter))
            throw Failure(Tr::tr("The layout of a type in the parameter “%1” of %2 has changed.")
                              .arg(QString::fromUtf8(newInfo.nameOf(*after[index])), nameOfKernel(name)));
    }
    if (parameterSizesOf(running.functionOf(old)) != parameterSizesOf(edited.functionOf(*now)))
        throw Failure(changed);
}

QByteArray withoutSpaces(const QByteArray& text) {
    return text.simplified().replace(' ', "");
}

QByteArray mainFileOf(const Module& unit) {
    return unit.dwarf.isEmpty() ? QByteArray() : unit.dwarf.first().data(Attribute::Name).bytes.split('/').last();
}

} // namespace

QList<quint64> parameterSizesOf(const Function& kernel) {
    return sizesDeclaredIn(kernel.header);
}

quint64 sizeOf(const Variable& variable) {
    return sizesDeclaredIn(variable.declaration.left(variable.declaration.indexOf('='))).value(0);
}

void requireSameInterface(const Survey& running, const Survey& edited) {
    const Module& own = edited.program().units.first();
    QHash<QByteArray, QByteArray> declarations;
    for (const Module& unit : running.program().units) {
        for (const Variable& variable : unit.variables)
            if (variable.linkage != Linkage::External)
                declarations[variable.name] = withoutSpaces(variable.declaration);
        for (const Function& function : unit.functions)
            if (function.isKernel && function.isDefined && mainFileOf(unit) == mainFileOf(own))
                requireSameParameters(running, edited, function.name);
    }
    for (const Variable& variable : own.variables) {
        const bool isState = variable.space != Variable::Space::Other && variable.linkage != Linkage::External &&
                             !isNeverWritten(variable);
        if (isState && declarations.value(variable.name) != withoutSpaces(variable.declaration))
            throw Failure(Tr::tr("The module's variable %1 is new, or has another type or first value.")
                              .arg(sourceNameOf(QString::fromUtf8(variable.name))));
    }
}

QList<PointerParameter> pointerParametersOf(const Survey& survey, FunctionId kernel) {
    constexpr int mostHops = 16;
    const DebugInfo& info = survey.debugInfoAt({kernel});
    const QList<const Entry*> parameters = parametersIn(survey, kernel);
    QList<PointerParameter> pointers;
    for (int index = 0; index < parameters.size(); ++index) {
        PointerParameter found{index, QString::fromUtf8(info.nameOf(*parameters[index]))};
        int stars = 0;
        const Entry* type = info.typeOf(*parameters[index]);
        for (int hop = 0; type && hop < mostHops; ++hop) {
            stars += int(type->tag == Tag::Pointer);
            found.isConst |= stars == 1 && type->tag == Tag::Const;
            found.pointee = QString::fromUtf8(info.nameOf(*type));
            type = type->tag == Tag::Enumeration ? nullptr : info.typeOf(*type);
        }
        if (stars == 1)
            pointers << found;
    }
    return pointers;
}

QStringList parameterNamesOf(const Survey& survey, FunctionId kernel) {
    QStringList names;
    for (const Entry* parameter : parametersIn(survey, kernel))
        names << QString::fromUtf8(survey.debugInfoAt({kernel}).nameOf(*parameter));
    return names;
}

bool isInGpuFunction(const Survey& survey, const QString& file, int line) {
    const Survey::Slide slide = survey.slideFrom(file, line);
    return slide.line == line || slide.staysInFunction;
}

} // namespace warplight::ptx
