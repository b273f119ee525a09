#pragma once

#include "engine/api/messages.h"

#include <QObject>
#include <QThreadPool>
#include <atomic>

namespace warplight {

// Rebuilds files for a program that was sent to another machine, since its source and its build have stayed here.
//
// Only the engine over there knows the GPU, so it asks with event::CompileWanted, and waits for command::Compiled. That
// machine is not trusted: the commands come from what the user has said here, and a file is compiled only if the user
// has named it, or has asked for a comparison of builds.
class LocalCompiler : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;
    ~LocalCompiler() override;

    // Each of the user's commands, on its way to the other machine.
    void note(const Command& command);
    void compile(const event::CompileWanted& wanted);
    void cancel() { ++cancellations_; }

signals:
    // From any thread.
    void compiled(const warplight::Command& answer);

private:
    QString program_;
    RebuildSettings settings_;
    bool isComparing_ = false;
    std::atomic<int> cancellations_ = 0;
    QThreadPool pool_; // The connection's heartbeats go on meanwhile.
};

} // namespace warplight
