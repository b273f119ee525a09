#pragma once

#include "engine/api/requests.h"
#include "engine/machine/elf_file.h"

namespace warplight {

// A cubin or a PTX text that nvcc has embedded in a host file.
struct EmbeddedImage {
    bool isPtx = false;
    int architecture = 0;
    DebugLevel level = DebugLevel::None;
    QString source; // Only where it has lines.

    QString architectureName() const { return (isPtx ? "compute_" : "sm_") + QString::number(architecture); }
};

// Reads the headers alone. Stops at the first that makes no sense.
QList<EmbeddedImage> embeddedImages(QByteArrayView section);
QList<EmbeddedImage> embeddedImages(ElfFile& file);
DebugLevel debugLevelOf(const ElfFile& file);

} // namespace warplight
