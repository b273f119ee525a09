#include "engine/gdb/frames.h"

#include "engine/expression/device_names.h"

#include <QDir>
#include <QRegularExpression>
#include <algorithm>

namespace warplight {
namespace {

bool isGeneratedStub(const Frame& frame) {
    return frame.place.function.contains("__device_stub_");
}

// A template's name starts with its result type, which for a kernel says nothing.
QString nameIn(const QString& signature) {
    return withoutParameters(signature.startsWith("void ") ? signature.sliced(5) : signature);
}

} // namespace

bool isSystemFile(const QString& path) {
    static const QRegularExpression system(
        R"(^(/usr/(include|lib)|\.\.?/(nptl|sysdeps|stdlib|assert|libio|malloc|csu|elf|io|posix|time|misc|string|signal))/)"
        R"(|/targets/[^/]+-linux/include/|/cuda[^/]*/include/|/(site|dist)-packages/.*/include/|/tmpxft_[^/]*$|\.stub\.c$)");
    return path.contains(system);
}

QString withoutParameters(const QString& function) {
    int depth = 0;
    for (qsizetype i = 0; i < function.size(); ++i) {
        const QStringView rest = QStringView(function).sliced(i);
        const bool partOfName = rest.startsWith(u"(anonymous") || QStringView(function).first(i).endsWith(u"operator");
        if (rest[0] == '(' && depth == 0 && !partOfName)
            return function.first(i);
        depth += (rest[0] == '<' && !partOfName) - (rest[0] == '>' && depth > 0);
    }
    return function;
}

QList<Frame> framesFrom(const mi::Value& stack) {
    QList<Frame> frames;
    for (const mi::Value& entry : stack) {
        const QString& file = entry[entry.has("fullname") ? "fullname" : "file"].text;
        Frame frame{
            {nameIn(entry["func"].text), {}, entry["line"].toInt()}, entry["addr"].toAddress(), entry["from"].text};
        if (frame.place.line > 0)
            frame.place.file = file.startsWith('/') ? QDir::cleanPath(file) : file;
        frames << frame;
    }
    markUsersCode(frames);
    return frames;
}

void markUsersCode(QList<Frame>& frames) {
    for (Frame& frame : frames)
        frame.usersCode = !frame.place.file.isEmpty() && !isSystemFile(frame.place.file) && !isGeneratedStub(frame);
    if (const qsizetype stub = kernelStubFrame(frames); stub >= 0)
        frames[stub].usersCode = false;
}

QString demangled(const QString& symbol) {
    return symbol.startsWith("_Z") ? nameIn(demangledWhole(symbol)) : symbol;
}

qsizetype kernelStubFrame(const QList<Frame>& frames) {
    for (qsizetype i = 1; i < frames.size(); ++i)
        if (isGeneratedStub(frames[i - 1]) && !isGeneratedStub(frames[i]))
            return i;
    return -1;
}

int usersFrame(const QList<Frame>& frames) {
    const auto found = std::ranges::find_if(frames, &Frame::usersCode);
    return found == frames.end() ? 0 : int(found - frames.begin());
}

} // namespace warplight
