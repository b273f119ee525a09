#include "engine/gdb/frames.h"

#include "engine/machine/gpu_clients.h"

#include <QDir>
#include <QRegularExpression>
#include <algorithm>

namespace warplight {
namespace {

bool isGeneratedStub(const Frame& frame) {
    return frame.place.function.contains("__device_stub_");
}

} // namespace

// A template's name starts with its result type, which for a kernel says nothing. cuda-gdb leaves long names mangled.
QString functionNameIn(const QString& signature) {
    const QString plain = signature.startsWith("_Z") ? demangledWhole(signature.section('(', 0, 0)) : signature;
    return withoutParameters(plain.startsWith("void ") ? plain.sliced(5) : plain);
}

QString sourcePathIn(const QString& spelled) {
    const QString path = unescapedGpuPath(spelled);
    return path.startsWith('/') ? QDir::cleanPath(path) : path;
}

bool isSystemFile(const QString& path) {
    static const QRegularExpression system(
        R"(^(/usr/(include|lib)|\.\.?/(nptl|sysdeps|stdlib|assert|libio|malloc|csu|elf|io|posix|time|misc|string|signal))/)"
        R"(|/[Pp]ython-3\.\d+[^/]*/|^/usr/local/src/conda/|/feedstock_root/build_artifacts/)"
        R"(|/include/c\+\+/|/libcudacxx/include/)"
        R"(|/targets/[^/]+-linux/include/|/cuda[^/]*/include/|/(site|dist)-packages/.*/include/|/tmpxft_[^/]*$|\.stub\.c$)");
    return path.contains(system);
}

QList<Frame> framesFrom(const mi::Value& stack) {
    QList<Frame> frames;
    for (const mi::Value& entry : stack) {
        const QString& file = entry[entry.has("fullname") ? "fullname" : "file"].text;
        Frame frame{{functionNameIn(entry["func"].text), {}, entry["line"].toInt()},
                    entry["addr"].toAddress(),
                    entry["from"].text};
        if (frame.place.line > 0)
            frame.place.file = sourcePathIn(file);
        frames << frame;
    }
    markUsersCode(frames);
    return frames;
}

void markUsersCode(QList<Frame>& frames) {
    for (Frame& frame : frames) {
        // Packages such as CuPy come with the lines of the C++ that Cython has written for them.
        const bool isCythons = frame.place.function.startsWith("__pyx_", Qt::CaseInsensitive);
        frame.usersCode =
            !frame.place.file.isEmpty() && !isSystemFile(frame.place.file) && !isGeneratedStub(frame) && !isCythons;
    }
    if (const qsizetype stub = kernelStubFrame(frames); stub >= 0)
        frames[stub].usersCode = false;
}

QString demangled(const QString& symbol) {
    return symbol.startsWith("_Z") ? functionNameIn(symbol) : symbol;
}

qsizetype kernelStubFrame(const QList<Frame>& frames) {
    for (qsizetype i = 1; i < frames.size(); ++i)
        if (isGeneratedStub(frames[i - 1]) && !isGeneratedStub(frames[i]))
            return i;
    return -1;
}

std::optional<Place> usersPlaceIn(const QList<Frame>& frames) {
    const Frame frame = frames.value(usersFrame(frames));
    return frame.usersCode ? std::optional(frame.place) : std::nullopt;
}

int usersFrame(const QList<Frame>& frames) {
    const auto found = std::ranges::find_if(frames, &Frame::usersCode);
    return found == frames.end() ? 0 : int(found - frames.begin());
}

} // namespace warplight
