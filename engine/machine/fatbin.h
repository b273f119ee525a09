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
    QString suffix; // "a" for sm_90a.
    bool isCubin = false;
    QByteArrayView bytes; // Its entry, for as long as what it was read from lives.

    QString architectureName() const { return (isPtx ? "compute_" : "sm_") + QString::number(architecture) + suffix; }
    // A container with this entry alone.
    QByteArray asFatbin() const;
};

bool isFatbin(QByteArrayView bytes);
// Reads the headers alone. Stops at the first that makes no sense.
QList<EmbeddedImage> embeddedImages(QByteArrayView section);
QList<EmbeddedImage> embeddedImages(ElfFile& file);
// The one that the driver takes for a GPU, such as 90 for sm_90: the nearest machine code, or else the nearest PTX.
std::optional<EmbeddedImage> imageThatRuns(QList<EmbeddedImage> images, int architecture, bool forcesJit);
DebugLevel debugLevelOf(const ElfFile& file);

} // namespace warplight
