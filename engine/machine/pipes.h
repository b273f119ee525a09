#pragma once

#include "engine/machine/program_streams.h"

namespace warplight {

// The streams of a program in a run without a window. Unlike a terminal, they change no byte, the input ends for every
// reader, and no pager waits for a key.
class Pipes : public ProgramStreams {
    Q_OBJECT
public:
    explicit Pipes(Streams kind);
    ~Pipes() override;

    QString redirection() const override;
    std::function<void()> inheritance() const override;
    void write(const QByteArray& bytes) override;

private:
    struct Pipe {
        int readEnd = -1;
        int writeEnd = -1;
        int copy = -1; // Where output goes on to.
    };

    Pipe openPipe();
    void addOutput(int copy);
    void onCopyBroken(int descriptor) override;
    static void leaveToOthers(const Pipe& output);

    Pipe input_;
    QList<Pipe> outputs_; // Standard error has the last.
    int inputInChild_ = 0;
};

} // namespace warplight
