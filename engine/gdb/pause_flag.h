#pragma once

#include "engine/api/text.h"
#include "engine/gdb/run_context.h"

#include <QFile>

namespace warplight {

// While cuda-gdb evaluates a condition in the warps of a full GPU, it reads no command for seconds, and it swallows
// every signal that comes while a warp stands at a breakpoint. So each condition ends in a function of the Python
// helper, which looks at a byte that both processes have mapped:
//   1. To pause, the engine sets the byte to Raised.
//   2. The next time that a condition is false, the function sets the byte to Taken and makes the condition true.
//   3. The debugger reports a hit. The engine sees Taken, and knows that it was none.
class PauseFlag {
public:
    explicit PauseFlag(const RunContext& context) : file_(context.scratch.filePath("pause")) {
        if (file_.open(QIODevice::ReadWrite) && file_.write(QByteArray(1, Lowered)) == 1 && file_.flush())
            byte_ = file_.map(0, 1);
        if (!byte_)
            throw Fatal(Tr::tr("Cannot write %1: %2.").arg(file_.fileName(), file_.errorString()));
    }

    static QString withTest(const QString& condition) { return '(' + condition + testEnding; }
    static QString withoutTest(const QString& text) {
        return text.endsWith(testEnding) ? text.chopped(testEnding.size()).sliced(1) : text;
    }

    void raise() {
        if (*byte_ == Lowered)
            *byte_ = Raised;
    }
    // At each halt. Returns whether the flag has caused it.
    bool lower() {
        const bool wasTaken = *byte_ == Taken;
        *byte_ = Lowered;
        return wasTaken;
    }

private:
    enum State : char { Lowered, Raised, Taken };
    static constexpr QLatin1StringView testEnding{") || $_warplight_pause()"};

    QFile file_;
    volatile uchar* byte_ = nullptr;
};

} // namespace warplight
