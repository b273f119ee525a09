#include "engine/machine/scratch_folder.h"

#include <QDir>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace warplight {
namespace {

const QString scratchPrefix = "warplight-scratch-";
// Made once the folder is locked, so that nobody takes a new folder for an abandoned one.
const QString lockedMark = "locked-1";

// The descriptor, or -1 if another holds the lock. The kernel lifts it however its holder ends.
int lockFolder(const QString& path) {
    const int folder = open(QFile::encodeName(path), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0 || flock(folder, LOCK_EX | LOCK_NB) == 0)
        return folder;
    close(folder);
    return -1;
}

void removeAbandonedFolders() {
    for (const QFileInfo& info : QDir::temp().entryInfoList({scratchPrefix + '*'}, QDir::Dirs | QDir::NoSymLinks)) {
        QDir folder(info.filePath());
        const int lock = info.ownerId() == getuid() && folder.exists(lockedMark) ? lockFolder(folder.path()) : -1;
        if (lock < 0)
            continue;
        folder.removeRecursively();
        close(lock);
    }
}

} // namespace

ScratchFolder::ScratchFolder() : QTemporaryDir(QDir::temp().filePath(scratchPrefix + "XXXXXX")) {
    if (isValid())
        lock_ = lockFolder(path());
    if (lock_ >= 0)
        QDir(path()).mkdir(lockedMark);
    removeAbandonedFolders();
}

ScratchFolder::~ScratchFolder() {
    remove();
    if (lock_ >= 0)
        close(lock_);
}

} // namespace warplight
