#include "engine/machine/elf_file.h"

#include "engine/api/result.h"
#include "engine/api/text.h"

#include <cstring>

namespace warplight {

ElfFile::ElfFile(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::ReadOnly))
        throw Failure(Tr::tr("Cannot read %1: %2.").arg(path, file_.errorString()));
    file_.read(reinterpret_cast<char*>(&header_), sizeof header_);
    isElf_ = std::memcmp(header_.e_ident, ELFMAG, SELFMAG) == 0;
    if (!isElf_ || header_.e_ident[EI_CLASS] != ELFCLASS64 || !promise(0, sizeof header_))
        return;
    // Counts too large for the file header stand in the first section header.
    const Elf64_Shdr overflow = readTable<Elf64_Shdr>(header_.e_shoff, 1).value(0);
    segments_ = readTable<Elf64_Phdr>(header_.e_phoff, header_.e_phnum == PN_XNUM ? overflow.sh_info : header_.e_phnum);
    sections_ = readTable<Elf64_Shdr>(header_.e_shoff, header_.e_shnum ? header_.e_shnum : overflow.sh_size);
    for (const Elf64_Phdr& segment : std::as_const(segments_))
        promise(segment.p_offset, segment.p_filesz);
    const Elf64_Shdr names = sections_.value(header_.e_shstrndx == SHN_XINDEX ? overflow.sh_link : header_.e_shstrndx);
    if (!isDump())
        names_ = read(names.sh_offset, names.sh_size);
}

template <typename Entry>
QList<Entry> ElfFile::readTable(quint64 offset, quint64 count) {
    const QByteArray bytes = offset ? read(offset, std::min<quint64>(count, UINT32_MAX) * sizeof(Entry)) : QByteArray();
    const auto* entries = reinterpret_cast<const Entry*>(bytes.constData());
    return {entries, entries + bytes.size() / sizeof(Entry)};
}

template <typename Entry>
QList<Entry> ElfFile::tableNamed(QByteArrayView name) {
    const Elf64_Shdr* found = find(name);
    return found ? readTable<Entry>(found->sh_offset, found->sh_size / sizeof(Entry)) : QList<Entry>();
}

QList<ElfSymbol> ElfFile::symbols() {
    const QByteArray names = section(".strtab");
    QList<ElfSymbol> symbols;
    for (const Elf64_Sym& symbol : tableNamed<Elf64_Sym>(".symtab")) {
        const int type = symbol.st_shndx == SHN_UNDEF ? STT_NOTYPE : ELF64_ST_TYPE(symbol.st_info);
        // A cubin that can still be linked has a type of its own for variables.
        symbols << ElfSymbol{symbol.st_name < names.size() ? names.constData() + symbol.st_name : "", type == STT_FUNC,
                             type == STT_OBJECT || (isGpu() && type == STT_LOPROC), symbol.st_value, symbol.st_size};
    }
    return symbols;
}

QList<ElfRelocation> ElfFile::relocationsOf(const QByteArray& section) {
    QList<ElfRelocation> all;
    for (const Elf64_Rel& each : tableNamed<Elf64_Rel>(QByteArray(".rel" + section)))
        all << ElfRelocation{each.r_offset, quint32(ELF64_R_TYPE(each.r_info)), quint32(ELF64_R_SYM(each.r_info))};
    for (const Elf64_Rela& each : tableNamed<Elf64_Rela>(QByteArray(".rela" + section)))
        all << ElfRelocation{each.r_offset, quint32(ELF64_R_TYPE(each.r_info)), quint32(ELF64_R_SYM(each.r_info)),
                             quint64(each.r_addend)};
    return all;
}

bool ElfFile::promise(quint64 offset, quint64 size) {
    const quint64 end = offset + size < offset ? UINT64_MAX : offset + size;
    promisedSize_ = std::max(promisedSize_, size ? end : 0);
    return end <= quint64(file_.size());
}

QByteArray ElfFile::read(quint64 offset, quint64 size) {
    return promise(offset, size) && file_.seek(qint64(offset)) ? file_.read(qint64(size)) : QByteArray();
}

const Elf64_Shdr* ElfFile::find(QByteArrayView name) const {
    for (const Elf64_Shdr& section : sections_)
        if (section.sh_name < names_.size() && name == names_.constData() + section.sh_name)
            return &section;
    return nullptr;
}

QByteArray ElfFile::section(QByteArrayView name) {
    const Elf64_Shdr* found = find(name);
    return found ? read(found->sh_offset, found->sh_size) : QByteArray();
}

QByteArrayView ElfFile::mappedSection(QByteArrayView name) {
    const Elf64_Shdr* found = find(name);
    const uchar* bytes = found && promise(found->sh_offset, found->sh_size)
                             ? file_.map(qint64(found->sh_offset), qint64(found->sh_size))
                             : nullptr;
    return bytes ? QByteArrayView(bytes, qsizetype(found->sh_size)) : QByteArrayView();
}

QByteArrayList ElfFile::sectionsStartingWith(QByteArrayView prefix) const {
    QByteArrayList found;
    for (const Elf64_Shdr& section : sections_)
        if (section.sh_name < names_.size() && QByteArrayView(names_.constData() + section.sh_name).startsWith(prefix))
            found << names_.constData() + section.sh_name;
    return found;
}

QList<AddressRange> ElfFile::unreadableSegments() const {
    QList<AddressRange> ranges;
    for (const Elf64_Phdr& segment : segments_)
        if (segment.p_type == PT_LOAD && !(segment.p_flags & PF_R))
            ranges << AddressRange{segment.p_vaddr, segment.p_vaddr + segment.p_memsz};
    return ranges;
}

} // namespace warplight
