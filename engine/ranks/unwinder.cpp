#include "engine/ranks/unwinder.h"

#include "engine/gdb/frames.h"

#include <QDir>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <mutex>
#include <unistd.h>

namespace warplight {
namespace {

// Separate files are those of the system's libraries, and libdw would also ask servers for them.
int findNoSeparateDebugInfo(Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*, const char*, GElf_Word,
                            char**) {
    return -1;
}

constexpr Dwfl_Callbacks fileCallbacks{.find_elf = dwfl_linux_proc_find_elf, .find_debuginfo = findNoSeparateDebugInfo};

QString sourceIn(Dwarf_Die* unit, const char* file) {
    Dwarf_Attribute attribute;
    const QDir folder(QFile::decodeName(dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute))));
    return file ? QDir::cleanPath(folder.filePath(QFile::decodeName(file))) : QString();
}

Dwarf_Word numberOf(Dwarf_Die* entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

// The index that libdw uses is missing from what Clang builds.
Dwarf_Die* unitAt(Dwfl_Module* file, quint64 address, Dwarf_Addr& bias) {
    Dwarf_Die* unit = dwfl_module_addrdie(file, address, &bias);
    if (unit && dwarf_haspc(unit, address - bias) == 1)
        return unit;
    unit = dwfl_module_nextcu(file, nullptr, &bias);
    while (unit && dwarf_haspc(unit, address - bias) != 1)
        unit = dwfl_module_nextcu(file, unit, &bias);
    return unit;
}

// The calls that have been inlined at an address, outermost first.
void addInlinedCalls(Dwarf_Die* parent, Dwarf_Addr address, QList<Dwarf_Die>& calls) {
    Dwarf_Die entry;
    for (int status = dwarf_child(parent, &entry); status == 0; status = dwarf_siblingof(&entry, &entry)) {
        const bool holdsAddress = dwarf_haspc(&entry, address) == 1;
        if (holdsAddress && dwarf_tag(&entry) == DW_TAG_inlined_subroutine)
            calls << entry;
        if (holdsAddress || dwarf_tag(&entry) == DW_TAG_namespace)
            addInlinedCalls(&entry, address, calls);
        if (holdsAddress)
            return;
    }
}

QList<Place> placesAt(Dwfl_Module* file, quint64 address) {
    const char* symbol = dwfl_module_addrname(file, address);
    // After the name may come a version, or the mark of a part that the compiler has split off.
    const QString function = symbol ? demangled(QString::fromUtf8(symbol, qsizetype(strcspn(symbol, "@.")))) : "??";
    Dwarf_Addr bias = 0;
    Dwarf_Die* unit = unitAt(file, address, bias);
    Dwarf_Line* line = unit ? dwarf_getsrc_die(unit, address - bias) : nullptr;
    if (!line)
        return {{function}};
    Place place{function, sourceIn(unit, dwarf_linesrc(line, nullptr, nullptr))};
    dwarf_lineno(line, &place.line);
    QList<Dwarf_Die> calls;
    addInlinedCalls(unit, address - bias, calls);
    Dwarf_Files* sources = nullptr;
    dwarf_getsrcfiles(unit, &sources, nullptr);
    QList<Place> places;
    for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
        places << Place{QString::fromUtf8(dwarf_diename(&*call)), place.file, place.line};
        place.file = sourceIn(unit, dwarf_filesrc(sources, numberOf(&*call, DW_AT_call_file), nullptr, nullptr));
        place.line = int(numberOf(&*call, DW_AT_call_line));
    }
    return places << place;
}

} // namespace

Unwinder::Unwinder(const MainThread& thread)
    : thread_(thread), memory_(QString("/proc/%1/mem").arg(thread.pid)),
      session_(dwfl_begin(&fileCallbacks), dwfl_end) {
    static constexpr Dwfl_Thread_Callbacks threadCallbacks{
        .next_thread = [](Dwfl*, void* self, void** forThread) -> pid_t {
            const bool isFirst = *forThread == nullptr;
            *forThread = self;
            return isFirst ? pid_t(static_cast<Unwinder*>(self)->thread_.pid) : 0;
        },
        .memory_read = [](Dwfl*, Dwarf_Addr address, Dwarf_Word* word,
                          void* self) { return static_cast<Unwinder*>(self)->read(address, word, sizeof *word); },
        .set_initial_registers =
            [](Dwfl_Thread* unwound, void* self) {
                const auto& registers = static_cast<Unwinder*>(self)->thread_.registers;
                const std::vector<Dwarf_Word> words(registers.begin(), registers.end());
                return dwfl_thread_state_registers(unwound, 0, unsigned(words.size()), words.data());
            }};
    if (!memory_.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw Failure(Tr::tr("Its memory cannot be read: %1.").arg(memory_.errorString()));
    const auto pid = pid_t(thread.pid);
    const bool isOpen = dwfl_linux_proc_report(session_.get(), pid) == 0 &&
                        dwfl_report_end(session_.get(), nullptr, nullptr) == 0 &&
                        dwfl_attach_state(session_.get(), nullptr, pid, &threadCallbacks, this);
    if (!isOpen)
        throw Failure(Tr::tr("Its stack cannot be read: %1.").arg(dwfl_errmsg(-1)));
}

bool Unwinder::read(quint64 address, void* destination, size_t size) const {
    return pread(memory_.handle(), destination, size, off_t(address)) == ssize_t(size);
}

QList<quint64> Unwinder::addresses() {
    QList<quint64> found;
    const auto add = [](Dwfl_Frame* frame, void* list) -> int {
        auto& addresses = *static_cast<QList<quint64>*>(list);
        Dwarf_Addr address = 0;
        bool isInterrupted = false;
        if (!dwfl_frame_pc(frame, &address, &isInterrupted))
            return DWARF_CB_ABORT;
        addresses << (isInterrupted ? address : address - 1);
        return addresses.size() < maxFrames ? DWARF_CB_OK : DWARF_CB_ABORT;
    };
    dwfl_getthread_frames(session_.get(), pid_t(thread_.pid), add, &found);
    return found;
}

QList<Frame> Unwinder::framesAt(quint64 address) {
    Dwfl_Module* file = dwfl_addrmodule(session_.get(), address);
    if (!file)
        return {{{"??"}, address}};
    Dwarf_Addr start = 0;
    const QString path =
        QFile::decodeName(dwfl_module_info(file, nullptr, &start, nullptr, nullptr, nullptr, nullptr, nullptr));
    // The ranks of a node run the same files, so only the first has to read their debug information.
    static std::mutex lock;
    static QHash<std::pair<QString, quint64>, QList<Place>> known;
    const std::pair key(path + QString::number(QFileInfo(path).lastModified().toMSecsSinceEpoch()), address - start);
    const std::lock_guard locked(lock);
    if (!known.contains(key))
        known[key] = placesAt(file, address);
    QList<Frame> frames;
    for (const Place& place : std::as_const(known[key]))
        frames << Frame{place, address, path};
    return frames;
}

quint64 Unwinder::addressOf(const QString& symbol, const char* partOfFileName) {
    struct Search {
        QByteArray symbol;
        const char* partOfFileName;
        quint64 found = 0;
    } search{symbol.toUtf8(), partOfFileName};
    const auto look = [](Dwfl_Module* file, void**, const char* path, Dwarf_Addr, void* argument) -> int {
        Search& wanted = *static_cast<Search*>(argument);
        const int count = strstr(basename(path), wanted.partOfFileName) ? dwfl_module_getsymtab(file) : 0;
        for (int index = 0; index < count; ++index) {
            GElf_Sym entry;
            GElf_Addr address = 0;
            const char* name = dwfl_module_getsym_info(file, index, &entry, &address, nullptr, nullptr, nullptr);
            if (name && wanted.symbol == name && entry.st_shndx != SHN_UNDEF) {
                wanted.found = address;
                return DWARF_CB_ABORT;
            }
        }
        return DWARF_CB_OK;
    };
    dwfl_getmodules(session_.get(), look, &search, 0);
    return search.found;
}

} // namespace warplight
