#pragma once

#include "engine/api/stop.h"
#include "engine/protocol/saving.h"

#include <QJsonObject>

// All that a launch file says about its launch. It is stored as JSON, which docs/saved-launches.md lists.
namespace warplight {

// One compressed frame of the file.
struct FilePart {
    qint64 offset = 0;
    qint64 size = 0;
};

struct StoredParameter {
    quint32 offset = 0;
    quint32 size = 0;
    QString name;
    QString type;
};

struct StoredRegion {
    quint64 address = 0;
    quint64 size = 0;
    quint64 checksum = 0; // Of what the launch has left in it.
    QString variable;     // Its symbol. Empty for a buffer.
    Place allocatedAt;
    agent::TensorFacts tensor{};
};

struct StoredSource {
    QString path;
    FilePart part;
};

struct LaunchDescription {
    LaunchChoice launch;
    int architecture = 0;
    agent::LaunchConfiguration configuration{};
    QByteArray arguments;
    QList<StoredParameter> parameters;
    QList<StoredRegion> regions;
    bool hasResult = false;
    Place start;
    QList<Frame> frames;
    QList<Frame> pythonFrames;
    FilePart image;
    QList<StoredSource> sources;
    QList<FilePart> chunks;

    static constexpr qsizetype mostSources = 256;

    QJsonObject toJson() const;
    // Throws a Failure unless it makes sense, and all its parts lie before `end`.
    static LaunchDescription fromJson(const QJsonObject& json, qint64 end);
};

} // namespace warplight
