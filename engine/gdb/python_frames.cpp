#include "engine/gdb/frames.h"

#include "engine/protocol/python_stack.h"

#include <QRegularExpression>

namespace warplight {
namespace {

// Python's structures are small and close together, so whole pages save most questions to the debugger.
class PagedMemory {
public:
    explicit PagedMemory(Connection& gdb) : gdb_(gdb) {}

    void read(quint64 address, char* destination, size_t size) {
        while (size > 0) {
            const quint64 offset = address % pageSize;
            const size_t part = std::min<size_t>(size, pageSize - offset);
            const QByteArray page = pageAt(address - offset);
            if (page.size() != pageSize)
                return;
            std::memcpy(destination, page.constData() + offset, part);
            address += part;
            destination += part;
            size -= part;
        }
    }

private:
    static constexpr qsizetype pageSize = 4096;

    QByteArray pageAt(quint64 address) {
        if (!pages_.contains(address)) {
            const Reply reply = gdb_.tryRun(QString("-data-read-memory-bytes %1 %2").arg(address).arg(pageSize));
            QByteArray& page = pages_[address];
            for (const mi::Value& block : reply["memory"])
                page += QByteArray::fromHex(block["contents"].text.toLatin1());
        }
        return pages_[address];
    }

    Connection& gdb_;
    QHash<quint64, QByteArray> pages_;
};

} // namespace

ProcessView viewThroughDebugger(Connection& gdb) {
    const auto read = [memory = std::make_shared<PagedMemory>(gdb)](quint64 address, void* destination, size_t size) {
        memory->read(address, static_cast<char*>(destination), size);
    };
    const auto addressOf = [&gdb](const QString& symbol) {
        return gdb.tryRun(evaluation("(unsigned long)&" + symbol))["value"].text.toULongLong(nullptr, 0);
    };
    return {read, addressOf};
}

int pythonMinorVersionOf(const ProcessView& process) {
    constexpr int minorByte = 2;
    const quint64 version = process.addressOf("Py_Version");
    if (version == 0)
        return process.addressOf("PyIter_Send") != 0 ? 10 : 0;
    char minor = 0;
    process.read(version + minorByte, &minor, 1);
    return minor;
}

bool isKnownPython(const ProcessView& process, int minorVersion) {
    return python::Reader<decltype(process.read)>::of(minorVersion, process.addressOf("_PyRuntime"), process.read)
        .has_value();
}

QString explainUnknownPython() {
    return Tr::tr("Warplight reads Python's lines and variables only in CPython 3.%1 to 3.%2 with the global lock.")
        .arg(python::layouts.front().minorVersion)
        .arg(python::layouts.back().minorVersion);
}

Frame pythonFrameAt(const Place& place) {
    static const QRegularExpression installed(
        R"(/lib(64)?/python3\.\d+/|/(site|dist)-packages/|^<|/python/warplight_\w+\.py$)");
    return {place, 0, {}, !place.file.contains(installed)};
}

bool runsPython(const QList<Frame>& frames) {
    return std::ranges::any_of(frames, [](const Frame& frame) { return frame.place.function.startsWith("_PyEval_"); });
}

std::optional<QList<Frame>> pythonFramesIn(const ProcessView& process, quint64 thread) {
    QList<Frame> frames;
    const quint64 runtime = process.addressOf("_PyRuntime");
    if (runtime == 0 || thread == 0)
        return frames;
    const auto reader =
        python::Reader<decltype(process.read)>::of(pythonMinorVersionOf(process), runtime, process.read);
    if (!reader)
        return std::nullopt;
    std::vector<python::Position> positions;
    reader->positionsOf(reader->stateOf(thread), positions);
    for (const python::Position& position : positions) {
        const python::Source source = reader->sourceOf(position);
        if (source.file.empty())
            continue;
        frames << pythonFrameAt(
            {QString::fromStdString(source.function), QString::fromStdString(source.file), source.line});
        frames.last().pc = position.frame;
    }
    return frames;
}

QList<Frame> pythonFramesOf(Debuggee& debuggee, const mi::Value& thread) {
    static const QRegularExpression pthread(R"(^Thread (0x[0-9a-f]+))");
    const quint64 id = pthread.match(thread["target-id"].text).captured(1).toULongLong(nullptr, 0);
    const std::optional<QList<Frame>> frames = pythonFramesIn(viewThroughDebugger(debuggee.gdb), id);
    if (!frames && !debuggee.hasUnknownPython) {
        debuggee.hasUnknownPython = true;
        debuggee.context.tell(event::Warning{explainUnknownPython()});
    }
    return frames.value_or(QList<Frame>());
}

} // namespace warplight
