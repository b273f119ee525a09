#pragma once

#include "engine/api/recording.h"
#include "engine/protocol/control_block.h"

#include <QFile>

namespace warplight {

// The last recording, as the kernel wrote it: how often each thread came to the line, and then the values.
class RecordingFile {
public:
    static qint64 sizeOf(const Recording& layout) {
        return agent::recordedValuesOffset(layout.threads()) + layout.threads() * warplight::sizeOf(layout.element);
    }

    bool open(const QString& path, const Recording& layout);
    void close();
    // Throws a Failure if there is none.
    Recording page(qint64 from) const;
    // At which of its arrivals the thread's value was taken.
    int passOf(const Dim3& block, const Dim3& thread) const;

private:
    QFile file_;
    const char* bytes_ = nullptr;
    Recording layout_;
};

} // namespace warplight
