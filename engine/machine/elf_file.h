#pragma once

#include <QFile>
#include <QList>
#include <elf.h>
#include <optional>

namespace warplight {

struct AddressRange {
    quint64 begin = 0;
    quint64 end = 0;

    bool contains(quint64 address) const { return address >= begin && address < end; }
};

struct ElfSymbol {
    QByteArray name;
    bool isDefinedFunction = false;
    bool isDefinedVariable = false;
    quint64 value = 0;
    quint64 size = 0;
};

struct ElfRelocation {
    quint64 offset = 0;
    quint32 type = 0;
    quint32 symbol = 0;
    std::optional<quint64> addend; // Without one, it stands at the place itself.
};

// The headers of a 64-bit ELF file. Enough to refuse a bad file before the debugger crashes on it.
class ElfFile {
public:
    // Throws a Failure if the file cannot be opened.
    explicit ElfFile(const QString& path);

    bool isElf() const { return isElf_; }
    bool isDump() const { return isElf_ && header_.e_type == ET_CORE; }
    bool hasFixedAddresses() const { return header_.e_type == ET_EXEC; }
    bool isGpu() const { return header_.e_machine == EM_CUDA; }
    bool isForThisProcessor() const { return header_.e_machine == EM_X86_64; }
    qint64 size() const { return file_.size(); }
    // How long its headers say that the file is, at the least.
    quint64 promisedSize() const { return promisedSize_; }
    bool hasSection(QByteArrayView name) const { return find(name) != nullptr; }
    quint64 sizeOfSection(QByteArrayView name) const { return hasSection(name) ? find(name)->sh_size : 0; }
    QByteArray section(QByteArrayView name);
    // Valid while this object lives. Costs only the pages that are looked at.
    QByteArrayView mappedSection(QByteArrayView name);
    QByteArrayList sectionsStartingWith(QByteArrayView prefix) const;
    QList<ElfSymbol> symbols();
    QList<ElfRelocation> relocationsOf(const QByteArray& section);
    // 90 for sm_90. It moved within the flags with version 8 of the ABI.
    int gpuArchitecture() const { return int(header_.e_flags >> (header_.e_ident[EI_ABIVERSION] >= 8 ? 8 : 0) & 0xff); }
    QList<AddressRange> unreadableSegments() const;

private:
    template <typename Entry>
    QList<Entry> readTable(quint64 offset, quint64 count);
    template <typename Entry>
    QList<Entry> tableNamed(QByteArrayView name);
    bool promise(quint64 offset, quint64 size);
    QByteArray read(quint64 offset, quint64 size);
    const Elf64_Shdr* find(QByteArrayView name) const;

    QFile file_;
    Elf64_Ehdr header_{};
    QList<Elf64_Phdr> segments_;
    QList<Elf64_Shdr> sections_;
    QByteArray names_;
    quint64 promisedSize_ = 0;
    bool isElf_ = false;
};

} // namespace warplight
