#pragma once

#include "engine/machine/elf_file.h"
#include "engine/protocol/fatbin.h"
#include "engine/ptx/debug_info/line_table.h"
#include "engine/ptx/ir/module.h"

#include <QSet>
#include <QStringList>

namespace warplight::ptx {

// A file of GPU machine code, and what -G or -lineinfo has left in it.
class Cubin {
public:
    // The PTX that one unit was assembled from. Lines keep their numbers, but .loc, .file and the DWARF are blank.
    struct Text {
        QByteArrayList lines;
        LineTable addresses; // Its "lines" are those of the PTX.
    };

    // Throws a Failure if the file cannot be opened.
    explicit Cubin(const QString& path);

    // Whether it was built with -G, and not optimised.
    bool isDebugBuild() const { return file_.hasSection(fatbin::debugBuildSection); }
    // Whether nvlink made it.
    bool isLinked() const;
    int architecture() const { return file_.gpuArchitecture(); }
    // With a mention for each of its relocations.
    Data section(const QByteArray& name);
    // Addresses count from the start of their function.
    QList<Text> texts();
    // Of a cubin that the driver has loaded, with the addresses that its code has on the GPU.
    QList<Text> loadedTexts();
    QList<LineTable> sourceLines() { return readLineTables(section(".debug_line")); }
    QList<LineTable> loadedSourceLines() { return readLineTables(Data{file_.section(".debug_line")}); }
    QSet<QByteArray> definedFunctions() const;
    // For each function, how many registers a thread has.
    QHash<QByteArray, int> registerCounts();
    // What ptxas was given for each unit that has debug information. Toolkits before 12.8 do not keep it.
    QStringList assemblerCommands();

private:
    QList<Text> textsOf(const Data& lines);

    ElfFile file_;
    QList<ElfSymbol> symbols_;
};

// In a cubin that the driver has loaded: the PTX instructions that end and begin at an address.
struct Neighbours {
    QByteArray before;
    QByteArray after;
};
Neighbours instructionsAround(Cubin& loaded, quint64 address);
// Where a thread stands while it waits at one of the module's barriers.
QSet<quint64> addressesAfterBarriers(Cubin& loaded);

// Those of a ptxas command line that shape the code: all but its files, its target and what it reports.
QStringList codeOptionsIn(const QString& command);

// The PTX that a cubin was made from, with its lines, its debug information and its options for ptxas.
// `candidate` is PTX that came with it. That is taken if it proves to be the cubin's source, since its scopes are
// exact. Throws a Failure if the cubin does not hold its PTX.
Program recoverProgram(Cubin& cubin, const QByteArray& candidate = {});

// What nvcc -G gives ptxas, for code that does not say.
QStringList debugBuildOptions();

} // namespace warplight::ptx
