#pragma once

#include "engine/copies/copy_cache.h"
#include "engine/gdb/embedded_code.h"
#include "engine/ptx/images/cubin.h"
#include "tests/support/suite.h"

#include <QDir>

namespace warplight::test {

// The debuggee's largest cubin or PTX text. Skips the test without nvcc.
inline QByteArray largestImageOf(const QString& name, bool isPtx) {
    requireCompiled(name);
    ElfFile file(data(name));
    QList<EmbeddedImage> images = embeddedImages(file);
    images.removeIf([isPtx](const EmbeddedImage& image) { return image.isPtx != isPtx; });
    const auto largest =
        std::ranges::max_element(images, {}, [](const EmbeddedImage& each) { return each.bytes.size(); });
    require(largest != images.end(), name + " has no such image");
    RunContext context;
    return contentsOf(unpackImage(context, *largest).path);
}

inline ptx::Program recoveredFrom(const QByteArray& code, const QByteArray& ptx = {}) {
    const QTemporaryDir folder;
    writeFile(folder.filePath("a.cubin"), code);
    ptx::Cubin cubin(folder.filePath("a.cubin"));
    return ptx::recoverProgram(cubin, ptx);
}

// Of a PTX file, or as recovered from a debuggee's machine code.
inline ptx::Program programOf(const QString& name) {
    if (!name.endsWith(".ptx"))
        return recoveredFrom(largestImageOf(name, false));
    requireCompiled(name);
    ptx::Module module = ptx::Module::parse(contentsOf(data(name)));
    module.assemblerOptions = ptx::debugBuildOptions();
    return {{module}, false, module.target()};
}

inline QByteArray compile(const ptx::Program& program) {
    RunContext context;
    const Result<QByteArray> code = attempt([&] { return CopyCache(context).codeOf(CopySource(program)); });
    require(bool(code), code.error());
    return *code;
}

} // namespace warplight::test
