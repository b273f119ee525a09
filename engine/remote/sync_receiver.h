#pragma once

#include "engine/remote/protocol.h"

#include <QSaveFile>
#include <memory>

namespace warplight {

// Writes one sync into a folder. A file appears whole or not at all, and never outside the folder.
class SyncReceiver {
public:
    SyncReceiver(const QString& folder, protocol::SyncPlan plan);

    protocol::SyncNeeds needs();
    void write(const protocol::FilePiece& piece);
    protocol::SyncResult result() const { return {plan_.run, error_}; }
    int run() const { return plan_.run; }

private:
    // These throw a Failure.
    QString makeFolder(const QString& path);
    void append(const protocol::FilePiece& piece);
    template <typename Work>
    void noting(Work work);

    protocol::SyncPlan plan_;
    QString folder_;
    QString root_;
    QSet<QString> madeFolders_;
    QSet<int> needed_;
    int openFile_ = -1;
    std::unique_ptr<QSaveFile> open_;
    QString error_;
};

} // namespace warplight
