#include "engine/expression/source_constants.h"

#include "engine/expression/plain_types.h"

#include <QDir>
#include <QRegularExpression>

namespace warplight {
namespace {

using Block = SourceOutline::Block;

// "a::b" for a block inside those namespaces, and nothing for one inside a class or a function.
std::optional<QString> namespaceOf(const SourceOutline& outline, int block) {
    QStringList names;
    for (; block > 0; block = outline.blocks[block].parent) {
        if (outline.blocks[block].kind != Block::Kind::Namespace)
            return std::nullopt;
        if (!outline.blocks[block].name.isEmpty())
            names.prepend(outline.blocks[block].name);
    }
    return names.join("::");
}

// Those of the last template of this name in the signature.
QStringList templateArgumentsOf(const QString& name, const QString& signature) {
    QStringList arguments;
    int depth = 0;
    bool isWanted = false;
    for (qsizetype at = 0; at < signature.size(); ++at) {
        const QChar letter = signature[at];
        const int depthBefore = depth;
        depth += int(letter == '<' || letter == '(') - int(letter == '>' || letter == ')');
        if (depthBefore == 0) {
            static const QRegularExpression separator(R"(\W)");
            isWanted = letter == '<' && signature.first(at).section(separator, -1) == name;
            arguments = isWanted ? QStringList{{}} : arguments;
        } else if (isWanted && depth == 1 && letter == ',') {
            arguments.emplace_back();
        } else if (isWanted && depth > 0) {
            arguments.last() += letter;
        }
    }
    return arguments;
}

// The demangler writes an enumerator as "(Kind)1".
std::optional<Expression> numberIn(QString argument) {
    static const QRegularExpression cast(R"(^\s*\([^()]*\))");
    static const QRegularExpression number(R"(^(-?\d+[ul]*|true|false)$)");
    argument = argument.remove(cast).trimmed();
    return argument.contains(number) ? std::optional(*Expression::parse(argument)) : std::nullopt;
}

} // namespace

SourceConstants::SourceConstants(const QString& file, int line, QString signature) : signature_(std::move(signature)) {
    constexpr qsizetype mostFiles = 32;
    QStringList paths{file};
    for (qsizetype index = 0; index < std::min(paths.size(), mostFiles); ++index) {
        const QFileInfo next(paths[index]);
        outlines_ << SourceOutline::ofFile(next.filePath());
        for (const QString& include : outlines_.last()->includes)
            if (const QString path = QDir::cleanPath(next.dir().filePath(include)); !paths.contains(path))
                paths << path;
    }
    here_ = {outlines_.first().get(), outlines_.first()->innermostBlockAt(line), line};
}

std::optional<QString> SourceConstants::argumentFor(const QString& name, const Block& block) const {
    const qsizetype index = block.templateParameters.indexOf(name);
    if (index < 0)
        return std::nullopt;
    return templateArgumentsOf(block.name, signature_).value(index).trimmed();
}

QString SourceConstants::typeOf(const QString& name) const {
    for (int block = here_.block; block > 0; block = here_.outline->blocks[block].parent)
        if (const std::optional<QString> argument = argumentFor(name, here_.outline->blocks[block]))
            return argument->isEmpty() ? name : *argument;
    return name;
}

std::optional<Expression> SourceConstants::valueOf(const QString& name, bool isLocal) const {
    const auto isFunctionsOwn = [this](const SourceOutline::Constant& constant) {
        const Block& block = here_.outline->blocks[constant.block];
        return block.kind == Block::Kind::Code && constant.line <= here_.line && here_.line <= block.lastLine;
    };
    if (isLocal && std::ranges::none_of(here_.outline->constants.values(name), isFunctionsOwn))
        return std::nullopt;
    // Constants that are made of each other could grow without end.
    int budget = Expression::maxDepth;
    return resolve(name, here_, budget);
}

std::optional<Expression> SourceConstants::resolve(const QString& name, Scope scope, int& budget) const {
    const QString last = name.section("::", -1);
    for (; scope.block >= 0; scope.block = scope.outline->blocks[scope.block].parent) {
        const Block& block = scope.outline->blocks[scope.block];
        const std::optional<QString> space = namespaceOf(*scope.outline, scope.block);
        const QString wanted = name.startsWith("::") ? name : "::" + space.value_or("") + "::" + name;
        QList<std::pair<const SourceOutline*, SourceOutline::Constant>> found;
        for (const std::shared_ptr<const SourceOutline>& outline : outlines_) {
            for (const SourceOutline::Constant& constant : outline->constants.values(last)) {
                const std::optional<QString> itsSpace = namespaceOf(*outline, constant.block);
                const bool isInBlock = outline.get() == scope.outline && constant.block == scope.block &&
                                       name == last &&
                                       (block.kind == Block::Kind::Class || constant.line <= scope.line);
                const bool isInNamespace = space && itsSpace &&
                                           QString("::" + *itsSpace + "::" + last).replace("::::", "::") ==
                                               QString(wanted).replace("::::", "::");
                if (space ? isInNamespace : isInBlock)
                    found.emplace_back(outline.get(), constant);
            }
        }
        if (!found.isEmpty())
            return found.size() == 1 ? valueOf(*found[0].first, found[0].second, budget) : std::nullopt;
        if (const std::optional<QString> argument = argumentFor(name, block))
            return numberIn(*argument);
    }
    return std::nullopt;
}

std::optional<Expression> SourceConstants::valueOf(const SourceOutline& outline,
                                                   const SourceOutline::Constant& constant, int& budget) const {
    const Result<Expression> written = Expression::parse(constant.value);
    const QString type = plainScalarType(typeOf(constant.type));
    if (!written || (type.isEmpty() && constant.type != "auto"))
        return std::nullopt;
    Expression value = withoutMathCalls(withPlainTypes(*written, [this](const QString& each) { return typeOf(each); }));
    if (!substitute(value, {&outline, constant.block, constant.line}, budget))
        return std::nullopt;
    return type.isEmpty() ? value : Expression{Expression::Kind::Cast, type, {value}};
}

// Returns whether only numbers are left.
bool SourceConstants::substitute(Expression& expression, Scope scope, int& budget) const {
    using enum Expression::Kind;
    --budget;
    if (budget < 0)
        return false;
    if (expression.kind == Name && expression.text != "true" && expression.text != "false") {
        const std::optional<Expression> value = resolve(expression.text, scope, budget);
        expression = value.value_or(expression);
        return value.has_value();
    }
    const bool isArithmetic =
        expression.kind <= Cast && expression.kind != Literal && !expression.readsThroughPointer();
    return isArithmetic &&
           std::ranges::all_of(expression.operands, [&](Expression& each) { return substitute(each, scope, budget); });
}

} // namespace warplight
