// Reads PTX text into a Module.
#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/ptx/ir/module.h"

#include <charconv>

namespace warplight::ptx {
namespace {

// Comments become spaces, so that all else keeps its line.
QByteArray withoutComments(QByteArray text) {
    char* const end = text.data() + text.size();
    for (char* at = text.data(); at + 1 < end; ++at) {
        if (*at == '"') {
            at = std::find_if(at + 1, end - 1, [](char letter) { return letter == '"' || letter == '\n'; });
        } else if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            const std::string_view closer = at[1] == '/' ? "\n" : "*/";
            char* const close = std::search(at + 2, end, closer.begin(), closer.end());
            char* const after = close == end ? end : close + closer.size();
            std::replace_if(
                at, after, [](char letter) { return letter != '\n'; }, ' ');
            at = after - 1;
        }
    }
    return text;
}

QByteArrayList wordsOf(QByteArrayView text) {
    return text.toByteArray().replace(',', ' ').simplified().split(' ');
}

// The three numbers that follow the word in a .loc directive.
SourcePoint pointAfter(QByteArrayView word, QByteArrayView line) {
    const qsizetype start = line.indexOf(word);
    QByteArrayView rest = start < 0 ? QByteArrayView() : line.sliced(start + word.size());
    SourcePoint point;
    for (int* number : {&point.file, &point.line, &point.column}) {
        rest = rest.trimmed();
        rest = QByteArrayView(std::from_chars(rest.begin(), rest.end(), *number).ptr, rest.end());
    }
    return point;
}

Linkage linkageOf(QByteArrayView declaration) {
    if (declaration.startsWith(".visible"))
        return Linkage::Visible;
    if (declaration.startsWith(".weak") || declaration.startsWith(".common"))
        return Linkage::Weak;
    return declaration.startsWith(".extern") ? Linkage::External : Linkage::Local;
}

// The first name outside parentheses, which hold a function's result or a variable's attributes.
QByteArray declaredName(QByteArrayView declaration) {
    qsizetype depth = 0;
    const char* counted = declaration.begin();
    for (const QByteArrayView name : namesIn(declaration)) {
        depth += std::count(counted, name.begin(), '(') - std::count(counted, name.begin(), ')');
        counted = name.begin();
        if (depth == 0)
            return name.toByteArray();
    }
    return {};
}

Variable variableFrom(QByteArrayView declaration) {
    const QByteArrayView head = declaration.left(declaration.indexOf('='));
    Variable variable{declaredName(head), declaration.toByteArray(), linkageOf(head)};
    if (head.contains(".managed"))
        variable.space = Variable::Space::Managed;
    else if (head.contains(".global"))
        variable.space = Variable::Space::Global;
    else if (head.contains(".const"))
        variable.space = Variable::Space::Constant;
    return variable;
}

// One item of a line such as ".b32 7, .debug_loc+133".
void appendItem(Data& section, QByteArrayView item, int size) {
    const bool isNegative = item.startsWith('-');
    const bool isHex = item.startsWith("0x");
    if (isNegative || (!item.isEmpty() && std::isdigit(uchar(item[0])))) {
        quint64 number = 0;
        std::from_chars(item.begin() + (isHex ? 2 : int(isNegative)), item.end(), number, isHex ? 16 : 10);
        return section.appendNumber(isNegative ? 0 - number : number, size);
    }
    const qsizetype plus = item.indexOf('+');
    section.appendMention(item.left(plus).trimmed().toByteArray(), plus < 0 ? 0 : item.mid(plus + 1).toULongLong(),
                          size);
}

void appendDataLine(Data& section, QByteArrayView line) {
    int bits = 0;
    const char* next = std::from_chars(line.begin() + 2, line.end(), bits).ptr;
    while (next < line.end()) {
        const char* comma = std::find(next, line.end(), ',');
        appendItem(section, QByteArrayView(next, comma).trimmed(), std::clamp(bits / 8, 1, addressSize));
        next = comma == line.end() ? comma : comma + 1;
    }
}

class TextParser {
public:
    explicit TextParser(const QByteArray& text) : text_(withoutComments(text)), rest_(text_) {}

    Module module() {
        Module module;
        DwarfSections sections;
        while (skipSpace()) {
            if (rest_.startsWith(".version") || rest_.startsWith(".target") || rest_.startsWith(".address_size"))
                module.preamble << takeLine().toByteArray();
            else if (rest_.startsWith(".file"))
                readFile(module);
            else if (rest_.startsWith(".section"))
                readSection(sections);
            else if (rest_.startsWith('.'))
                readDeclaration(module);
            else
                refuse();
        }
        if (module.target().isEmpty())
            refuse();
        module.dwarf = readDwarf(sections).value(0);
        module.number();
        return module;
    }

    // Up to the brace that closes the function, or the text's end.
    QList<Statement> statements() {
        using Kind = Statement::Kind;
        QList<Statement> body;
        int depth = 0;
        while (skipSpace()) {
            Statement statement{Kind::Instruction, {}, 0, line_};
            if (rest_[0] == '{' || rest_[0] == '}') {
                statement.kind = take(1)[0] == '{' ? Kind::Open : Kind::Close;
                depth += statement.kind == Kind::Open ? 1 : -1;
                if (depth < 0)
                    break;
            } else if (rest_.startsWith(".loc ") || rest_.startsWith(".loc\t")) {
                const QByteArrayView line = takeLine();
                statement.kind = Kind::Location;
                statement.source = pointAfter(".loc", line);
                statement.caller = pointAfter("inlined_at", line);
            } else {
                const bool isLabel = startsWithLabel();
                const bool isDirective = rest_[0] == '.';
                statement.text = takeThrough(isLabel ? ':' : ';').toByteArray().simplified();
                if (isLabel || isDirective)
                    statement.kind = isLabel ? Kind::Label : Kind::Directive;
            }
            body << std::move(statement);
        }
        return body;
    }

private:
    [[noreturn]] void refuse() const {
        throw Failure(warplight::Tr::tr("Line %1 of its PTX cannot be read.").arg(line_));
    }

    QByteArrayView take(qsizetype count) {
        const QByteArrayView taken = rest_.first(count);
        line_ += int(std::ranges::count(taken, '\n'));
        rest_ = rest_.sliced(count);
        return taken;
    }

    // Returns whether anything is left.
    bool skipSpace() {
        take(std::ranges::find_if(rest_, [](char letter) { return uchar(letter) > ' '; }) - rest_.begin());
        return !rest_.isEmpty();
    }

    QByteArrayView takeLine() { return take(std::ranges::find(rest_, '\n') - rest_.begin()).trimmed(); }

    // Returns what stands before the terminator.
    QByteArrayView takeThrough(char terminator) {
        const qsizetype end = rest_.indexOf(terminator);
        if (end < 0)
            refuse();
        return take(end + 1).chopped(1);
    }

    bool startsWithLabel() const {
        const auto afterName = std::ranges::find_if(rest_, [](char letter) {
            return !isWordLetter(letter) && letter != '%' && letter != ' ' && letter != '\t';
        });
        return afterName != rest_.end() && *afterName == ':';
    }

    void readFile(Module& module) {
        const QByteArray line = takeLine().toByteArray();
        module.files[wordsOf(line).value(1).toInt()] = line.split('"').value(1);
    }

    void readSection(DwarfSections& sections) {
        Data* section = sections.named(wordsOf(takeThrough('{')).value(1));
        const QByteArrayView body = takeThrough('}');
        for (const char* next = body.begin(); section && next < body.end();) {
            const char* end = std::find(next, body.end(), '\n');
            const QByteArrayView line = QByteArrayView(next, end).trimmed();
            if (line.startsWith(".b"))
                appendDataLine(*section, line);
            next = end + 1;
        }
    }

    // The semicolon that ends a declaration, or the brace that opens a function's body.
    qsizetype endOfHead() const {
        constexpr std::string_view stops = ";={";
        for (const char* from = rest_.begin();;) {
            const char* stop = std::find_first_of(from, rest_.end(), stops.begin(), stops.end());
            if (stop == rest_.end())
                refuse();
            if (*stop == '=')
                return rest_.indexOf(';', stop - rest_.begin());
            // A pragma between a kernel's parameters and its body has a semicolon of its own.
            const bool endsInnerPragma = *stop == ';' && stop[-1] == '"' && !rest_.startsWith(".pragma");
            if (!endsInnerPragma)
                return stop - rest_.begin();
            from = stop + 1;
        }
    }

    void readDeclaration(Module& module) {
        const qsizetype end = endOfHead();
        if (end < 0)
            refuse();
        const QByteArrayView head = take(end).trimmed();
        const bool hasBody = take(1)[0] == '{';
        const QByteArrayView kind = head.left(head.indexOf('('));
        const bool isKernel = kind.contains(".entry");
        if (isKernel || kind.contains(".func")) {
            module.functions << Function{declaredName(head), head.toByteArray(), linkageOf(head), isKernel, hasBody};
            if (hasBody)
                module.functions.last().body = statements();
        } else if (hasBody) {
            refuse();
        } else if (head.startsWith(".pragma")) {
            module.preamble << head.toByteArray() + ';';
        } else if (!head.startsWith(".alias")) { // A function that is only an alias then counts as having no code.
            module.variables << variableFrom(head);
        }
    }

    QByteArray text_;
    QByteArrayView rest_;
    int line_ = 1;
};

} // namespace

Module Module::parse(const QByteArray& text) {
    if (text.size() > maxSize)
        throw Failure(warplight::Tr::tr("Its PTX is larger than %1 MiB.").arg(maxSize >> 20));
    return TextParser(text).module();
}

QList<Statement> parseStatements(const QByteArray& code) {
    return TextParser(code).statements();
}

} // namespace warplight::ptx
