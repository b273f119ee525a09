#pragma once

#include <QTemporaryDir>

namespace warplight {

// A temporary folder that goes even if its process is killed: making one removes those whose owners have died.
class ScratchFolder : public QTemporaryDir {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

private:
    int lock_ = -1;
};

} // namespace warplight
