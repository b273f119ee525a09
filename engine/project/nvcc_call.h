#pragma once

#include "engine/api/rebuild.h"

namespace warplight {

// A command, reduced to what decides the GPU code.
struct NvccCall {
    QString program;
    QString directory;
    QStringList arguments;     // Without any that name an output, a kind of output, a GPU or a level of debugging.
    QStringList architectures; // "90", "90a"
    bool isRelocatable = false;
    QString object;

    // Throws a Failure that names the cause.
    static NvccCall of(const CompileCommand& command);
    // For the PTX that this build would have a GPU run, where 90 stands for sm_90.
    QStringList argumentsForPtx(int architecture, bool isDebug, const QString& output) const;
};

// Itself, or through the wrapper of Kokkos or of Bazel.
bool mayRunNvcc(const QString& command);

QString absoluteIn(const QString& directory, const QString& path);

} // namespace warplight
