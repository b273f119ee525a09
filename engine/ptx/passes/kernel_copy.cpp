#include "engine/ptx/passes/kernel_copy.h"

#include "engine/api/text.h"
#include "engine/ptx/passes/condition_compiler.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

// Each quarter of a multiprocessor has these.
constexpr int registersForEachLane = 512;

void requireCopyable(const Survey& survey, const Reach& reach) {
    if (reach.launchesKernels)
        throw Failure(Tr::tr("The kernel launches kernels itself, which a copy of it cannot do."));
    if (reach.callsIndirectly && survey.calls().keepsFunctionPointers())
        throw Failure(Tr::tr("The kernel calls through a function pointer or a virtual table, which would lead back "
                             "into the original code."));
    if (reach.storesFunctionAddress)
        throw Failure(Tr::tr("The kernel stores a function's address, which would lead other kernels into its copy."));
    for (const QByteArray& function : reach.externals)
        if (survey.program().opaqueFunctions.contains(function))
            throw Failure(Tr::tr("The kernel calls %1, which was built without -G.").arg(QString::fromUtf8(function)));
}

} // namespace

KernelCopy::KernelCopy(const Survey& survey, const QByteArray& name)
    : survey(survey), kernel(survey.calls().kernelNamed(name)), reach(survey.calls().reachOf(kernel)),
      program(survey.program()) {
    requireCopyable(survey, reach);
}

void KernelCopy::insert(const Site& site, const QByteArray& code) {
    program.units[site.function.unit].functions[site.function.index].insertBefore(site.position, code);
}

int KernelCopy::insertAtEach(const QList<Site>& sites, const std::function<QByteArray(const Site&)>& codeAt) {
    QList<std::pair<Site, QByteArray>> insertions;
    QString unknownName;
    for (const Site& site : sites) {
        // A lambda may share its line with the function around it. The debugger, too, passes over a place where a
        // condition makes no sense.
        try {
            insertions.emplace_back(site, codeAt(site));
        } catch (const NotInScope& failure) {
            unknownName = failure.message;
        }
    }
    if (insertions.isEmpty() && !unknownName.isEmpty())
        throw Failure(unknownName);
    for (const auto& [site, code] : std::as_const(insertions))
        insert(site, code);
    return int(insertions.size());
}

QList<FunctionId> KernelCopy::functionsInOrder() const {
    QList<FunctionId> functions = reach.functions.values();
    functions.removeIf([this](FunctionId id) { return id.index >= survey.program().units[id.unit].functions.size(); });
    std::ranges::sort(functions, {}, [](FunctionId id) { return std::pair(id.unit, id.index); });
    return functions;
}

void requireTarget(const KernelCopy& copy, int architecture) {
    const QByteArray target = copy.program.units[copy.kernel.unit].target();
    const QByteArray plain = "sm_" + QByteArray::number(architecture);
    if (target != plain && target != plain + 'a' && target != plain + 'f')
        throw Failure(Tr::tr("The driver runs other code than the %1 code that Warplight expected.")
                          .arg(QString::fromLatin1(target)));
}

int mostThreadsOf(const Function& kernel, int registers) {
    constexpr int mostInAnyBlock = 1024;
    static const QRegularExpression bounds(R"(\.(?:max|req)ntid\s+(\d{1,4}(?:\s*,\s*\d{1,4}){0,2}))");
    const int steps = std::max(1, (registers + registerStep - 1) / registerStep);
    const int threads = std::min(mostInAnyBlock, registersForEachLane / (steps * registerStep) * 4 * warpSize);
    const QStringList extents =
        bounds.match(QString::fromLatin1(kernel.header)).captured(1).split(',', Qt::SkipEmptyParts);
    qint64 bound = extents.isEmpty() ? threads : 1;
    for (const QString& extent : extents)
        bound *= extent.toInt();
    return int(std::min<qint64>(threads, bound));
}

void limitRegisters(KernelCopy& copy, int mostThreadsInBlock) {
    const int warpsInQuarter = std::max(1, (mostThreadsInBlock + 4 * warpSize - 1) / (4 * warpSize));
    setRegisterLimit(copy,
                     std::min(mostRegisters, registersForEachLane / warpsInQuarter / registerStep * registerStep));
}

void setRegisterLimit(KernelCopy& copy, int registers) {
    for (Module& unit : copy.program.units) {
        QStringList& options = unit.assemblerOptions;
        for (const char* spelling : {"-maxrregcount", "--maxrregcount"})
            if (const qsizetype given = options.indexOf(spelling); given >= 0)
                options.remove(given, std::min<qsizetype>(2, options.size() - given));
        options << "-maxrregcount" << QString::number(registers);
    }
}

bool mayBeWritten(const Variable& variable) {
    const bool isGlobal = variable.space == Variable::Space::Global || variable.space == Variable::Space::Managed;
    return isGlobal && !isNeverWritten(variable);
}

bool isNeverWritten(const Variable& variable) {
    const QByteArray& name = variable.name;
    const bool isCompilers = name.startsWith('$') || name.startsWith("__unnamed_") || name.startsWith("__cudart_") ||
                             name.startsWith("__const_");
    // nvcc ends the name of a temporary in "$" and a number, which changes from one build to the next.
    const bool isTagObject =
        (name.contains("_INTERNAL_") || name.contains('$')) && variable.declaration.endsWith(".b8 " + name + "[1]");
    return (isCompilers || isTagObject) && namesIn(variable.initializer()).isEmpty();
}

} // namespace warplight::ptx
