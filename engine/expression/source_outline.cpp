#include "engine/expression/source_outline.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <mutex>

namespace warplight {
namespace {

using Block = SourceOutline::Block;

// Comments and directives become spaces, so that each token keeps its line.
QString codeAlone(QString text, QStringList& includes) {
    static const QRegularExpression skipped(
        R"re("(?:\\.|[^"\\\n])*+"|//[^\n]*+|(?<comment>/\*))re"
        R"re(|^[ \t]*#(?:\s*include\s*"(?<file>[^"\n]+)")?(?:\\\r?\n|[^\n/]|/(?!\*))*+)re",
        QRegularExpression::MultilineOption);
    const QString original = text;
    for (QRegularExpressionMatch match = skipped.match(original); match.hasMatch();) {
        qsizetype end = match.capturedEnd();
        if (match.hasCaptured("comment")) {
            const qsizetype close = original.indexOf("*/", end);
            end = close < 0 ? original.size() : close + 2;
        }
        if (match.hasCaptured("file"))
            includes << match.captured("file");
        for (qsizetype at = match.capturedStart(); at < end; ++at)
            text[at] = text[at] == '\n' ? '\n' : ' ';
        match = skipped.match(original, end, QRegularExpression::NormalMatch,
                              QRegularExpression::DontCheckSubjectStringMatchOption);
    }
    return text;
}

int angleChangeAt(const QString& token) {
    return token == "<" ? 1 : token == ">" ? -1 : token == ">>" ? -2 : 0;
}

bool isName(const QString& token) {
    return !token.isEmpty() && (token[0].isLetter() || token[0] == '_');
}

// Takes "template <...>" off the front.
QStringList takeTemplateParameters(QStringList& head) {
    QStringList names{{}};
    int depth = 0;
    int parentheses = 0;
    bool isInDefault = false;
    qsizetype end = 1;
    for (; end < head.size() && (end == 1 || depth > 0); ++end) {
        const QString& token = head[end];
        parentheses += int(token == "(") - int(token == ")");
        if (parentheses > 0)
            continue;
        depth += angleChangeAt(token);
        if (depth == 1 && token == ",")
            names.emplace_back();
        if (depth == 1 && (token == "," || token == "="))
            isInDefault = token == "=";
        else if (depth == 1 && !isInDefault && isName(token))
            names.last() = token;
    }
    // A pack takes any number of arguments.
    if (head.first(end).join("").contains("..."))
        names.removeLast();
    head.remove(0, end);
    return names;
}

// From the tokens before its opening brace.
Block blockAfter(QStringList head) {
    static const QStringList attributes{"__launch_bounds__", "__cluster_dims__", "__maxnreg__", "__attribute__",
                                        "alignas",           "__align__",        "decltype"};
    Block block{.kind = Block::Kind::Code};
    while (head.value(0) == "template")
        block.templateParameters = takeTemplateParameters(head);
    const qsizetype keyword = head.indexOf(QRegularExpression("namespace|struct|class|union"));
    if (head == QStringList{"extern"}) {
        block.kind = Block::Kind::Namespace;
    } else if (keyword >= 0 && keyword <= 1 && !head.contains("=") && head.last() != ")") {
        block.kind = head[keyword] == "namespace" ? Block::Kind::Namespace : Block::Kind::Class;
        block.name = head.value(keyword + 1);
        // The parameters of a partial specialisation are not the class's arguments.
        if (head.value(keyword + 2) == "<")
            block.templateParameters.clear();
    } else {
        int depth = 0;
        for (qsizetype index = 1; index < head.size() && block.name.isEmpty(); ++index) {
            if (head[index] == "(" && depth == 0 && !attributes.contains(head[index - 1]))
                block.name = head[index - 1].section("::", -1);
            depth += int(head[index] == "(") - int(head[index] == ")");
        }
    }
    return block;
}

// "static constexpr int a = 1, b = a * 2"
void addConstants(const QStringList& statement, int block, int line, SourceOutline& outline) {
    static const QStringList specifiers{"static", "inline", "constexpr", "const", "__device__", "__host__"};
    const qsizetype firstEquals = statement.indexOf("=");
    QStringList type = statement.first(std::max<qsizetype>(0, firstEquals - 1));
    const bool isConstant = type.contains("constexpr") || type.contains("const");
    type.removeIf([](const QString& word) { return specifiers.contains(word); });
    if (!isConstant || type.isEmpty() || !std::ranges::all_of(type, isName))
        return;
    QList<QStringList> declarators{{}};
    int depth = 0;
    for (const QString& token : statement.sliced(firstEquals - 1)) {
        depth += int(token == "(" || token == "[") - int(token == ")" || token == "]");
        if (token == "," && depth == 0)
            declarators.emplace_back();
        else
            declarators.last() << token;
    }
    for (const QStringList& each : std::as_const(declarators))
        if (each.value(1) == "=")
            outline.constants.insert(each[0], {block, line, type.join(' '), each.mid(2).join(' ')});
}

} // namespace

SourceOutline SourceOutline::of(const QString& text) {
    SourceOutline outline;
    if (text.size() > maxSize)
        return outline;
    const QString code = codeAlone(text, outline.includes);
    int open = 0;
    int line = 1;
    int statementsLine = 1;
    qsizetype counted = 0;
    QStringList statement;
    for (const Token& token : tokenize(code)) {
        line += int(QStringView(code).sliced(counted, token.position - counted).count(u'\n'));
        counted = token.position;
        if (statement.isEmpty())
            statementsLine = line;
        if (token.text == "{") {
            Block block = blockAfter(statement);
            block.parent = open;
            block.firstLine = statementsLine;
            open = int(outline.blocks.size());
            outline.blocks << block;
        } else if (token.text == "}" && open != 0) {
            outline.blocks[open].lastLine = line;
            open = outline.blocks[open].parent;
        } else if (token.text == ";") {
            addConstants(statement, open, statementsLine, outline);
        }
        static const QStringList accesses{"public", "protected", "private"};
        const bool endsAccess = token.text == ":" && statement.size() == 1 && accesses.contains(statement[0]);
        if (token.text == "{" || token.text == "}" || token.text == ";" || endsAccess)
            statement.clear();
        else
            statement << token.text;
    }
    return outline;
}

std::shared_ptr<const SourceOutline> SourceOutline::ofFile(const QString& path) {
    const QFileInfo file(path);
    constexpr qsizetype mostKept = 256;
    static std::mutex lock;
    static QHash<std::pair<QString, qint64>, std::shared_ptr<const SourceOutline>> known;
    const std::pair key(file.filePath(), file.lastModified().toMSecsSinceEpoch());
    const std::lock_guard locked(lock);
    if (known.size() > mostKept)
        known.clear();
    std::shared_ptr<const SourceOutline>& outline = known[key];
    if (outline)
        return outline;
    QFile source(file.filePath());
    const bool isReadable = file.isFile() && file.size() <= maxSize && source.open(QIODevice::ReadOnly);
    const QString text = isReadable ? QString::fromUtf8(source.read(maxSize + 1)) : QString();
    outline = std::make_shared<SourceOutline>(of(text));
    return outline;
}

QList<SourceOutline::Block> SourceOutline::functions() const {
    QList<Block> found;
    for (const Block& block : blocks)
        if (block.kind == Block::Kind::Code && isName(block.name) && blocks[block.parent].kind != Block::Kind::Code)
            found << block;
    return found;
}

int SourceOutline::innermostBlockAt(int line) const {
    for (int index = int(blocks.size()) - 1; index > 0; --index)
        if (blocks[index].firstLine <= line && line <= blocks[index].lastLine)
            return index;
    return 0;
}

} // namespace warplight
