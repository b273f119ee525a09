// A cubin that was built with -G holds the very text that ptxas was given, but without the debug directives. Three
// things lead back to those:
//   .nv_debug_line_sass   says which PTX line each machine address came from,
//   .debug_line           says which source line begins at an address, which gives each .loc,
//   the DWARF             has a function plus an offset where the PTX had a label, which gives each label.
// ptxas has also turned the names of stack frames, parameters and shared variables into numbers. The numbers may differ
// in a copy, so the names are put back.
#include "engine/ptx/images/cubin.h"

#include "engine/ptx/debug_info/byte_reader.h"

namespace warplight::ptx {
namespace {

using Kind = Statement::Kind;

// Finds the statement at a machine address of one function, and the label there.
class FunctionMap {
public:
    FunctionMap(Function& function, QList<LineRow> rows) : function_(&function), rows_(std::move(rows)) {
        // Nothing may come between the parts of a call, so all that stands in braces counts as one statement.
        int depth = 0;
        qsizetype outermost = 0;
        end_ = function.body.size();
        for (qsizetype index = 0; index < function.body.size(); ++index) {
            const Statement& statement = function.body.at(index);
            if (depth == 0)
                outermost = index;
            depth += int(statement.kind == Kind::Open) - int(statement.kind == Kind::Close);
            if (statement.kind == Kind::Instruction)
                startOfLine_.emplace(statement.textLine, outermost);
            if (statement.kind != Kind::Label || depth != 0)
                continue;
            if (statement.text.contains("func_begin"))
                begin_ = index;
            else if (statement.text.contains("func_end"))
                end_ = index;
            if (statement.text.contains("func_") || statement.text.contains("tmp")) {
                debugLabels_ << index;
                indexOfLabel_[statement.text] = index;
            }
        }
    }

    const Function& function() const { return *function_; }

    // The compiler's labels are still in the text, so it is only a matter of which one is meant. Empty if there is
    // none.
    QByteArray labelAt(quint64 address) const {
        const qsizetype index = indexAt(address);
        const auto after = std::ranges::upper_bound(debugLabels_, index);
        // ptxas gives a label that is jumped to the address of the block before it, so the true one may come later.
        const bool standsThere = after != debugLabels_.begin() && *std::prev(after) >= indexBefore(address);
        const auto label = standsThere ? std::prev(after) : after;
        return label == debugLabels_.end() ? QByteArray() : function_->body.at(*label).text;
    }

    // An inlined call begins with "bra L; L:" in the call's line. If the block before has a label too, the two have one
    // address, and only that line tells which is meant.
    QByteArray startOfInlinedCall(const QByteArray& found, int callLine) const {
        const QList<Statement>& body = function_->body;
        const qsizetype index = indexOfLabel_.value(found, -1);
        const auto next = std::ranges::upper_bound(debugLabels_, index);
        if (index < 0 || next == debugLabels_.end() || !body[*next - 1].text.endsWith(' ' + body[*next].text))
            return found;
        const auto source = sources_.lowerBound(*next);
        if (source == sources_.begin() || std::prev(source).key() < index || std::prev(source)->last().line != callLine)
            return found;
        return body[*next].text;
    }

    void addSourceLines(const QList<LineRow>& rows) {
        for (const LineRow& row : rows)
            sources_[indexAt(row.address)] << SourcePoint{row.file, row.line, row.address == 0 ? 0 : 1};
        // The table has one row for a prologue and a first statement that share a line, as in most lambdas.
        const qsizetype body = endOfPrologue();
        if (!rows.isEmpty() && body > 0 && (rows.size() == 1 || body <= indexBefore(rows[1].address)))
            sources_[body].prepend({rows[0].file, rows[0].line, 1});
    }

    // Optimised machine code is not in the order of its PTX. Statements with no blank line between them shared a .loc,
    // so any of them that has code tells the line of all.
    void addScatteredSourceLines(const LineSequence& sequence) {
        const QList<LineRow>& rows = sequence.rows;
        isOptimised_ = true;
        QHash<int, QList<SourcePoint>> byTextLine;
        for (const LineRow& code : std::as_const(rows_)) {
            const auto next = std::ranges::upper_bound(rows, code.address, {}, &LineRow::address);
            const bool hasCode = &code == &rows_.constLast() || (&code + 1)->address != code.address;
            if (hasCode && next != rows.begin() && !byTextLine.contains(code.line))
                byTextLine[code.line] = withCallers(sequence, next - rows.begin());
        }
        const QList<Statement>& body = function_->body;
        qsizetype start = 0;
        for (qsizetype index = 0; index < body.size() && !rows.isEmpty(); ++index) {
            if (index == 0 || body[index].textLine > body[index - 1].textLine + 1) {
                start = index;
                sources_[start] = {{rows[0].file, 0, 1}};
            }
            if (sources_[start][0].line == 0 && byTextLine.contains(body[index].textLine))
                sources_[start] = byTextLine[body[index].textLine];
        }
    }

    void apply() {
        QList<Statement> body;
        for (qsizetype index = 0; index < function_->body.size(); ++index) {
            SourcePoint caller;
            for (const SourcePoint& source : sources_.value(index)) {
                body << Statement{Kind::Location, {}, 0, 0, source, caller};
                caller = isOptimised_ ? source : caller;
            }
            body << function_->body.at(index);
        }
        function_->body = body;
    }

private:
    static QList<SourcePoint> withCallers(const LineSequence& sequence, qsizetype number) {
        QList<SourcePoint> chain;
        for (const LineRow& row : sequence.withCallers(number))
            chain << SourcePoint{row.file, row.line, 1};
        return chain;
    }

    qsizetype indexOfLine(int textLine) const {
        const auto start = startOfLine_.lower_bound(textLine);
        return start == startOfLine_.end() ? end_ : start->second;
    }

    // Of the statement whose code begins at the address.
    qsizetype indexAt(quint64 address) const {
        if (address == 0)
            return begin_;
        const auto row = std::ranges::lower_bound(rows_, address, {}, &LineRow::address);
        if (row == rows_.end())
            return end_;
        // Of several rows at one address, only the last has code.
        return indexOfLine(std::prev(std::ranges::upper_bound(rows_, row->address, {}, &LineRow::address))->line);
    }

    // Of the statement whose code ends there. Those between the two have no code.
    qsizetype indexBefore(quint64 address) const {
        const auto row = std::ranges::lower_bound(rows_, address, {}, &LineRow::address);
        return row == rows_.begin() ? 0 : std::min(indexOfLine(std::prev(row)->line), indexAt(address));
    }

    // The first statement that has a blank line before it, where its .loc was, and a label of the compiler's before
    // that.
    qsizetype endOfPrologue() const {
        const QList<Statement>& body = function_->body;
        for (qsizetype index = begin_ + 2; index < end_; ++index) {
            const Statement& previous = body[index - 1];
            if (previous.kind == Kind::Label && body[index].textLine > previous.textLine + 1)
                return index;
        }
        return 0;
    }

    Function* function_;
    QList<LineRow> rows_;
    std::map<int, qsizetype> startOfLine_;
    QList<qsizetype> debugLabels_;
    QHash<QByteArray, qsizetype> indexOfLabel_;
    qsizetype begin_ = 0;
    qsizetype end_ = 0;
    QMap<qsizetype, QList<SourcePoint>> sources_;
    bool isOptimised_ = false; // Several sources of one statement are then a chain of inlined calls.
};

bool startsWithOperation(const Data& location, Operation operation) {
    return !location.bytes.isEmpty() && Operation(location.bytes[0]) == operation;
}

// ptxas rewrites "address SYMBOL" in place, as a number or as a frame offset with padding.
constexpr qsizetype addressOperationSize = 1 + addressSize;

bool hasLostItsName(const Data& location) {
    return location.bytes.size() >= addressOperationSize && location.mentions.isEmpty() &&
           (startsWithOperation(location, Operation::Address) || startsWithOperation(location, Operation::FrameOffset));
}

class UnitRecovery {
public:
    explicit UnitRecovery(const Cubin::Text& text) : module_(Module::parse(text.lines.join('\n'))) {
        QHash<QByteArray, QList<LineRow>> rows;
        for (const LineSequence& sequence : text.addresses.sequences)
            rows[sequence.function] = sequence.rows;
        for (Function& function : module_.functions)
            if (function.isDefined && rows.contains(function.name))
                maps_.emplace(function.name, FunctionMap(function, rows[function.name]));
    }

    bool isDescribedBy(const LineTable& table) const {
        const auto isOurs = [this](const LineSequence& sequence) { return maps_.contains(sequence.function); };
        const auto isForeign = [&](const LineSequence& sequence) {
            return !sequence.function.isEmpty() && !isOurs(sequence);
        };
        return std::ranges::any_of(table.sequences, isOurs) && std::ranges::none_of(table.sequences, isForeign);
    }

    void describe(const LineTable& table, Dwarf dwarf, bool isOptimised) {
        module_.files = table.files;
        for (const LineSequence& sequence : table.sequences) {
            FunctionMap* map = mapOf(sequence.function);
            if (map && isOptimised)
                map->addScatteredSourceLines(sequence);
            else if (map)
                map->addSourceLines(sequence.rows);
        }
        restoreNames(dwarf);
        module_.dwarf = std::move(dwarf);
    }

    Module finish() {
        for (auto& [name, map] : maps_)
            map.apply();
        // The linker has dropped these, as unused or as a second instance of a template. In optimised code, a
        // local function may be part of its caller.
        for (Function& function : module_.functions)
            function.hasMachineCode =
                maps_.contains(function.name) || (module_.dwarf.isEmpty() && function.linkage == Linkage::Local);
        module_.number();
        return module_;
    }

private:
    FunctionMap* mapOf(const QByteArray& function) {
        const auto found = maps_.find(function);
        return found == maps_.end() ? nullptr : &found->second;
    }

    void restoreNames(Dwarf& dwarf) {
        QList<const FunctionMap*> owners(dwarf.size());
        QHash<int, QByteArray> firstGuesses; // For the scopes whose start has been moved.
        for (int index = 0; index < dwarf.size(); ++index) {
            Entry& entry = dwarf[index];
            if (entry.tag == Tag::Function)
                owners[index] = mapOf(entry.data(Attribute::LowPc).symbol());
            else if (entry.parent >= 0)
                owners[index] = owners[entry.parent];
            bool isKnown = true;
            for (AttributeValue& value : entry.values) {
                value.forEachData([this](Data& data) { restoreLabels(data); });
                if (value.attribute != Attribute::Location)
                    continue;
                isKnown &= restoreSymbol(value.data, dwarf, index, owners[index]);
                for (Range& range : value.ranges)
                    isKnown &= restoreSymbol(range.location, dwarf, index, owners[index]);
            }
            if (owners[index])
                correctStart(dwarf, index, *owners[index], firstGuesses);
            // No value is better than one from the wrong place.
            if (!isKnown)
                entry.remove(Attribute::Location);
        }
    }

    // Scopes that begin together with an inlined call move with it.
    static void correctStart(Dwarf& dwarf, int index, const FunctionMap& function,
                             QHash<int, QByteArray>& firstGuesses) {
        Entry& entry = dwarf[index];
        const auto low = std::ranges::find(entry.values, Attribute::LowPc, &AttributeValue::attribute);
        if (low == entry.values.end() || low->data.mentions.isEmpty())
            return;
        QByteArray& label = low->data.mentions[0].symbol;
        const QByteArray guess = label;
        if (firstGuesses.contains(entry.parent) && firstGuesses[entry.parent] == guess)
            label = dwarf.at(entry.parent).data(Attribute::LowPc).symbol();
        if (entry.tag == Tag::Inlined)
            label = function.startOfInlinedCall(label, int(entry.number(Attribute::CallLine)));
        if (label != guess)
            firstGuesses[index] = guess;
    }

    void restoreLabels(Data& data) {
        for (Data::Mention& mention : data.mentions) {
            if (FunctionMap* map = mapOf(mention.symbol)) {
                mention.symbol = map->labelAt(mention.offset);
                mention.offset = 0;
            }
        }
    }

    // Returns whether the location can be trusted.
    static bool restoreSymbol(Data& location, const Dwarf& dwarf, int index, const FunctionMap* owner) {
        if (!hasLostItsName(location))
            return true;
        const QByteArray symbol = symbolOf(dwarf, index, owner);
        if (symbol.isEmpty())
            return false;
        location.bytes[0] = char(Operation::Address);
        location.mentions << Data::Mention{1, addressSize, symbol};
        return true;
    }

    static QByteArray symbolOf(const Dwarf& dwarf, int index, const FunctionMap* owner) {
        const Entry& entry = dwarf[index];
        switch (AddressClass(quint8(entry.number(Attribute::AddressClass)))) {
        case AddressClass::Local:
            return owner ? frameOf(owner->function()) : QByteArray();
        case AddressClass::Parameter:
            return owner ? parameterOf(dwarf, index, owner->function()) : QByteArray();
        default:
            return entry.data(Attribute::LinkageName).bytes;
        }
    }

    static QByteArray frameOf(const Function& function) {
        for (const Statement& statement : function.body)
            if (statement.kind == Kind::Directive && statement.text.contains("__local_depot"))
                return namesIn(statement.text).value(0).toByteArray();
        return {};
    }

    // By its place among the function's parameters, which is sure only if the source and the PTX have equally many.
    static QByteArray parameterOf(const Dwarf& dwarf, int index, const Function& function) {
        const int parent = dwarf[index].parent;
        if (parent < 0 || dwarf[parent].tag != Tag::Function)
            return {};
        QList<int> declared = dwarf[parent].children;
        declared.removeIf([&](int child) { return dwarf[child].tag != Tag::Parameter; });
        const QByteArrayList names = function.parameters();
        return names.size() == declared.size() ? names.value(declared.indexOf(index)) : QByteArray();
    }

    Module module_;
    std::map<QByteArray, FunctionMap> maps_;
};

// By the offset of each unit's line table.
QHash<quint64, Dwarf> dwarfByLineTable(Cubin& cubin) {
    DwarfSections sections;
    for (const char* name : {".debug_abbrev", ".debug_info", ".debug_loc", ".debug_ranges"})
        *sections.named(name) = cubin.section(name);
    QHash<quint64, Dwarf> units;
    for (const Dwarf& unit : readDwarf(sections))
        if (!unit.isEmpty())
            units[unit[0].number(Attribute::LineTable)] = unit;
    return units;
}

QByteArray architectureOf(const Cubin& cubin, const QString& command, const Module& unit) {
    const QString given = command.section("-arch ", 1).section(' ', 0, 0);
    if (!given.isEmpty())
        return given.toLatin1();
    const QByteArray target = unit.target();
    return "sm_" + QByteArray::number(cubin.architecture()) +
           (std::isalpha(uchar(target.back())) ? target.right(1) : "");
}

QByteArray withoutComment(const QByteArray& line) {
    const qsizetype comment = line.indexOf("//");
    return (comment < 0 ? line : line.first(comment)).simplified();
}

// Whether the cubin's text is this one, with only comments and debug directives blanked. Spacing may differ.
bool isSourceOf(const QByteArray& candidate, const Cubin::Text& text) {
    const QByteArrayList lines = candidate.split('\n');
    for (qsizetype index = 0; index < text.lines.size(); ++index) {
        const QByteArray kept = withoutComment(text.lines[index]);
        const QByteArray line = withoutComment(lines.value(index));
        if (line.startsWith(".section") && kept == line)
            return true;
        const bool isBlanked = line.startsWith(".loc ") || line.startsWith(".file");
        if (kept != line && !(kept.isEmpty() && isBlanked))
            return false;
    }
    return false;
}

QList<Module> recoverUnits(Cubin& cubin, const QList<Cubin::Text>& texts) {
    QHash<quint64, Dwarf> dwarf = cubin.isDebugBuild() ? dwarfByLineTable(cubin) : QHash<quint64, Dwarf>();
    QList<LineTable> sourceLines = cubin.sourceLines();
    QList<Module> units;
    for (const Cubin::Text& text : texts) {
        UnitRecovery recovery(text);
        // The linker keeps the units in the same order in every section.
        const auto table =
            std::ranges::find_if(sourceLines, [&](const LineTable& each) { return recovery.isDescribedBy(each); });
        if (table != sourceLines.end()) {
            recovery.describe(*table, dwarf.take(quint64(table->offset)), !cubin.isDebugBuild());
            sourceLines.erase(table);
        }
        units << recovery.finish();
    }
    return units;
}

} // namespace

QStringList debugBuildOptions() {
    return {"-g", "--dont-merge-basicblocks", "--return-at-end"};
}

Program recoverProgram(Cubin& cubin, const QByteArray& candidate) {
    const QList<Cubin::Text> texts = cubin.texts();
    if (texts.isEmpty())
        throw Failure(Tr::tr("Its machine code does not hold the PTX that it was made from. Build it with -G."));
    const bool hasSource = !cubin.isLinked() && isSourceOf(candidate, texts.first());
    Program program{hasSource ? QList{Module::parse(candidate)} : recoverUnits(cubin, texts), cubin.isLinked()};
    const QStringList commands = cubin.assemblerCommands();
    for (qsizetype index = 0; index < program.units.size(); ++index) {
        const QString command = commands.value(commands.size() == program.units.size() ? index : 0);
        Module& unit = program.units[index];
        unit.assemblerOptions =
            command.isEmpty() && cubin.isDebugBuild() ? debugBuildOptions() : codeOptionsIn(command);
        program.architecture = architectureOf(cubin, command, unit);
    }
    program.opaqueFunctions = cubin.definedFunctions();
    for (const Module& unit : std::as_const(program.units))
        for (const Function& function : unit.functions)
            if (function.isDefined && function.hasMachineCode)
                program.opaqueFunctions.remove(function.name);
    return program;
}

} // namespace warplight::ptx
