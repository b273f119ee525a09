#pragma once

#include "engine/api/stop.h"
#include "engine/ranks/main_thread.h"

#include <QFile>
#include <memory>

struct Dwfl;

namespace warplight {

// Reads a stack with libdw, which takes milliseconds where starting a debugger takes seconds.
class Unwinder {
public:
    // Throws a Failure.
    explicit Unwinder(const MainThread& thread);
    Q_DISABLE_COPY_MOVE(Unwinder)

    // The address of each frame's instruction or call, innermost first.
    QList<quint64> addresses();
    // One frame, or with inlined code several, innermost first. Each has its file as its library.
    QList<Frame> framesAt(quint64 address);
    // Among the symbols of the files whose names contain this. 0 if there is none.
    quint64 addressOf(const QString& symbol, const char* partOfFileName);
    bool read(quint64 address, void* destination, size_t size) const;

private:
    MainThread thread_;
    QFile memory_;
    std::unique_ptr<Dwfl, void (*)(Dwfl*)> session_;
};

} // namespace warplight
