#include "engine/ptx/ir/survey.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

bool isPrologue(const SourcePoint& source) {
    return source.column == 0;
}

} // namespace

Survey::Survey(Program program) : program_(std::move(program)), calls_(program_) {
    using Kind = Statement::Kind;
    for (int unit = 0; unit < program_.units.size(); ++unit) {
        const Module& module = program_.units.at(unit);
        debugInfo_.emplace_back(module);
        for (int index = 0; index < module.functions.size(); ++index) {
            std::optional<SourcePoint> pending;
            for (const Statement& statement : module.functions[index].body) {
                if (statement.kind == Kind::Location) {
                    pending = statement.source;
                } else if (pending && (statement.kind == Kind::Instruction || statement.kind == Kind::Open)) {
                    statements_ << SourceStatement{{{unit, index}, statement.position}, *pending};
                    pending.reset();
                }
            }
        }
    }
}

QString Survey::pathOf(int unit, int file) const {
    return program_.units[unit].pathOf(file);
}

Place Survey::placeAt(const Site& site, const std::function<bool(const QString&)>& accepts) const {
    const QList<Statement>& body = functionOf(site.function).body;
    const auto after = std::ranges::upper_bound(body, site.position, {}, &Statement::position);
    for (auto statement = std::make_reverse_iterator(after); statement != body.rend(); ++statement) {
        if (statement->kind != Statement::Kind::Location || statement->source.line == 0)
            continue;
        const QString file = pathOf(site.function.unit, statement->source.file);
        if (accepts && !accepts(file))
            continue;
        const DebugInfo& info = debugInfoAt(site);
        const Entry* function = info.functionAt(accepts ? statement->position : site.position);
        return {function ? QString::fromUtf8(info.nameOf(*function)) : QString(), file, statement->source.line};
    }
    return {};
}

bool Survey::hasFile(const QString& path) const {
    return std::ranges::any_of(program_.units, [&](const Module& unit) { return !unit.filesNamed(path).isEmpty(); });
}

QList<Survey::SourceStatement> Survey::statementsIn(const QString& file) const {
    QList<QSet<int>> numbers;
    for (const Module& unit : program_.units)
        numbers << unit.filesNamed(file);
    QList<SourceStatement> found;
    for (const SourceStatement& statement : statements_)
        if (statement.source.line > 0 && numbers[statement.site.function.unit].contains(statement.source.file))
            found << statement;
    return found;
}

Survey::Slide Survey::slideFrom(const QString& file, int line) const {
    const QList<SourceStatement> statements = statementsIn(file);
    Slide slide;
    for (const SourceStatement& statement : statements)
        if (statement.source.line >= line && (slide.line == 0 || statement.source.line < slide.line))
            slide.line = statement.source.line;
    for (const SourceStatement& statement : statements) {
        if (statement.source.line != slide.line)
            continue;
        const DebugInfo& info = debugInfoAt(statement.site);
        const Entry* function = info.functionAt(statement.site.position);
        const Entry* declared = function ? info.owner(*function, Attribute::DeclarationLine) : nullptr;
        slide.staysInFunction |= declared && declared->number(Attribute::DeclarationLine) <= quint64(line);
    }
    return slide;
}

QList<Site> Survey::sitesOfLine(const QString& file, int line) const {
    QList<Site> sites;
    QSet<const Entry*> served;
    // A line that only opens a function stands for its first statement, since the prologue has no values yet.
    FunctionId opened;
    const QList<SourceStatement> statements = statementsIn(file);
    for (const SourceStatement& statement : statements) {
        const bool followsOpening = opened == statement.site.function;
        if (statement.source.line != line && !followsOpening)
            continue;
        if (isPrologue(statement.source)) {
            opened = statement.site.function;
            continue;
        }
        opened = {};
        const Entry* scope = debugInfoAt(statement.site).breakpointScopeAt(statement.site.position);
        if (scope && !served.contains(scope)) {
            served << scope;
            sites << statement.site;
        }
    }
    return sites;
}

QList<Site> Survey::sitesOfFunction(const QString& name) const {
    // The debug information has "f<a,b>" for the debugger's "ns::f<ns::a, b>".
    static const QRegularExpression omitted(R"(\w*::|\s)");
    const QString wanted = QString(name).remove(omitted);
    QList<Site> sites;
    QSet<const Entry*> seen;
    for (const SourceStatement& statement : statements_) {
        const DebugInfo& info = debugInfoAt(statement.site);
        const Entry* function = isPrologue(statement.source) ? nullptr : info.functionAt(statement.site.position);
        if (!function || seen.contains(function))
            continue;
        seen << function;
        const QByteArray symbol =
            program_.units[statement.site.function.unit].functions[statement.site.function.index].name;
        const bool isItsSymbol = function->tag == Tag::Function && symbol == name.toUtf8();
        const QString own = QString::fromUtf8(info.nameOf(*function)).remove(omitted);
        if (isItsSymbol || own == wanted || own.startsWith(wanted + '<'))
            sites << statement.site;
    }
    return sites;
}

QList<Site> Survey::sitesOf(const Breakpoint& breakpoint) const {
    return breakpoint.kind == BreakpointKind::Function ? sitesOfFunction(breakpoint.functionName())
                                                       : sitesOfLine(breakpoint.subject, breakpoint.line);
}

QList<Site> Survey::sitesOf(const Breakpoint& breakpoint, const Reach& kernel) const {
    QList<Site> sites = sitesOf(breakpoint);
    sites.removeIf([&](const Site& site) { return !kernel.functions.contains(site.function); });
    return sites;
}

QSet<QByteArray> Survey::kernelsWithLine(const QString& file, int line) const {
    QSet<FunctionId> functions;
    for (const SourceStatement& statement : statementsIn(file))
        if (statement.source.line == line)
            functions << statement.site.function;
    return calls_.kernelsReaching(functions);
}

QSet<QByteArray> Survey::kernelsWith(const Breakpoint& breakpoint) const {
    QSet<FunctionId> functions;
    for (const Site& site : sitesOf(breakpoint))
        functions << site.function;
    return calls_.kernelsReaching(functions);
}

} // namespace warplight::ptx
