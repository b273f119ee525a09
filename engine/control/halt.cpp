#include "engine/control/halt.h"

namespace warplight {
namespace {

Halt::Kind kindOfSignal(const QString& name) {
    if (name == "SIGTRAP")
        return Halt::Kind::Trap;
    if (name == "CUDA API ERROR")
        return Halt::Kind::ApiError;
    return name.startsWith("CUDA_EXCEPTION") ? Halt::Kind::GpuException : Halt::Kind::Signal;
}

} // namespace

Halt Halt::from(const mi::Value& record) {
    constexpr int octal = 8;
    const QString& reason = record["reason"].text;
    // A stop at a kernel's start gives no reason.
    Halt halt{Kind::Breakpoint, record["bkptno"].toInt()};
    halt.signalName = record["signal-name"].text;
    halt.signalMeaning = record["signal-meaning"].text;
    if (reason.startsWith("exited")) {
        halt.kind = Kind::Exit;
        halt.exitCode = record["exit-code"].text.toInt(nullptr, octal);
    } else if (reason == "signal-received") {
        halt.kind = kindOfSignal(halt.signalName);
    } else if (reason == "watchpoint-scope") {
        halt.kind = Kind::WatchEnded;
        halt.breakpoint = record["wpnum"].toInt();
    } else if (record.has("wpt")) {
        halt.kind = Kind::ValueChanged;
        halt.breakpoint = record["wpt"]["number"].toInt();
        halt.watched = record["wpt"]["exp"].text;
        halt.oldValue = record["value"]["old"].text;
        halt.newValue = record["value"]["new"].text;
    } else if (reason == "end-stepping-range" || reason == "function-finished" || reason == "location-reached") {
        halt.kind = Kind::Arrival;
        halt.returned.expression = record["gdb-result-var"].text;
    }
    return halt;
}

} // namespace warplight
