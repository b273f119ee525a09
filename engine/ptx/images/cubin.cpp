#include "engine/ptx/images/cubin.h"

#include "engine/ptx/debug_info/byte_reader.h"

#include <QRegularExpression>

#include <QtEndian>

namespace warplight::ptx {
namespace {

constexpr const char* textSection = ".nv_debug_ptx_txt";
constexpr const char* linesSection = ".nv_debug_line_sass";

quint64 paddedToFour(quint64 size) {
    return (size + 3) / 4 * 4;
}

} // namespace

Cubin::Cubin(const QString& path) : file_(path), symbols_(file_.symbols()) {}

// The linker gives each unit's text a section with a number in its name.
bool Cubin::isLinked() const {
    return !file_.sectionsStartingWith(QByteArray(textSection) + '.').isEmpty();
}

Data Cubin::section(const QByteArray& name) {
    // R_CUDA_32 and R_CUDA_G32 fill 4 bytes. The others in debug sections are addresses.
    static const QSet<quint32> narrowTypes{1, 3};
    Data data{file_.section(name)};
    for (const ElfRelocation& relocation : file_.relocationsOf(name)) {
        const int size = narrowTypes.contains(relocation.type) ? 4 : addressSize;
        const quint64 inPlace = ByteReader(data.bytes, qsizetype(relocation.offset)).fixed(size);
        data.mentions << Data::Mention{qsizetype(relocation.offset), size, symbols_.value(relocation.symbol).name,
                                       relocation.addend.value_or(inPlace)};
    }
    std::ranges::stable_sort(data.mentions, {}, &Data::Mention::at);
    return data;
}

QList<Cubin::Text> Cubin::texts() {
    return textsOf(section(linesSection));
}

// The driver has filled in the addresses, but has left the relocations.
QList<Cubin::Text> Cubin::loadedTexts() {
    return textsOf(Data{file_.section(linesSection)});
}

QList<Cubin::Text> Cubin::textsOf(const Data& lines) {
    QList<Text> texts;
    for (const LineTable& table : readLineTables(lines)) {
        const QByteArray named = table.files.value(1);
        const QByteArray text = file_.section(named.startsWith(textSection) ? named : QByteArray(textSection));
        if (!text.isEmpty())
            texts << Text{text.split('\0'), table};
    }
    return texts;
}

QSet<QByteArray> Cubin::definedFunctions() const {
    QSet<QByteArray> names;
    for (const ElfSymbol& symbol : symbols_)
        if (symbol.isDefinedFunction)
            names << symbol.name;
    return names;
}

// Each tool that had a hand in the file leaves a note: a version, the offsets of five strings, and the strings.
// Each record of the section has a format, an attribute and two bytes, which in one format are the length of what
// follows.
QHash<QByteArray, int> Cubin::registerCounts() {
    struct Record {
        quint8 format;
        quint8 attribute;
        quint16 length;
        quint32 symbol;
        quint32 value;
    };
    constexpr quint8 withLength = 4;
    constexpr quint8 registerCount = 0x2f;
    const QByteArray records = file_.section(".nv.info");
    QHash<QByteArray, int> counts;
    for (qsizetype offset = 0; offset + qsizetype(sizeof(Record)) <= records.size();) {
        const auto record = qFromUnaligned<Record>(records.constData() + offset);
        if (record.format == withLength && record.attribute == registerCount)
            counts[symbols_.value(record.symbol).name] = int(std::min<quint32>(record.value, UINT8_MAX));
        offset += qsizetype(offsetof(Record, symbol)) + (record.format == withLength ? record.length : 0);
    }
    return counts;
}

QStringList Cubin::assemblerCommands() {
    enum Field { Version, Output, Tool, Release, Build, Options, FieldCount };
    static const QRegularExpression keepsText(R"((^|\s)-(g|lineinfo)(\s|$))");
    const QByteArray section = file_.section(".note.nv.tkinfo");
    QStringList commands;
    for (ByteReader notes(section); !notes.atEnd();) {
        const quint64 ownerSize = notes.fixed(4);
        const quint64 size = notes.fixed(4);
        notes.fixed(4); // Its type.
        notes.take(paddedToFour(ownerSize));
        const QByteArrayView note = notes.take(paddedToFour(size));
        const auto text = [note](Field field) {
            const auto offset = qsizetype(ByteReader(note, 4 * field).fixed(4));
            return QString::fromUtf8(ByteReader(note, 4 * FieldCount + offset).string());
        };
        if (text(Tool) == "ptxas" && text(Options).contains(keepsText))
            commands << text(Options);
    }
    return commands;
}

Neighbours instructionsAround(Cubin& loaded, quint64 address) {
    for (const Cubin::Text& text : loaded.loadedTexts()) {
        for (const LineSequence& sequence : text.addresses.sequences) {
            const auto next = std::ranges::lower_bound(sequence.rows, address, {}, &LineRow::address);
            if (next == sequence.rows.begin() || address >= sequence.end)
                continue;
            // The compiler likes to put a trap at the very end.
            const int lineAfter = next == sequence.rows.end() ? 0 : next->line;
            return {text.lines.value(std::prev(next)->line - 1).trimmed(), text.lines.value(lineAfter - 1).trimmed()};
        }
    }
    return {};
}

QSet<quint64> addressesAfterBarriers(Cubin& loaded) {
    const auto waits = [](const QByteArray& instruction) {
        return instruction.startsWith("bar.sync") || instruction.startsWith("barrier.sync") ||
               instruction.startsWith("bar.red");
    };
    QSet<quint64> addresses;
    for (const Cubin::Text& text : loaded.loadedTexts())
        for (const LineSequence& sequence : text.addresses.sequences)
            for (qsizetype row = 1; row < sequence.rows.size(); ++row)
                if (waits(text.lines.value(sequence.rows[row - 1].line - 1).trimmed()))
                    addresses << sequence.rows[row].address;
    return addresses;
}

QStringList codeOptionsIn(const QString& command) {
    static const QRegularExpression beforeOption(R"(\s+(?=--?[A-Za-z]))");
    static const QRegularExpression separator(R"([\s=]+)");
    static const QStringList others{
        "o",   "output-file",    "arch", "gpu-name", "m", "machine",          "c",      "compile-only",
        "e",   "entry",          "v",    "verbose",  "w", "disable-warnings", "Werror", "warning-as-error",
        "ias", "input-as-string"};
    QStringList options;
    for (const QString& group : command.trimmed().split(beforeOption)) {
        const QString name = group.section(separator, 0, 0);
        const QString value = group.section(separator, 1).trimmed();
        const QString bareName = name.mid(name.startsWith("--") ? 2 : 1);
        if (!name.startsWith('-') || others.contains(bareName))
            continue;
        options << name;
        if (!value.isEmpty())
            options << value;
    }
    return options;
}

} // namespace warplight::ptx
