#pragma once

#include "engine/machine/program_streams.h"

namespace warplight {

// The target's own pseudo-terminal.
class Terminal : public ProgramStreams {
    Q_OBJECT
public:
    Terminal();
    ~Terminal() override;

    QString terminal() const override { return path_; }
    QString redirection() const override { return QString("exec <%1 >%1 2>&1\n").arg(path_); }

private:
    int master_ = -1;
    int slave_ = -1; // Held open, or the master would report a hang-up until the target starts.
    QString path_;
};

} // namespace warplight
