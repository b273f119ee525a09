#pragma once

#include "engine/api/dim3.h"
#include "engine/api/result.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace warplight {

// Reads one object of a project file. A value of the wrong type throws a Failure that names its key.
class Fields {
public:
    Fields(QJsonObject object, const QDir& folder) : object_(std::move(object)), folder_(folder) {}

    QString text(const QString& key);
    // Absolute, or empty. It may begin with "~/".
    QString path(const QString& key);
    bool flag(const QString& key, bool otherwise);
    int number(const QString& key, int otherwise, int least);
    std::optional<Dim3> coordinates(const QString& key);
    QJsonObject object(const QString& key);
    QJsonArray list(const QString& key, QJsonValue::Type of);
    QStringList texts(const QString& key);

    // A sentence for each key that nothing has read, and that looks like one that something has.
    // Other keys may be a later release's.
    QStringList misspellings() const;

    [[noreturn]] static void refuse(const QString& key, const QString& expected);

private:
    QJsonValue get(const QString& key, QJsonValue::Type type, const QString& expected);

    QJsonObject object_;
    QDir folder_;
    QStringList known_;
};

// Whether a program's name, as it is written, means one on the PATH, and not the file beside the project.
bool isCommand(const QString& written, const QString& beside);

constexpr qint64 maxJsonFileSize = 4 << 20;

// In UTF-8 or UTF-16, and it may have comments and trailing commas. These throw a Failure that names the cause.
QJsonObject readJsonFile(const QString& path);
QJsonDocument readJsonDocument(const QString& path, qint64 maxSize);
bool hasComments(const QString& path);

} // namespace warplight
