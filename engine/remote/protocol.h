#pragma once

#include "engine/remote/node_protocol.h"

// What passes between Warplight and its monitor.
namespace warplight::protocol {

// The release, and a digest of the engine's sources. Both ends must have the same. cmake/BuildId.cmake defines it.
extern const char* const buildId;

struct FileEntry {
    QString path; // Absolute on the sending machine.
    qint64 size = 0;
    qint64 modified = 0; // ms since the epoch
    int mode = 0;
};

// Each of these carries the number of its run, so that an abandoned sync cannot be mistaken for the next.
struct SyncPlan {
    int run = 0;
    QString client;
    QList<FileEntry> files;
    QString workingDirectory;
};
struct SyncNeeds {
    int run = 0;
    QString root; // What the monitor puts before each path.
    QList<int> files;
};
struct FilePiece {
    int run = 0;
    int file = 0;
    QByteArray bytes;
};
struct SyncEnd {
    int run = 0;
};
struct SyncResult {
    int run = 0;
    QString error;
};

struct Order {
    Command command;
};
struct News {
    Event event;
};

// A dump is saved over there, and then fetched piece by piece.
struct FetchDump {
    quint64 id = 0;
    bool gpu = true;
};
struct DumpPiece {
    quint64 id = 0;
    QByteArray bytes; // Empty at the end.
};

using Message = std::variant<Order, News, SyncPlan, SyncNeeds, FilePiece, SyncEnd, SyncResult, FetchDump, DumpPiece,
                             node::Join, node::Control, node::ForRank, node::State, node::Announced, node::FromRank>;

} // namespace warplight::protocol
